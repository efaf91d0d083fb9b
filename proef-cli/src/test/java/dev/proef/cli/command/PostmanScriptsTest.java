package dev.proef.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.json.JsonBuilder;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A translated check passes on a right reply and fails on a wrong one; any other is skipped. */
class PostmanScriptsTest {
  /** A script, a reply that passes it, and replies that do not. */
  private static final String CHECKS =
      """
      pm.expect(j.a).to.eql("x") ~ {"a":"x"} ~ {"a":"y"} ~ {}
      pm.expect(j.a).to.eql({b: [1, 2]}) ~ {"a":{"b":[1,2]}} ~ {"a":{"b":[1,2],"c":1}} ~ {"a":{"b":[1,2,3]}}
      pm.expect(j.a.b).to.be.undefined ~ {"a":{}} ~ {"a":{"b":null}} ~ {} ~ {"a":null}
      pm.expect(j).to.have.property("a").that.not.have.property("b") ~ {"a":{}} ~ {"a":{"b":1}} ~ {}
      pm.expect(j.a).to.be.an("array").that.is.not.empty ~ {"a":[1]} ~ {"a":[]} ~ {"a":"x"}
      pm.expect(j.a).to.not.include("x") ~ {"a":"y"} ~ {"a":"xy"} ~ {"a":["x"]} ~ {}
      pm.expect(j.token).to.have.lengthOf(2) ~ {"token":"ab"} ~ {"token":"abc"} ~ {}
      pm.expect(j.items.length).to.be.within(2, 3) ~ {"items":[1,2]} ~ {"items":[1]} ~ {}
      pm.expect(j.a).to.be.oneOf([1, "it's"]) ~ {"a":"it's"} ~ {"a":2} ~ {}
      pm.expect(j.a).to.be.ok ~ {"a":"x"} ~ {"a":0} ~ {"a":""} ~ {"a":null} ~ {"a":false} ~ {}
      pm.expect(j.a).to.exist ~ {"a":0} ~ {"a":null} ~ {}
      pm.expect(j).to.have.all.keys("a", "b") ~ {"a":1,"b":2} ~ {"a":1} ~ {"a":1,"b":2,"c":3}
      pm.expect(j.a).to.match(/^a.[.]$/) ~ {"a":"a-."} ~ {"a":"a\\r."} ~ {"a":"a--"}
      pm.expect(j.a).to.match(/^\\d+\\/x$/i) ~ {"a":"12/X"} ~ {"a":"a12/x"} ~ {"a":"١/x"}
      pm.expect(j.a).to.equal(j.b) ~ {"a":1,"b":1} ~ {"a":1,"b":2}
      pm.expect(j.a, "why").to.equal(`${"x"} const y`) ~ {"a":"x const y"} ~ {"a":"x"}
      pm.expect(j?.["a b"]).to.be.above(-1.5) ~ {"a b":0} ~ {"a b":-2}
      tests["t"] = typeof j.a === "string" && j.b !== 1 ~ {"a":"x"} ~ {"a":1} ~ {"a":"x","b":1}
      tests["t"] = j.a === 1 || j.b === 1 ~ {"b":1} ~ {"a":2} ~ {}
      const {a} = j; pm.test("t", () => pm.expect(a).to.be.true) ~ {"a":true} ~ {"a":1}
      j.all.forEach(it => { pm.expect(it.n).to.be.a("number") }) ~ {"all":[{"n":1}]} ~ {"all":[{"n":1},{"n":"1"}]} ~ {}
      for (const it of j) { if (it.on) pm.expect(it.n).to.eql(1) } ~ [{"on":false},{"on":true,"n":1}] ~ [{"on":true}]
      ["a", "b"].forEach(k => pm.expect(j).to.have.property(k)) ~ {"a":1,"b":1} ~ {"a":1}
      function has(k) { pm.expect(j).to.have.property(k) } has("a") ~ {"a":1} ~ {}
      if (j.l.length) { tests.t = Array.isArray(j.l[0].a) } else { tests.t = j.n === 0 } ~ {"l":[],"n":0} ~ {"l":[],"n":1} ~ {"l":[{"a":{}}]} ~ {"l":[{}]} ~ {"n":0}
      if (j.l.length) { tests.t = Number.isInteger(j.l[0].a) } ~ {"l":[{"a":1}]} ~ {"l":[{"a":1.5}]} ~ {"l":[{"a":"1"}]}
      if (j.l.length) { tests.t = /^\\d.\\d$/.test(j.l[0].a) } ~ {"l":[{"a":"1.2"}]} ~ {"l":[{"a":"1.23"}]}
      if (!j.a) { tests.t = j.b === 1 } ~ {"a":1} ~ {"b":2} ~ {}
      pm.response.to.be.success; pm.response.to.have.jsonBody("a[0].b", 1) ~ {"a":[{"b":1}]} ~ {"a":[]}
      pm.expect(pm.response.code).to.be.oneOf([200, 201]); pm.expect(pm.response.text()).to.include("x") ~ "x" ~ "y"
      pm.environment.set("v", "x"); pm.expect(j.a).to.eql(pm.environment.get("v")) ~ {"a":"x"} ~ {"a":"v"}
      if (j.a > 1) { pm.expect(j.b).to.eql(1) } ~ {"a":0,"b":2} ~ {"a":5,"b":2} ~ {"a":"5","b":2} ~ {"a":[5],"b":2}
      if (j.a < 1) { pm.expect(j.b).to.eql(1) } ~ {"b":2} ~ {"a":null,"b":2} ~ {"a":false,"b":2}
      if (j.a !== null && 1 > j.a) { pm.expect(j.b).to.eql(1) } ~ {"a":null,"b":2} ~ {"a":"0","b":2}
      if (j.a > j.c) { pm.expect(j.b).to.eql(1) } ~ {"a":1,"c":2} ~ {"a":"3","c":2}
      if (j.a == 1) { pm.expect(j.b).to.eql(1) } ~ {"a":"2"} ~ {"a":"1"} ~ {"a":true} ~ {"a":"1.0"}
      if (j.a == true) { pm.expect(j.b).to.eql(1) } ~ {"a":false} ~ {"a":1}
      if (j.a == "x") { pm.expect(j.b).to.eql(1) } ~ {"a":0} ~ {"a":["x"]}
      tests.t = j.a != j.b ~ {"a":1,"b":null} ~ {"a":1,"b":"1"} ~ {"a":null}
      j.forEach(x => { tests.t = !(x > 1) }) ~ [1] ~ ["5"]
      j.forEach(x => pm.expect(x).to.not.be.above(1)) ~ [1] ~ ["0"] ~ [null]
      pm.expect(j.a).to.not.be.within(1, 9) ~ {"a":0} ~ {"a":"x"} ~ {"b":0}
      pm.expect(j.a.length).to.eql(1) ~ {"a":[1]} ~ {"a":{"b":1}}
      pm.expect(j.a).to.have.lengthOf(1) ~ {"a":"x"} ~ {"a":{"b":1}}
      pm.expect(j.a).to.have.lengthOf(0) ~ {"a":[]} ~ {"a":{}}
      pm.expect(j.a.length).to.be.above(0) ~ {"a":[1]} ~ {"a":{"b":1}}
      pm.expect(j.a).to.not.have.lengthOf(1) ~ {"a":[]} ~ {"a":5} ~ {"a":{}}
      j.forEach(x => pm.expect(x.a).to.have.lengthOf(1)) ~ [{"a":[null]},{"a":"x"}] ~ [{"a":{"b":1}}]
      j.forEach(x => pm.expect(x.a).to.be.empty) ~ [{"a":[]},{"a":{}}] ~ [{"a":5}] ~ [{}]
      pm.expect(j.a["0"]).to.be.undefined ~ {"a":{"1":1}} ~ {"a":[1,2]} ~ {"a":"x"} ~ {"a":{"0":1}}
      pm.expect(j.a[0]).to.be.undefined ~ {"a":[]} ~ {"a":{"0":1}} ~ {"a":"x"}
      pm.expect(j[0]).to.be.undefined ~ [] ~ [1] ~ {"0":1}
      pm.expect(j.a).to.not.have.property("0") ~ {"a":[]} ~ {"a":[1]}
      j.a.forEach(x => pm.expect(x.s).to.not.eql(1)) ~ {"a":[{"s":2},{}]} ~ {"a":[null]}
      j.forEach(x => pm.expect(x.s.t).to.be.undefined) ~ [{"s":{}}] ~ [{}] ~ [{"s":null}] ~ [null]
      j.forEach(x => { if (x && x.s) pm.expect(x.s.t).to.not.eql(1) }) ~ [null,{},{"s":{}}] ~ [{"s":{"t":1}}]
      j.forEach(x => { if (x.on) pm.expect(x.n).to.eql(1) }) ~ [{}] ~ [null]
      j.forEach(x => pm.expect(x?.s).to.not.eql(1)) ~ [null] ~ [{"s":1}]
      if (j.on) { pm.expect(j.a.b).to.not.eql(1) } ~ {"on":false} ~ {"on":true}
      tests.t = j.n === 1 && j.a.b !== 1 ~ {"n":1,"a":{}} ~ {"n":1}
      """;

