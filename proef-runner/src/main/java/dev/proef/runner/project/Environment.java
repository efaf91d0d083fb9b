package dev.proef.runner.project;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The environment variables that a command sees. */
public final class Environment {
  private final Map<String, String> variables;

  public Environment(Map<String, String> variables) {
    this.variables = Map.copyOf(variables);
  }

  /**
   * The value of a variable that is set, be it to nothing.
   *
   * @throws ProefException when it is not valid UTF-8
   */
  public Optional<String> get(String name) {
    String value = variables.get(name);
    if (value != null && isGarbled(value)) {
      throw ProefException.user(garbled(name));
    }
    return Optional.ofNullable(value);
  }

  public boolean isSet(String name) {
    return variables.containsKey(name);
  }

  /** The file that a shell would run for a name. */
  public Optional<Path> onPath(String program) {
    for (String directory : variables.getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      File file = new File(directory, program);
      if (!directory.isEmpty() && file.isFile() && file.canExecute()) {
        return Optional.of(file.toPath());
      }
    }
    return Optional.empty();
  }

  /** This environment, with {@code defaults} for the variables that it lacks. */
  public Environment withDefaults(Map<String, String> defaults) {
    Map<String, String> merged = new HashMap<>(defaults);
    merged.putAll(variables);
    return new Environment(merged);
  }

  /** Every variable, garbled or not. */
  public Map<String, String> asMap() {
    return variables;
  }

  /** The names whose values are not valid UTF-8, sorted. */
  public List<String> garbledNames() {
    return variables.entrySet().stream()
        .filter(variable -> isGarbled(variable.getValue()))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  static String garbled(String name) {
    return "the environment variable `" + name + "` is not valid UTF-8";
  }

  // The JVM has decoded the bytes already, and left this character for those it could not read.
  private static boolean isGarbled(String value) {
    return value.indexOf('\uFFFD') >= 0;
  }
}
