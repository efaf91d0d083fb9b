package dev.proef.runner.junit;

import dev.proef.runner.history.Runs;
import dev.proef.runner.launch.Validation;
import dev.proef.runner.project.EnvFile;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.Project;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.ConfigurationParameters;

/** Which suite to load, as an annotation, configuration parameters and the environment say. */
record SuiteSettings(
    @Nullable String suite,
    @Nullable String config,
    @Nullable String profile,
    @Nullable String envFile,
    Environment environment) {
  private static final String SUITE_VARIABLE = "PROEF_HARNESS_SUITE";

  static SuiteSettings of(ConfigurationParameters parameters, Environment environment) {
    return new SuiteSettings(
        parameters.get("proef.suite").orElse(environment.asMap().get(SUITE_VARIABLE)),
        parameters.get("proef.config").orElse(null),
        parameters.get("proef.env").orElse(null),
        parameters.get("proef.env-file").orElse(null),
        environment);
  }

  SuiteSettings under(ProefSuite annotation) {
    return new SuiteSettings(
        or(annotation.value(), suite),
        or(annotation.config(), config),
        or(annotation.env(), profile),
        or(annotation.envFile(), envFile),
        environment);
  }

  /** Whether a suite is asked for even without an annotated class. */
  boolean namesASuite() {
    return suite != null || config != null;
  }

  /**
   * Reads and checks the suite.
   *
   * @throws ProefException if anything is wrong with it
   */
  Validation load() {
    // Refuses a value that is not UTF-8, by the variable's name.
    environment.get(SUITE_VARIABLE);
    Path file = envFile == null ? null : Path.of(envFile);
    Environment all = file == null ? environment : environment.withDefaults(EnvFile.read(file));
    Path named = config == null ? null : Path.of(config);
    Project project =
        Project.open(new Project.Request(Path.of(""), named, profile, all, Map.of(), file));
    return Validation.of(project.checked().load(suite).withFeatures(), Runs.newId())
        .checkedQuietly();
  }

  private static @Nullable String or(String written, @Nullable String otherwise) {
    return written.isEmpty() ? otherwise : written;
  }
}
