package dev.proef.lsp.debug;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.proef.runner.testing.Received;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SessionTest extends Shop {
  private void withSetupAndTeardown() {
    configure("setup = \"suite/setup.feature\"\nteardown = \"suite/teardown.feature\"");
    write(
        """
        === suite/setup.feature
        Feature: Setup
          Scenario: Open
            When setup is visited
        === suite/teardown.feature
        Feature: Teardown
          Scenario: Close
            When teardown is visited
        """);
  }

  @Test
  void aConnectionThatTheServerClosedDuringAPauseIsReplaced() {
    scenario("When a is visited", "And b is visited", "And tea is ordered");
    Debugger debugger = launch().breakAt(FEATURE, "tea");
    debugger.go("configurationDone");
    api.dropConnections();
    assertThat(debugger.finish("continue")).isZero();
    assertThat(sent()).containsExactly("GET /a", "GET /b", "POST /orders");
    List<Integer> connections = api.requests().stream().map(Received::connection).toList();
    assertThat(connections.get(1)).isEqualTo(connections.get(0)).isNotEqualTo(connections.get(2));
  }

  @Test
  void disconnectingCancelsTheRunAndStillCleansUp() {
    withSetupAndTeardown();
    scenario("When t1 is reserved", "And t2 is reserved", "And a is visited");
    Debugger debugger =
        launch()
            .breakAt(FEATURE, "t2")
            .breakAt(PACK, "DELETE")
            .breakAt("suite/teardown.feature", "When");
    debugger.go("configurationDone");
    debugger.request("disconnect");
    assertThat(sent())
        .containsExactly("GET /setup", "PUT /tables/t1", "DELETE /tables/t1", "GET /teardown");
    assertThat(debugger.exited()).isEqualTo(1);
    assertThat(debugger.output()).contains("cancelled");
    debugger.awaitExit();
  }

  @Test
  void terminatingEndsARequestThatHangs() throws InterruptedException {
    withSetupAndTeardown();
    api.on("/silent", request -> Reply.hang());
    scenario("When t1 is reserved", "And silent is visited");
    Debugger debugger = launch();
    debugger.request("configurationDone");
    api.awaitRequests(3);
    assertThat(debugger.finish("terminate")).isEqualTo(1);
    assertThat(sent()).endsWith("DELETE /tables/t1", "GET /teardown");
    debugger.request("disconnect");
    assertThat(debugger.events("terminated")).hasSize(1);
  }

  @Test
  void anEditorThatVanishesLeavesNothingBehind() {
    withSetupAndTeardown();
    scenario("When t1 is reserved", "And a is visited");
    Debugger debugger = launch().breakAt(FEATURE, "a is visited");
    debugger.go("configurationDone");
    debugger.close();
    assertThat(sent())
        .containsExactly("GET /setup", "PUT /tables/t1", "DELETE /tables/t1", "GET /teardown");
  }

  @Test
  void disconnectingBeforeTheStartSendsNothing() {
    withSetupAndTeardown();
    scenario("When a is visited");
    Debugger debugger = launch();
    debugger.request("disconnect");
    debugger.awaitExit();
    assertThat(sent()).isEmpty();
  }

  @Test
  void setupStopsAtItsBreakpointsButIsNotTheEntry() {
    withSetupAndTeardown();
    scenario("When a is visited");
    Debugger debugger = launch("stopOnEntry", true).breakAt("suite/setup.feature", "When");
    assertThat(debugger.go("configurationDone")).isEqualTo("breakpoint: When setup is visited");
    assertThat(debugger.go("continue")).isEqualTo("entry: When a is visited");
    assertThat(debugger.finish("continue")).isZero();
  }

  @Test
  void theLaunchChoosesTheProfileAndTheVariables() {
    configure("[env.staging.url]\nbase = \"" + api.url() + "/${env:A}/${env:B}\"");
    write("=== local.env\nA=file\nB=file\n");
    scenario("When a is visited");
    assertThat(
            launch("env", "staging", "envFile", "local.env", "variables", Map.of("B", 2))
                .finish("configurationDone"))
        .isZero();
    assertThat(sent()).containsExactly("GET /file/2/a");
  }

  @Test
  void aNullProfileOverridesTheVariable() {
    configure("[env.staging.url]\nbase = \"" + api.url() + "/staging\"");
    scenario("When a is visited");
    Map<String, String> variables = Map.of("PROEF_ENV", "staging");

    launch("variables", variables).finish("configurationDone");
    adapter()
        .launch("file", FEATURE, "variables", variables, "env", null)
        .finish("configurationDone");

    assertThat(sent()).containsExactly("GET /staging/a", "GET /a");
  }

  @Test
  void wrongArgumentsAreRefusedInWords() {
    scenario("When a is visited");
    Debugger debugger = launch();

    assertThat(debugger.refusal("setBreakpoints")).isEqualTo("the message lacks `source`");
    assertThat(debugger.refusal("setExceptionBreakpoints"))
        .isEqualTo("the message lacks `filters`");
    assertThat(debugger.refusal("stackTrace", "threadId", "x"))
        .startsWith("proef cannot read the parameters")
        .contains("threadId");
  }

  @Test
  void anOlderEditorSetsBareLinesAndGetsNoTypes() {
    scenario("When tea is ordered", "And a is visited");
    Debugger debugger = adapter();
    debugger.request("initialize", "adapterID", "proef");
    debugger.request("launch", "file", FEATURE);
    debugger.request("setBreakpoints", "source", Map.of("path", FEATURE), "lines", List.of(4));

    assertThat(debugger.go("configurationDone")).isEqualTo("breakpoint: And a is visited");
    assertThat(debugger.open("Captures")).singleElement().matches(it -> !it.has("type"));
    assertThat(debugger.request("evaluate", "expression", "status").has("type")).isFalse();
  }

  @Test
  void aReferenceEndsWithItsPauseUnlessTheConsoleGaveIt() {
    scenario("When tea is ordered", "And a is visited", "And b is visited");
    Debugger debugger = launch().breakAt(FEATURE, "a is visited");
    debugger.go("configurationDone");
    Object viewed = debugger.open("Last response").get(0).get("variablesReference");
    Object typed =
        debugger
            .request("evaluate", "expression", "jsonpath \"$.lines[0]\"", "context", "repl")
            .get("variablesReference");

    debugger.go("next");
    debugger.open("Last response", "request");

    assertThat(debugger.refusal("variables", "variablesReference", viewed))
        .contains("an earlier pause");
    assertThat(debugger.request("variables", "variablesReference", typed).toString())
        .contains("tea", "unit price");
  }

  @Test
  void aLaunchThatNamesNothingIsRefusedInWords() {
    scenario("When a is visited");
    Debugger debugger = adapter();
    debugger.request("initialize", "adapterID", "proef");
    assertThat(debugger.refusal("configurationDone")).isEqualTo("send `launch` first");
    assertThat(debugger.refusal("launch")).contains("needs `file`");
    assertThat(debugger.refusal("launch", "file", "none.feature")).startsWith("there is no file");
    assertThat(debugger.refusal("launch", "file", PACK)).endsWith("is no feature of a proef suite");
    assertThat(debugger.refusal("launch", "file", FEATURE, "scenario", "Buys"))
        .contains("no scenario `Buys`", "`Buy`");
    assertThat(debugger.refusal("launch", "file", FEATURE, "env", "prod"))
        .contains("no profile `[env.prod]`");
    assertThat(debugger.refusal("launch", "file", FEATURE, "env", Map.of()))
        .contains("go under `variables`");
    assertThat(debugger.refusal("attach")).isEqualTo("proef does not support this request");
    assertThat(debugger.refusal("unheardOf")).isEqualTo("proef does not support this request");
  }

  @Test
  void aScenarioWithAMistakeSaysWhere() {
    scenario("When a is tickled");
    Debugger debugger = launch();
    assertThat(debugger.finish("configurationDone")).isEqualTo(2);
    assertThat(debugger.output()).startsWith("suite/shop.feature:3: ");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linesAndPathsAreTheEditorsOwn() throws IOException {
    scenario("When a is visited");
    Path link = Files.createSymbolicLink(scratch.resolve("link"), root());
    String uri = link.resolve(FEATURE).toUri().toString();
    Debugger debugger = adapter();
    debugger.request(
        "initialize",
        "adapterID",
        "proef",
        "linesStartAt1",
        false,
        "columnsStartAt1",
        false,
        "pathFormat",
        "uri");
    debugger.request("launch", "file", root().resolve(FEATURE).toString());
    debugger.request(
        "setBreakpoints", "source", Map.of("path", uri), "breakpoints", List.of(Map.of("line", 2)));
    debugger.request("configurationDone");
    debugger.event("stopped");
    JsonObject frame = debugger.frames().get(0);
    assertThat(List.of(frame.get("line").getAsInt(), frame.get("column").getAsInt()))
        .containsExactly(2, 4);
    assertThat(Debugger.text(frame.getAsJsonObject("source"), "path")).isEqualTo(uri);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFeatureBehindALinkRunsInTheProjectWhereItReallyLies() throws IOException {
    scenario("When a is visited");
    Path other = Files.createDirectory(scratch.resolve("other"));
    Files.writeString(other.resolve("proef.toml"), "");
    Path link = Files.createSymbolicLink(other.resolve("link"), root().resolve("suite"));
    Debugger debugger = adapter();
    debugger.request("initialize", "adapterID", "proef");
    debugger.request("launch", "file", link.resolve("shop.feature").toString());
    assertThat(debugger.finish("configurationDone")).isZero();
    assertThat(sent()).containsExactly("GET /a");
  }
}
