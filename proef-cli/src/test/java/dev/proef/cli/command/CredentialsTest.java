package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.template.Transform;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With no `redact` anywhere, what a suite sends as a credential is in nothing that it leaves. */
class CredentialsTest {
  private static final String TOKEN = "tkn7Qx2LmVb9";
  private static final String COOKIE = "sid4Rz8KpWc1";

  private static final String PACK =
      """
      macros:
        login:
          match: I log in expecting {status}
          params: [status]
          steps:
            - hurl: |
                POST ${url:base}/login
                HTTP ${status}
                [Captures]
                pass: jsonpath "$.access"
                who: jsonpath "$.user"
        share:
          match: I log in for everyone
          steps:
            - saveAs: { shared: global }
              hurl: |
                POST ${url:base}/login
                HTTP 200
                [Captures]
                shared: jsonpath "$.access"
                [Asserts]
                body == "other"
        header:
          match: I send {value} in {header}
          params: [value, header]
          steps:
            - hurl: |
                GET ${url:base}/echo
                ${header}: ${value}
                HTTP 200
        bound:
          match: I send {value} through a bind
          params: [value]
          steps:
            - ref: echo
              bind: { base: "${url:base}", auth: "Bearer ${value}" }
        option:
          match: I set {option} to {value}
          params: [option, value]
          steps:
            - hurl: |
                GET ${url:base}/echo
                [Options]
                ${option}: ${value}
                HTTP 200
        chain:
          match: I send it through two variables
          steps:
            - hurl: |
                GET ${url:base}/echo
                X-Api-Key: {{outer}}
                [Options]
                variable: inner={{pass}}
                variable: outer={{inner}}
                HTTP 200
        basic:
          match: I use the password {password}
          params: [password]
          steps:
            - hurl: |
                GET ${url:base}/echo
                [BasicAuth]
                {{who}}: ${password}
                HTTP 200
        body:
          match: I post {text}
          params: [text]
          steps:
            - hurl: |
                POST ${url:base}/echo
                {"text": "${text}"}
                HTTP 200
        syntax:
          match: I upload {json} with {lines}
          params: [json, lines]
          steps:
            - hurl: |
                POST ${url:base}/echo
                ${lines}
                ${json}
                HTTP 200
        member:
          match: I nest {json}
          params: [json]
          steps:
            - hurl: |
                POST ${url:base}/echo
                {"member": ${json}}
                HTTP 200
        compare:
          match: the user is {value}
          params: [value]
          steps:
            - hurl: |
                POST ${url:base}/login
                HTTP 200
                [Asserts]
                jsonpath "$.user" == ${value}
        url:
          match: I open {url}
          params: [url]
          steps:
            - hurl: |
                GET ${url}
                HTTP 200
      """;

  @TempDir Path directory;
  private final MockServer api = MockServer.start();
  private final AtomicInteger logins = new AtomicInteger();
  private Shell shell;

  @BeforeEach
  void setUp() {
    api.on(
            "POST /login",
            request -> {
              int n = logins.incrementAndGet();
              return Reply.json(
                      "{\"access\": \"%s-%d\", \"user\": \"alice.smith\"}".formatted(TOKEN, n))
                  .withHeader("Set-Cookie", "sid=" + COOKIE + "-" + n + "; Path=/")
                  .withHeader("Set-Cookie", "lang=en");
            })
        .otherwise(
            request ->
                Reply.text("denied\n" + String.join("\n", request.headerLines()) + request.text())
                    .withStatus(403));
    shell =
        Suites.of(directory, api, "fragments = \"hurl\"")
            .write("suite/packs/base.yaml", PACK)
            .write(
                "hurl/a.hurl",
                "# @proef echo\nGET {{base}}/echo\nAuthorization: {{auth}}\nHTTP 200\n");
  }

  @AfterEach
  void stop() {
    api.close();
  }

