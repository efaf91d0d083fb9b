package dev.proef.lsp.server.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.Marked;
import dev.proef.lsp.ide.rename.Rename;
import dev.proef.lsp.ide.rename.Renames;
import dev.proef.lsp.ide.tokens.Colour;
import dev.proef.lsp.ide.tokens.FileTokens;
import dev.proef.lsp.ide.trial.RefusedEdit;
import dev.proef.lsp.server.Editor;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.lsp4j.LocationLink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Actors, default headers and dates, through a real session. */
class ActorEditingTest {
  private static final String FEATURE = "suite/a.feature";
  private static final String CAST = "suite/packs/cast.yaml";
  private static final String PACK = "suite/packs/p.yaml";
  private static final String SUITE =
      """
      === proef.toml
      [run]
      suite = "suite"
      [url]
      base = "${env:BASE:-http://localhost}"
      [vars]
      tenant = "t"
      [http.headers]
      X-Tenant = "${vars:tenant}"
      === suite/packs/cast.yaml
      actors:
        alice:
          login: { use: logIn, with: { user: al } }
          headers: { Authorization: "Bearer {{token}}" }
          urls: [base]
        bob:
          headers: { X-Key: k }
      === suite/packs/p.yaml
      macros:
        logIn:
          params: [user]
          steps:
            - hurl: |
                POST ${url:base}/login/${user}
                HTTP 200
                [Captures]
                token: jsonpath "$.id"
        signedIn:
          match: "{who} is signed in"
          params: [who]
          steps:
            - { use: actAs, with: { actor: "${who}" } }
        boss:
          match: the boss takes over
          steps:
            - { use: signedIn, with: { who: alice } }
        get:
          match: I get {path}
          params: [path]
          steps:
            - hurl: GET ${url:base}/${path}?since=${date:-1d:%F}
      === suite/a.feature
      Feature: F
        Scenario Outline: S
          Given the actor is alice
          And alice is signed in
          And the boss takes over
          And the actor is <role>
          When I get me
          Examples:
            | role  |
            | alice |
            | bob   |
      """;

  @TempDir Path folder = Path.of("");

  @Test
  void completionKnowsKeysAndNames() {
    assertThat(labels("the actor is alice", "the actor is <|>"))
        .containsExactly("alice", "bob", "nobody");
    assertThat(labels("alice is signed in", "b<|> is signed in")).contains("bob");
    assertThat(labels("who: alice", "who: <|>")).containsExactly("alice", "bob", "nobody");
    assertThat(labels("headers: { X-Key: k }", "<|>")).containsExactly("login", "headers", "urls");
    assertThat(labels("use: logIn,", "use: lo<|>,")).contains("logIn");
    assertThat(labels("user: al", "<|>")).containsExactly("user");
    assertThat(labels("[base]", "[<|>]")).containsExactly("base");
    assertThat(labels("{{token}}", "{{<|>}}")).startsWith("token");
    assertThat(labels("${date:-1d:%F}", "${date:<|>")).contains("now", "+7d");
    assertThat(labels("[http.headers]", "[http.<|>")).contains("http.headers");
  }

  @Test
  void hoverAndDefinitionExplain() {
    try (Editor editor = new Editor(folder).files(SUITE).start()) {
      assertThat(hover(editor, FEATURE, "alice"))
          .contains("**logIn**", "`Authorization` to `base`");
      assertThat(hover(editor, FEATURE, "I get"))
          .contains("Authorization: Bearer", "X-Tenant: t", "since=2030-01-14");
      assertThat(hover(editor, CAST, "token")).contains("captured by **logIn**");
      assertThat(hover(editor, CAST, "logIn")).contains("user", "p.yaml");
      assertThat(hover(editor, CAST, "urls")).contains("keys of `[url]`");
      assertThat(hover(editor, PACK, "date:")).contains("2030-01-14", "A sample");
      assertThat(hover(editor, "proef.toml", "http.headers")).contains("every request");
      LocationLink link =
          editor
              .wire()
              .requestList("textDocument/definition", editor.at(FEATURE, "bob"), LocationLink.class)
              .get(0);
      assertThat(editor.describe(link.getTargetUri(), link.getTargetSelectionRange()))
          .isEqualTo(CAST + ":6 bob");
    }
  }

  @Test
  void actorsAndTheirHeadersAreColoured() {
    assertThat(coloured(CAST, Colour.TYPE)).containsExactly("alice", "bob");
    assertThat(coloured(CAST, Colour.PROPERTY)).contains("Authorization", "X-Key");
    assertThat(coloured(PACK, Colour.TYPE)).containsExactly("alice");
    assertThat(coloured(FEATURE, Colour.TYPE)).contains("alice", "bob");
  }

  private static List<String> coloured(String file, Colour colour) {
    Marked marked = Marked.of(SUITE + "<|>");
    Source source = marked.symbols().snapshot().source(new FileId(file)).orElseThrow();
    return FileTokens.of(marked.symbols(), source).stream()
        .filter(it -> it.type() == colour)
        .map(it -> it.span().of(source.text()))
        .toList();
  }

  @Test
  void aPackThatWasJustCreatedHidesNothing() {
    for (String empty : List.of("", "\n", "# The shop\n")) {
      try (Editor editor = new Editor(folder).files(SUITE).start()) {
        editor.open("suite/packs/new.yaml", empty);
        assertBreaks(editor, FEATURE, "When I get me", "When I fly", FEATURE, "unbound_step");
      }
    }
  }

