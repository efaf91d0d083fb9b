package dev.proef.runner.conformance;

import dev.proef.core.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A {@code .cases} file and the outcomes beside it. The corpus's README has the format. */
record CaseFile(Path path) {
  private static final Pattern BLOCK = Pattern.compile("(?m)^(===|@@@) (.*)\n");
  private static final String HOLE = "___";
  private static final String ARROW = "  => ";

  static List<CaseFile> all() throws IOException {
    Path corpus = Checkout.root().resolve("proef-runner/src/test/resources/conformance");
    try (Stream<Path> files = Files.list(corpus)) {
      return files
          .filter(file -> file.toString().endsWith(".cases"))
          .sorted()
          .map(CaseFile::new)
          .toList();
    }
  }

  /** The files that {@code -Dconformance=a,b} names, or all. */
  static List<CaseFile> selected() throws IOException {
    String names = System.getProperty("conformance", "");
    return all().stream()
        .filter(file -> names.isEmpty() || List.of(names.split(",")).contains(file.name()))
        .toList();
  }

  String name() {
    return path.getFileName().toString().replace(".cases", "");
  }

  List<Case> cases() throws IOException {
    String text = Files.readString(path);
    Map<String, List<String>> replies = new HashMap<>();
    Map<String, String> files = new HashMap<>();
    Map<String, String> sources = new LinkedHashMap<>();
    String[] bodies = BLOCK.split(text, -1);
    Matcher title = BLOCK.matcher(text);
    for (int i = 1; title.find(); i++) {
      String name = title.group(2);
      String body = bodies[i].replaceAll("\n+\\z", "");
      if (title.group(1).equals("===")) {
        expand(name, body, sources);
      } else if (name.startsWith("file ")) {
        files.put(name.substring("file ".length()), body);
      } else {
        replies.computeIfAbsent(name, unused -> new ArrayList<>()).add(body);
      }
    }
    return sources.entrySet().stream()
        .map(source -> new Case(source.getKey(), source.getValue(), replies, files))
        .toList();
  }

  /** What stock hurl did, by the name of the case. */
  Map<String, String> recorded() throws IOException {
    return outcomes(path.resolveSibling(name() + ".recorded"));
  }

  /** What we do instead, where we differ on purpose. */
  Map<String, String> differences() throws IOException {
    return outcomes(path.resolveSibling(name() + ".differences"));
  }

  void record(Map<String, String> outcomes) throws IOException {
    StringBuilder text = new StringBuilder();
    outcomes.forEach((name, outcome) -> text.append(name).append(ARROW).append(outcome + "\n"));
    Files.writeString(path.resolveSibling(name() + ".recorded"), text);
  }

  private static void expand(String name, String body, Map<String, String> sources) {
    String[] parts = body.split("(?m)^\\.\\.\\.\n", 2);
    if (parts.length == 1) {
      add(name, body + "\n", sources);
      return;
    }
    String template = parts[0].contains(HOLE) ? parts[0] : parts[0] + HOLE + "\n";
    for (String variant : parts[1].lines().filter(line -> !line.isEmpty()).toList()) {
      Deque<String> fills = new ArrayDeque<>(List.of(variant.split(" " + HOLE + " ")));
      String hurl =
          Pattern.compile(HOLE)
              .matcher(template)
              .replaceAll(
                  hole ->
                      Matcher.quoteReplacement(fills.size() > 1 ? fills.pop() : fills.getFirst()));
      add(name + ": " + variant, hurl, sources);
    }
  }

  private static void add(String name, String hurl, Map<String, String> sources) {
    String text = hurl.replace("␊", "\n").replace("␍", "\r").replace("␄\n", "");
    if (sources.put(name, text) != null) {
      throw new IllegalStateException("two cases are named " + name);
    }
  }

  private static Map<String, String> outcomes(Path file) throws IOException {
    Map<String, String> outcomes = new LinkedHashMap<>();
    if (Files.exists(file)) {
      String text = Files.readString(file).replaceAll("(?m)^(#.*)?\n", "");
      for (String block : text.split("\n(?! )")) {
        String[] parts = block.split(ARROW, 2);
        outcomes.put(parts[0], parts[1]);
      }
    }
    return outcomes;
  }
}
