package dev.proef.cli.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.cli.command.Shell;
import dev.proef.core.testing.Checkout;
import dev.proef.runner.project.Version;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import dev.proef.runner.testing.SamplePack;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

/**
 * A user's Maven project runs a suite through the JUnit Platform engine, by its documented
 * dependency.
 */
class SurefireIT {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId>
        <artifactId>shop</artifactId>
        <version>1</version>
        <properties>
          <maven.compiler.release>17</maven.compiler.release>
          <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
        </properties>
        <!-- What this build has fetched already need not be fetched again. -->
        <repositories>
          <repository><id>fetched</id><url>${fetched}</url></repository>
        </repositories>
        <pluginRepositories>
          <pluginRepository><id>fetched</id><url>${fetched}</url></pluginRepository>
        </pluginRepositories>
        <dependencies>
          <dependency>
            <groupId>dev.proef</groupId>
            <artifactId>proef-runner</artifactId>
            <version>%s</version>
            <scope>test</scope>
          </dependency>
          <dependency>
            <groupId>org.junit.platform</groupId>
            <artifactId>junit-platform-engine</artifactId>
            <version>%s</version>
            <scope>test</scope>
          </dependency>
        </dependencies>
        <build>
          <plugins>
            <plugin><artifactId>maven-resources-plugin</artifactId><version>%s</version></plugin>
            <plugin><artifactId>maven-compiler-plugin</artifactId><version>%s</version></plugin>
            <plugin><artifactId>maven-surefire-plugin</artifactId><version>%s</version></plugin>
          </plugins>
        </build>
      </project>
      """;

  private static final String PROJECT =
      SamplePack.GET
          + """
      === src/test/java/example/ApiTest.java
      package example;

      @dev.proef.runner.junit.ProefSuite(env = "ci")
      class ApiTest {}
      === proef.toml
      run.suite = "suite"
      env.ci.url.base = "%s"
      === suite/shop.feature
      Feature: Shop
        Scenario: the shop opens
          When I get ok
        Scenario: the till adds up
          When I get bad
        @skip:closed
        Scenario: on a Sunday
          When I get ok
        @slow
        Scenario: stock is taken
          When I get ok
      """;

  @TempDir static Path repository;
  @TempDir Path project;

  /** Empty for the version that this build uses. */
  private String surefire = "";

  /** Lays the modules out as {@code mvn install} would, in a repository of this test's own. */
  @BeforeAll
  static void install() throws IOException {
    install("proef-parent", "pom.xml", ".pom");
    for (String module : List.of("proef-core", "proef-runner")) {
      install(module, module + "/pom.xml", ".pom");
      install(module, module + "/target/" + module + "-" + Version.NUMBER + ".jar", ".jar");
    }
  }

  private static void install(String module, String file, String extension) throws IOException {
    Path folder = repository.resolve("dev/proef/" + module + "/" + Version.NUMBER);
    Files.copy(
        Checkout.root().resolve(file),
        Files.createDirectories(folder).resolve(module + "-" + Version.NUMBER + extension));
  }

  @Test
  void surefireReportsEachScenario() throws Exception {
    try (MockServer api = api()) {
      Shell shell = new Shell(project).files(PROJECT.formatted(api.url()));
      String log = mavenTest(shell, 1, "-DexcludedGroups=slow");

      assertThat(log).contains("Tests run: 3, Failures: 1, Errors: 0, Skipped: 1");
      assertThat(api.requests()).hasSize(2);
      Document report =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(shell.path("target/surefire-reports/TEST-example.ApiTest.xml").toFile());
      assertThat(find(report, "//testcase[not(*)]/@name")).contains("the shop opens");
      assertThat(find(report, "//testcase[contains(@name, 'the till adds up')]/failure"))
          .contains("suite/packs/api.yaml:8", "suite/shop.feature:5");
      assertThat(find(report, "//skipped/@message")).isEqualTo("@skip:closed");
      assertThat(find(report, "//property[@name='surefire.test.class.path']/@value"))
          .contains("proef-runner")
          .doesNotContain("picocli", "directory-watcher", "jna-", "proef-docs", "slf4j-nop");
    }
  }

  /** Surefire 3.5.5 tells tests apart by name alone. */
  @ParameterizedTest
  @ValueSource(strings = {"3.5.5", ""})
  void rerunsExcuseNeitherANamesakeNorTheRun(String version) throws Exception {
    surefire = version;
    try (MockServer api = api()) {
      Shell shell =
          new Shell(project)
              .files(PROJECT.formatted(api.url()))
              .write(
                  "suite/tram.feature", "Feature: T\nScenario: the till adds up\nWhen I get ok\n")
              .write("suite/end.feature", "Feature: E\nScenario: sweep\nWhen I get bad\n");
      shell.write("proef.toml", shell.read("proef.toml") + "run.teardown = 'suite/end.feature'\n");

      String log = mavenTest(shell, 1, "-Dsurefire.rerunFailingTestsCount=1");

      assertThat(log)
          .contains(
              "Failures: 2, Errors: 0",
              "the till adds up (suite/shop.feature:4)",
              "proef::teardown")
          .doesNotContain("Flakes");
    }
  }

  private static MockServer api() {
    return MockServer.start()
        .on("GET /ok", request -> Reply.ok())
        .otherwise(request -> Reply.status(500));
  }

  /** Runs {@code mvn test}, which must exit so, and returns its log. */
  private String mavenTest(Shell shell, int exitCode, String... options) throws Exception {
    shell.write(
        "pom.xml",
        POM.formatted(
            Version.NUMBER,
            version("junit-bom"),
            version("maven-resources-plugin"),
            version("maven-compiler-plugin"),
            surefire.isEmpty() ? version("maven-surefire-plugin") : surefire));
    String fetched =
        System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository");
    ProcessBuilder builder =
        new ProcessBuilder(
            Checkout.program(OS.WINDOWS.isCurrentOs() ? "mvn.cmd" : "mvn").toString(),
            "-B",
            "--no-transfer-progress",
            "test",
            "-Dmaven.repo.local=" + repository,
            "-Dfetched=" + Path.of(fetched).toUri());
    builder.command().addAll(List.of(options));
    builder.directory(project.toFile()).redirectErrorStream(true);
    builder.environment().putAll(shell.environment());
    builder.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
    Process maven = builder.start();
    String log = new String(maven.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(maven.waitFor()).as(log).isEqualTo(exitCode);
    return log;
  }

  private static String find(Document report, String path) throws Exception {
    return XPathFactory.newInstance().newXPath().evaluate(path, report);
  }

  /** The version that this build uses, which is therefore in the local repository already. */
  private static String version(String artifact) throws IOException {
    Matcher found =
        Pattern.compile(artifact + "</artifactId>\\s*<version>([^<]+)")
            .matcher(Files.readString(Checkout.root().resolve("pom.xml")));
    assertThat(found.find()).as(artifact).isTrue();
    return found.group(1);
  }
}
