package dev.proef.lsp.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.proef.lsp.server.Editor;
import dev.proef.lsp.server.Suites;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A session that has followed many edits answers as one that has just opened the text. */
class TypedFeatureTest {
  private static final String FILE = "suite/a.feature";
  private static final String BLOCKS =
      """
        @tag
        Scenario: Plain
          When a note says "${url:base} {{x}}"
          # why
          And nothing binds this
          And the service is pingd
          And the service was pinged
        Scenario Outline: Row <n>
          When a note says <n>
          Examples:
            | n         |
            | 1         |
            | ${vars:y} |
        Rule: R
          Scenario: Data
            When the service is pinged
              \"""
              é🚀
              \"""
      """;
  private static final List<String> TYPED =
      List.of(
          "x",
          "\n",
          "",
          "@",
          "|",
          "\n    And a note says hi",
          "\n  Scenario: New",
          "\n  @skip",
          "\n      \"\"\"",
          "\n  Background:\n    Given a note says <n>",
          "\n# note");

  @TempDir Path folder;

  @Test
  void diagnosticsTokensAndNamesAreThoseOfAFreshSession() {
    Random random = new Random(1);
    for (String lineBreak : List.of("\n", "\r\n")) {
      String opening = "Feature: F\n  Background:\n    Given a note says ${vars:z}\n";
      String original = (opening + BLOCKS.repeat(4)).replace("\n", lineBreak);
      try (Editor editor = new Editor(folder).files(Suites.BASE).write(FILE, original).start()) {
        Tokens tokens = new Tokens();
        tokens.update(editor.open(FILE));
        for (int round = 0; round < 12; round++) {
          for (int key = 0; key < 3; key++) {
            type(editor, random, lineBreak);
            if (random.nextBoolean()) {
              tokens.update(editor.settle());
            }
          }
          try (Editor fresh = new Editor(folder).start().open(FILE, editor.text(FILE))) {
            assertThat(editor.settle().diagnostics(FILE))
                .as(editor.text(FILE))
                .isNotEmpty()
                .isEqualTo(fresh.settle().diagnostics(FILE));
            assertThat(tokens.update(editor)).isEqualTo(new Tokens().update(fresh));
            assertThat(highlights(editor)).isEqualTo(highlights(fresh));
          }
        }
        assertThat(tokens.deltas).isGreaterThan(12);
      }
    }
  }

  private static void type(Editor editor, Random random, String lineBreak) {
    String text = editor.text(FILE);
    int at = text.indexOf(lineBreak, random.nextInt(text.length() - 2));
    at = at < 0 ? text.length() : at;
    String typed = TYPED.get(random.nextInt(TYPED.size())).replace("\n", lineBreak);
    int from = typed.isEmpty() ? text.lastIndexOf('\n', at - 1) + 1 : at;
    editor.edit(FILE, new Range(editor.position(FILE, from), editor.position(FILE, at)), typed);
  }

  private static JsonElement highlights(Editor editor) {
    return editor.wire().request("textDocument/documentHighlight", editor.at(FILE, "note says"));
  }

  /** What an editor holds. */
  private static final class Tokens {
    private final List<JsonElement> data = new ArrayList<>();
    private String id = "";
    private int deltas;

    List<JsonElement> update(Editor editor) {
      Map<String, Object> params = editor.document(FILE);
      params.put("previousResultId", id);
      JsonObject answer =
          editor.wire().request("textDocument/semanticTokens/full/delta", params).getAsJsonObject();
      id = answer.get("resultId").getAsString();
      if (answer.has("data")) {
        data.clear();
        answer.getAsJsonArray("data").forEach(data::add);
        return data;
      }
      deltas++;
      for (JsonElement each : answer.getAsJsonArray("edits")) {
        JsonObject edit = each.getAsJsonObject();
        int start = edit.get("start").getAsInt();
        data.subList(start, start + edit.get("deleteCount").getAsInt()).clear();
        data.addAll(start, edit.getAsJsonArray("data").asList());
      }
      return data;
    }
  }
}
