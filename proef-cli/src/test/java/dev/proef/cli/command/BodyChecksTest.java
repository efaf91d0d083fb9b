package dev.proef.cli.command;

import static dev.proef.cli.command.CheckedReplies.withDocument;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks that every suite has, against a real server and beside stock hurl. */
class BodyChecksTest {
  private static final String USERS =
      json("[{'id': 1, 'o': {'n': 'a'}, 't': [1, 2]}, {'id': 2, 'o': {'n': 'b'}, 't': []}]");

  private CheckedReplies replies;

  @BeforeEach
  void start(@TempDir Path directory) {
    replies = new CheckedReplies(directory);
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  private static String matches(String document) {
    return withDocument("the body matches:", json(document));
  }

  private static String contains(String document) {
    return withDocument("the body contains:", json(document));
  }

  private void holds(String reply, String steps) {
    replies.holds(json(reply), steps);
  }

  private void fails(String reply, String steps, String failure) {
    replies.fails(json(reply), steps, json(failure));
  }

  @Test
  void documentsAreComparedByPath() throws IOException {
    holds("{'a': 1.0, 'b': [1, {'c': null}]}", matches("{'b': [1, {'c': null}], 'a': 1}"));
    fails(
        "{'a': '1', 'b': [2, 3], 'x y': 1}",
        matches("{'a': 1, 'b': [1], 'c': {}}"),
        """
        5 differences:
              • $.a: expected 1, got '1'
              • $.b[0]: expected 1, got 2
              • $.b[1]: expected nothing, got 3
              • $.c: expected an object, got nothing
        """);
    fails("{'a': [1, 2], 'b': 1}", matches("{'a': [1, 2]}"), "$.b: expected nothing");
    holds("{'a': [{'b': 1, 'c': 2}], 'd': 1}", contains("{'a': [{'b': 1}]}"));
    fails("{'a': [1, 2]}", contains("{'a': [1]}"), "$.a[1]");
    fails("[]", contains("{}"), "$: expected an object, got a list of 0 items");
    fails("<p>", contains("{}"), "the body is not JSON");
    fails("[9007199254740993]", matches("[9007199254740992]"), "got 9007199254740993");
    holds(
        "[1e30, 123456789012345678901234567890]",
        matches("[1E+30, 123456789012345678901234567890]"));
    holds(USERS, withDocument("the value at $[0].o matches:", json("{'n': 'a'}")));
    holds(USERS, withDocument("the value at $[?@.id == 2] contains:", json("{'t': []}")));
    fails(
        USERS,
        withDocument("the value at $[*] contains:", json("{'id': '#number'}")),
        "got a list");
    fails(USERS, withDocument("the value at $.x matches:", "null"), "got nothing");
    replies.run(true);
    assertThat(replies.unsaid()).isEmpty();
  }

  @Test
  void eachMarkerAcceptsItsOwnAndNothingElse() throws IOException {
    String rows =
        """
        string     | 'x'                                    | 1
        number     | 1.5                                    | '1'
        boolean    | false                                  | 0
        array      | []                                     | {}
        object     | {}                                     | []
        uuid       | '123e4567-e89b-12d3-a456-426614174000' | '123e4567'
        date       | '2028-02-29T10:00:00.5+01:00'          | '2027-02-29'
        date       | '2027-12-31'                           | '2027-12-31T25:00:00Z'
        null       | null                                   | 0
        regex a\\\\d | 'a1'                                 | 'ba1'
        """;
    for (String row : rows.lines().toList()) {
      String[] cells = row.split(" +\\| ", -1);
      for (String hashes : new String[] {"#", "##"}) {
        String document = json("{'k': 1, 'a': '" + hashes + cells[0] + "'}");
        for (String list : new String[] {"%s", "[%s]"}) {
          String steps =
              list.equals("%s")
                  ? matches(document)
                  : withDocument("each item at $ contains:", document);
          holds(list.formatted("{'k': 1, 'a': " + cells[1] + "}"), steps);
          fails(list.formatted("{'k': 1, 'a': " + cells[2] + "}"), steps, ".a: expected");
          if (hashes.equals("#")) {
            fails(list.formatted("{'k': 1}"), steps, "got nothing");
          } else {
            holds(list.formatted("{'k': 1}"), steps);
            holds(list.formatted("{'k': 1, 'a': null}"), steps);
          }
        }
      }
    }
    String presence =
        matches("{'a': '#notnull', 'b': '#present', 'c': '#notpresent', 'd': '#ignore'}");
    holds("{'a': 0, 'b': null}", presence);
    holds("{'a': 0, 'b': null, 'd': [1]}", presence);
    fails("{'a': null, 'b': 1}", presence, "$.a");
    fails("{'b': 1}", presence, "$.a");
    fails("{'a': 1}", presence, "$.b");
    fails("{'a': 1, 'b': 1, 'c': null}", presence, "$.c: expected nothing, got null");
    fails("{'a': 1, 'b': 1, 'e': 1}", presence, "$.e");
    replies.run(true);
    assertThat(replies.unsaid())
        .allMatch(it -> it.matches("(?s).*(##|each.*#)(array|object|regex).*"));
  }

  @Test
  void onlyWhatTheAuthorTypedIsAMarker() throws IOException {
    replies.shell().env("WORD", "#ignore").env("QUOTED", "\"#ignore\"");
    for (String value :
        new String[] {
          "'{{tag}}'",
          "{{tag}}",
          "'${env:WORD}'",
          "${env:QUOTED}",
          "${global:tag}",
          "'${global:tag}'",
          "'\\\\#ignore'",
          "'\\u0023ignore'"
        }) {
      holds("{'a': '#ignore'}", matches("{'a': " + value + "}"));
      fails("{'a': 'x'}", matches("{'a': " + value + "}"), "expected '#ignore'");
    }
    holds(
        "[7, '7', 7, {'a': [1]}, '#ff0000']",
        matches("[{{id}}, '{{id}}', ${global:id}, {{owner}}, '${vars:colour}']"));
    fails("['7']", matches("[{{id}}]"), "expected 7");
    holds("['#ignore']", "the list at $ is:\n| $ |\n| \\#ignore |");
    fails("['x']", "the list at $ is:\n| $ |\n| ${env:WORD} |", "expected '#ignore'");
    fails("['x']", "the value at $[0] equals #ignore", "expected '#ignore'");
    replies.shell().env("DOT", "a.c");
    holds("['a.c1']", matches("['#regex ${env:DOT}.']"));
    fails("['abc1']", matches("['#regex ${env:DOT}.']"), "$[0]");
    replies.run(true);
  }

  @Test
  void valuesAndHeadersEqualWhatIsWritten() throws IOException {
    String reply = "{'n': 42, 's': '42', 'w': 'a \\\\ b', 'z': null, 'l': [1], 'id': 7}";
    holds(reply, "the value at $.n equals 42\nAnd the value at $.s equals \"42\"");
    fails(reply, "the value at $.s equals 42", "expected 42, got '42'");
    fails(reply, "the value at $.n equals \"42\"", "expected '42', got 42");
    holds(reply, "the value at $.w equals a \\ b\nAnd the value at $.z equals null");
    holds(reply, "the value at $.l equals [1]\nAnd the value at $.id equals {{id}}");
    holds(reply, "the value at $.x is absent\nAnd the header x-kind equals a \"b\" #1");
    fails(reply, "the value at $.z is absent", "expected │ no value");
    fails(reply, "the header X-Kind equals a", "does not hold");
    replies.run(true);
    assertThat(replies.unsaid()).isEmpty();
  }

  @Test
  void listsAreCountedAndHeldAgainstTables() throws IOException {
    holds(USERS, "the list at $ has 2 items\nAnd the list at $ has {{two}} items");
    holds(USERS, "the list at $[?@.id == 9] has 0 items\nAnd the list at $[1].t has 0 items");
    holds(USERS, "the list at $[?@.id == 1].t has 1 item\nAnd the list at $..n has 2 items");
    fails(USERS, "the list at $[?@.id == 1].t has 2 items", "got 1 item");
    fails(USERS, "the list at $.nothing has 0 items", "expected a list, got nothing");
    fails(USERS, "the list at $[0].o has 1 item", "expected a list, got an object");
    for (String path : new String[] {"$", "$[*]", "$[?@.id > 0]"}) {
      String table = "the list at " + path + " %s:\n| id | o.n |\n";
      holds(USERS, table.formatted("is") + "| 1 | a |\n| #number | \"b\" |");
      fails(
          USERS, table.formatted("is") + "| 2 | b |\n| 1 | a |", "[1].o.n: expected 'a', got 'b'");
      fails(USERS, table.formatted("is") + "| 1 | a |", "[1]: expected nothing");
      fails(USERS, table.formatted("is"), "2 differences");
      holds(USERS, table.formatted("includes") + "| 2 | b |\n| 1.0 | #string |");
      fails(USERS, table.formatted("includes") + "| 2 | a |", "no item fits row 1 (id 2, o.n 'a')");
      String each = "each item at " + path + " contains:";
      holds(USERS, withDocument(each, json("{'o': {'n': '#string'}}")));
      fails(USERS, withDocument(each, json("{'t': [1, 2]}")), "[1].t[0]");
      fails("[]", withDocument(each, json("{'id': 1}")), "expected at least one item");
    }
    replies.run(true);
    assertThat(replies.unsaid()).isEmpty();
  }

  @Test
  void whatHurlCannotSayIsStillCheckedAndSaidSo() throws IOException {
    holds(USERS, "the list at $ includes:\n| id |\n| #number |\n| 1 |");
    fails(
        USERS,
        "the list at $ includes:\n| id |\n| 1 |\n| 1 |",
        "other rows need every item that fits row 2");
    holds(USERS, "the list at $ is in ascending order of o.n");
    fails(USERS, "the list at $ is in descending order of id", "$[1].id: expected at most 1");
    fails(
        "[{'a': 1}, {}]",
        "the list at $ is in ascending order of a",
        "$[1].a: expected '#number', got nothing");
    holds("[2, 2, 10]", "the list at $ is in ascending order of $");
    holds(
        "['2027-01-01T01:00:00+02:00', '2027-01-01T00:00:00Z', '2027-01-01T00:00:00.5Z']",
        "the list at $ is in ascending order of $");
    fails("[0.1]", matches("[0.10000000000000000001]"), "got 0.1");
    assertThat(replies.run(true).lines().filter(it -> it.contains("reproduce:")))
        .hasSize(4)
        .allMatch(
            it ->
                it.matches(".* && echo 'not replayed: (.*float; )?1 check that only proef runs'"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          2020-01-01 01:00:00+05:00                ; 2020-01-01 00:00:00+00:00
          2024-10-27T02:30:00.000+0200             ; 2024-10-27T02:10:00.000+0100
          2024-10-27 02:30:00+02                   ; 2024-10-27 02:10:00.1234567891+01
          2024-10-27 02:30:00 +0200 CEST           ; 2024-10-27 01:10:00 UTC
          2024-10-27T02:30+02:00[Europe/Amsterdam] ; 2024-10-27T01:10Z
          2016-12-31T23:59:60Z                     ; +10000-01-01T00:00:00Z
          2024-01-01T10:00:00+01:00:30             ; 2024-01-01 13:30:00 +0400 +04
          Sun, 27 Oct 2024 02:30:00 GMT            ; Mon, 28 Oct 2024 02:30:00 GMT
          """)
  void timesWithAZoneAreOrderedAsInstants(String earlier, String later) throws IOException {
    String list = "['" + earlier + "', '" + later + "'";
    holds(list + "]", "the list at $ is in ascending order of $");
    fails(list + "]", "the list at $ is in descending order of $", "$[1]: expected at most");
    fails(list + ", '']", "the list at $ is in descending order of $", "a time with a zone");
    replies.run(true);
  }

  @Test
  void everyDifferenceIsListedAndOneThatHurlMissesIsSaidSo() throws IOException {
    fails("[" + "1,".repeat(999) + "1]", matches("[]"), "$[500]: expected nothing");
    fails("[0.10000000000000000001]", matches("[0.1]"), "not replayed: a difference past");
    assertThat(replies.run(false)).contains("$[999]: expected nothing");
  }

  @Test
  void aSecretStaysMaskedInDifferencesAndFiles() throws IOException {
    holds("{'a': 's3cr\\'et-key'}", matches("{'a': '${secret:key}'}"));
    fails("{'a': 'x'}", "the value at $.a equals ${secret:key}", "expected '***'");
    fails("{'a': 's3cr\\'et-key', 'b': 1}", matches("{'a': 1, 'b': '${secret:key}'}"), "got '***'");
    assertThat(replies.run(true)).doesNotContain("s3cr");
    try (Stream<Path> files = Files.walk(replies.shell().path(""))) {
      for (Path file : files.filter(it -> it.toString().matches(".*\\.(hurl|jsonl?)")).toList()) {
        assertThat(Files.readString(file)).doesNotContain("s3cr");
      }
    }
  }

  @Test
  void aMacroTakesTheSameChecksAndWinsOverABuiltInOne() throws IOException {
    replies
        .shell()
        .write(
            "suite/packs/own.yaml",
            """
            macros:
              named:
                match: it is named {name}
                params: [name]
                expect:
                  - status: 200
                    contains: { id: "#number", o: { n: "${name}" }, t: [1, ~] }
                  - at: $.o
                    matches: |
                      {"n": "${name}"}
              users:
                match: "the users are:"
                expect: [{ items: table }]
              own:
                match: the header {a} equals {b}
                params: [a, b]
                expect: [{ hurl: 'header "${a}" != "${b}"' }]
              builtinValueAbsent:
                match: it is exactly that
                expect:
                  - hurl: '{"a": "\\\\"}'
              asText:
                match: it is that text
                expect:
                  - hurl: '`{"a": "\\\\\\\\"}`'
            """);
    holds("{'id': 1, 'o': {'n': '#1'}, 't': [1, null]}", "it is named #1");
    fails("{'id': 1, 'o': {'n': 'x'}, 't': [1, null]}", "it is named #ignore", "$.o.n");
    holds(USERS, "the users are:\n| id |\n| 1 |\n| 2 |");
    holds("{}", "the header X-Kind equals other");
    String body = "{'a': '\\\\'}";
    holds(body, "it is exactly that\nAnd the response status is 200");
    fails(body, "it is exactly that\nAnd the response status is 201", "integer 201");
    holds(body, "it is exactly that\nAnd it is that text\nAnd it is exactly that");
    fails("{}", "it is exactly that\nAnd it is that text", "the body differs");
    replies.run(true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          the body matches:/{"a": "#strng"}       ; did you mean `#string`
          the body matches:/{"a": "#${run:id}"}   ; unknown_marker
          the body matches:/{"a": "#regex ("}     ; this regex is not valid
          the body matches:/{"a": 1,}             ; no comma before
          the body matches:/{"a": 1, "a": 2}      ; given twice
          the body matches:/{"a": ${run:id}       ; the document ends
          the value at a.b equals 1               ; not a JSONPath
          the list at $ has many items            ; a count is a whole number
          the list at $ includes:                 ; needs a table
          the list at $ is in ascending order of a[*] ; must name one field
          """)
  void aMistakeIsRefusedBeforeAnythingIsSent(String step, String message) {
    String[] parts = step.split("/", 2);
    Shell.Result result =
        replies
            .shell()
            .write("proef.toml", "[run]\nsuite = \"suite\"\n")
            .write(
                "suite/packs/a.yaml",
                "macros:\n  a:\n    match: I ask\n    steps:\n      - hurl: GET http://localhost/\n")
            .write(
                "suite/a.feature",
                "Feature: F\nScenario: S\nWhen I ask\nThen "
                    + (parts.length == 1 ? step : withDocument(parts[0], parts[1])))
            .proef("test", "--dry-run")
            .exits(2);
    assertThat(result.err()).contains(message, "suite/a.feature:");
  }
}
