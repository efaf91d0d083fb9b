package dev.proef.cli.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.cli.command.Shell;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.testing.Checkout;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.util.LibraryLoaderUtil;

/** The jar holds only a part of some libraries, and that part is enough. */
class JarIT {
  private static final String SUITE =
      """
      === proef.toml
      run.suite = "suite"
      url.base = "%s"
      === suite/a.feature
      Feature: F
        Scenario: S
          When it is asked
      === suite/packs/a.yaml
      macros:
        ask:
          match: it is asked
          steps:
            - hurl: |
                GET ${url:base}/
                %s
      """;

  @TempDir Path directory;
  private final MockServer api = MockServer.start().otherwise(request -> Reply.text("<a/>"));
  private Shell shell;

  @BeforeEach
  void project() {
    shell = new Shell(directory);
  }

  @AfterEach
  void stop() {
    api.close();
  }

  private void suite(String... lines) {
    shell.files(SUITE.formatted(api.url(), String.join("\n          ", lines)));
  }

  /** Runs the jar, with the arguments that start with {@code -D} given to Java. */
  private Shell.Result jar(String input, String... arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-jar", Checkout.jar().toString());
    for (String argument : arguments) {
      builder.command().add(argument.startsWith("-D") ? 1 : builder.command().size(), argument);
    }
    builder.environment().putAll(shell.environment());
    Process process = builder.directory(directory.toFile()).redirectErrorStream(true).start();
    try (var in = process.getOutputStream()) {
      in.write(input.getBytes(StandardCharsets.UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Shell.Result(process.waitFor(), output, "");
  }

  @Test
  void itIsAtMost20Megabytes() throws IOException {
    assertThat(Files.size(Checkout.jar())).isLessThanOrEqualTo(20_000_000);
  }

  @Test
  void itHasTheNativeLibrariesOfTheCommonPlatforms() throws IOException {
    try (ZipFile jar = new ZipFile(Checkout.jar().toFile())) {
      List<String> folders =
          jar.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.matches(".*\\.(so|dll|dylib|jnilib|a)"))
              .map(name -> name.replaceAll("^(org/sqlite/native|com/sun/jna)/|/[^/]+$", ""))
              .toList();
      assertThat(folders)
          .containsExactlyInAnyOrder(
              "Linux/x86_64",
              "Linux/aarch64",
              "Linux-Musl/x86_64",
              "Linux-Musl/aarch64",
              "Mac/x86_64",
              "Mac/aarch64",
              "Windows/x86_64",
              "Windows/aarch64",
              "darwin-x86-64",
              "darwin-aarch64");
    }
  }

  @Test
  void itHasEveryClassOfHttpCoreThatOursLeadTo() throws IOException {
    Pattern named = Pattern.compile("org/apache/hc/[\\w/$]+");
    Set<String> reached = new HashSet<>();
    try (ZipFile jar = new ZipFile(Checkout.jar().toFile())) {
      Deque<String> open = new ArrayDeque<>();
      jar.stream().map(ZipEntry::getName).filter(it -> it.startsWith("dev/")).forEach(open::add);
      while (!open.isEmpty()) {
        ZipEntry entry = jar.getEntry(open.peek());
        assertThat(entry).as(open.pop()).isNotNull();
        byte[] bytes = jar.getInputStream(entry).readAllBytes();
        named
            .matcher(new String(bytes, StandardCharsets.ISO_8859_1))
            .results()
            .map(found -> found.group() + ".class")
            .filter(reached::add)
            .forEach(open::add);
      }
    }
    assertThat(reached).hasSizeGreaterThan(20);
  }

  @Test
  void ourClassesArePrelinkedAndPassTheVerifier() throws Exception {
    URL[] path = {Checkout.jar().toUri().toURL()};
    try (ZipFile jar = new ZipFile(Checkout.jar().toFile());
        URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      List<String> names =
          jar.stream()
              .map(ZipEntry::getName)
              // The JUnit engine's platform comes from the project that uses it.
              .filter(it -> it.matches("(picocli/|dev/proef/(?!runner/junit/)).*[.]class"))
              .map(it -> it.replace(".class", "").replace('/', '.'))
              .toList();
      assertThat(names).anyMatch(it -> it.contains("$$Lambdas"));
      for (String name : names) {
        // Listing a class's methods links it, which verifies it.
        assertThat(loader.loadClass(name).getDeclaredMethods()).isNotNull();
      }
    }
  }

  @Test
  void itSealsAndOpensSecretsAsTheWholeLibraryDoes() throws Exception {
    jar("from-the-jar", "secret", "set", "a", "--stdin").exits(0);
    shell
        .run("from-the-library", new Cancellation(), List.of("secret", "set", "b", "--stdin"))
        .exits(0);
    suite("A: ${secret:a}", "B: ${secret:b}");
    jar("", "test").exits(0);
    shell.proef("test").exits(0);
    assertThat(api.requests())
        .hasSize(2)
        .allSatisfy(
            it -> assertThat(it.headerLines()).contains("A: from-the-jar", "B: from-the-library"));
    shell.env("PROEF_KEY", "A".repeat(43) + "=");
    assertThat(jar("", "test").exits(2).out()).contains("stored with another key");
  }

  @Test
  void onAnotherPlatformTheStoreSaysWhatToAdd() throws Exception {
    suite("HTTP 200");
    jar("", "test", "--store").exits(0);
    String elsewhere = "-Dorg.sqlite.osinfo.architecture=riscv64";
    assertThat(jar("", elsewhere, "test", "--store").exits(3).out())
        .contains("/riscv64/", "org.xerial:sqlite-jdbc:3.", "-Dorg.sqlite.lib.path=DIR");

    String library = LibraryLoaderUtil.getNativeLibName();
    String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library;
    try (InputStream bytes = LibraryLoaderUtil.class.getResourceAsStream(resource)) {
      Files.copy(bytes, directory.resolve(library));
    }
    String added = "-Dorg.sqlite.lib.path=" + directory;
    jar("", elsewhere, added, "test", "--store", "--run-id", "r").exits(0);
    assertThat(directory.resolve(".proef-runs/r/run.sqlite")).isNotEmptyFile();
  }

  @Test
  void itParsesTheScriptsOfAnImport() throws Exception {
    Files.writeString(
        directory.resolve("c.json"),
        """
        {"info": {"name": "C",
          "schema": "https://schema.getpostman.com/json/collection/v2.1.0/collection.json"},
         "item": [{"name": "ask", "request": {"method": "GET", "url": "http://api.test/"},
          "event": [{"listen": "test", "script": {"exec": [
           "pm.test(`t`, () => { pm.response.to.have.status(207); });",
           "pm.expect(pm.response.json().a).to.match(/^x+$/);",
           "const n = [1.5e3, 10n, new Uint8Array(2), {1: 0x1f}];"]}},
           {"listen": "prerequest", "script": {"exec": ["let = = ;"]}}]}]}
        """);
    jar("", "import", "postman", "c.json", "-o", "made").exits(0);
    try (Stream<Path> files = Files.walk(directory.resolve("made"))) {
      assertThat(files.filter(Files::isRegularFile))
          .anySatisfy(it -> assertThat(it).content().contains("status is 207"));
    }
  }

  @Test
  void anXPathMayBeLongerThanTheJdkAllows() throws Exception {
    suite("HTTP 200", "[Asserts]", "xpath \"" + "(1+1)+".repeat(150) + "(1)\" == 301");
    jar("", "test").exits(0);
    suite("HTTP 200", "[Asserts]", "xpath \"" + "(1)+".repeat(201) + "(1)\" == 202");
    assertThat(jar("", "test").out()).contains("limit of 200 groups");
  }
}
