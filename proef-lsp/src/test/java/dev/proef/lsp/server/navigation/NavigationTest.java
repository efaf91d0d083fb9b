package dev.proef.lsp.server.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import dev.proef.lsp.server.Editor;
import dev.proef.lsp.server.Suites;
import dev.proef.lsp.server.Wire;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The requests of this package, through a real session. */
class NavigationTest {
  private static final String FEATURE = "suite/a.feature";
  private static final String PACK = "suite/packs/base.yaml";
  private static final String NOTES =
      Suites.BASE
          + Suites.steps(
              "When a note says \"é🚀\"", "And a note says hi", "And the service is pinged");

  @TempDir Path folder;

  @Test
  void definitionReachesABuiltInMacroInAFileOfItsOwn() {
    try (Editor editor =
        new Editor(folder)
            .files(Suites.BASE + Suites.steps("Then the <|>response status is 200"))
            .start()) {
      LocationLink link =
          editor
              .wire()
              .requestList("textDocument/definition", editor.cursor(), LocationLink.class)
              .get(0);
      assertThat(editor.text(editor.file(link.getTargetUri()), link.getTargetSelectionRange()))
          .isEqualTo("expectStatus");
      assertThat(editor.text(FEATURE, link.getOriginSelectionRange()))
          .isEqualTo("the response status is 200");
    }
  }

  @Test
  void eachFolderLeadsToItsOwnPack() {
    Editor both =
        new Editor(folder)
            .capability("textDocument.definition.linkSupport", false)
            .folders("one", "two");
    Stream.of("one", "two").forEach(name -> both.files(NOTES.replace("=== ", "=== " + name + "/")));
    try (Editor editor = both.start()) {
      for (String name : List.of("one/", "two/")) {
        assertThat(places(editor, "textDocument/definition", editor.at(name + FEATURE, "pinged")))
            .containsExactly(name + PACK + ":2 ping");
      }
    }
  }

  @Test
  void referencesAndHighlightsFollowUnsavedText() {
    try (Editor editor = new Editor(folder).files(NOTES).start()) {
      editor.replace(FEATURE, "the service is pinged", "a note says more");
      Map<String, Object> params = editor.at(PACK, "note:");
      params.put("context", Map.of("includeDeclaration", false));
      assertThat(places(editor, "textDocument/references", params))
          .containsExactly(
              FEATURE + ":3 a note says \"é🚀\"",
              FEATURE + ":4 a note says hi",
              FEATURE + ":5 a note says more");
      assertThat(
              editor
                  .wire()
                  .requestList(
                      "textDocument/documentHighlight",
                      editor.at(PACK, "text]"),
                      DocumentHighlight.class))
          .map(it -> editor.text(PACK, it.getRange()) + " " + it.getKind())
          .containsExactly("text Write", "text Write", "text Read");
    }
  }

  @Test
  void aRenameEditsFilesThatAreNotOpenAndARefusalSaysWhy() {
    try (Editor editor = new Editor(folder).files(NOTES).start()) {
      Map<String, Object> params = editor.at(FEATURE, "says hi");
      assertThat(
              editor
                  .wire()
                  .request("textDocument/prepareRename", params)
                  .getAsJsonObject()
                  .get("placeholder")
                  .getAsString())
          .isEqualTo("a note says {text}");
      assertThat(
              editor
                  .wire()
                  .request("textDocument/prepareRename", editor.at(FEATURE, "Feature"))
                  .isJsonNull())
          .isTrue();

      params.put("newName", "a note");
      assertThatThrownBy(() -> editor.wire().request("textDocument/rename", params))
          .hasMessageContaining("needs the same captures");

      params.put("newName", "{text} is noted");
      editor
          .wire()
          .request("textDocument/rename", params, WorkspaceEdit.class)
          .getChanges()
          .forEach(
              (uri, edits) ->
                  edits.forEach(
                      it -> editor.edit(editor.file(uri), it.getRange(), it.getNewText())));
      assertThat(editor.text(FEATURE)).contains("When \"é🚀\" is noted\n", "And hi is noted\n");
      assertThat(editor.problems()).isEmpty();
    }
  }

  @Test
  void aFileThatTwoProjectsReadIsNotRenamedForOne() {
    Editor both = new Editor(folder).files("=== hurl/a.hurl\n# @proef get\nGET http://127.0.0.1\n");
    for (String name : List.of("one", "two")) {
      both.write(name + "/proef.toml", "[run]\nsuite = \"suite\"\nfragments = \"../hurl\"\n");
      both.write(name + "/" + PACK, "macros:\n  a:\n    steps: [{ref: get}]\n");
    }
    try (Editor editor = both.start()) {
      Map<String, Object> params = editor.at("one/" + PACK, "get");
      params.put("newName", "fetch");
      assertThatThrownBy(() -> editor.wire().request("textDocument/rename", params))
          .hasMessageContaining("two reads too");
    }
  }