  @Test
  void renameReachesEveryUse() {
    assertRenamed("is alice", "is <|>alice", "alice", "ada");
    assertRenamed("use: logIn", "use: <|>logIn", "logIn", "enter");
    assertRenamed("token: json", "<|>token: json", "token", "pass");
    assertRenamed("[user]", "[<|>user]", "user", "name");
    assertRenamed("[base]", "[<|>base]", "base", "api");
    assertRenamed("tenant = ", "<|>tenant = ", "tenant", "shop");
  }

  @Test
  void aNameThatIsTakenOrAlsoSentIsNotRenamed() {
    Marked marked =
        Marked.of(SUITE.replace("is alice", "is <|>alice").replace("get me", "get <role>"));
    Function<String, String> outcome =
        name ->
            catchThrowableOfType(
                    RefusedEdit.class,
                    () ->
                        Rename.to(marked.symbols(), List::of, marked.file(), marked.offset(), name))
                .getMessage();
    assertThat(outcome.apply("bob")).contains("clash with the actor `bob`");
    assertThat(outcome.apply("nobody")).contains("stands for no actor");
    assertThat(outcome.apply("ada")).contains("also sends or checks the name `alice`");
  }

  @Test
  void eachEditIsCheckedWhereItTells() {
    try (Editor editor = new Editor(folder).files(SUITE).start()) {
      assertThat(editor.problems()).isEmpty();
      assertBreaks(editor, CAST, "bob:", "bobby:", FEATURE, "unknown_actor");
      assertBreaks(editor, PACK, "logIn:", "enter:", CAST, "unknown_use");
      assertBreaks(editor, CAST, "{{token}}", "{{tokn}}", CAST, "unsupplied_variable");
      assertBreaks(editor, CAST, "[base]", "[bse]", CAST, "missing_config_var");
      assertBreaks(editor, CAST, "urls:", "url:", CAST, "<- yaml");
      assertBreaks(editor, PACK, "-1d", "-1day", PACK, "bad_reference");
      assertBreaks(editor, FEATURE, "get me", "get ${date:soon}", FEATURE, "bad_date");
      assertBreaks(editor, "proef.toml", "X-Tenant", "\"X Tenant\"", "proef.toml", "<- toml");
      assertBreaks(
          editor, "proef.toml", "vars:tenant", "vars:tenat", "proef.toml", "missing_config_var");
    }
  }

  @Test
  void aHalfTypedActorTurnsNoFeatureRed() {
    try (Editor editor = new Editor(folder).files(SUITE).start()) {
      String whole = editor.text(CAST);
      for (int at = whole.indexOf("login"); at < whole.indexOf("  bob"); at++) {
        editor.replace(
            CAST,
            editor.text(CAST),
            whole.substring(0, at) + whole.substring(whole.indexOf('\n', at)));
        assertThat(editor.problems())
            .as(editor.text(CAST))
            .noneMatch(it -> it.contains("unknown_actor"));
      }
    }
  }

  @Test
  void aRunLogsInOnceAndShowsAFailedLoginOnItsSentence() {
    try (MockServer api =
            MockServer.start().otherwise(request -> Reply.json("{\"id\": \"tkn7Qx2L\"}"));
        Editor editor =
            new Editor(folder)
                .files(SUITE.replace("| bob   |", "| alice |"))
                .option("variables", Map.of("BASE", api.url()))
                .start()) {
      editor.execute("proef.run", Map.of("uri", editor.uri(FEATURE)));
      assertThat(api.requests().stream().map(it -> it.path() + it.headers("Authorization")))
          .containsExactly("/login/al[]", "/me[Bearer tkn7Qx2L]", "/me[Bearer tkn7Qx2L]");

      api.otherwise(request -> Reply.status(401));
      editor.execute("proef.run", Map.of("uri", editor.uri(FEATURE)));
      assertThat(editor.diagnostics(FEATURE))
          .anyMatch(
              it ->
                  editor.text(FEATURE, it.getRange()).equals("the actor is <role>")
                      && it.getMessage().toString().contains("401"));
    }
  }

  private static void assertBreaks(
      Editor editor, String file, String old, String typed, String where, String code) {
    editor.replace(file, old, typed);
    assertThat(editor.problems().stream().filter(it -> !it.contains("unused_macro")))
        .singleElement()
        .asString()
        .contains(where, code);
    editor.replace(file, typed, old);
    assertThat(editor.problems()).isEmpty();
  }

  private static void assertRenamed(String place, String withCursor, String old, String name) {
    Marked marked = Marked.of(SUITE.replace(place, withCursor));
    assertThat(Renames.after(marked.symbols(), marked.file(), marked.offset(), name))
        .isEqualTo(
            Marked.of(SUITE.replace(old, name) + "<|>").symbols().snapshot().inputs().texts());
  }

  private List<String> labels(String old, String typed) {
    return Completing.in(folder, SUITE.replace(old, typed)).labels();
  }

  private static String hover(Editor editor, String file, String text) {
    return editor
        .wire()
        .request("textDocument/hover", editor.at(file, text))
        .getAsJsonObject()
        .getAsJsonObject("contents")
        .get("value")
        .getAsString();
  }
}
