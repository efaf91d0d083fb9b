package dev.proef.intellij;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Follows the five-minute check of docs/intellij-plugin.md, with a stand-in for each client. */
@Timeout(600)
final class FiveMinuteCheckIT {
  private static final String FEATURE = "suite/service.feature";
  private static final String PACK = "suite/packs/service.yaml";
  private static final String SCENARIO = "Tasks are private";
  private static final String SHOW = "Show last result";

  @TempDir private static Path scratch;
  private static InstalledPlugin plugin;
  private static List<String> firstCommand;
  private static Path example;
  private static Process demo;

  @BeforeAll
  static void installAndRunTheDemo() throws Exception {
    plugin = new InstalledPlugin(scratch);
    firstCommand = plugin.command();
    example = scratch.resolve("the example");
    demo =
        proef(List.of("demo", example.toString(), "--serve", "--port", "0"))
            .redirectErrorStream(true)
            .start();
    assertThat(
            demo.inputReader(StandardCharsets.UTF_8)
                .lines()
                .anyMatch(line -> line.startsWith("The sample API is at")))
        .isTrue();
  }

  @AfterAll
  static void leaveNoProcess() throws Exception {
    demo.destroyForcibly().waitFor();
    InstalledPlugin.awaitArchive(firstCommand);
  }

