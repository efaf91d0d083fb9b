package dev.proef.core.gen;

import static dev.proef.core.testing.Markers.assertDiagnostics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.diag.Diagnostic;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each mistake in a generator or its use gets one message, where it can be mended. */
class GeneratorDiagnosticsTest {
  @Test
  void badOptions() {
    assertDiagnostics(
        """
        === packs/p.yaml
        generators:
          a: { integer: {} }
               ^^^^^^^ bad_generator
          b: { integers: { min: 1 } }
                           ^^^ bad_generator
          c: { integers: { min_value: 2, max_value: 1 } }
                                                    ^ bad_generator
          d: { text: { categories: [L, Cs] } }
                                       ^^ bad_generator
          e: { text: { alphabet: ab, codec: ascii } }
                                            ^^^^^ bad_generator
          f: { floats: { min_value: 0, allow_nan: true } }
                                                  ^^^^ bad_generator
          g: { from_regex: { pattern: "(" } }
                                      ^^^ bad_generator
          h: { from_regex: { pattern: é, alphabet: ascii } }
                                      ^ bad_generator
          ascii: { characters: { codec: ascii } }
          i: { dates: { min_value: 2024-02-30 } }
                                   ^^^^^^^^^^ bad_generator
          j: { durations: { min_value: -1 } }
                                       ^^ bad_generator
          k: { sampled_from: [] }
               ^^^^^^^^^^^^ bad_generator
          l: { arrays: {} }
               ^^^^^^ bad_generator
          m:
          ^ bad_generator
        """);
  }

  @Test
  void names() {
    assertDiagnostics(
        """
        === packs/a.yaml
        generators:
          loop: { optional: loop }
                            ^^^^ generator_cycle
          tree: { recursive: { base: leef, extend: node } }
                                     ^^^^ unknown_generator
          node: { arrays: { elements: tree } }
          leaf: { booleans: {} }
        === packs/b.yaml
        generators:
          leaf: { booleans: {} }
          ^^^^ duplicate_generator
        macros:
          m:
            match: it runs
            steps:
              - hurl: GET http://h/?a=${gen:lef}&b=${gen:tree}
                                            ^^^ unknown_generator
        === a.feature
        Feature: F
          Scenario: S
            When it runs
        """);
  }

  @Test
  void grammars() {
    List<Diagnostic> found =
        assertDiagnostics(
            """
            === packs/p.yaml
            generators:
              a:
                from_lark:
                  grammar: |
                    start: itme
                           ^^^^ bad_grammar
                    item: "x"
              b: { from_lark: { grammar: 'start: "(" start' } }
                                          ^^^^^^^^^^^^^^^^ bad_grammar
              c: { from_lark: { file: broken.lark } }
                                      ^^^^^^^^^^^ bad_grammar
              d: { from_lark: { file: absent.lark } }
                                      ^^^^^^^^^^^ bad_generator
            === packs/broken.lark
            start: a
            a: ("x"
            """);
    assertThat(found.get(0).message()).contains("did you mean `item`");
    assertThat(found.get(2).message()).isEqualTo("packs/broken.lark:2: expected `)`");
  }

  @Test
  void aGeneratorWhoseSimplestValueIsTooLargeIsRefusedAtOnce() {
    assertDiagnostics(
        """
        === packs/p.yaml
        generators:
          vast: { arrays: { min_size: 1000, elements: { text: { min_size: 1000 } } } }
        macros:
          m:
            match: it runs
            steps:
              - note: ${gen:vast}
                      ^^^^^^^^^^^ limit_exceeded
        === a.feature
        Feature: F
          Scenario: S
            When it runs
        """,
        Diagnostic::isError);
  }

  @Test
  void repeatAndNote() {
    assertDiagnostics(
        """
        === packs/p.yaml
        macros:
          m:
            steps:
              - repeat: { steps: [{ note: a }] }
                ^^^^^^ bad_repeat
              - repeat: { max: 1001, steps: [{ use: nothing }] }
                               ^^^^ bad_repeat
                                                    ^^^^^^^ unknown_use
              - { note: a, optional: true }
                           ^^^^^^^^ body_form_conflict
        """,
        Diagnostic::isError);
  }

  @Test
  void aValueMayNotChooseAHostAFileAnOptionOrAVariable() {
    assertDiagnostics(
        """
        === packs/p.yaml
        generators:
          t: { text: {} }
          list: { arrays: { elements: t } }
        macros:
          m:
            match: it runs
            steps:
              - hurl: GET http://h${gen:t}/a
                                  ^^^^^^^^ misplaced_value
              - hurl: |
                  POST http://h/
                  file,${gen:t};
                       ^^^^^^^^ misplaced_value
              - hurl: |
                  GET http://h/
                  [Options]
                  proxy: ${gen:t}
                         ^^^^^^^^ misplaced_value
              - hurl: GET http://h/{{${gen:t}}}
                                     ^^^^^^^^ misplaced_value
              - hurl: |
                  POST http://h/
                  "\\${gen:t}"
                    ^^^^^^^^ misplaced_value
          n:
            match: it compares
            steps:
              - hurl: |
                  GET http://h/
                  HTTP 200
                  [Asserts]
                  jsonpath "$" == ${gen:list}
                                  ^^^^^^^^^^^ rejected_values
        === a.feature
        Feature: F
          Scenario: S
            When it runs
          Scenario: T
            When it compares
        """,
        Diagnostic::isError);
  }
}
