package dev.proef.core.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.Checkout;
import dev.proef.core.testing.Fixture;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractTest {
  private static final String ROUTES =
      """
      openapi: 3.0.3
      servers:
        - url: https://{region}.example.com/api/v1/
        - url: '{root}/{tenant}'
          variables: { root: { default: 'https://example.com/t' }, tenant: { default: demo } }
      paths:
        /tasks/{id}: { get: &any { responses: { default: {} } }, delete: *any }
        /tasks/{id}.csv: { get: *any }
        /tasks/mine: { get: *any }
        /café: { get: *any }
        /files: { servers: [{ url: /upload }], post: *any }
      """;

  private static Contract read(String fixture) {
    return Objects.requireNonNull(Fixture.of("=== openapi.yaml\n" + fixture).contract());
  }

  private static List<String> problems(Contract contract) {
    return Stream.concat(contract.refusal().stream(), contract.problems().stream())
        .map(it -> it.location().file() + ":" + it.line() + " " + it.message())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /api/v1/tasks/7?x=/y, GET /tasks/{id}",
    "GET, /api/v1/tasks/7/, GET /tasks/{id}",
    "GET, /api/v1/tasks/7.csv, GET /tasks/{id}.csv",
    "GET, /api/v1/tasks/mine, GET /tasks/mine",
    "DELETE, /api/v1/tasks/mine, DELETE /tasks/{id}",
    "GET, /api/v1/tasks/a%2Fb, GET /tasks/{id}",
    "GET, /api/v1/caf%C3%A9, GET /café",
    "GET, /t/acme/tasks/7, GET /tasks/{id}",
    "POST, /upload/files, POST /files",
    "POST, /api/v1/files,",
    "GET, /tasks/7,",
    "GET, /api/v1/tasks,",
    "PUT, /api/v1/tasks/7,"
  })
  void aRequestFindsItsOperationUnderAnyHost(String method, String path, @Nullable String name) {
    assertThat(
            new Deployment(read(ROUTES), null)
                .uses(method, "http://localhost:1" + path).stream()
                    .findFirst()
                    .map(Operation::name))
        .isEqualTo(Optional.ofNullable(name));
  }

  @Test
  void anAddressSaysWhichRequestsCountAndAddsABasePath() {
    Deployment api = new Deployment(read(ROUTES), "https://user:pw@Gate.test:443/shop/");
    assertThat(api.uses("GET", "https://gate.test/shop/tasks/7").stream().findFirst()).isPresent();
    assertThat(api.covers("https://gate.test/shop/tasks/7")).isTrue();
    assertThat(api.covers("https://gate.test/shopping")).isFalse();
    assertThat(api.covers("https://login.test/shop/tasks")).isFalse();
  }

  @Test
  void referencesCrossFilesAndWhatIsBrokenIsListedWhileTheRestHolds() {
    Contract contract =
        read(
            """
            openapi: 3.1.0
            paths:
              /a: { $ref: 'parts/my%20paths.json#/~1a' }
              /b: { $ref: 'https://example.invalid/b.yaml' }
              /c: { $ref: gone.yaml }
              /d: { $ref: '#/paths/~1d' }
              /a/: { get: { responses: { 200: { example: { $ref: just data } } } } }
              /e: { get: {} }
            === parts/my paths.json
            \uFEFF{"/a": {"get": {"responses": {"200": {"content": {"application/json":\r
            \t{"schema": {"$ref": "../shared/./tree.yaml#tree"}}}}}}}}
            === shared/tree.yaml
            $anchor: tree
            properties:
              example: { $ref: '#/nowhere' }
              children: { items: { $ref: tree.yaml } }
            """);
    assertThat(contract.operations())
        .extracting(Operation::name)
        .containsExactly("GET /a", "GET /e");
    Shape tree = contract.operations().get(0).responseBody(OptionalInt.of(200));
    assertThat(tree.member("children").items().members().get("children").line()).isEqualTo(4);
    assertThat(contract.operations().get(0).element().line()).isEqualTo(1);
    assertThat(problems(contract))
        .containsExactly(
            "openapi.yaml:4 `https://example.invalid/b.yaml` is not a local file, and nothing is fetched",
            "openapi.yaml:5 cannot read gone.yaml: it is not there",
            "openapi.yaml:6 `#/paths/~1d` leads to nothing",
            "shared/tree.yaml:3 `#/nowhere` leads to nothing",
            "openapi.yaml:7 no request can tell GET /a/ from GET /a, which is used",
            "openapi.yaml:8 GET /e has no `responses`");
  }

  @Test
  void whatIsNoContractIsRefusedWithItsLine() {
    assertThat(problems(read("# old\nswagger: '1.2'\n")))
        .singleElement()
        .asString()
        .startsWith("openapi.yaml:2 Swagger 1.2 is not supported");
    assertThat(problems(read("openapi: 4.0.0\n")))
        .singleElement()
        .asString()
        .contains("4.0.0 is not supported");
    assertThat(problems(read("")))
        .singleElement()
        .asString()
        .contains("no `openapi` or `swagger` key");
    assertThat(problems(read("{\n\"openapi\": \"3.1.0\",\n\"paths\" {}}")))
        .singleElement()
        .asString()
        .startsWith("openapi.yaml:3 this is not valid JSON");
    assertThat(problems(read("{\"a\":".repeat(5000))))
        .singleElement()
        .asString()
        .endsWith("nesting depth (1001) exceeds the maximum allowed (1000)");
    assertThat(problems(read("{\"a\": [" + "{},".repeat(500_000))))
        .containsExactly("openapi.yaml:1 this file has more than 500000 values");
    assertThat(problems(read("openapi: 3.0\n"))).isEmpty();
  }

  @Test
  void aDamagedDocumentNeverThrows() throws IOException {
    String sound = Files.readString(Checkout.root().resolve("docs/example/openapi.yaml")) + "\n";
    List<String> junk =
        List.of("[]", "7", "null", "{}", "''", "{ $ref: '#' }", "{ $ref: 3 }", "[[1]]", "true");
    Random random = new Random(9);
    int usable = 0;
    for (int round = 0; round < 150; round++) {
      StringBuilder text = new StringBuilder(sound);
      for (int edit = 0; edit < 6; edit++) {
        int colon = text.indexOf(": ", 20 + random.nextInt(text.length() - 200));
        int start = text.lastIndexOf("\n", colon);
        text.replace(
            text.indexOf(": ", start) + 2,
            text.indexOf("\n", colon),
            junk.get(random.nextInt(junk.size())));
      }
      Contract contract = read(text.toString());
      usable += contract.refusal().isEmpty() ? 1 : 0;
      contract.operations().forEach(ContractTest::explore);
    }
    assertThat(usable).isGreaterThan(20);
  }

  @ParameterizedTest
  @CsvSource({
    "discord/openapi.json, /api/v10/users/@me, GET /users/@me, username",
    "twilio/openapi.yaml, /2010-04-01/Accounts/AC1/Calls/CA2.json, GET /2010-04-01/Accounts/{AccountSid}/Calls/{Sid}.json, duration",
    "box/openapi.json, /2.0/files/12, GET /files/{file_id}, sha1"
  })
  void largePublicDocumentsLoad(String file, String path, String name, String field)
      throws IOException {
    Contract contract =
        Contract.read(
            new Source(new FileId(file), Files.readString(Checkout.sharedData("openapi/" + file))),
            other -> {
              throw new IOException("it is one file");
            });
    assertThat(problems(contract)).allMatch(it -> it.contains("no request can tell"));
    assertThat(contract.operations()).hasSizeGreaterThan(150);
    Operation operation =
        new Deployment(contract, null)
            .uses("GET", "http://localhost" + path).stream().findFirst().orElseThrow();
    assertThat(operation.name()).isEqualTo(name);
    assertThat(operation.responseBody(OptionalInt.of(200)).members()).containsKey(field);
    contract.operations().forEach(ContractTest::explore);
  }

  private static void explore(Operation operation) {
    assertThat(operation.parameters()).doesNotContainNull();
    for (Shape shape :
        List.of(operation.requestBody(any -> true), operation.responseBody(OptionalInt.empty()))) {
      for (String member : shape.members().keySet()) {
        assertThat(shape.lacks(member)).isFalse();
        assertThat(shape.member(member).items().types()).doesNotContainNull();
      }
    }
  }
}