  private static final String UNPORTED =
      """
      pm.response.to.have.jsonSchema({type: "object"})
      pm.expect(j.a.toUpperCase()).to.eql("X")
      pm.expect(j.a).to.equal([1])
      pm.expect(j.a).to.be.tru
      if (pm.response.code === 404) { pm.expect(j.a).to.eql(1) }
      if (pm.environment.get("strict")) { pm.expect(j.a).to.eql(1) }
      for (let i = 0; i < 3; i++) { pm.expect(j[i]).to.eql(1) }
      j.a.forEach(x => x.b.forEach(y => pm.expect(y).to.eql(1)))
      pm.test("t", () => { if (j.a) return; pm.expect(j.b).to.eql(1) })
      try { pm.expect(j.a).to.eql(1) } catch (e) {}
      try { pm.expect(j.a).to.eql(1) } catch { throw new Error("no") }
      j.a && pm.expect(j.b).to.eql(1)
      let n = 1; if (j.a) { n = 2 } pm.expect(j.b).to.eql(n)
      pm.sendRequest("http://127.0.0.1:1/", () => {})
      j.forEach(x => pm.expect(x.a).to.have.lengthOf(0))
      pm.expect(j.a).to.be.above("a")
      postman.setNextRequest(null)
      pm.globals.set("u", "x"); pm.globals.unset("u"); pm.expect(j.a).to.eql(pm.globals.get("u"))
      function again() { again() } again()
      throw new Error("no")
      pm.test("t", async () => { await j; })
      pm.expect(j.a
      """;

