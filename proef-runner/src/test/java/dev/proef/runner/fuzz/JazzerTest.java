package dev.proef.runner.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.Checkout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Coverage-guided fuzzing of the targets that {@code -Dfuzz} names: see docs/fuzzing.md. */
@EnabledIfSystemProperty(named = "fuzz", matches = ".+")
class JazzerTest {
  private static final String GUIDED_BY =
      String.join(
          File.pathSeparator,
          "dev.proef.**",
          "org.snakeyaml.**",
          "org.tomlj.**",
          "io.cucumber.gherkin.**");

  /** Detectors of injection, which slow every run and watch for calls that no reader makes. */
  private static final String UNREACHABLE =
      Stream.of(
              "ClojureLangHooks",
              "Deserialization",
              "ExpressionLanguageInjection",
              "FilePathTraversal",
              "LdapInjection",
              "NamingContextLookup",
              "ReflectiveCall",
              "RegexRoadblocks",
              "ScriptEngineInjection",
              "SqlInjection",
              "UnsafeSanitizer",
              "XPathInjection",
              "XmlParserSsrfGuidance")
          .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
          .collect(Collectors.joining(File.pathSeparator));

  static Stream<Target> targets() {
    String names = System.getProperty("fuzz");
    return names.equals("all")
        ? Arrays.stream(Target.values())
        : Arrays.stream(names.split(",")).map(Target::named);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void findsNothing(Target target) throws IOException, InterruptedException {
    Path directory = Checkout.root().resolve("proef-runner/target/fuzz/" + target.word());
    Path corpus = Files.createDirectories(directory.resolve("corpus"));
    List<String> seeds = target.seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.writeString(corpus.resolve("seed-" + i), seeds.get(i));
    }
    Path log = directory.resolve("log.txt");
    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dfuzz=" + target.word(),
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Target.class.getName(),
                "--instrumentation_includes=" + GUIDED_BY,
                // Tracing each comparison of characters costs more than it finds.
                "--trace=cov",
                "--disabled_hooks=" + UNREACHABLE,
                "-max_total_time=" + Integer.getInteger("fuzz.seconds", 180),
                "-timeout=60",
                "-max_len=4096",
                "-print_final_stats=1",
                corpus.toString())
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(jazzer.waitFor()).as("Jazzer's exit code; the finding is in %s", log).isZero();
  }
}