  @Test
  void aLoginAndAFailedStepLeaveNoTokenCookieOrVariable() throws IOException {
    shell.env("API_TOKEN", "envTkn5Hd3").env("GATEWAY", "gw8Jt6Ys2Nn");
    Map<String, String> left =
        run(
            "I log in expecting 200; I send \"Bearer {{pass}}\" in Authorization",
            "I log in expecting 201; I send \"Bearer {{pass}}\" in Proxy-Authorization",
            "I log in expecting 200; I send \"{{pass}}\" through a bind",
            "I log in expecting 200; I send it through two variables",
            "I log in expecting 200; I use the password \"{{pass}}\"",
            "I log in expecting 200; I set user to \"bob:{{pass}}\"",
            "I log in expecting 200; I set header to \"X-Auth-Token: {{pass}}\"",
            "I post \"${env:API_TOKEN}\"",
            "I send \"${env:GATEWAY}\" through a bind");

    assertThat(api.requests())
        .anyMatch(it -> it.header("Authorization").startsWith("Bearer " + TOKEN))
        .anyMatch(it -> it.header("Cookie").contains(COOKIE))
        .anyMatch(it -> it.text().contains("envTkn5Hd3"));
    assertThat(holding(left, TOKEN, COOKIE, "envTkn5Hd3", "gw8Jt6Ys2Nn")).isEmpty();
    assertThat(left.get("console")).contains("Authorization: Bearer ***");
    assertThat(holding(left, "alice.smith")).contains("run.har");
  }

  @Test
  void membersThatAreNamedAsCredentialsAreMaskedThoughNothingCapturesThem() throws IOException {
    api.on(
            "POST /json",
            request ->
                Reply.json(
                    """
                    {"refresh_token": "rfr5Hd3\\/Kp81", "link": "/go/rfr5Hd3%2FKp81",
                     "user": {"password": "w3ak"}, "next_page_token": "pg8Jt6Ys2Nn"}"""))
        .on("POST /form", request -> Reply.text("scope=repo&access_token=frm9Pw4Zz%2B1&jwt=j0t"))
        .on(
            "POST /refuse",
            request ->
                Reply.json("{\"password\": \"is too short\", \"got\": \"req3Ral7Tk\"}")
                    .withStatus(422));
    shell
        .write(
            "suite/packs/members.yaml",
            """
            macros:
              ask:
                match: I ask for {path}
                params: [path]
                steps:
                  - hurl: |
                      POST ${url:base}/${path}
                      HTTP 200
              text:
                match: the body is other
                expect:
                  - hurl: body == "other"
              another:
                match: the token is another
                expect:
                  - hurl: jsonpath "$.refresh_token" == "another"
              refused:
                match: I sign up
                steps:
                  - hurl: |
                      POST ${url:base}/refuse
                      {"password": "${env:CHOSEN}", "api_key": "${env:SHORT}"}
                      HTTP 200
            """)
        .env("CHOSEN", "req3Ral7Tk")
        .env("SHORT", "k3y9");
    Map<String, String> left =
        run(
            "I ask for json; the token is another",
            "I ask for json; the body is other",
            "I ask for json; the value at $.user matches:\n\"\"\"\n{}\n\"\"\"",
            "I ask for form; the body is other",
            "I sign up");

    assertThat(holding(left, "rfr5Hd3", "w3ak", "frm9Pw4Zz", "j0t")).isEmpty();
    assertThat(holding(left, "req3Ral7Tk", "k3y9")).allMatch(it -> it.contains("/artifacts/"));
    assertThat(left.get("console"))
        .contains("pg8Jt6Ys2Nn", "scope=repo", "is too short", "string \"another\"");
  }

  @Test
  void aRunThatKeepsNoExchangeMasksTheMembersOfAFailure() {
    api.on("POST /login", request -> Reply.json("{\"user\":\"ada\",\"token\":\"fa31Qx2Lm\"}"));
    Shell.Result run =
        shell.write("suite/a.feature", Suites.feature("the user is 1")).proef("test").exits(1);
    assertThat(run.err()).contains("{\"user\":\"ada\",\"token\":\"***\"}");
  }

  @Test
  void twoMaskedSidesAreSaidToDiffer() {
    api.on("POST /login", request -> Reply.json("{\"user\":\"fa31Qx2Lm\",\"jwt\":\"fa31Qx2Lm\"}"));
    shell.env("PROEF_SECRET_USER", "other7Kp");
    shell.write("suite/a.feature", Suites.feature("the user is ${secret:user}"));
    assertThat(shell.proef("test").exits(1).err())
        .contains("the difference is in a masked value")
        .doesNotContain("fa31Qx2Lm");
  }

  @Test
  void aTokenThatALaterScenarioSendsIsMaskedInTheReplyThatHandsItOut() throws IOException {
    String[] suite = {"I log in for everyone", "I send \"${global:shared}\" through a bind"};
    assertThat(holding(run(List.of("--scenario", "S0"), suite), TOKEN))
        .containsExactly(".proef-state.json");
    assertThat(holding(run(List.of("--scenario", "S1"), suite), TOKEN))
        .containsExactly(".proef-state.json");
    assertThat(api.lastRequest().header("Authorization")).isEqualTo("Bearer " + TOKEN + "-1");

    // Nothing in this suite says that it is a credential.
    assertThat(holding(run("I post \"${global:shared}\"", "I post \"{{shared}}\""), TOKEN))
        .containsExactly(".proef-state.json");
    assertThat(api.lastRequest().text()).contains(TOKEN);
  }