  @Test
  void symbolsFoldsLinksAndTokensArriveInTheirShapes() {
    Editor nested =
        new Editor(folder)
            .capability("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport", true);
    try (Editor editor =
        nested
            .files(NOTES + "=== hurl/a.hurl\nPOST http://127.0.0.1\nfile,a.txt;\n=== hurl/a.txt\n")
            .start()) {
      Wire wire = editor.wire();
      DocumentSymbol feature =
          wire.requestList(
                  "textDocument/documentSymbol", editor.document(FEATURE), DocumentSymbol.class)
              .get(0);
      assertThat(editor.text(FEATURE, feature.getChildren().get(0).getSelectionRange()))
          .isEqualTo("S");
      assertThat(wire.request("workspace/symbol", Map.of("query", "pinged")).toString())
          .contains("ping: the service is pinged", editor.uri(PACK));
      assertThat(
              wire.requestList(
                  "textDocument/foldingRange", editor.document(FEATURE), FoldingRange.class))
          .containsExactly(new FoldingRange(0, 4), new FoldingRange(1, 4));
      assertThat(
              wire.requestList(
                  "textDocument/documentLink", editor.document("hurl/a.hurl"), DocumentLink.class))
          .map(DocumentLink::getTarget)
          .containsExactly(editor.uri("hurl/a.txt"));
      // Feature, Scenario, When, and the argument of three UTF-16 units.
      assertThat(
              wire.request(
                      "textDocument/semanticTokens/full",
                      editor.document(FEATURE),
                      SemanticTokens.class)
                  .getData())
          .startsWith(0, 0, 7, 0, 0, 1, 2, 8, 0, 0, 1, 4, 4, 0, 0, 0, 18, 3, 2, 0);
    }
  }

  @Test
  void aUsageLensCountsAndLeadsToTheUsagesInAPlainEditor() {
    try (Editor editor = new Editor(folder).files(NOTES).start().open(PACK)) {
      editor
          .wire()
          .answer(
              "window/showMessageRequest",
              it ->
                  CompletableFuture.completedFuture(
                      it.getAsJsonObject().getAsJsonArray("actions").get(1)));
      assertThat(editor.lenses(PACK))
          .map(it -> it.getCommand().getTitle())
          .containsExactly("1 usage", "2 usages");
      assertThat(click(editor, 0, it -> it.toString().contains("\"line\":4")).getUri())
          .isEqualTo(editor.uri(FEATURE));
      assertThat(
              editor.text(
                  FEATURE,
                  click(editor, 1, it -> it.toString().contains("\"line\":3")).getSelection()))
          .isEqualTo("a note says hi");

      int refreshes = editor.settle().wire().received("workspace/codeLens/refresh").size();
      editor.replace(FEATURE, "And the service is pinged", "And a note says more\n".repeat(11));
      assertThat(editor.lenses(PACK))
          .map(it -> it.getCommand().getTitle())
          .containsExactly("no usages", "13 usages");
      String page =
          editor.file(click(editor, 1, it -> it.toString().contains("usages.txt")).getUri());
      assertThat(editor.text(page).lines())
          .hasSize(13)
          .contains(folder.resolve(FEATURE) + ":4: And a note says hi");
      assertThat(editor.settle().wire().received("workspace/codeLens/refresh"))
          .hasSizeGreaterThan(refreshes);
    }
  }

  @Test
  void hintsNameArgumentsAndAfterARunShowTimesAndMaskedCaptures() {
    String fixture =
        Suites.CONFIG
            + """
            === suite/packs/a.yaml
            macros:
              add:
                match: a pet {name} is added
                params: [name]
                steps:
                  - hurl: |
                      POST ${url:base}/pets?name=${name}
                      X-Password: ${secret:pw}
                      HTTP 200
                      [Captures]
                      id: jsonpath "$.id"
                      echo: jsonpath "$.echo"
                      session: jsonpath "$.session" redact
                      apiKey: jsonpath "$.key"
            === suite/a.feature
            Feature: F
              Scenario: S
                When a pet "Rex" is added
                Then the response status is 200
              Scenario Outline: T
                When a pet <name> is added
                Examples:
                  | name |
                  | Mia  |
            """;
    String reply =
        "{\"id\": \"7\\n8\", \"echo\": \"is hunter22\", \"session\": \"s3cr3t-s\", \"key\": \"k3y\"}";
    try (MockServer api = MockServer.start().on("POST /pets", request -> Reply.json(reply));
        Editor editor =
            new Editor(folder)
                .files(fixture)
                .capability("workspace.inlayHint.refreshSupport", true)
                .option("variables", Map.of("BASE", api.url(), "PROEF_SECRET_PW", "hunter22"))
                .start()) {
      assertThat(hints(editor)).containsExactly("3:15 name:", "4:32 status:");
      editor.execute("proef.run", Map.of("uri", editor.uri(FEATURE)));
      assertThat(editor.wire().received("workspace/inlayHint/refresh")).isNotEmpty();
      String values = " … · id = 7 8 · echo = is *** · session = *** · apiKey = ***";
      assertThat(hints(editor))
          .containsExactly("3:15 name:", "3:29" + values, "4:32 status:", "9:14" + values);

      editor.replace(FEATURE, "Feature: F", "Feature: F\n").replace(FEATURE, "Mia", "Bob");
      assertThat(hints(editor)).containsExactly("4:15 name:", "4:29" + values, "5:32 status:");
    }
  }

  private static List<String> hints(Editor editor) {
    Map<String, Object> params = editor.document(FEATURE);
    params.put("range", new Range(new Position(0, 0), new Position(99, 0)));
    return editor.wire().requestList("textDocument/inlayHint", params, InlayHint.class).stream()
        .map(
            it ->
                "%d:%d %s"
                    .formatted(
                        it.getPosition().getLine() + 1,
                        it.getPosition().getCharacter(),
                        it.getLabel().getLeft().replaceAll("^[\\d.]+ m?s", "…")))
        .toList();
  }

  private static ShowDocumentParams click(Editor editor, int index, Predicate<JsonElement> shown) {
    CodeLens lens = editor.lenses(PACK).get(index);
    editor.execute(lens.getCommand().getCommand(), lens.getCommand().getArguments().get(0));
    return Wire.GSON.fromJson(
        editor.wire().awaitReceived("window/showDocument", shown), ShowDocumentParams.class);
  }

  private static List<String> places(Editor editor, String method, Object params) {
    return editor.wire().requestList(method, params, Location.class).stream()
        .map(it -> editor.describe(it.getUri(), it.getRange()))
        .toList();
  }
}
