package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.template.Transform;
import dev.proef.core.text.JsonString;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Received;
import dev.proef.runner.testing.Reply;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A value in a string literal of a JSONPath or an XPath is that text, also for stock hurl. */
class TextInPathsTest {
  private static final List<String> TEXTS =
      List.of("O'Brien", "a\\tb", "it's \"é\"\t{{ \\", "x' || @ != 'y", "two words");

  /** Each holds only if its path has the very text for §. */
  private static final String IN_JSON =
      """
      jsonpath "$.all[?@ == '§']" exists
      jsonpath "$.all[?@ == \\"§\\"]" exists
      jsonpath "$.keys['§']" == 1
      body jsonpath "$.keys['\\\\'§\\" §']" == 2
      """;

  private static final String IN_XML =
      """
      xpath "//a[. = '§']" count == 1
      xpath "//a[. = \\"§\\" and . != 'other']" count == 1
      body xpath "count(//b[. = '§-§' and ../a = '§'])" == 1
      """;

  private static final String PACK =
      """
      macros:
        keep:
          match: text {n} is saved
          params: [n]
          steps:
            - saveAs: { kept: global }
              hurl: |
                GET ${url:base}/json?${n}
                HTTP 200
                [Captures]
                kept: jsonpath "$.all[0]"
        find:
          match: reply {n} holds {t}
          params: [n, t]
          steps:
            - ref: json
              bind: { base: "${url:base}", n: "${n}", t: "${t}" }
            - ref: xml
              bind: { base: "${url:base}", n: "${n}", t: "${t}" }
            - hurl: |
      %s
        check:
          match: its key is {t}
          params: [t]
          expect:
            - at: $.keys['${t}']
              equals: 1
        get:
          match: I get {path}
          params: [path]
          steps:
            - hurl: |
                GET ${url:base}/${path}
                HTTP 200
        lacks:
          match: it lacks {t}
          params: [t]
          expect:
            - hurl: jsonpath "$.all[?@ == '${t}']" not exists
      """;

  @TempDir Path directory;
  private final MockServer api = MockServer.start();
  private Shell shell;

  @BeforeEach
  void setUp() {
    api.on("/json", request -> Reply.json(json(textOf(request))))
        .on(
            "/xml",
            request -> {
              String text = Transform.XML.apply(textOf(request));
              return Reply.text("<r><a>%1$s</a><a>z</a><b>%1$s-%1$s</b></r>".formatted(text));
            })
        .otherwise(request -> Reply.status(404));
    StringBuilder vars = new StringBuilder("fragments = \"hurl\"\n[vars]\n");
    StringBuilder globals = new StringBuilder();
    for (int n = 0; n < TEXTS.size(); n++) {
      vars.append("v" + n + " = " + JsonString.quoted(TEXTS.get(n)) + "\n");
      globals.append((n == 0 ? "{" : ",") + "\"v" + n + "\": " + JsonString.quoted(TEXTS.get(n)));
    }
    shell =
        Suites.of(directory, api, vars.toString())
            .write(".proef-state.json", globals + "}")
            .write(
                "suite/packs/base.yaml",
                PACK.formatted(entries("${url:base}", "${n}", "${t}").indent(10)))
            .write("hurl/a.hurl", fragments());
  }

  @AfterEach
  void stop() {
    api.close();
  }

  private static String textOf(Received request) {
    return TEXTS.get(Integer.parseInt(request.target().replaceAll(".*\\?", "")));
  }

  private static String json(String text) {
    return "{\"all\": [%1$s, \"z\"], \"keys\": {%1$s: 1, %2$s: 2}}"
        .formatted(JsonString.quoted(text), JsonString.quoted("'" + text + "\" " + text));
  }

  private static String entry(String base, String kind, String n, String text) {
    return "GET %s/%s?%s\nHTTP 200\n[Asserts]\n%s"
        .formatted(base, kind, n, (kind.equals("xml") ? IN_XML : IN_JSON).replace("§", text));
  }

  private static String entries(String base, String n, String text) {
    return entry(base, "xml", n, text) + entry(base, "json", n, text);
  }

  private static String fragments() {
    return "# @proef json\n"
        + entry("{{base}}", "json", "{{n}}", "{{t}}")
        + "\n# @proef xml\n"
        + entry("{{base}}", "xml", "{{n}}", "{{t}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"vars:v#", "env:V#", "global:v#", "global:kept", "secret:v#"})
  void everyLiteralHoldsTheText(String source) throws Exception {
    StringBuilder feature = new StringBuilder("Feature: F\n");
    for (int n = 0; n < TEXTS.size(); n++) {
      shell.env((source.startsWith("secret") ? "PROEF_SECRET_V" : "V") + n, TEXTS.get(n));
      // It ends in a failure, for the sake of its `reproduce:` line.
      feature.append(
          """
          Scenario: s#
            Given text # is saved
            When reply # holds §
            Then its key is §
            And the value at $.keys['§'] equals 1
            When I get last
          """
              .replace("§", "${" + source + "}")
              .replace("#", "" + n));
    }
    Shell.Result run = shell.write("suite/f.feature", feature.toString()).proef("test").exits(1);
    assertThat(finished()).as(run.out()).isEqualTo(TEXTS.size());

    String output = shell.replay(run.out() + run.err());
    assertThat(finished()).as(output).isEqualTo(2L * TEXTS.size());
  }

  private long finished() {
    return api.requests().stream().filter(it -> it.path().equals("/last")).count();
  }

  @Test
  void aTextThatIsThereIsNotTakenForAbsent() {
    shell.write(
        "suite/f.feature", "Feature: F\nScenario: s\n* text 1 is saved\n* it lacks a\\tb\n");
    assertThat(shell.proef("test").exits(1).err()).contains("no value");
  }

  @Test
  void aWholePathAndARawValueAreSyntax() {
    shell
        .env("ESCAPE", "\\\\u007a")
        .write(
            "suite/f.feature",
            """
            Feature: F
            Scenario: s
              Given text 0 is saved
              Then the value at $.keys['O\\'Brien'] equals 1
              And the value at $.all[?@=='${raw:env:ESCAPE}'] equals z
            """);
    shell.proef("test").exits(0);
  }
}