  @Test
  void aTokenInAStateFileWithoutMarksIsMasked() throws IOException {
    shell.write(".proef-state.json", "{\"shared\": \"" + TOKEN + "\"}");
    assertThat(
            holding(
                run("I post \"${global:shared}\"", "I send \"Bearer {{shared}}\" in Authorization"),
                TOKEN))
        .containsExactly(".proef-state.json");
  }

  @Test
  void aWrittenPasswordIsOnlyInTheHurlThatSendsIt() throws IOException {
    String login = api.url().replace("//", "//bob:url9Pw4Zz@");
    Map<String, String> left =
        run(
            "I send \"Bearer lit3Ral7Tk\" in Authorization",
            "I open \"" + login + "/echo\"",
            "I set user to \"sk_live_5Fg8Hj:\"");
    assertThat(holding(left, "lit3Ral7Tk", "url9Pw4Zz", "sk_live_5Fg8Hj"))
        .isNotEmpty()
        .allMatch(name -> name.contains("/artifacts/"));
  }

  @Test
  void ordinaryValuesAreMaskedInTheirHeaderAndNowhereElse() throws IOException {
    Map<String, String> left =
        run(
            "I log in expecting 200; I send \"Bearer denied\" in Authorization",
            "I set user to \"bob:en\"",
            "I send order-77-once in Idempotency-Key");
    assertThat(left.get("console"))
        .contains(
            "--header 'Authorization: Bearer ***'",
            "lang=***",
            "--user 'bob:***'",
            "--header 'Idempotency-Key: order-77-once'",
            "I send \"Bearer denied\"");
    assertThat(left.get("run.har")).contains("lang=***", "denied").doesNotContain("\"lang=en\"");
  }

  @Test
  void aSecretThatAFeatureSpellsIsNotInItsArtifactEither() throws IOException {
    shell.env("PROEF_SECRET_KEY", "Spelled9Out");
    shell.write(
        "suite/b.feature",
        "Feature: G\nScenario: of Spelled9Out\n* I send \"${secret:key}\" in X-Spelled9\n");
    Map<String, String> left = run("I post nothing");
    assertThat(holding(left, "Spelled9Out", "spelled9out")).isEmpty();
    assertThat(left.keySet().stream().filter(name -> name.matches(".*--of--.*hurl")))
        .singleElement()
        .matches(name -> left.get("console").contains(name.substring(name.lastIndexOf('/') + 1)));
  }

  @Test
  void whatOneScenarioSendsAsACredentialIsOneInAllOthers() throws IOException {
    shell.env("PARTNER", "prt8Jt6Ys2Nn").env("TENANT", "acme-7731");
    shell.write(".proef-state.json", "{\"handle\": \"hnd3Vk9Qz1Lp\"}");
    shell.write(
        "suite/b.feature",
        """
        Feature: G
        @later
        Scenario: Not selected
        * I send "${env:TENANT}" in X-Tenant
        @later
        Scenario: Of the same shape
        * I send "${env:PARTNER}" in X-Partner
        @later
        Scenario: But for its header
        * I send "${env:PARTNER}" in X-Api-Key
        * I send "${global:handle}" through a bind
        """);
    shell.proef("artifacts", "-o", "handed").exits(0);
    Map<String, String> left =
        run(
            List.of("--tags", "not @later"),
            "I post \"${env:PARTNER} ${global:handle} ${env:TENANT}\"");
    assertThat(api.requests().get(0).text()).contains("prt8Jt6Ys2Nn hnd3Vk9Qz1Lp acme-7731");
    assertThat(holding(left, "prt8Jt6Ys2Nn", "hnd3Vk9Qz1Lp")).containsExactly(".proef-state.json");
    assertThat(left.get("console")).contains("*** *** acme-7731");
  }

