package dev.proef.lsp.server.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.lsp.server.Suites;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BindCompletionTest {
  private static final String API =
      Suites.CONFIG
          + """
          === hurl/api.hurl
          # @proef search
          GET {{base}}/{{shelf}}?q={{term}}&id={{newUuid}}
          [Options]
          variable: shelf=books

          # @proef login
          POST {{base}}/login
          {"user": "{{user}}"}
          HTTP 200
          [Captures]
          token: jsonpath "$.token"

          # @proef order
          POST {{base}}/orders/{{token}}/{{item}}

          # @proef unused
          GET {{elsewhere}}
          === suite/packs/shop.yaml
          """;

  @TempDir Path folder;

  private Completing complete(String pack) {
    return Completing.in(folder, API + pack);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bind: { <|>",
        "bind: {<|>}",
        "bind: { <|> }",
        "bind: { t<|>",
        "bind:\n          <|>",
        "bind:\n          t<|>",
        "bind:\r\n          t<|>\r",
        "bind:\n          <|>: x",
        "bind: {\n          <|>",
        "bind: {\n          <|>\n        }",
        "name: \"half typed\n        bind:\n          <|>"
      })
  void offersWhatTheFragmentNeedsInEveryStyleAndState(String bind) {
    String pack =
        "macros:\n  find:\n    steps:\n      - ref: search\n        "
            + bind
            + "\n  next:\n    steps:\n      - ref: order\n";
    assertThat(complete(pack).details()).containsExactly("base: search", "term: search");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          - { ref: search, bind: { base: x, <|>       → - { ref: search, bind: { base: x, term:
          - { ref: search, bind: { base: x, te<|> } } → - { ref: search, bind: { base: x, term:  } }
          - { ref: search, bind: { t<|>x: 1, base: x } } → - { ref: search, bind: { term: 1, base: x } }
          """)
  void leavesOutTheKeysOfItsOwnTable(String step, String accepted) {
    Completing completing = complete("macros:\n  find:\n    steps:\n      " + step);
    assertThat(completing.labels()).containsExactly("term");
    assertThat(completing.accepting("term")).isEqualTo(accepted);
  }

  @Test
  void whatIsSuppliedComesLastAndSaysByWhom() {
    assertThat(
            complete(
                    """
                    bind:
                      base: x
                    macros:
                      buy:
                        steps:
                          - use: signIn
                          - bind:
                              <|>
                            ref: order
                      signIn:
                        steps:
                          - ref: login
                    """)
                .details())
        .containsExactly(
            "item: order",
            "base: order · bound by the pack",
            "token: order · captured by an earlier step");
  }

  @Test
  void aMacrosTableServesAllOfItsSteps() {
    assertThat(
            complete(
                    """
                    macros:
                      buy:
                        bind: { <|>
                        steps:
                          - ref: login
                            bind: { user: ada }
                        cleanup:
                          - ref: order
                      other:
                        steps:
                          - ref: search
                    """)
                .details())
        .containsExactly(
            "base: login, order",
            "item: order",
            "user: login · bound by the step",
            "token: order · captured by an earlier step");
  }

  @Test
  void aPacksTableServesAllOfItsMacros() {
    assertThat(
            complete(
                    """
                    bind:
                      base: x
                      <|>
                    macros:
                      signIn:
                        bind: { user: ada }
                        steps:
                          - ref: login
                      buy:
                        steps:
                          - ref: order
                    """)
                .details())
        .containsExactly(
            "item: order",
            "user: login · bound by the macro",
            "token: order · captured elsewhere in the suite");
  }

  @Test
  void withoutARefItOffersWhatThePacksFragmentsRead() {
    assertThat(
            complete(
                    "macros:\n  find:\n    steps:\n      - ref: search\n  fresh:\n    steps:\n      - bind: { <|>\n")
                .labels())
        .containsExactly("base", "term");
  }

  @Test
  void aKeyTypedStraightAfterBindBringsItsBraces() {
    assertThat(
            complete("macros:\n  find:\n    steps:\n      - ref: search\n        bind: te<|>\n")
                .accepting("term"))
        .isEqualTo("bind: { term: $1 \\}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bind: { base: <|> }", "bind:\n          base: x # <|>", "bind:<|>"})
  void aValueOrACommentGetsNoKeys(String bind) {
    assertThat(
            complete("macros:\n  find:\n    steps:\n      - ref: search\n        " + bind + "\n")
                .labels())
        .isEmpty();
  }
}
