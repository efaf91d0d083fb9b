package dev.proef.lsp.ide.rename;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.fail;

import dev.proef.core.text.Name;
import dev.proef.lsp.ide.Marked;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RenameTest {
  private static final String PACK =
      """
      === packs/a.yaml
      macros:
        move:
          match: move {what} to {where}
          params: [what, where]
          steps:
            - hurl: |
                POST http://h/move
                X-What: ${what}
                X-Where: ${where}
        ping:
          match: the service is pinged
          steps:
            - hurl: GET http://h/ping
      """;
  private static final String FEATURE = "=== a.feature\nFeature: F\n  Scenario: S\n";
  private static final String AT_MOVE = PACK.replace("match: move", "match: <|>move");
  private static final String AT_PING = PACK.replace("match: the", "match: <|>the");

  @Test
  void aSentenceIsEditedAsItsPattern() {
    Marked marked = Marked.of(PACK + FEATURE + "    When «move \"a<|> b\" to c»\n");
    assertThat(Rename.prepare(marked.symbols(), marked.file(), marked.offset()))
        .isEqualTo(new Name("move {what} to {where}", marked.marks().get(0).span()));
  }

  @Test
  void everyStepKeepsItsArgumentsQuotesAndPlaceholders() {
    String feature =
        """
        === a.feature
        Feature: F
          Background:
            Given move " a " to 'é🚀'
          Scenario Outline: S
            When move <thing> to the <place> one
            And the service is pinged
            Examples:
              | thing | place |
              | x     | y     |
        """;
    assertRenamed(
        AT_MOVE + feature,
        "{where} gets {what}",
        PACK.replace("move {what} to {where}", "\"{where} gets {what}\"")
            + feature
                .replace("move \" a \" to 'é🚀'", "'é🚀' gets \" a \"")
                .replace("move <thing> to the <place> one", "the <place> one gets <thing>"));
  }

  @Test
  void quotesAreNotDoubledWhenThePatternGainsThem() {
    assertRenamed(
        AT_MOVE + FEATURE + "* move \"a\" to b\n",
        "move \"{what}\" to {where}",
        PACK.replace("move {what}", "move \"{what}\"") + FEATURE + "* move \"a\" to b\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          the service is pinged   | ping: now     | "ping: now"
          the service is pinged   | ping #1       | "ping #1"
          the service is pinged   | "it" \\ pings | "\\"it\\" \\\\ pings"
          the service is pinged   | null          | "null"
          the service is pinged   | it's pinged   | it's pinged
          'the service is pinged' | it's pinged   | 'it''s pinged'
          "the service is pinged" | pinged        | "pinged"
          """)
  void aPatternIsQuotedAsYamlNeeds(String old, String typed, String written) {
    assertRenamed(
        PACK.replace("the service is pinged", old.replace("service", "<|>service"))
            + FEATURE
            + "* the service is pinged\n",
        typed,
        PACK.replace("the service is pinged", written) + FEATURE + "* " + typed + "\n");
  }

  @Test
  void aPatternInABlockOrAFlowMappingStaysValid() {
    assertRenamed(
        PACK.replace("the service is pinged", ">-\n      the <|>service\n      is pinged"),
        "pinged",
        PACK.replace("the service is pinged", "pinged"));
    String flow = "=== packs/a.yaml\nmacros:\n  a: { match: %s, steps: [{hurl: GET http://h}] }\n";
    assertRenamed(flow.formatted("a <|>b"), "a, b", flow.formatted("\"a, b\""));
  }

  @Test
  void wordsThatComeFromExamplesAreChangedThere() {
    String outline =
        "=== a.feature\nFeature: F\nScenario Outline: S\n* the service is <verb>\nExamples:\n| verb |\n| pinged |\n";
    String pack = PACK.replace("the service is pinged", "%s");
    assertRenamed(
        AT_PING + outline,
        "the service is a|b",
        pack.formatted("the service is a|b") + outline.replace("pinged", "a\\|b"));
    assertRenamed(
        AT_PING + outline,
        "the API is pinged",
        pack.formatted("the API is pinged") + outline.replace("service", "API"));
    assertRefused(
        AT_PING + outline,
        "all else",
        "a.feature:3 takes some of the words that change from its Examples");
  }

  @Test
  void aSentenceIsRefusedWhereAStepWouldBindDifferently() {
    assertRefused(
        AT_MOVE + FEATURE + "* move rock and roll to bed\n",
        "move {what} and {where}",
        "a.feature:3 would have `rock` for `{what}` instead of `rock and roll`");
    assertRefused(
        AT_MOVE + FEATURE + "* the service is pinged\n",
        "the {what} is {where}",
        "a.feature:3 would match `move` and `ping`");
    assertRefused(
        AT_PING + FEATURE + "* something new\n", "something new", "a.feature:3 would match `ping`");
    assertRefused(AT_PING, "the response status is {x}", "no argument to give");
    assertRefused(AT_MOVE, "move {what}", "the same captures, in any order: `{what}`, `{where}`");
    assertRefused(AT_MOVE, "move {what", "this `{` is never closed");
    assertRefused(AT_PING, "a\nb", "one line");
    assertRefused(
        AT_PING + "  b:\n    match: taken\n",
        "taken",
        "macro `b` at packs/a.yaml:14 has that sentence already");
  }

  @Test
  void aNewPatternMayNotTakeAStepFromTheMainSuite() {
    assertRefused(
        "=== proef.toml\n[run]\nsuite = \"main\"\nsetup = \"boot/s.feature\"\n"
            + PACK.replace("packs/", "main/packs/")
            + "=== boot/packs/b.yaml\nmacros:\n  boot:\n    match: it <|>boots\n    steps: [{hurl: GET http://h}]\n"
            + "=== boot/s.feature\nFeature: F\nScenario: S\n* the service is pinged\n",
        "the service is pinged",
        "boot/s.feature:3 would match `boot`");
  }

  @Test
  void whatTheProjectDoesNotDeclareKeepsItsName() {
    assertRefused(PACK + FEATURE + "* the <|>response status is 200\n", "x {status}", "built in");
    assertRefused(PACK + "      - use: <|>expectStatus\n", "x", "macro `expectStatus` is built in");
    assertRefused(
        PACK.replace("/ping", "/${secret:<|>pw}"), "x", "set outside the project's files");
    assertRefused(
        PACK.replace("/ping", "/${global:<|>g}"),
        "x",
        "Nothing in this project declares the global `g`");
    assertRefused(PACK.replace("[what,", "[<|>docstring, what,"), "x", "keeps its name");
  }

  @Test
  void aNameMayNotClash() {
    assertRefused(
        PACK.replace("[what", "[<|>what"),
        "where",
        "clash with the param `where` at packs/a.yaml:4");
    assertRefused(
        PACK.replace("  ping:", "  <|>ping:"),
        "move",
        "clash with the macro `move` at packs/a.yaml:2");
    assertRefused(
        PACK.replace("  ping:", "  <|>ping:"),
        "expectStatus",
        "clash with the macro `expectStatus`");
    assertRefused(
        "=== a.hurl\n# @proef <|>a\nGET http://h\n=== b.hurl\n# @proef b\nGET http://h\n",
        "b",
        "clash with the fragment `b` at b.hurl:1");
    assertRefused(
        "=== proef.toml\n[vars]\n<|>a = \"1\"\n[env.ci.vars]\nb = \"2\"\n",
        "b",
        "`[vars]` key `b` at proef.toml:4");
    assertRefused(
        "=== a.feature\nFeature: F\nScenario Outline: S\n* x <a>\n\"\"\"\n<b>\n\"\"\"\nExamples:\n| <|>a |\n| 1 |\n",
        "b",
        "column `b` at a.feature:5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a}", "a:b", "a b", "-a", "a#b", "a|b", "\"a\""})
  void aNameMustBeOneEverywhere(String name) {
    assertRefused(PACK.replace("[what", "[<|>what"), name, "a name of letters");
  }

  @Test
  void aNameIsQuotedWhereYamlOrTomlNeedsIt() {
    String pack = PACK + "  b:\n    steps: [{use: ping}, {use: 'ping'}, {use: a.yaml#ping}]\n";
    assertRenamed(
        pack.replace("  ping:", "  <|>ping:"),
        "null",
        pack.replace("  ping:", "  \"null\":")
            .replace("use: ping", "use: \"null\"")
            .replace("'ping'", "'null'")
            .replace("#ping", "#null"));
    String config =
        "=== proef.toml\n[vars]\n%s = \"1\"\nb = \"${vars:%s}\"\n[env.ci.vars]\n'%s' = \"2\"\n";
    assertRenamed(
        config.formatted("<|>a", "a", "a"), "é.x", config.formatted("\"é.x\"", "é.x", "é.x"));
  }

  private static final String VARIABLES =
      """
      === api.hurl
      # @proef get
      GET http://h/{{b}}/{{pw}}
      === packs/a.yaml
      macros:
        make:
          match: it is made
          steps:
            - hurl: |
                POST http://h
                HTTP 200
                [Captures]
                a: body
        get:
          match: it is got
          steps:
            - ref: get
              bind: { a: "{{a}}!", b: "{{a}}", pw: "${secret:s}" }
        other:
          match: another is made
          steps:
            - hurl: |
                POST http://h/${secret:key}
                HTTP 200
                [Captures]
                other: body
      """
          + FEATURE
          + "* it is made\n* another is made\n* it is got\n";

  @Test
  void aVariableIsRefusedWhereAValueWouldChange() {
    String atCapture = VARIABLES.replace("a: body", "<|>a: body");
    assertRefused(atCapture, "other", "`other`");
    assertRefused(
        VARIABLES.replace("other: body", "<|>other: body"),
        "key",
        "a.feature:2 has a variable `key` already");
    assertRefused(atCapture, "z", "Binds are set in the order of their names");
    assertRefused(atCapture, "newUuid", "a function of Hurl");
    assertRefused(
        VARIABLES.replace("other: body", "<|>key: body"), "x", "also gets `{{key}}` from a secret");
  }

  @Test
  void aUseThatNoNameShowsStillCounts() {
    assertRefused(
        "=== proef.toml\n[url]\nitem = \"http://h/${what}\"\n"
            + PACK.replace("http://h/move", "${url:item}").replace("[what", "[<|>what")
            + FEATURE
            + "* move a to b\n",
        "thing",
        "would cause an error at proef.toml:2: no argument is named `what`");
  }

  @Test
  void aSyntaxErrorRefusesOnlyTheNamesThatItMayHide() {
    String broken = "=== packs/b.yaml\nmacros:\n  b:\n    match: b\n    steps:\n      - use ping\n";
    assertRefused(
        PACK.replace("  ping:", "  <|>ping:") + broken, "pong", "syntax error at packs/b.yaml");
    assertRenamed(
        PACK.replace("  move:", "  <|>move:") + broken,
        "shift",
        PACK.replace("  move:", "  shift:") + broken);
  }

  private static void assertRenamed(String fixture, String text, String expected) {
    Marked marked = Marked.of(fixture);
    assertThat(Renames.after(marked.symbols(), marked.file(), marked.offset(), text))
        .isEqualTo(Marked.of(expected).snapshot().inputs().texts());
  }

  private static void assertRefused(String fixture, String text, String reason) {
    Marked marked = Marked.of(fixture);
    Supplier<List<Symbols>> others = () -> fail("a refusal must not wait for the other suites");
    assertThatExceptionOfType(RefusedEdit.class)
        .isThrownBy(() -> Rename.to(marked.symbols(), others, marked.file(), marked.offset(), text))
        .withMessageContaining(reason);
  }
}
