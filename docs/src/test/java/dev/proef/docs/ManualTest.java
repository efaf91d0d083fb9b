package dev.proef.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Severity;
import dev.proef.core.testing.Checkout;
import dev.proef.core.testing.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
  private static final Path DOCS = Checkout.root().resolve("docs");
  private static final List<String> MODULES = List.of("core", "runner", "lsp", "cli");

  /**
   * The contract serves generators. It has another address, so that it judges no example's path.
   */
  private static final String CONTRACT =
      """
      other = "http://other.test"
      [contract]
      url = "other"
      === openapi.yaml
      openapi: 3.1.0
      paths:
        /tasks:
          get: { parameters: [{ name: limit, in: query }] }
          post: { operationId: createTask, requestBody: { content: { application/json: {} } } }
      """;

  @Test
  void theDiagnosticsPageListsExactlyTheCodesThatExist() throws IOException {
    List<String> listed =
        find("(?m)^\\| `([a-z]+::[a-z_0-9]+)` \\|", DOCS.resolve("diagnostics.md")).stream()
            .map(row -> "proef::" + row.group(1))
            .toList();
    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(Arrays.stream(Code.values()).map(Code::id).toList());
  }

  @Test
  void theExamplesOfAPageFormAValidSuite() throws IOException {
    assertValidSuite("authoring.md", "");
    assertValidSuite("properties.md", CONTRACT);
  }

  private static void assertValidSuite(String page, String more) throws IOException {
    StringBuilder suite =
        new StringBuilder("=== proef.toml\n[url]\nbase = \"http://localhost\"\n" + more);
    Map<String, String> paths =
        Map.of("gherkin", "%d.feature", "yaml", "packs/%d.yaml", "hurl", "%d.hurl");
    List<MatchResult> blocks = find("(?s)```(gherkin|yaml|hurl)\n(.*?)```", DOCS.resolve(page));
    for (MatchResult block : blocks) {
      suite.append(
          "=== "
              + paths.get(block.group(1)).replace("%d", "at" + block.start())
              + "\n"
              + block.group(2));
    }
    assertThat(blocks).hasSizeGreaterThan(3);
    assertThat(new Analysis(Fixture.of(suite.toString()).inputs()).allDiagnostics())
        .filteredOn(problem -> problem.severity() != Severity.HINT)
        .isEmpty();
  }

  @Test
  void everyLinkLeadsToAFileAndHeadingThatExist() throws IOException {
    List<Path> pages =
        new ArrayList<>(
            List.of(Checkout.root().resolve("README.md"), Checkout.root().resolve("CHANGELOG.md")));
    try (Stream<Path> files = Files.list(DOCS)) {
      files.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
    }
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (MatchResult link : find("]\\((?!https?:)([\\w./-]*)(?:#([\\w-]+))?\\)", page)) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(page.getFileName() + ": " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theIndexListsEveryPage() throws IOException {
    String index = Files.readString(DOCS.resolve("README.md"));
    try (Stream<Path> files = Files.list(DOCS)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .filteredOn(name -> name.endsWith(".md") && !name.equals("README.md"))
          .allSatisfy(page -> assertThat(index).contains("](" + page + ")"));
    }
  }

  @Test
  void theArchitecturePageNamesOnlyWhatExists() throws IOException {
    List<Path> code = new ArrayList<>();
    for (String module : MODULES) {
      try (Stream<Path> files = Files.walk(Checkout.root().resolve("proef-" + module + "/src"))) {
        files.forEach(code::add);
      }
    }
    Path page = DOCS.resolve("architecture.md");
    List<String> missing = new ArrayList<>();
    List<MatchResult> classes = find("`((?:[a-z]+\\.)*[A-Z]\\w*[a-z]\\w*)(?:\\.(\\w+))?`", page);
    for (MatchResult name : classes) {
      String file = name.group(1).replace('.', '/') + ".java";
      Pattern member =
          Pattern.compile("\\b" + Objects.requireNonNullElse(name.group(2), "") + "\\b");
      boolean found = false;
      for (Path source : code.stream().filter(path -> path.endsWith(file)).toList()) {
        found |= member.matcher(Files.readString(source)).find();
      }
      if (!found) {
        missing.add(name.group());
      }
    }
    for (MatchResult name : find("`((?:" + String.join("|", MODULES) + ")(?:\\.[a-z]+)+)`", page)) {
      if (code.stream().noneMatch(path -> path.endsWith(name.group(1).replace('.', '/')))) {
        missing.add(name.group());
      }
    }
    assertThat(classes).isNotEmpty();
    assertThat(missing).isEmpty();
  }

  @Test
  void theArchitecturePageListsEveryPackageOfEachModule() throws IOException {
    List<String> listed = new ArrayList<>();
    String module = "";
    for (MatchResult row :
        find("(?m)^\\|(?: `proef-(\\w+)`)? \\| ([^|]+) \\|", DOCS.resolve("architecture.md"))) {
      module = Objects.requireNonNullElse(row.group(1), module);
      for (String name : row.group(2).replace("`", "").split(", ", -1)) {
        listed.add(module + "." + name);
      }
    }
    List<String> packages = new ArrayList<>();
    for (String name : MODULES) {
      Path root = Checkout.root().resolve("proef-" + name + "/src/main/java/dev/proef/" + name);
      try (Stream<Path> files = Files.list(root)) {
        files.filter(Files::isDirectory).forEach(it -> packages.add(name + "." + it.getFileName()));
      }
    }
    assertThat(listed).containsExactlyInAnyOrderElementsOf(packages);
  }

  private static List<String> anchors(Path page) throws IOException {
    return find("(?m)^#+ (.*)$", page).stream()
        .map(
            heading ->
                heading
                    .group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w -]", "")
                    .replace(' ', '-'))
        .toList();
  }

  private static List<MatchResult> find(String regex, Path page) throws IOException {
    return Pattern.compile(regex).matcher(Files.readString(page)).results().toList();
  }
}