  @TempDir Path directory;
  private final MockServer api = MockServer.start();

  @AfterEach
  void stop() {
    api.close();
  }

  private JsonBuilder item(String name, String script, String reply) {
    api.on("GET /" + name, request -> Reply.json(reply));
    JsonBuilder code =
        JsonBuilder.object().put("exec", List.of("const j = pm.response.json();", script));
    return JsonBuilder.object()
        .put("name", name)
        .put("request", api.url() + "/" + name)
        .put(
            "event",
            List.of(JsonBuilder.object().put("listen", "test").put("script", code.node()).node()));
  }

  private Shell imported(List<JsonBuilder> items) {
    Shell shell = new Shell(directory);
    shell.write(
        "c.json",
        JsonBuilder.object().put("item", items.stream().map(JsonBuilder::node).toList()).pretty());
    shell.proef("import", "postman", "c.json", "-o", "out").exits(0);
    return shell.cd("out");
  }

  /** What became of each scenario, by the first digits in its name. */
  private static Map<String, String> outcomes(Shell shell) throws IOException {
    shell.proef("test", "--junit", "junit.xml");
    Map<String, String> outcomes = new TreeMap<>();
    for (String testCase : Files.readString(shell.path("junit.xml")).split("<testcase ", -1)) {
      Matcher name = Pattern.compile("(?i)name=\"(case\\w+)").matcher(testCase);
      if (name.find()) {
        outcomes.put(
            name.group(1).toLowerCase(Locale.ROOT),
            Stream.of("failure", "error", "skipped")
                .filter(it -> testCase.contains("<" + it))
                .findFirst()
                .orElse("passed"));
      }
    }
    return outcomes;
  }

  @Test
  void translatedChecksGiveTheScriptsVerdict() throws IOException {
    List<JsonBuilder> items = new ArrayList<>();
    Map<String, String> expected = new TreeMap<>();
    List<String> rows = CHECKS.lines().toList();
    for (int row = 0; row < rows.size(); row++) {
      String[] cells = rows.get(row).split(" ~ ", -1);
      for (int reply = 1; reply < cells.length; reply++) {
        String name = "case" + row + "x" + reply;
        items.add(item(name, cells[0], cells[reply]));
        expected.put(name, reply == 1 ? "passed" : "failure");
      }
    }
    assertThat(outcomes(imported(items))).containsExactlyInAnyOrderEntriesOf(expected);
  }

  @Test
  void aCheckThatFailsOnOddTypesByItselfGetsNoOtherAssert() throws IOException {
    String script =
        """
        pm.expect(j.items.length).to.eql(2);
        pm.expect(j.items[0].id).to.eql(1);
        tests.t = j.n > 1 && j.state == "ok";
        j.items.forEach(x => pm.expect(x.owner.id).to.be.a("number"));
        """;
    assertThat(imported(List.of(item("case0", script, "{}"))).read("hurl/c.hurl").lines())
        .filteredOn(it -> it.startsWith("jsonpath"))
        .containsExactly(
            "jsonpath \"$.items\" count == 2",
            "jsonpath \"$.items[0].id\" == 1",
            "jsonpath \"$.n\" > 1",
            "jsonpath \"$.state\" == \"ok\"",
            "jsonpath \"$.items\" isList",
            "jsonpath \"$.items[?!(@.owner.id >= 0 || @.owner.id < 0)]\" not exists");
  }

  @Test
  void anyOtherCheckStaysAsACommentAndSkipsItsScenario() throws IOException {
    List<String> scripts = UNPORTED.lines().toList();
    Shell shell =
        imported(
            IntStream.range(0, scripts.size())
                .mapToObj(i -> item("case" + i, scripts.get(i), "{}"))
                .toList());
    assertThat(outcomes(shell))
        .hasSameSizeAs(scripts)
        .allSatisfy((name, it) -> assertThat(it).as(name).isEqualTo("skipped"));
    assertThat(api.requests()).isEmpty();
    try (Stream<Path> files = Files.walk(shell.path("."))) {
      Path hurl = files.filter(it -> it.endsWith("c.hurl")).findFirst().orElseThrow();
      assertThat(Files.readString(hurl))
          .contains(scripts.subList(0, 8))
          .contains("if (j.a) return;");
    }
  }
}
