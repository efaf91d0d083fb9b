package dev.proef.lsp.server.testing;

import static dev.proef.lsp.server.testing.Explorer.FEATURE;
import static dev.proef.lsp.server.testing.Explorer.at;
import static dev.proef.lsp.server.testing.Explorer.list;
import static dev.proef.lsp.server.testing.Explorer.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.proef.lsp.server.Editor;
import dev.proef.lsp.server.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TestTreeTest {
  private static final String SUITE = Suites.BASE + Suites.steps("When the service is pinged");

  @TempDir private Path folder;

  @Test
  void theTreeHasRulesOutlinesRowsAndTags() {
    String feature =
        """
        === suite/a.feature
        @api
        Feature: F
          Scenario: Twin
            When the service is pinged
          Rule: R
            @slow
            Scenario Outline: Say <it>
              When a note says <it>
              Examples:
                | it  |
                | é🚀 |
              @rare
              Examples:
                | it |
                | b  |
            Scenario: Twin
              When the service is pinged
        """;
    try (Editor editor = new Editor(folder).files(Suites.BASE + feature).start()) {
      JsonElement file = at(new Explorer(editor).lastChange(), "changed.0");

      assertThat(text(file, "path")).isEqualTo(FEATURE);
      assertThat(outline(at(file, "root"), ""))
          .isEqualTo(
              """
              1 feature F ["api"]
              .2 scenario Twin #1 ["api"]
              .4 rule R ["api"]
              ..6 outline Say <it> ["api","slow"]
              ...10 scenario Say é🚀 ["api","slow"]
              ...14 scenario Say b ["api","slow","rare"]
              ..15 scenario Twin #2 ["api"]
              """);
    }
  }

  @Test
  void onlyAFeatureWhoseTreeChangedIsSentAgain() throws IOException {
    String other =
        "=== suite/b.feature\nFeature: G\n  Scenario: T\n    When the service is pinged\n";
    try (Editor editor = new Editor(folder).files(SUITE + other).start()) {
      Explorer explorer = new Explorer(editor);
      editor.replace(FEATURE, "pinged", "half-typ");
      assertThat(explorer.changes()).hasSize(1);

      editor.replace(FEATURE, "Scenario: S", "Scenario: Renamed");
      assertThat(list(explorer.lastChange(), "changed"))
          .extracting(it -> text(it, "root.children.0.name"))
          .containsExactly("Renamed");

      Files.delete(folder.resolve("suite/b.feature"));
      editor.changedOnDisk("suite/b.feature");
      assertThat(list(explorer.lastChange(), "removed"))
          .extracting(JsonElement::getAsString)
          .containsExactly(editor.uri("suite/b.feature"));
      assertThat(list(explorer.lastChange(), "changed")).isEmpty();
    }
  }

  @Test
  void projectsComeWithTheirEnvironmentsAndSetupStaysOut() {
    try (Editor editor = new Editor(folder).files(SUITE).start()) {
      Explorer explorer = new Explorer(editor);
      editor.replace("proef.toml", "[url]", "[env.qa.vars]\n[url]");
      editor.execute("proef.selectEnvironment", Map.of("environment", "qa"));
      assertThat(text(explorer.lastChange(), "projects.0.environments.0")).isEqualTo("qa");
      assertThat(text(explorer.lastChange(), "projects.0.environment")).isEqualTo("qa");

      editor.replace("proef.toml", "[run]", "[run]\nsetup = \"suite/a.feature\"");
      assertThat(text(explorer.lastChange(), "removed.0")).isEqualTo(editor.uri(FEATURE));
    }
  }

  @Test
  void theFirstTreeHoldsProjectsThatHadToBeSearchedFor() throws IOException {
    for (int i = 0; i < 2000; i++) {
      Files.createDirectory(folder.resolve("other" + i));
    }
    String both = SUITE.replace("=== ", "=== bank/") + SUITE.replace("=== ", "=== depot/");
    try (Editor editor = new Editor(folder).files(both).initialize()) {
      JsonElement first = new Explorer(editor).changes().get(0);

      assertThat(list(first, "projects"))
          .extracting(it -> text(it, "name"))
          .containsExactly("bank", "depot");
      assertThat(list(first, "changed")).hasSize(2);
    }
  }

  @Test
  void aClientThatDoesNotAskHearsNothing() {
    try (Editor editor = new Editor(folder).files(SUITE).start()) {
      editor.replace(FEATURE, "pinged", "unbound");
      editor.replace(FEATURE, "Scenario: S", "Scenario: T");
      editor.execute("proef.run", Map.of("uri", editor.uri(FEATURE)));

      assertThat(editor.settle().wire().received("proef/testsChanged")).isEmpty();
      assertThat(editor.wire().received("proef/runEvent")).isEmpty();
    }
  }

  private static String outline(JsonElement node, String indent) {
    String line =
        String.join(
            " ",
            indent + text(node, "range.start.line"),
            text(node, "kind"),
            text(node, "label"),
            at(node, "tags") + "\n");
    return list(node, "children").stream()
        .map(child -> outline(child, indent + "."))
        .collect(Collectors.joining("", line, ""));
  }
}
