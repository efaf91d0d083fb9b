package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proef.cli.demo.Example;
import dev.proef.cli.demo.PlantedFault;
import dev.proef.cli.demo.SampleApi;
import dev.proef.core.event.Finding;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every run here is judged twice, live and from its store, and the two must agree. */
class OraclesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ANY =
      "{ responses: { default: { content: { '*/*': { schema: {} } } } } }";

  @TempDir Path directory;
  private final MockServer api = MockServer.start();

  @AfterEach
  void stop() {
    api.close();
  }

  private static JsonNode judge(Shell shell, String... more) throws IOException {
    ObjectNode live = live(shell, more);
    int code = live.get("finding_count").asInt() == 0 ? 0 : 1;
    ObjectNode again = stored(shell, code);
    assertThat(again.without(List.of("run_id", "verdict")).toPrettyString())
        .isEqualTo(live.without(List.of("strict", "filtered")).toPrettyString());
    return live;
  }

  private static ObjectNode live(Shell shell, String... more) throws IOException {
    List<String> line =
        new ArrayList<>(List.of("test", "--store", "--format", "json", "--run-id", "r"));
    line.addAll(List.of(more));
    return (ObjectNode)
        JSON.readTree(shell.proef(line.toArray(new String[0])).exits(0).out()).get("contract");
  }

  private static ObjectNode stored(Shell shell, int code) throws IOException {
    return (ObjectNode) JSON.readTree(shell.proef("recheck", "--format", "json").exits(code).out());
  }

  private static List<String> findings(JsonNode report) {
    return report
        .get("findings")
        .valueStream()
        .flatMap(
            group ->
                group
                    .get("examples")
                    .valueStream()
                    .map(it -> group.get("kind").asText() + " " + it.get("message").asText()))
        .toList();
  }

  private static List<String> notJudged(JsonNode report) {
    return report.get("not_judged").findValuesAsText("reason");
  }

  /** Each scenario is one block of Hurl, in which a path stands for its URL. */
  private Shell project(String openapi, String... scenarios) {
    StringBuilder pack = new StringBuilder("macros:\n");
    StringBuilder feature = new StringBuilder("Feature: F\n");
    for (int i = 0; i < scenarios.length; i++) {
      pack.append("  m" + i + ":\n    match: step " + i + "\n    steps:\n      - hurl: |\n")
          .append(scenarios[i].replaceAll("(?m)^([A-Z]+) /", "$1 \\${url:base}/").indent(10));
      feature.append("  Scenario: S" + i + "\n    When step " + i + "\n");
    }
    return new Shell(directory)
        .write(
            "proef.toml",
            "[run]\njobs = 1\n[url]\nbase = '"
                + api.url()
                + "'\n[contract]\nopenapi = 'my api.yaml'\n")
        .write("my api.yaml", openapi)
        .write("tests/packs/p.yaml", pack.toString())
        .write("tests/a.feature", feature.toString());
  }

  /** One operation for each body, so that no two are compared. */
  private Shell bodies(String version, String schema, String... bodies) {
    StringBuilder openapi =
        new StringBuilder("openapi: " + version + "\ns: " + schema + "\npaths:\n");
    StringBuilder hurl = new StringBuilder();
    for (int i = 0; i < bodies.length; i++) {
      String body = bodies[i];
      api.on("GET /b" + i, request -> Reply.json(body));
      openapi.append(
          "  /b"
              + i
              + ": { get: { responses: { 2XX: { content: { application/json: { schema: { $ref: '#/s' } } } } } } }\n");
      hurl.append("GET /b" + i + "\nX-Key: ${secret:key}\n");
    }
    return project(openapi.toString(), hurl.toString()).env("PROEF_SECRET_KEY", "40471");
  }

  private Shell example(SampleApi sample) throws IOException {
    new Example(directory).write();
    Shell shell = new Shell(directory);
    Example.environment(sample).forEach(shell::env);
    return shell;
  }

  @ParameterizedTest
  @EnumSource(Finding.Kind.class)
  void eachPlantedFaultIsFoundAndNothingElse(Finding.Kind kind) throws IOException {
    try (SampleApi sample = SampleApi.start(0, Set.of(PlantedFault.valueOf(kind.name())))) {
      JsonNode report = judge(example(sample), "contract", "--openapi", "openapi.yaml");
      assertThat(findings(report)).singleElement().asString().startsWith(kind.id() + " ");
    }
  }

  @Test
  void theSoundApiGivesNoFindingAndNoWarning() throws IOException {
    try (SampleApi sample = SampleApi.start(0)) {
      Shell shell = example(sample);
      for (String suite : List.of("contract", "suite")) {
        JsonNode report = judge(shell, suite, "--openapi", "openapi.yaml");
        assertThat(findings(report)).isEmpty();
        assertThat(notJudged(report)).isEmpty();
        assertThat(report.get("unreadable")).isEmpty();
        assertThat(
                shell.proef("test", suite, "--dry-run", "--openapi", "openapi.yaml").exits(0).err())
            .doesNotContain("contract::");
      }
    }
  }

  @Test
  void aFindingWarnsItsStepAndFailsOnlyAStrictRun() {
    Shell shell = bodies("3.1.0", "{ properties: { a: { type: integer } } }", "{\"a\": \"<b>\"}");
    assertThat(shell.proef("test").exits(0).out())
        .containsSubsequence(
            "⚠ tests/a.feature:3",
            "GET /b0: $.a: string found, integer expected (body_off_schema, my api.yaml:2)",
            "summary:",
            "contract: 1 finding",
            "repeat: curl",
            "1 × 2xx");
    shell.write("proef.toml", shell.read("proef.toml") + "strict = true\n");
    assertThat(shell.proef("test", "--run-id", "r").exits(1).err())
        .contains("the contract is strict");
    assertThat(shell.proef("explain", "r").out()).contains("contract: 1 finding");
    shell.proef("report", "r", "-o", "page.html").exits(0);
    assertThat(shell.read("page.html"))
        .contains("<h1 class=\"failed\">", "body_off_schema", "&lt;b&gt;")
        .doesNotContain("\"<b>");
  }

  @Test
  void recheckShowsWhatAnotherDocumentWouldBreakAndSendsNothing() throws IOException {
    Shell shell = bodies("3.1.0", "{ required: [a] }", "{\"a\": 1}");
    assertThat(findings(judge(shell))).isEmpty();
    api.clearRequests();
    shell.write("next.yaml", shell.read("my api.yaml").replace("[a]", "[b]"));
    assertThat(shell.proef("recheck", "--openapi", "next.yaml").exits(1).out())
        .contains(
            "body_off_schema ×1, new", "required property 'b' not found", "contract: next.yaml:2");
    assertThat(api.requests()).isEmpty();
  }

  @Test
  void aDocumentThatCannotBeUsedStopsTheRunBeforeItSends() throws IOException {
    Shell shell = project("openapi: 3.1.0\npaths: [\n", "GET /a");
    assertThat(shell.proef("test").exits(2).err())
        .contains("contract::unreadable", "my api.yaml:2");
    assertThat(shell.proef("test", "--openapi", "gone.json").exits(2).err())
        .contains("cannot read the contract gone.json");
    shell.write("proef.toml", shell.read("proef.toml") + "url = 'bsae'\n");
    assertThat(shell.proef("test").exits(2).err())
        .contains("must name a key under `[url]`", "`base`");
    assertThat(api.requests()).isEmpty();
  }

  @Test
  void version30HasItsOwnNullsAndBounds() throws IOException {
    String schema =
        "{ type: object, nullable: true, required: [pw], properties: { pw: { writeOnly: true }, name: { type: string },"
            + " n: { minimum: 1, exclusiveMinimum: true }, me: { nullable: true, allOf: [{ $ref: '#/s' }] },"
            + " e: { type: string, enum: [a], nullable: true }, at: { format: date-time } } }";
    assertThat(
            findings(
                judge(
                    bodies(
                        "3.0.3",
                        schema,
                        "null",
                        "{\"me\": null, \"e\": null, \"n\": 2}",
                        "{\"name\": null}",
                        "{\"me\": {\"n\": 1}}",
                        "{\"at\": \"noon\"}",
                        "{\"n\": ",
                        ""))))
        .containsExactly(
            "body_off_schema $.name: null found, string expected",
            "body_off_schema $.me.n: must have an exclusive minimum value of 1",
            "body_off_schema $.at: is not a valid date-time",
            "body_off_schema the body is not valid JSON",
            "body_off_schema the body is empty");
  }

  @Test
  void ofSeveralAlternativesTheClosestIsQuotedForEachValue() throws IOException {
    String schema =
        "{ items: { oneOf: [{ properties: { kind: { const: cat } }, required: [lives] },"
            + " { properties: { kind: { const: dog } }, required: [bark, tail] }] } }";
    assertThat(
            findings(judge(bodies("3.1.0", schema, "[{\"kind\": \"dog\"}, {\"kind\": \"cat\"}]"))))
        .containsExactly(
            "body_off_schema $[0]: required property 'bark' not found; $[0]: required property 'tail' not found; $[1]: required property 'lives' not found");
  }

  @Test
  void aMemberThatItsNameHasMaskedGivesNoFalseFinding() throws IOException {
    String token = "{ properties: { token: { minLength: 6, pattern: '^t-' } } }";
    Shell shell =
        bodies(
            "3.1.0",
            "{ allOf: [%1$s], if: %1$s, then: { properties: { n: { type: integer } } }, else: { required: [other] }, unevaluatedProperties: false }"
                .formatted(token),
            "{\"token\": \"t-7Qx2LmVb9\", \"n\": 1}",
            "{\"token\": \"t-abcd\"}",
            "{\"n\": true}");
    JsonNode live = live(shell);
    assertThat(findings(live)).singleElement().asString().contains("$.n: boolean found");
    assertThat(notJudged(live)).isEmpty();
    JsonNode stored = stored(shell, 1);
    assertThat(findings(stored)).isEqualTo(findings(live));
    assertThat(notJudged(stored)).containsOnly("a secret hides a value that the schema constrains");
  }

  @Test
  void aRunHoldsAMaskedValueToItsSchemaWithoutShowingIt() throws IOException {
    Shell shell =
        bodies(
            "3.1.0",
            "{ properties: { token: { maxLength: 6 }, pin: { pattern: '^[a-z]+$' } }, additionalProperties: { maxLength: 3 } }",
            "{\"token\": \"t-7Qx2LmVb9\"}",
            "{\"pin\": \"40471\"}",
            "{\"40471\": \"long\"}");
    JsonNode live = live(shell);
    assertThat(findings(live))
        .containsExactlyInAnyOrder(
            "body_off_schema $.token: must be at most 6 characters long",
            "body_off_schema $.pin: does not match the regex pattern ^[a-z]+$",
            "body_off_schema $['***']: must be at most 3 characters long");
    assertThat(live.toString()).doesNotContain("7Qx2LmVb9", "\"40471");
  }

  @Test
  void aRunHoldsAMaskedHeaderToItsSchemaWithoutShowingIt() throws IOException {
    api.on("GET /a", request -> Reply.json("{}").withHeader("X-Auth-Token", "t-7Qx2LmVb9"));
    JsonNode live =
        live(
            project(
                "openapi: 3.1.0\npaths: { /a: { get: { responses: { 200: { headers: { X-Auth-Token: { schema: { maxLength: 6 } } }, content: { application/json: { schema: {} } } } } } } }\n",
                "GET /a\n"));
    assertThat(findings(live))
        .containsExactly(
            "header_off_schema the header X-Auth-Token is `***`: must be at most 6 characters long");
  }

  @Test
  void whatCannotBeJudgedIsSaidAndIsNoFinding() throws IOException {
    String schema =
        "{ properties: { pin: { anyOf: [{ pattern: '^[0-9]+$' }, { type: 'null' }] }, far: { $ref: 'https://example.invalid/s' },"
            + " loop: { allOf: [{ $ref: '#/s/properties/loop' }] }, slow: { pattern: '^(.*a){30}$' }, bad: { pattern: '(' }, big: { maxLength: 1 } } }";
    Shell shell =
        bodies(
            "3.1.0",
            schema,
            "{\"pin\": \"40471\"}",
            "{\"pin\": 40471}",
            "{\"far\": 1}",
            "{\"loop\": 1}",
            "{\"slow\": \"" + "a".repeat(60) + "b\"}",
            "{\"bad\": \"\"}",
            "{\"big\": \"" + "é".repeat(600_000) + "\"}",
            "[".repeat(200) + "]".repeat(200),
            "{}");
    JsonNode live = live(shell);
    JsonNode report = stored(shell, 0);
    assertThat(findings(live)).isEmpty();
    assertThat(findings(report)).isEmpty();
    assertThat(notJudged(live)).isEqualTo(notJudged(report).subList(1, 8));
    assertThat(notJudged(report))
        .containsExactly(
            "a secret hides a value that the schema constrains",
            "masking a secret left the body unreadable",
            "the schema at my api.yaml:2 could not be read",
            "the schema at my api.yaml:7 goes too deep for this body",
            "the pattern `^(.*a){30}$` takes too long to match",
            "the pattern `(` is not supported",
            "the body is larger than 1 MiB",
            "the body nests deeper than 127 levels, or has a huge name or number");
    assertThat(shell.proef("recheck").out())
        .containsSubsequence(
            "no findings", "replies not fully judged", "could not be read:", "nothing is fetched");
  }

  @Test
  void alternativesThatMultiplyAreGivenUp() throws IOException {
    String schema =
        "{ oneOf: [{ items: { $ref: '#/s' } }, { items: { $ref: '#/s' }, maxItems: 0 }] }";
    assertThat(notJudged(judge(bodies("3.1.0", schema, "[".repeat(60) + "]".repeat(60)))))
        .containsExactly("the schema has too many alternatives to try on this body");
  }

  @Test
  void aBodyInAnotherCharsetIsJudgedAlike() throws IOException {
    Shell shell = bodies("3.1.0", "{ const: café }", "");
    api.on(
        "GET /b0",
        request ->
            Reply.ok()
                .withHeader("Content-Type", "Application/JSON; charset=ISO-8859-1")
                .withBody("\"café\"".getBytes(StandardCharsets.ISO_8859_1)));
    assertThat(findings(judge(shell))).isEmpty();
  }

  @Test
  void aTypeChangesOnlyBetweenRepliesAndAgainstTheContract() throws IOException {
    List<String> replies =
        List.of(
            "{\"a\": null, \"n\": 1, \"id\": 1, \"mixed\": [1, \"x\"], \"l\": [{\"v\": true}]}",
            "{\"a\": 1, \"n\": 1.5, \"id\": \"x\", \"mixed\": [\"y\"], \"l\": []}",
            "{\"a\": null, \"l\": [{\"v\": []}]}");
    AtomicInteger next = new AtomicInteger();
    api.on("GET /a", request -> Reply.json(replies.get(next.getAndIncrement())));
    String openapi =
        "openapi: 3.1.0\npaths: { /a: { get: "
            + ANY.replace(
                "schema: {}", "schema: { properties: { id: { type: [integer, string] } } }")
            + " } }\n";
    assertThat(findings(judge(project(openapi, "GET /a", "GET /a", "GET /a"))))
        .containsExactly(
            "type_changed $.l[*].v was a boolean in an earlier reply, and is an array now");
  }

  @Test
  void aDeletionCountsUnlessSomethingMayHaveUndoneIt() throws IOException {
    api.otherwise(request -> Reply.json("{}"));
    String all = "{ get: &any " + ANY + ", delete: *any, put: *any, post: *any }";
    String openapi =
        "openapi: 3.1.0\npaths:\n  /t/{id}: &all "
            + all
            + "\n  /t: *all\n  /t/{id}/restore: *all\n  /login: *all\n";
    Shell shell =
        project(
            openapi,
            "DELETE /t/1\nPUT /t/1\nGET /t/1",
            "DELETE /t/2\nPOST /t/2/restore\nGET /t/2",
            "DELETE /t/3\nPOST /t\nGET /t/3",
            "DELETE /t\nGET /t",
            "DELETE /t/4\nGET /t/4?deleted=true\nPUT /t/44\nGET /t/4",
            "GET /t/4",
            "GET /t/4\nAuthorization: someone else",
            "POST /login\nGET /t/4",
            "DELETE /t/5\nAuthorization: Bearer token-of-ada",
            "GET /t/5\nAuthorization: Bearer token-of-bob",
            "GET /t/5\nAuthorization: Bearer token-of-ada");
    assertThat(findings(judge(shell)))
        .containsExactly(
            "readable_after_delete /t/4 still answers 200 after this scenario deleted it",
            "readable_after_delete /t/4 still answers 200 after `S4` deleted it",
            "readable_after_delete /t/5 still answers 200 after `S8` deleted it");
  }

  @Test
  void anotherServiceGoesUnjudgedOnceTheApisAddressIsNamed() throws IOException {
    api.otherwise(request -> Reply.json("{}"));
    try (MockServer login = MockServer.start().otherwise(request -> Reply.ok())) {
      Shell shell =
          project(
              "openapi: 3.1.0\nservers: [{ url: /v9 }]\npaths: { /a: { get: " + ANY + " } }",
              "GET " + login.url() + "/token\nGET /a");
      assertThat(judge(shell).get("operations").findValuesAsText("state"))
          .containsExactly("not_reached", "undocumented", "undocumented");
      shell.write("proef.toml", shell.read("proef.toml") + "url = 'base'\n");
      JsonNode report = judge(shell);
      assertThat(findings(report)).isEmpty();
      assertThat(notJudged(report))
          .containsExactly("the request went to another address than the API's");
    }
  }

  @Test
  void countsAreExactAndTheReportIsBounded() throws IOException {
    api.otherwise(request -> Reply.text("x".repeat(10_000)).withStatus(503));
    String strays =
        IntStream.range(0, 130).mapToObj(i -> "GET /p" + i + "\n").collect(Collectors.joining());
    JsonNode report =
        judge(
            project(
                "openapi: 3.1.0\npaths: { /a: { get: " + ANY + " } }",
                "GET /a\n[Options]\nrepeat: 300",
                strays));
    assertThat(report.get("finding_count").asInt()).isEqualTo(300 + 2 * 130);
    assertThat(report.at("/attempts/5xx").asInt()).isEqualTo(430);
    assertThat(report.at("/findings/0/count").asInt()).isEqualTo(300);
    assertThat(report.at("/findings/0/examples")).hasSize(3);
    JsonNode example = report.at("/findings/0/examples/0/interaction/attempt");
    assertThat(example.path("curl").asText()).startsWith("curl ").contains(api.url() + "/a");
    assertThat(example.path("values")).isNotEmpty();
    JsonNode body = example.at("/exchanges/0/response/body");
    assertThat(body.get("text").asText()).hasSize(2048);
    assertThat(body.get("size").asInt()).isEqualTo(10_000);
    assertThat(report.get("operations")).hasSize(1 + 100 + 1);
    assertThat(report.at("/operations/101/replies/5xx").asInt()).isEqualTo(30);
  }
}
