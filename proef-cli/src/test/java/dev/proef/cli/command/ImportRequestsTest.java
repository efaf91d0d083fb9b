package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.Checkout;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Received;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is imported from Postman, request files and curl sends what its source says. */
class ImportRequestsTest {
  @TempDir Path directory;
  private final MockServer api =
      MockServer.start().otherwise(request -> Reply.json("{\"id\": 7, \"token\": \"t-123456\"}"));
  private Shell shell;

  @BeforeEach
  void start() {
    shell = new Shell(directory);
  }

  @AfterEach
  void stop() {
    api.close();
  }

  private String imports(String format, String file, String text, String... more) {
    shell.write(file, text.replace("API", api.url()));
    return shell
        .proef(
            Stream.concat(Stream.of("import", format, file, "-o", "out"), Stream.of(more))
                .toArray(String[]::new))
        .exits(0)
        .out();
  }

  private String run() {
    return shell.cd("out").proef("test", "--jobs", "1").exits(0).out();
  }

  private Received sent(String path) {
    return api.requests().stream().filter(it -> it.path().equals(path)).findFirst().orElseThrow();
  }

  private String written(String folder) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(directory.resolve(folder))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        all.append(Files.readString(file));
      }
    }
    return all.toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postman/Conduit.postman_collection.json",
        "postman/format-v2.1.json",
        "postman/protocol-profile-behavior.postman_collection.json",
        "http/Web-webapi.http",
        "http/post-requests.http",
        "http/requests-with-authorization.http",
        "http/requests-with-tests.http"
      })
  void aSampleImportsToACleanDryRunHoweverItIsSaved(String sample) throws IOException {
    String text =
        Files.readString(Checkout.sharedData("import/" + sample))
            .replace("\uFEFF", "")
            .replace("\r", "");
    String format = sample.substring(0, sample.indexOf('/'));
    shell.write(sample, text).proef("import", format, sample, "-o", "plain").exits(0);
    shell.write(sample, "\uFEFF" + text.strip().replace("\n", "\r\n"));
    shell.proef("import", format, sample, "-o", "saved").exits(0);
    assertThat(written("saved"))
        .isEqualTo(written("plain"))
        .doesNotContain("Administrator1!", "secret2", "my-secret-token");
    Shell.Result dry = shell.cd("plain").proef("test", "--dry-run").exits(0);
    assertThat(dry.out() + dry.err()).doesNotContain("warning[", "warning:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "postman | GET http://h | in:1: this is not JSON",
        "postman | {\"values\": []} | give it with --environment",
        "postman | {\"requests\": []} | format 1",
        "postman | {\"item\": []} | no requests",
        "http | {\"item\": []} | in:1: there is no request here",
        "curl | GET http://h | no command here starts with `curl`",
        "curl | curl -v | in:1: this curl command has no URL"
      })
  void anotherKindOfFileIsRefusedWithTheCause(String format, String text, String cause) {
    assertThat(shell.write("in", text).proef("import", format, "in", "-o", "out").exits(2).err())
        .contains(cause);
    assertThat(directory.resolve("out")).doesNotExist();
  }

  @Test
  void aCollectionInheritsAuthAndScriptsAndHandsValuesOn() throws IOException {
    shell.write(
        "env.json",
        """
        {"values": [{"key": "base", "value": "%s"}, {"key": "who", "value": "no", "enabled": false},
                    {"key": "pin", "value": "hunter-two", "type": "secret"}]}
        """
            .formatted(api.url()));
    imports(
        "postman",
        "c.json",
        """
        {"variable": [{"key": "who", "value": "Zoë & co"}, {"key": "base", "value": "http://unused"}],
         "auth": {"type": "bearer", "bearer": {"token": "{{pin}}"}},
         "event": [{"listen": "prerequest", "script": {"exec": "pm.request.headers.add({key: 'X-All', value: 'y'})"}}],
         "item": [{"name": "Shop", "event": [{"listen": "test", "script": {"exec": ["pm.response.to.be.ok"]}}], "item": [
           {"name": "Create", "request": {"method": "POST", "url": "{{base}}/create",
              "body": {"mode": "raw", "raw": "{\\"ref\\": \\"{{ref}}\\", // why\\n\\"who\\": \\"{{who}}\\"}", "options": {"raw": {"language": "json"}}}},
            "event": [{"listen": "prerequest", "script": {"exec": ["pm.variables.set('ref', pm.variables.replaceIn('{{$guid}}'))"]}},
                      {"listen": "test", "script": {"exec": ["pm.environment.set('order-id', pm.response.json().id)"]}}]},
           {"name": "Read", "request": {"auth": {"type": "noauth"}, "url": {"host": ["{{base}}"], "path": ["read", ":id"],
              "variable": [{"key": "id", "value": "{{order-id}}"}],
              "query": [{"key": "ref", "value": "{{ref}}"}, {"key": "off", "value": "1", "disabled": true}]}}},
           {"name": "Form", "request": {"method": "PUT", "url": "{{base}}/form",
              "body": {"mode": "urlencoded", "urlencoded": [{"key": "who", "value": "{{who}}"}]}}},
           {"name": "Ask", "request": {"method": "POST", "url": "{{base}}/graph",
              "body": {"mode": "graphql", "graphql": {"query": "{a{b}}", "variables": "{\\"n\\": 1}"}}}},
           {"name": "Signed", "request": "{{base}}/signed",
            "event": [{"listen": "prerequest", "script": {"exec": ["pm.globals.set('sig', sign({password: 'hunter-two'}))"]}}]},
           {"name": "After", "request": "{{base}}/after?s={{sig}}"}]}]}
        """,
        "--environment",
        "env.json");
    assertThat(written("out")).doesNotContain("hunter-two").contains("sign({password: '***'})");
    shell.env("PROEF_SECRET_PIN", "1234-5678");
    run();
    assertThat(api.requests())
        .map(Received::path)
        .containsExactly("/create", "/read/7", "/form", "/graph");
    assertThat(api.requests()).allMatch(it -> it.header("X-All").equals("y"));
    assertThat(sent("/create").header("Authorization")).isEqualTo("Bearer 1234-5678");
    assertThat(sent("/read/7").header("Authorization")).isEmpty();
    assertThat(sent("/read/7").target()).matches("/read/7\\?ref=[-0-9a-f]{36}");
    assertThat(sent("/create").text())
        .contains(sent("/read/7").query("ref"), "Zoë & co")
        .doesNotContain("why");
    assertThat(sent("/form").text()).matches("who=Zo%C3%AB(\\+|%20)%26(\\+|%20)co");
    assertThat(sent("/graph").text()).contains("\"query\":\"{a{b}}\"", "\"n\"");
    api.on("PUT /form", request -> Reply.status(500));
    shell.cd("out").proef("test").exits(1);
  }

  @Test
  void aRequestFileHasVariablesEnvironmentsAndNamedRequests() throws IOException {
    shell.write(
        "http-client.env.json",
        "{\"dev\": {\"host\": \"%s\", \"tier\": \"a\"}, \"qa\": {\"tier\": \"b\"}}"
            .formatted(api.url()));
    shell.write("http-client.private.env.json", "{\"dev\": {\"pin\": \"hunter-two\"}}");
    shell.write("check.js", "client.global.set('n', response.body.id)");
    imports(
        "http",
        "a.rest",
        """
        @bearer = {{login.response.body.$.token}}

        # @name login
        POST {{host}}/login HTTP/1.1
        Authorization: Basic ann {{pin}}
        Content-Type: application/x-www-form-urlencoded

        a=1
        &b=x%20y

        > check.js

        ### Read it
        {{host}}/items/{{n}}
            ?tier={{tier}}
            &q=a b
        Authorization: Bearer {{bearer}}

        ###
        curl -X DELETE {{host}}/gone
        """);
    assertThat(written("out")).doesNotContain("hunter-two");
    shell.env("PROEF_SECRET_PIN", "1234-5678");
    run();
    assertThat(sent("/login").text()).matches("a=1&b=x(\\+|%20)y");
    assertThat(sent("/login").header("Authorization")).isEqualTo("Basic YW5uOjEyMzQtNTY3OA==");
    assertThat(sent("/items/7").target()).isEqualTo("/items/7?tier=a&q=a%20b");
    assertThat(sent("/items/7").header("Authorization")).isEqualTo("Bearer t-123456");
    assertThat(sent("/gone").method()).isEqualTo("DELETE");
    api.clearRequests();
    shell.cd("out").proef("test", "--env", "qa").exits(0);
    assertThat(sent("/items/7").query("tier")).isEqualTo("b");
  }

  @Test
  void ofADigestLoginOnlyThePasswordIsASecret() throws IOException {
    imports("curl", "in", "curl --digest -u user456:hunter-two API/a");
    assertThat(written("out")).contains("user: user456:{{password}}").doesNotContain("hunter-two");
  }

  @Test
  void aVariableThatHoldsJsonOrAPathIsSentAsSuch() {
    imports(
        "http",
        "a.http",
        """
        @prefix = api/v1
        @tags = ["a"]
        POST API/{{prefix}}/notes
        Content-Type: application/json

        {"tags": {{tags}}}
        """);
    run();
    assertThat(sent("/api/v1/notes").text()).isEqualTo("{\"tags\": [\"a\"]}");
  }

  @Test
  void aNestedOrRepeatedPasswordIsASecret() throws IOException {
    imports(
        "curl",
        "in",
        "curl 'API/a?u%5Btoken%5D=hunter-a&u[pwd]=hunter-b' -d 'u[password]=hunter-c&password2=hunter-d'");
    assertThat(written("out")).doesNotContain("hunter").contains("u[password]: {{uPassword}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<a><Password Type=\"x>y\">VALUE</Password></a>",
        "<a><wsse:Password\n  Type='x'>\n  VALUE\n</wsse:Password></a>",
        "<a><password><![CDATA[VALUE]]></password></a>",
        "<a xmlns:token=\"u\" password=\"VALUE\"><token a=\"b\"/>kept</a>",
        "<a w:password = 'VALUE'/>",
        "<a><p name=\"password\" value=\"VALUE\"/><p name=\"password\">VALUE</p></a>",
        "<a>http://h/?password=VALUE</a>",
        "{\"password\":[\"VALUE\", [\"VALUE\"], {\"kind\":\"kept\"}],\"b\":[\"kept\"]}",
        "{\"password\":{\"kind\":\"kept\",\"value\":\"VALUE\"}}",
        "{\"password\":918273645509,\"pass\":3}",
        "[{\"name\":\"password\",\"value\":\"VALUE\"}]",
        "{\"hint\":\"Your token: \",\"password\":\"VALUE\"}",
        "{\"query\":\"mutation { login(password: \\\"VALUE\\\", as: \\\"kept\\\") }\"}",
        "{\"query\":\"query($password: String! =\\n\\\"VALUE\\\") { a }\"}",
        "{\"d\":\"{\\\"password\\\":\\\"VALUE\\\"}\",\"e\":\"password=VALUE\\nkept\"}",
        "{\"d\":\"<a password=\\\"VALUE\\\"/>\"}",
        "mutation { a(password:\"VALUE\") b(password: \"\"\"VALUE\"\"\") }"
      })
  void aNamedCredentialInABodyIsASecretAndTheBodyStaysTheSame(String template) throws IOException {
    String value = template.contains("VALUE") ? "hunter-two" : "918273645509";
    String body = template.replace("VALUE", value);
    String type =
        switch (body.charAt(0)) {
          case '<' -> "text/xml";
          case 'm' -> "application/graphql";
          default -> "application/json";
        };
    imports("http", "a.http", "POST API/a\nContent-Type: " + type + "\n\n" + body);
    assertThat(written("out")).doesNotContain(value);
    shell.env("PROEF_SECRET_PASSWORD", value);
    run();
    assertThat(sent("/a").text()).isEqualTo(body);
  }

  @Test
  void aCredentialInAGraphQlBodyIsASecret() throws IOException {
    imports(
        "http",
        "a.http",
        """
        GRAPHQL API/a

        mutation { login(password : "hunter\\"a", token: ["hunter-b"]) { id } }

        {"secret": ["hunter-c"]}
        """);
    assertThat(written("out")).doesNotContain("hunter");
    shell.env("PROEF_SECRET_PASSWORD", "hunter\"a").env("PROEF_SECRET_TOKEN", "hunter-b");
    shell.env("PROEF_SECRET_SECRET", "hunter-c");
    run();
    assertThat(sent("/a").text())
        .contains(
            "login(password : \\\"hunter\\\\\\\"a\\\", token: [\\\"hunter-b\\\"])",
            "[\"hunter-c\"]");
  }

  @Test
  void aCredentialThatHoldsAnotherIsHiddenWhole() throws IOException {
    imports(
        "curl",
        "in",
        """
        curl API/a -H 'X-Api-Key: k7Qw9zLp2Xv4'
        curl API/b -H 'X-Api-Key: k7Qw9zLp2Xv4.hunter8Rest'
        curl API/c -H 'X-Copy: k7Qw9zLp2Xv4.hunter8Rest' | grep k7Qw9zLp2Xv4.hunter8Rest
        """);
    assertThat(written("out")).contains("X-Copy").doesNotContain("k7Qw", "hunter");
  }

  @Test
  void aReplyThatIsPipedIntoACheckIsNotLeftGreen() throws IOException {
    imports(
        "curl",
        "in",
        """
        curl API/a | jq -e .ok
        curl API/b | jq .name |
          grep -q Rex
        curl API/shown | jq .
        ls | grep x
        """);
    assertThat(written("out")).contains("# > | jq -e .ok", "# > | grep -q Rex");
    run();
    assertThat(api.requests()).map(Received::path).containsExactly("/shown");
  }

  @ParameterizedTest
  @CsvSource({
    "response.body.id == '7', 0",
    "response.body.id != '7', 1",
    "response.body.text == 5, 0",
    "5 != response.body.text, 1",
    "response.body.id == 8, 1",
    "response.body.none == 8, 1",
    "response.body.id != 8, 0"
  })
  void aLooseComparisonTakesANumberForItsDigits(String check, int exit) {
    api.on("GET /a", request -> Reply.json("{\"id\": 7, \"text\": \"5\"}"));
    imports("http", "a.http", "GET API/a\n\n> {% client.assert(" + check + ") %}");
    shell.cd("out").proef("test").exits(exit);
    assertThat(api.requests()).hasSize(1);
  }

  @Test
  void aPlusInAVariableOfTheQueryStaysAPlus() throws IOException {
    imports("http", "a.http", "@q = red+hat\n@k = hunter+two\nGET API/a?q={{q}}&api_key={{k}}");
    assertThat(written("out")).doesNotContain("hunter", "q = ");
    shell.env("PROEF_SECRET_K", "1234-5678");
    run();
    assertThat(sent("/a").target()).isEqualTo("/a?q=red+hat&api_key=1234-5678");
  }

  private void assertCleanDryRun() {
    Shell.Result dry = shell.cd("out").proef("test", "--dry-run").exits(0);
    assertThat(dry.out()).as(dry.err()).contains(" 0 warning(s)");
  }

  @Test
  void aVariableOfAFormIsNotEncodedAgain() throws IOException {
    imports(
        "http",
        "a.http",
        """
        @q = red+hat
        @inner = a%20b
        @r = {{inner}}
        @pw = hunter%2Btwo
        POST API/a
        Content-Type: application/x-www-form-urlencoded

        q={{q}}&password={{pw}}
        ###
        curl API/b -d 'r={{r}}'
        ###
        curl API/c -d 'r={{r}}&pwd=a #hunter'
        """);
    assertThat(written("out")).doesNotContain("hunter");
    shell.env("PROEF_SECRET_PW", "1234%2B5678").env("PROEF_SECRET_PWD", "8765-4321");
    run();
    assertThat(sent("/a").text()).isEqualTo("q=red+hat&password=1234%2B5678");
    assertThat(sent("/a").header("Content-Type")).isEqualTo("application/x-www-form-urlencoded");
    assertThat(sent("/b").text()).isEqualTo("r=a%20b");
  }

  @Test
  void aFormValueThatIsNotKnownYetIsSentAsItComes() {
    api.on("GET /login", request -> Reply.json("{\"next\": \"c%3Dd\"}"));
    shell.write("http-client.private.env.json", "{\"dev\": {\"pin\": \"1%2B2\"}}");
    imports(
        "http",
        "a.http",
        """
        # @name login
        GET API/login
        ###
        curl API/captured -d 'v={{login.response.body.$.next}}'
        ###
        curl API/private -d 'v={{pin}}'
        ###
        curl API/unset -d 'v={{later}}'
        ###
        POST API/env
        Content-Type: application/x-www-form-urlencoded

        v={{$processEnv WORD}}
        ###
        curl API/shell -d "v=$WORD" --data-urlencode 'w=a b'
        ###
        curl API/encoded -d a=1 --data-urlencode "v=$WORD"
        ###
        @known = a%20b
        curl API/known --data-urlencode 'v={{known}}'
        ###
        curl API/both -d "v=$WORD" --data-urlencode "w=$WORD"
        """);
    shell.write("out/proef.toml", shell.read("out/proef.toml").replace("change-me", "e%26f"));
    shell.env("WORD", "a%20b+c").env("PROEF_SECRET_PIN", "1234%2B5678");
    run();
    assertThat(api.requests())
        .map(it -> it.path() + " " + it.text())
        .containsExactly(
            "/login ",
            "/captured v=c%3Dd",
            "/private v=1234%2B5678",
            "/unset v=e%26f",
            "/env v=a%20b+c",
            "/shell v=a%20b+c&w=a%20b",
            "/encoded a=1&v=a%2520b%2Bc",
            "/known v=a%2520b");
    assertThat(sent("/env").header("Content-Type")).isEqualTo("application/x-www-form-urlencoded");
  }

  @Test
  void aValueInAQueryIsSentAsItComes() {
    shell.write("http-client.private.env.json", "{\"dev\": {\"pin\": \"1%2B2\"}}");
    imports(
        "http",
        "a.http",
        """
        GET API/private?v={{pin}}
        X-Pin: {{pin}}
        ###
        GET API/env?v={{$processEnv WORD}}
        ###
        GET API/literal?api_key=hunter2%2Bhunter2
        ###
        @pairs = a%20b&c=d
        GET API/pairs?v={{pairs}}
        ###
        @nested = k-{{pin}}
        GET API/nested?v={{nested}}
        ###
        @spaced = a b
        GET API/spaced?v={{spaced}}
        ###
        @plus = a+b
        curl 'API/curl?v={{pin}}&w={{plus}}'
        ###
        curl -G API/get -d "v=$WORD" --data-urlencode "w=$WORD" -d x=1
        """);
    shell.env("WORD", "a%20b+c").env("PROEF_SECRET_PIN", "1234%2B5678");
    shell.env("PROEF_SECRET_APIKEY", "hunter2%2Bhunter2");
    run();
    assertThat(api.requests())
        .map(Received::target)
        .containsExactly(
            "/private?v=1234%2B5678",
            "/env?v=a%20b+c",
            "/literal?api_key=hunter2%2Bhunter2",
            "/pairs?v=a%20b&c=d",
            "/nested?v=k-1234%2B5678",
            "/spaced?v=a%20b",
            "/curl?v=1234%2B5678&w=a+b",
            "/get?v=a%20b+c&w=a%2520b%2Bc&x=1");
    assertThat(sent("/private").header("X-Pin")).isEqualTo("1234%2B5678");
  }

  @Test
  void whatPostmanCallsSecretIsWrittenNowhere() throws IOException {
    shell.write(
        "env.json",
        """
        {"values": [{"key": "door", "value": "hunter-two"},
                    {"key": "safe", "value": "hunter-three", "type": "secret"}]}
        """);
    imports(
        "postman",
        "c.json",
        """
        {"variable": [{"key": "door", "value": "", "type": "secret"}, {"key": "gate", "type": "secret"}],
         "item": [
           {"name": "Overridden", "request": "API/a?d={{door}}"},
           {"name": "Copied", "request": "API/b?s=hunter-three"},
           {"name": "Set", "request": "API/c?d={{door}}",
            "event": [{"listen": "prerequest", "script": {"exec": "pm.environment.set('door', 'hunter-four')"}}]},
           {"name": "Emptied", "request": "API/e?d={{door}}",
            "event": [{"listen": "prerequest", "script": {"exec": "pm.environment.set('door', '')"}}]},
           {"name": "Left out", "request": "API/f?g={{gate}}"},
           {"name": "Quoted", "request": "API/d",
            "event": [{"listen": "test", "script": {"exec": "check('hunter-three')"}}]}]}
        """,
        "--environment",
        "env.json");
    assertThat(written("out")).doesNotContain("hunter");
    shell.env("PROEF_SECRET_DOOR", "1111-1111").env("PROEF_SECRET_SAFE", "2222-2222");
    shell.env("PROEF_SECRET_SETDOOR", "3333-3333").env("PROEF_SECRET_GATE", "4444-4444");
    run();
    assertThat(api.requests())
        .map(Received::target)
        .containsExactly(
            "/a?d=1111-1111", "/b?s=2222-2222", "/c?d=3333-3333", "/e?d=", "/f?g=4444-4444");
  }

  @Test
  void aPrivateValueIsSentOnlyInItsOwnEnvironment() {
    shell.write("http-client.env.json", "{\"dev\": {\"pin\": \"1\"}, \"qa\": {}}");
    shell.write("http-client.private.env.json", "{\"qa\": {\"pin\": \"hunter-two\"}}");
    imports("http", "a.http", "GET API/a?p={{pin}}");
    shell.env("PROEF_SECRET_PIN", "1234-5678");
    run();
    shell.cd("out").proef("test", "--env", "qa").exits(0);
    assertThat(api.requests()).map(Received::target).containsExactly("/a?p=1", "/a?p=1234-5678");
  }

  @Test
  void aCopyOfAPrivateValueIsASecretToo() throws IOException {
    shell.write("http-client.private.env.json", "{\"dev\": {\"pin\": \"hunter-two\"}}");
    imports("http", "a.http", "GET API/a\nX-Note: hunter-two");
    assertThat(written("out")).doesNotContain("hunter");
    shell.env("PROEF_SECRET_PIN", "1234-5678");
    run();
    assertThat(sent("/a").header("X-Note")).isEqualTo("1234-5678");
  }

  @ParameterizedTest
  @CsvSource({
    "eyJhbGciOiJub25lIn0., hunter2hunter2hunter2.sig",
    "ghp_, hunter2hunter2hunter2",
    "sk_live_, hunter2hunter2hunter2",
    "xoxb-1-, hunter2hunter2hunter2"
  })
  void aTokenIsKnownByItsShapeUnderAnyName(String start, String rest) throws IOException {
    imports(
        "http",
        "a.http",
        """
        @who = TOKEN1
        POST API/a/TOKEN2?v=TOKEN3&w={{who}}
        X-Note: TOKEN4
        X-Upstream: Bearer hunter2-hunter2-hunter2
        Content-Type: application/json

        {"list": ["TOKEN5"], "sku": "sk-blue-shirt-in-size-42", "note": "Bearer of good news"}

        > {% check("TOKEN6") %}
        """
            .replace("TOKEN", start + rest));
    assertThat(written("out"))
        .doesNotContain("hunter")
        .contains("${raw:secret:who}", "sk-blue-shirt-in-size-42", "Bearer of good news");
    assertCleanDryRun();
  }

  @Test
  void anUnsetShellVariableIsEmptyOrParksItsRequest() {
    assertThat(
            imports(
                "curl",
                "in",
                """
        curl "API/a?q=$WORD" -H "X-Note: n$WORD"
        curl "API/items/$ITEM"
        curl "$SERVER/c"
        curl API/d -H "Authorization: Bearer $PASS"
        """))
        .contains(
            "in:1: the value of the environment variable WORD: set it, or it is sent empty",
            "in:2: the URL needs the environment variable ITEM",
            "in:3: the URL needs the environment variable SERVER",
            "in:4: the value of the environment variable PASS");
    assertCleanDryRun();
    run();
    assertThat(api.requests()).map(Received::target).containsExactly("/a?q=", "/d");
    assertThat(sent("/a").header("X-Note")).isEqualTo("n");
    api.clearRequests();
    shell.env("WORD", "hat");
    run();
    assertThat(sent("/a").query("q")).isEqualTo("hat");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@a = {{a}}\nGET API/{{a}}/x",
        "@a = {{b}}\n@b = {{a}}/y\nGET API/{{a}}/x",
        "@a = {{a}}\nGET {{a}}/x"
      })
  void aVariableThatRefersToItselfParksItsRequest(String text) {
    assertThat(imports("http", "a.http", text + "\n###\n@c = fine\nGET API/{{c}}"))
        .contains("refers to itself");
    assertCleanDryRun();
    run();
    assertThat(api.requests()).map(Received::path).containsExactly("/fine");
  }

  @Test
  void aTextWithoutQuotesInJsonParksItsRequest() {
    assertThat(
            imports(
                "http",
                "a.http",
                """
        POST API/bare
        Content-Type: application/json

        {"id": {{$uuid}}}
        ###
        @word = abc
        POST API/word
        Content-Type: application/json

        {"id": {{word}}}
        ###
        @size = 5
        POST API/fine
        Content-Type: application/json

        {"id": "\\"{{$uuid}}", "n": {{$randomInt}}, "at": {{$timestamp}}, "s": {{size}}}
        """))
        .contains("a.http:1: a variable's text has no quotes", "a.http:7: a variable's text");
    assertCleanDryRun();
    run();
    assertThat(api.requests()).map(Received::path).containsExactly("/fine");
  }

  @Test
  void aSecondSecretOfOneNameIsNamedAfterItsRequest() {
    assertThat(
            imports(
                "curl",
                "in",
                """
        curl API/login -d password=hunter-a
        curl API/admin/login -d password=hunter-b
        """))
        .contains("secret set password", "secret set adminLoginPassword");
    assertThat(
            imports(
                "http",
                "a.http",
                """
        GET API/a
        Authorization: Digest ann hunter-c

        ### Audit with hunter-d
        GET API/b
        Authorization: Digest bob hunter-d
        """))
        .contains("secret set auditWithDigestPassword");
  }

  @Test
  void noProfileSendsThePathOfAnotherEnvironment() {
    shell.write(
        "http-client.env.json", "{\"dev\": {\"at\": \"api/v1\"}, \"qa\": {\"at\": \"api/v2\"}}");
    assertThat(imports("http", "a.http", "GET API/{{at}}/a\n###\nGET API/b"))
        .contains("a.http:1: at is written out");
    run();
    assertThat(api.requests()).map(Received::path).containsExactly("/b");
  }

  @Test
  void aThrowIsKeptWhole() throws IOException {
    imports("http", "a.http", "GET API/a\n\n> {% if (f()) throw new Error('no id') %}");
    assertThat(written("out")).contains("# > if (f()) throw new Error('no id')\n");
  }

  @Test
  void aRequestWithAnEmptyMethodIsAGet() {
    imports(
        "postman", "c.json", "{\"item\": [{\"request\": {\"method\": \"\", \"url\": \"API/a\"}}]}");
    run();
    assertThat(sent("/a").method()).isEqualTo("GET");
  }

  @Test
  void curlCommandsSendWhatCurlWould() {
    String summary =
        imports(
            "curl",
            "copied.txt",
            """
            curl 'API/json' -H 'content-type: application/json' --data-raw $'{"a":"it\\'s {{x}}"}' --compressed ;
            curl -sSG API/search --data-urlencode 'q=a b&c' -d n=1 | jq .
            curl -XPUT API/parts -F a=1
            curl ^"API/cmd^" ^
              --data-raw ^"a=^%^26^"
            curl --ntlm API/skipped
            """);
    assertThat(summary).contains("copied.txt:6", "--ntlm");
    run();
    assertThat(api.requests()).hasSize(4);
    assertThat(sent("/json").text().replace("\\u007b", "{")).isEqualTo("{\"a\":\"it's {{x}}\"}");
    assertThat(sent("/search").requestLine()).startsWith("GET /search?q=a%20b%26c&n=1 ");
    assertThat(sent("/parts").method()).isEqualTo("PUT");
    assertThat(sent("/parts").text()).contains("name=\"a\"");
    assertThat(sent("/cmd").text()).isEqualTo("a=%26");
  }
}
