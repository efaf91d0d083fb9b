package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.json.JsonReader;
import dev.proef.core.testing.Checkout;
import dev.proef.runner.project.FileNames;
import dev.proef.runner.testing.Gitea;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
  private static final String API =
      """
      openapi: 3.0.3
      info: { title: Shop API }
      servers: [{ url: "http://127.0.0.1:1/v1" }]
      security: [{ key: [] }]
      components:
        securitySchemes:
          key: { type: http, scheme: bearer }
      paths:
        /pets:
          get: { tags: [../../pets], summary: Lists the pets, responses: { 200: { description: ok } } }
          post:
            tags: [../../pets]
            operationId: addPet
            summary: Add a pet
            requestBody:
              content:
                application/json:
                  schema:
                    required: [name]
                    properties: { name: { type: string }, age: { type: integer } }
                  example: { name: Rex, note: "{{a}} ${b}", password: hunter2-Zq81x }
            responses:
              201:
                description: made
                content: { application/json: { schema: { properties: { id: { type: integer } } } } }
        /pets/{petId}:
          parameters: [{ name: petId, in: path, required: true, schema: { type: integer } }]
          get: { tags: [../../pets], summary: Get a pet, responses: { 200: { description: ok } } }
          delete: { tags: [../../pets], summary: Get a pet, responses: { 204: { description: ok } } }
      """;
  private static final String MORE =
      """
        /pets/search:
          get: { tags: [../../pets], summary: Search the pets, responses: { 200: { description: ok } } }
      """;

  private Shell shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new Shell(directory).write("api.yaml", API);
  }

  private String imported(String file, String directory, String... options) {
    return shell
        .proef(
            Stream.concat(Stream.of("import", "openapi", file, "-o", directory), Stream.of(options))
                .toArray(String[]::new))
        .exits(0)
        .out();
  }

  private void assertClean(String directory) {
    String config = directory + "/proef.toml";
    Shell.Result dry = shell.proef("test", "--dry-run", "--config", config).exits(0);
    assertThat(dry.out()).as(dry.err()).contains(" 0 warning(s)");
    shell.proef("fmt", "--check", directory + "/suite").exits(0);
  }

  private Map<String, String> files(String directory) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    try (Stream<Path> all = Files.walk(shell.path(directory))) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        texts.put(
            FileNames.slashed(shell.path(directory).relativize(file)), Files.readString(file));
      }
    }
    return texts;
  }

  @Test
  void anArgumentsSampleIsValidAndNoCredential() throws IOException {
    shell.write(
        "api.yaml",
        """
        openapi: 3.0.3
        paths:
          /a:
            get:
              parameters:
                - { name: pwd, in: query, required: true, example: hunter-two }
                - { name: who, in: query, required: true, example: ghp_hunter2hunter2hunter2 }
                - name: size
                  in: query
                  required: true
                  schema: { type: integer, minimum: 5, exclusiveMinimum: true }
              responses: { 200: { description: ok } }
        """);
    imported("api.yaml", "out");
    assertThat(String.join("", files("out").values()))
        .doesNotContain("hunter")
        .contains("size \"6\"");
  }

  @Test
  void aDocumentBecomesASuite() throws IOException {
    assertThat(imported("api.yaml", "out"))
        .contains("imported 4 requests and 2 scenarios", "proef secret set token", "proef test");

    assertThat(files("out"))
        .containsOnlyKeys(
            ".gitignore",
            "proef.toml",
            "hurl/pets.hurl",
            "suite/pets.feature",
            "suite/packs/pets.yaml",
            "suite/packs/actors.yaml");
    assertThat(shell.read("out/suite/pets.feature"))
        .endsWith(
            """
              Background:
                Given the actor is user

              Scenario: List the pets
                When I list the pets
                Then the response status is 200

              @skip:writes
              Scenario: A pet is created, read and deleted
                When I add a pet with name "Rex"
                Then the response status is 201
                When I get a pet with pet id "{{newPetId}}"
                Then the response status is 200
                When I delete pets with pet id "{{newPetId}}"
                Then the response status is 204
            """);
    assertThat(shell.read("out/suite/packs/pets.yaml")).contains("cleanup:", "${secret:password}");
    assertThat(files("out").values()).noneMatch(it -> it.contains("hunter2"));
    assertClean("out");
  }

  @Test
  void theWritingScenarioSendsWhatTheDocumentSays() throws IOException {
    List<String> seen = Collections.synchronizedList(new ArrayList<>());
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        it -> {
          String method = it.getRequestMethod();
          String body = new String(it.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
          seen.add(
              method
                  + " "
                  + it.getRequestURI()
                  + " "
                  + it.getRequestHeaders().getFirst("Authorization")
                  + (body.isEmpty() ? "" : " " + JsonReader.exact(body).path("note").asText()));
          it.getResponseHeaders().add("Content-Type", "application/json");
          it.sendResponseHeaders(
              method.equals("POST") ? 201 : method.equals("GET") ? 200 : 204,
              method.equals("POST") ? 0 : -1);
          if (method.equals("POST")) {
            it.getResponseBody().write("{\"id\": 7}".getBytes(StandardCharsets.UTF_8));
          }
          it.close();
        });
    server.start();
    try {
      shell.write(
          "api.yaml",
          API.replace("bearer", "basic").replace("password: hunter2", "apiKey: hunter2"));
      imported("api.yaml", ".", "--url", "http://127.0.0.1:" + server.getAddress().getPort());
      shell.write("proef.toml", shell.read("proef.toml").replace("change-me", "ada"));
      shell.env("PROEF_SECRET_PASSWORD", "pw").proef("test").exits(0);
      shell.write("suite/pets.feature", shell.read("suite/pets.feature").replace("@skip:", "@"));
      shell
          .env("PROEF_SECRET_PASSWORD", "pw")
          .env("PROEF_SECRET_APIKEY", "a-key")
          .proef("test", "--tags", "writes")
          .exits(0);
    } finally {
      server.stop(0);
    }

    assertThat(seen)
        .containsExactly(
            "GET /pets Basic YWRhOnB3",
            "POST /pets Basic YWRhOnB3 {{a}} ${b}",
            "GET /pets/7 Basic YWRhOnB3",
            "DELETE /pets/7 Basic YWRhOnB3",
            "DELETE /pets/7 Basic YWRhOnB3");
  }

  @Test
  void howTheFileWasSavedMakesNoDifference() throws IOException {
    imported("api.yaml", "plain");
    shell.write("api.yaml", "\uFEFF" + API.strip().replace("\n", "\r\n"));
    imported("api.yaml", "saved");

    assertThat(files("saved")).isEqualTo(files("plain"));
  }

  @Test
  void importingAgainAddsOnlyWhatIsNew() throws IOException {
    imported("api.yaml", "out");
    for (String file :
        List.of("out/suite/pets.feature", "out/suite/packs/pets.yaml", "out/proef.toml")) {
      shell.write(
          file,
          shell.read(file).replace("I list the pets", "the pets are listed").replace(":1/", ":2/"));
    }
    Map<String, String> edited = files("out");

    assertThat(imported("api.yaml", "out")).contains("nothing is new");
    assertThat(files("out")).isEqualTo(edited);

    shell.write("api.yaml", API + MORE);
    assertThat(imported("api.yaml", "out")).contains("imported 1 request and 1 scenario");
    assertThat(files("out"))
        .hasSameSizeAs(edited)
        .allSatisfy((file, text) -> assertThat(text).startsWith(edited.get(file)));
    assertThat(shell.read("out/proef.toml")).isEqualTo(edited.get("proef.toml"));
    assertClean("out");
  }

  @Test
  void anotherApiSharesNeitherAddressNorSecret() throws IOException {
    imported("api.yaml", "out");
    shell.write(
        "zoo.yaml", API.replace("Shop", "Zoo").replace(":1/", ":2/").replace("../../pets", "zoo"));

    assertThat(imported("zoo.yaml", "out"))
        .contains("proef secret set zooToken", "zoo.yaml:1: the document as the contract");
    assertThat(shell.read("out/suite/packs/actors.yaml"))
        .contains("urls: [base]", "zooUser:", "urls: [zooBase]");
    assertClean("out");
  }

  @Test
  void aHandWrittenProjectKeepsEveryLine() throws IOException {
    shell.proef("init", "out").exits(0);
    Map<String, String> before = files("out");
    assertThat(imported("api.yaml", "out", "--properties"))
        .contains("may get contract::unknown_path warnings");
    assertThat(imported("api.yaml", "fresh")).doesNotContain("unknown_path");

    Map<String, String> after = files("out");
    before.forEach(
        (file, text) ->
            assertThat(after.getOrDefault(file, "").lines())
                .containsSubsequence(text.lines().toList()));
    assertThat(shell.read("out/suite/pets-properties.feature"))
        .contains(
            "@skip:writes\n  Scenario: No input to POST /pets causes a server error",
            "\n\n  Scenario: No input to GET");
    assertClean("out");
  }

  @Test
  void standardInputAndNarrowing() throws IOException {
    shell
        .run(
            API + MORE,
            new Cancellation(),
            List.of("import", "openapi", "-", "-o", "out", "--paths", "/pets/search"))
        .exits(0);

    assertThat(shell.read("out/hurl/pets.hurl"))
        .isEqualTo("# @proef pets.searchThePets\nGET {{base}}/pets/search\n");
    assertThat(shell.read("out/proef.toml")).contains("openapi = \"openapi.yaml\"");
    assertClean("out");
    assertThat(shell.proef("import", "openapi", "api.yaml", "--tags", "none").exits(2).err())
        .contains("none of its 4 operations");
  }

  @Test
  void theCopyOfAPipedDocumentLosesItsCredentialsAndNothingElse() {
    String api = API.replace("note:", "token: integer, note:").replace("3.0.3", "3.2.0");
    shell.run(api, new Cancellation(), List.of("import", "openapi", "-", "-o", "out")).exits(0);

    assertThat(shell.read("out/openapi.yaml")).isEqualTo(api.replace("hunter2-Zq81x", "REDACTED"));
    assertClean("out");
  }

  @Test
  void whatIsNoDocumentIsRefusedWithItsCause() {
    shell.write("other.json", "{\"item\": []}").write("broken.json", "{\n\"openapi\": }");

    assertThat(shell.proef("import", "openapi", "other.json", "-o", "out").exits(2).err())
        .contains("other.json:1: this is no OpenAPI document");
    assertThat(shell.proef("import", "openapi", "broken.json", "-o", "out").exits(2).err())
        .contains("broken.json:2: this is not valid JSON");
    assertThat(shell.path("out")).doesNotExist();
  }

  @Test
  void nothingIsWrittenOutsideTheDirectory() {
    shell.write("out/proef.toml", "[run]\nsuite = \"../elsewhere\"\n");

    assertThat(shell.proef("import", "openapi", "api.yaml", "-o", "out").exits(2).err())
        .contains("lies outside");
    assertThat(shell.path("elsewhere")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import/swagger2/petstore.json",
        "import/swagger2/petstore-expanded.yaml",
        "import/swagger2/v2_batch.v1.json",
        "openapi/discord/openapi.json",
        "openapi/twilio/openapi.yaml",
        "openapi/box/openapi.json"
      })
  void publishedDocumentsImportToACleanDryRun(String file) {
    imported(Checkout.sharedData(file).toString(), "out");

    assertClean("out");
  }

  @Test
  void giteasDocumentRunsWithOneSecret() throws IOException, InterruptedException {
    try (Gitea gitea = Gitea.start(shell.path("gitea"), Gitea.ADMIN)) {
      HttpClient client = HttpClient.newHttpClient();
      String document =
          client
              .send(
                  HttpRequest.newBuilder(URI.create(gitea.url() + "/swagger.v1.json")).build(),
                  BodyHandlers.ofString())
              .body();
      String login =
          Base64.getEncoder()
              .encodeToString(
                  (Gitea.ADMIN + ":" + Gitea.PASSWORD).getBytes(StandardCharsets.UTF_8));
      HttpRequest mint =
          HttpRequest.newBuilder(
                  URI.create(gitea.url() + "/api/v1/users/" + Gitea.ADMIN + "/tokens"))
              .headers("Authorization", "Basic " + login, "Content-Type", "application/json")
              .POST(BodyPublishers.ofString("{\"name\": \"tests\", \"scopes\": [\"all\"]}"))
              .build();
      String token =
          JsonReader.exact(client.send(mint, BodyHandlers.ofString()).body()).path("sha1").asText();

      shell
          .run(
              document,
              new Cancellation(),
              List.of("import", "openapi", "-", "--url", gitea.url() + "/api/v1"))
          .exits(0);
      String out = shell.env("PROEF_SECRET_TOKEN", token).proef("test").out();

      Matcher passed = Pattern.compile("(\\d+) passed").matcher(out);
      assertThat(passed.find()).as(out).isTrue();
      assertThat(Integer.parseInt(passed.group(1))).as(out).isGreaterThanOrEqualTo(45);
    }
  }
}