  @Test
  void aCredentialThatStandsForSyntaxIsStillHurl() throws IOException {
    String account = "{\"é\": [1, true, \"\"], \"pem\":\"Zk81Qp0x\\nWm55Lq7r\\\"é\"}";
    shell
        .env("ACCOUNT_KEY", account)
        .env("HEADERS", "X-Plain: 1\nAuthorization: Bearer Ln55Qx8Zp0Wk")
        .env("DB_PASSWORD", "\"hunter2\"")
        .env("SORT_KEY", "\"alice.smith\"");
    Map<String, String> left =
        run(
            "I upload ${env:ACCOUNT_KEY} with ${env:HEADERS}",
            "I nest ${env:ACCOUNT_KEY}",
            "the user is ${env:SORT_KEY}; I nest ${env:DB_PASSWORD}");
    assertThat(holding(left, "Zk81Qp0x", "Wm55Lq7r", "Ln55Qx8Zp0Wk", "hunter2", "alice.smith"))
        .isEmpty();
    List<String> sent =
        List.of(
            "[Bearer Ln55Qx8Zp0Wk] " + account,
            "[] {\"member\": " + account + "}",
            "[] {\"member\": \"hunter2\"}");
    assertThat(echoed()).containsExactlyInAnyOrderElementsOf(sent);
    shell.replay(left.get("console"));
    assertThat(echoed().subList(sent.size(), 2 * sent.size()))
        .containsExactlyInAnyOrderElementsOf(sent);
  }

  @Test
  void aCredentialInAUrlOrAnOptionStaysOutOfTheArtifact() throws IOException {
    String host = api.url().replace("http://", "");
    shell
        .env("SITE", "http://bob:sit8Jt6Ys2Nn@" + host)
        .env("PHRASE", "phr3Vk9#z1Lp")
        .env("GATE", "gat5Hd3Xw7Bq")
        .env("LINE", "X-Api-Key: lin2Rf6Tc9Mx")
        .env("PART", "par7Gb4Jn1Sd");
    Map<String, String> left =
        run(
            "I open ${env:SITE}/echo",
            "I open http://bob:${env:PHRASE}@" + host + "/echo",
            "I set header to ${env:LINE}",
            "I set header to X-Api-Key: ${env:PART}",
            "I set proxy to http://bob:${env:GATE}@" + host);
    assertThat(
            holding(
                left, "sit8Jt6Ys2Nn", "phr3Vk9", "gat5Hd3Xw7Bq", "lin2Rf6Tc9Mx", "par7Gb4Jn1Sd"))
        .isEmpty();
    assertThat(left.get("console")).doesNotContain("'***/echo'");
    assertThat(echoed())
        .contains(
            "[Basic " + Transform.BASE64.apply("bob:sit8Jt6Ys2Nn") + "] ",
            "[Basic " + Transform.BASE64.apply("bob:phr3Vk9#z1Lp") + "] ");
  }

  @Test
  void aHiddenQueryIsNeverSentAsOneName() {
    shell.write(
        "suite/a.feature", "Feature: F\nScenario: S\n* I open ${url:base}/a?${env:SAS_TOKEN}\n");
    shell.env("SAS_TOKEN", "v=1&sig=a%2Bb").proef("test").exits(1);
    shell.env("SAS_TOKEN", "v=1&sig=a|b").proef("test").exits(1);
    assertThat(api.requests())
        .extracting(it -> it.target())
        .containsExactly("/a?v=1&sig=a%2Bb", "/a?v=1&sig=a%7Cb");
  }

  @Test
  void aShortPasswordThatNoVariableCanStandForIsRefused() {
    shell.env("PIN_SECRET", "4821");
    shell.write("suite/a.feature", "Feature: F\nScenario: S\n* the user is ${env:PIN_SECRET}\n");
    assertThat(shell.proef("test").exits(2).err())
        .contains("`PIN_SECRET` is a credential")
        .doesNotContain("4821");
  }

  @Test
  void aCaptureIsEncodedAlongWithTheTextAroundIt() throws IOException {
    shell.write(
        "suite/packs/joined.yaml",
        """
        macros:
          joined:
            match: I encode {pair}
            params: [pair]
            steps:
              - hurl: |
                  GET ${url:base}/echo
                  Authorization: Basic ${base64:pair}
                  HTTP 200
        """);
    Map<String, String> left = run("I log in expecting 200; I encode é$1\\{x}:{{pass}}\"#");
    assertThat(holding(left, TOKEN)).isEmpty();
    shell.replay(left.get("console"));
    assertThat(echoed())
        .containsExactlyElementsOf(
            Stream.of(1, 2)
                .map(login -> "é$1\\{x}:" + TOKEN + "-" + login + "\"#")
                .map(pair -> "[Basic " + Transform.BASE64.apply(pair) + "] ")
                .toList());
  }