  @ParameterizedTest
  @EnumSource
  void everyStepPasses(ClientHabits habits) throws Exception {
    try (IdeClient ide = start(habits, "")) {
      ide.open(FEATURE);
      assertThat(ide.errors(FEATURE)).isEmpty();
      aMisspeltStepIsRedUntilItIsMended(ide);
      assertThat(ide.definition(FEATURE, "the service is ask")).isEqualTo(PACK + " health");
      completionsArriveAsMeant(ide);
      aRunShowsItsFailureAndItsPage(ide);
      formats(ide);
      switchesProfile(ide);
      assertThat(ide.quit()).isZero();
      assertThat(ide.pagesOnDisk()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void settingsReachARunAndALoneHurlFileIsSent(ClientHabits habits) throws Exception {
    Files.writeString(example.resolve("my.env"), "FROM_FILE=one\n");
    Files.writeString(example.resolve("lone.hurl"), "GET " + base() + "/health\nHTTP 200\n");
    try (IdeClient ide = start(habits, "staging")) {
      ide.open(FEATURE);
      ide.open(PACK);
      ide.replace(PACK, "/tasks", "/tasks?of=${vars:user}-${env:FROM_FILE}-${env:FROM_PAGE}");
      ide.choose(ide.lenses(FEATURE, SCENARIO), "Run");
      ide.nextBalloon().press(SHOW);
      assertThat(ide.nextPage()).contains("/tasks?of=grace-one-two");

      ide.open("lone.hurl");
      ide.choose(ide.intentions("lone.hurl", "GET"), "Send");
      assertThat(ide.nextPage()).contains("/health", "uptime");
      assertThat(ide.quit()).isZero();
    }
  }

  private static void aMisspeltStepIsRedUntilItIsMended(IdeClient ide) {
    // In each pair of edits, the answer to the first comes when the second has been made.
    ide.replace(FEATURE, "a stranger", "a strnger");
    ide.settle();
    ide.replace(FEATURE, "status is 401", "status is 402");
    assertThat(ide.errors(FEATURE)).singleElement().asString().startsWith("a strnger asks");

    ide.replace(FEATURE, "When a strnger", "When a strnger");
    assertThat(ide.errors(FEATURE)).as("after an edit across the mark's edge").hasSize(1);

    ide.replace(FEATURE, "strnger", "stranger");
    ide.settle();
    ide.replace(FEATURE, "status is 402", "status is 401");
    assertThat(ide.errors(FEATURE)).isEmpty();
  }

  private static void completionsArriveAsMeant(IdeClient ide) {
    String original = ide.text(PACK);
    ide.replace(PACK, "term: ${topic}", "");
    ide.complete(PACK, "base: ${url:base}\n          ", "term");
    assertThat(ide.text(PACK)).contains("\n          base: ${url:base}\n          term: ");
    ide.replace(PACK, ide.text(PACK), original);

    ide.replace(PACK, "jsonpath \"$.status\" == \"ok\"", "jsonp");
    ide.complete(PACK, "jsonp", "jsonpath");
    assertThat(ide.text(PACK)).contains("[Asserts]\n          jsonpath \"$.\"\n");
    ide.replace(PACK, ide.text(PACK), original);

    ide.replace(
        PACK, "    expect:\n      - hurl: jsonpath \"$.articles[0]\" == \"${title}\"", "    ste");
    ide.complete(PACK, "[title]\n    ste", "steps");
    assertThat(ide.text(PACK)).contains("[title]\n    steps:\n      - ");
    ide.replace(PACK, ide.text(PACK), original);
    assertThat(ide.errors(PACK)).isEmpty();
  }

  private static void aRunShowsItsFailureAndItsPage(IdeClient ide) throws InterruptedException {
    ide.replace(FEATURE, "status is 401", "status is 200");
    ide.choose(ide.intentions(FEATURE, SCENARIO), SHOW);
    assertThat(ide.newMessages()).containsExactly("This has not run yet.");

    ide.choose(ide.lenses(FEATURE, SCENARIO), "Run");
    IdeClient.Balloon failed = ide.nextBalloon();
    assertThat(failed.text()).contains("failed");
    assertThat(ide.errors(FEATURE))
        .singleElement()
        .asString()
        .startsWith("the response status is 200 <- ")
        .contains("expected integer 200, got integer 401");
    failed.press(SHOW);
    String page = ide.nextPage();
    assertThat(page).contains(SCENARIO, "/tasks", "401");
    ide.choose(ide.lenses(FEATURE, SCENARIO), SHOW);
    assertThat(ide.nextPage()).isEqualTo(page);
    ide.choose(ide.intentions(FEATURE, SCENARIO), SHOW);
    assertThat(ide.nextPage()).isEqualTo(page);
    ide.replace(FEATURE, "status is 200", "status is 401");

    ide.choose(ide.intentions(FEATURE, "| export"), "Run");
    IdeClient.Balloon other = ide.nextBalloon();
    assertThat(other.text()).contains("passed");
    other.press(SHOW);
    assertThat(ide.nextPage()).contains("Help on export").doesNotContain(SCENARIO);
    assertThat(ide.pagesOnDisk()).hasSize(1);

    ide.replace(FEATURE, "a stranger", "a <b>stranger</b>");
    ide.choose(ide.lenses(FEATURE, SCENARIO), "Run");
    assertThat(ide.nextBalloon().text()).contains("Nothing ran", "a <b>stranger</b> asks");
    ide.replace(FEATURE, "a <b>stranger</b>", "a stranger");
  }

  private static void formats(IdeClient ide) {
    String feature = ide.text(FEATURE);
    ide.replace(FEATURE, "| export   |", "|export|");
    ide.reformat(FEATURE);
    assertThat(ide.text(FEATURE)).isEqualTo(feature);

    String pack = ide.text(PACK);
    ide.replace(PACK, "HTTP 200\n", "HTTP 200   \n");
    ide.reformat(PACK);
    assertThat(ide.text(PACK)).isEqualTo(pack);
  }

  private static void switchesProfile(IdeClient ide) throws InterruptedException {
    ide.replace(PACK, "/tasks", "/tasks?of=${vars:user}");
    ide.choose(ide.intentions(FEATURE, SCENARIO), "Use profile staging");
    assertThat(ide.newMessages()).containsExactly("The profile `staging` is active.");
    assertThat(pageOfARun(ide)).contains("/tasks?of=grace");
    ide.choose(ide.intentions(FEATURE, SCENARIO), "Use no profile");
    assertThat(ide.newMessages()).containsExactly("No profile is active.");
    assertThat(pageOfARun(ide)).contains("/tasks?of=ada");
  }

  private static String pageOfARun(IdeClient ide) throws InterruptedException {
    ide.choose(ide.intentions(FEATURE, SCENARIO), "Run");
    ide.nextBalloon().press(SHOW);
    return ide.nextPage();
  }

  /** With a profile, it makes the other two settings as well. */
  private static IdeClient start(ClientHabits habits, String profile) throws Exception {
    ProjectSettings settings =
        profile.isEmpty()
            ? new ProjectSettings("", "", "")
            : new ProjectSettings(profile, "my.env", "FROM_PAGE=two");
    if (habits == ClientHabits.JETBRAINS) {
      return new IdeClient(habits, process(plugin.command()), example, settings.forServer());
    }
    assertThat(template("settings.json").getAsJsonObject("proef").keySet())
        .containsAll(settings.forServer().keySet());
    String line =
        template("template.json").getAsJsonObject("programArgs").get("default").getAsString();
    List<String> words = List.of(line.replaceFirst("^proef ", "").split(" "));
    return new IdeClient(habits, proef(words), example, settings.forServer());
  }

  private static JsonObject template(String name) throws IOException {
    return JsonParser.parseString(Files.readString(Path.of("lsp4ij", name))).getAsJsonObject();
  }

  private static String base() throws IOException {
    return Files.readString(example.resolve("proef.toml"))
        .replaceFirst("(?s).*(http://127\\.0\\.0\\.1:\\d+).*", "$1");
  }

  /** What {@code proef} on the {@code PATH} would do. */
  private static ProcessBuilder proef(List<String> arguments) {
    List<String> command = new ArrayList<>(firstCommand.subList(0, 2));
    command.addAll(List.of("-jar", plugin.file("server/proef.jar").toString()));
    command.addAll(arguments);
    return process(command);
  }

  private static ProcessBuilder process(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("PROEF_.*|TASKS_URL"));
    builder.environment().put("PROEF_CONFIG_DIR", scratch.resolve("config").toString());
    return builder;
  }
}