  @Test
  void aCredentialInsideAGlobalOrAVariableStaysOutOfArtifacts() throws IOException {
    String link = api.url() + "/echo?token=";
    api.on(
        "GET /link",
        request ->
            Reply.json(
                "{\"url\": \"%s\", \"user\": {\"id\": 1, \"password\": \"%s\"}}"
                    .formatted(link + TOKEN, COOKIE)));
    shell
        .env("HOOK", link + "envTkn5Hd3")
        .write("suite/setup.feature", Suites.feature("I keep a link"))
        .write("proef.toml", shell.read("proef.toml") + "setup = \"suite/setup.feature\"\n")
        .write(
            "suite/packs/link.yaml",
            """
            macros:
              keep:
                match: I keep a link
                steps:
                  - saveAs: { link: global, user: global }
                    hurl: |
                      GET ${url:base}/link
                      HTTP 200
                      [Captures]
                      link: jsonpath "$.url"
                      user: jsonpath "$.user"
            """);
    shell.write(
        "suite/a.feature",
        Suites.feature(
            "I open ${global:link}",
            "I open {{link}}",
            "I open ${env:HOOK}",
            "I nest ${global:user}"));

    // Without `--store`, no passing reply is searched for credentials.
    String console = shell.proef("test").exits(1).err();

    assertThat(api.requests())
        .map(it -> it.target() + it.text())
        .containsExactlyInAnyOrder(
            "/link",
            "/echo?token=" + TOKEN,
            "/echo?token=" + TOKEN,
            "/echo?token=envTkn5Hd3",
            "/echo{\"member\": {\"id\":1,\"password\":\"" + COOKIE + "\"}}");
    assertThat(console).contains(link + "***");
    assertThat(holding(files(), TOKEN, COOKIE, "envTkn5Hd3")).containsExactly(".proef-state.json");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "?refresh_token=%s",
        "\n[Query]\napiKey: %s",
        "\n[Form]\nuser[password]: %s",
        "\n[Multipart]\nsecret: %s",
        "\n{\"user\": {\"password\": \"%s\"}}",
        "\n```xml\n<password>%s</password>\n```"
      })
  void whatIsSentUnderACredentialsNameStaysOutOfArtifacts(String rest) throws IOException {
    String request = "POST %s/echo" + rest + "\nHTTP 200\n";
    shell
        .env("ADMIN_PW", "envTkn5Hd3")
        .env("OTHER_PW", "gw8Jt6Ys2Nn")
        .write(".proef-state.json", "{\"sess\": \"" + TOKEN + "\"}")
        .write("hurl/b.hurl", "# @proef field\n" + request.formatted("{{base}}", "{{value}}"))
        .write(
            "suite/packs/field.yaml",
            """
            macros:
              viaRef:
                match: I bind {value}
                params: [value]
                steps:
                  - ref: field
                    bind: { base: "${url:base}", value: "${value}" }
              field:
                match: I fill in {value}
                params: [value]
                steps:
                  - hurl: |
            """
                + request.formatted("${url:base}", "${value}").indent(10));
    Map<String, String> left =
        run(
            "I fill in ${env:ADMIN_PW}",
            "I fill in ${global:sess}",
            "I bind ${env:OTHER_PW}",
            "I post ${env:ADMIN_PW}");
    assertThat(api.requests().stream().map(it -> it.target() + it.text()).toList().toString())
        .contains(TOKEN, "envTkn5Hd3", "gw8Jt6Ys2Nn");
    assertThat(holding(left, TOKEN, "envTkn5Hd3", "gw8Jt6Ys2Nn"))
        .containsExactly(".proef-state.json");
  }

  @Test
  void theRestOfASavedObjectStaysReadableInEveryRun() throws IOException {
    shell.write(
        ".proef-state.json",
        "{\"user\": \"{\\\"id\\\":\\\"order-12345-x\\\",\\\"password\\\":\\\"%s\\\"}\"}"
            .formatted(COOKIE));
    for (int round = 0; round < 2; round++) {
      Map<String, String> left = run("I nest ${global:user}");
      assertThat(left.get("console")).contains("{\"id\":\"order-12345-x\",\"password\":\"***\"}");
      assertThat(holding(left, COOKIE)).containsExactly(".proef-state.json");
    }
  }

  @Test
  void aSmallFractionIsNoCredentialWhateverItsName() throws IOException {
    shell.env("PRICE", "1.500000e-5");
    run("I nest {\"pricePerToken\": ${env:PRICE}}");
    assertThat(api.lastRequest().text()).contains("\"pricePerToken\": 1.500000e-5");
  }

  @Test
  void exportedArtifactsHoldNoCredentialOfAnUnmarkedGlobal() throws IOException {
    shell
        .write(
            ".proef-state.json",
            "{\"sess\": \"%s\", \"user\": \"{\\\"password\\\":\\\"%s\\\"}\"}"
                .formatted(TOKEN, COOKIE))
        .write("suite/a.feature", Suites.feature("I post {{sess}}", "I nest ${global:user}"));
    shell.proef("artifacts", "-o", "out").exits(0);
    assertThat(holding(files(), "/echo")).hasSize(3);
    assertThat(holding(files(), TOKEN, COOKIE)).containsExactly(".proef-state.json");
  }

  @Test
  void aUrlThatIsItselfACredentialIsMaskedWhole() throws IOException {
    shell.env("GRANT", "https://files.test/" + TOKEN + "?token=" + COOKIE);
    Map<String, String> left = run("I send ${env:GRANT} in Authorization", "I post ${env:GRANT}");
    assertThat(holding(left, TOKEN, COOKIE)).isEmpty();
  }

  @Test
  void aMaskedGlobalThatIsReadAsAVariableIsReplayedFromTheEnvironment() throws IOException {
    shell.write(".proef-state.json", "{\"pass\": \"hunter2\"}").env("PROEF_GLOBAL_PASS", "hunter2");
    api.on("/echo", request -> Reply.status(403));
    Map<String, String> left = run("I send \"Bearer {{pass}}\" in Authorization");
    assertThat(holding(left, "hunter2")).containsExactly(".proef-state.json");
    shell.replay(left.get("console"));
    assertThat(echoed()).containsExactly("[Bearer hunter2] ", "[Bearer hunter2] ");
  }

  @Test
  void aValueThatIsPartOfAHeadersNameDecidesWhatIsACredential() throws IOException {
    shell
        .env("GATEWAY", "gw8Jt6Ys2Nn")
        .write(
            "suite/packs/names.yaml",
            """
            macros:
              key:
                match: I use the {kind} key
                params: [kind]
                steps:
                  - hurl: |
                      GET ${url:base}/echo
                      X-${kind}-Key: ${env:GATEWAY}
            """);
    Map<String, String> left =
        run("I use the Idempotency key", "I use the Vendor key", "I post \"${env:GATEWAY}\"");
    assertThat(api.requests()).anyMatch(it -> it.text().contains("gw8Jt6Ys2Nn"));
    assertThat(holding(left, "gw8Jt6Ys2Nn")).isEmpty();
  }

  private List<String> echoed() {
    return api.requests().stream()
        .filter(it -> it.target().equals("/echo"))
        .map(it -> it.headers("Authorization") + " " + it.text())
        .toList();
  }

  private Map<String, String> run(String... scenarios) throws IOException {
    return run(List.of(), scenarios);
  }

  /** Runs scenarios that fail, with every report, and gives each output and new file by name. */
  private Map<String, String> run(List<String> options, String... scenarios) throws IOException {
    StringBuilder feature = new StringBuilder("Feature: F\n");
    for (int i = 0; i < scenarios.length; i++) {
      feature.append("Scenario: S" + i + "\n* " + scenarios[i].replace("; ", "\n* ") + "\n");
    }
    shell.write("suite/a.feature", feature.toString());
    shell
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", shell.path("github.md").toString());
    List<String> command = new ArrayList<>(List.of("test", "--jobs", "4", "--store"));
    command.addAll(List.of("--junit", "junit.xml", "--ctrf", "ctrf.json"));
    command.addAll(options);
    Shell.Result result = shell.proef(command.toArray(String[]::new)).exits(1);
    Map<String, String> left = new TreeMap<>();
    left.put("console", result.out() + result.err());
    left.put("explain", shell.proef("explain").out());
    shell.proef("report", "-o", "page.html").exits(0);
    shell.proef("export", "--format", "har", "-o", "run.har").exits(0);
    left.putAll(files());
    return left;
  }

  private Map<String, String> files() throws IOException {
    Map<String, String> left = new TreeMap<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = directory.relativize(file).toString().replace('\\', '/');
        if (!name.startsWith("suite/")) {
          left.put(name, new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1));
        }
      }
    }
    return left;
  }

  private static List<String> holding(Map<String, String> outputs, String... values) {
    return outputs.keySet().stream()
        .filter(name -> Stream.of(values).anyMatch((name + outputs.get(name))::contains))
        .toList();
  }
}
