package dev.proef.cli.verdict;

import static dev.proef.core.event.Verdict.Kind.CANCELLED;
import static dev.proef.core.event.Verdict.Kind.REFUSED;
import static dev.proef.core.event.Verdict.Kind.REPORT;
import static dev.proef.core.event.Verdict.Kind.SELECTION;
import static dev.proef.core.json.JsonFields.integer;
import static dev.proef.core.json.JsonFields.objects;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.proef.cli.command.Shell;
import dev.proef.core.event.Verdict;
import dev.proef.core.json.JsonReader;
import dev.proef.lsp.server.Editor;
import dev.proef.lsp.server.Wire;
import dev.proef.runner.junit.ProefEngine;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.w3c.dom.Element;

/** Whatever shows how a run went, read as a person or a program would read it. */
enum Surface {
  CONSOLE {
    @Override
    Shown show(Trial trial, Way way) {
      Shell.Result run = trial.test().exits(way.exitCode);
      return new Shown(!finds("^error|— see `proef explain", run.err()), run.err());
    }
  },
  JSON(REFUSED) {
    @Override
    Shown show(Trial trial, Way way) {
      JsonNode run = parse(trial.test("--format", "json").exits(way.exitCode).out());
      assertThat(integer(run, "exit_code", -1)).isEqualTo(way.exitCode);
      return verdictIn(run, way);
    }
  },
  JUNIT_XML {
    @Override
    Shown show(Trial trial, Way way) throws Exception {
      trial.test("--junit", "junit.xml").exits(way.exitCode);
      return junit(trial);
    }
  },
  CTRF {
    @Override
    Shown show(Trial trial, Way way) {
      trial.test("--ctrf", "ctrf.json").exits(way.exitCode);
      String report = trial.shell.read("ctrf.json");
      JsonNode summary = parse(report).path("results").path("summary");
      return new Shown(integer(summary, "failed", -1) == 0, report);
    }
  },
  TAP {
    @Override
    Shown show(Trial trial, Way way) {
      String tap = trial.test("--format", "tap").exits(way.exitCode).out();
      return new Shown(
          finds("^1\\.\\.", tap) && !finds("^(not ok(?!.*# TODO)|Bail out!)", tap), tap);
    }
  },
  GITHUB_SUMMARY(REPORT) {
    @Override
    Shown show(Trial trial, Way way) {
      trial.shell.env("GITHUB_STEP_SUMMARY", "summary.md");
      trial.test().exits(way.exitCode);
      String summary = trial.shell.read("summary.md");
      return new Shown(finds("^✅ passed$", summary), summary);
    }
  },
  GITHUB_ANNOTATIONS {
    @Override
    Shown show(Trial trial, Way way) {
      trial.shell.env("GITHUB_ACTIONS", "true");
      String out = trial.test("--console", "quiet").exits(way.exitCode).out();
      return new Shown(!finds("^::error ", out), out);
    }
  },
  EXPLAIN {
    @Override
    Shown show(Trial trial, Way way) {
      trial.test().exits(way.exitCode);
      return explained(trial.shell.proef("explain"));
    }
  },
  EXPLAIN_AS_JSON {
    @Override
    Shown show(Trial trial, Way way) {
      trial.test().exits(way.exitCode);
      return verdictIn(parse(trial.shell.proef("explain", "--format", "json").exits(0).out()), way);
    }
  },
  HTML {
    @Override
    Shown show(Trial trial, Way way) {
      trial.test().exits(way.exitCode);
      assertThat(trial.shell.proef("report", "-o", "page.html").exits(0).out())
          .contains(way.passes() ? "verdict: passed" : "verdict: failed");
      String page = trial.shell.read("page.html");
      String body = page.substring(page.indexOf("<body"), page.lastIndexOf("<script"));
      return new Shown(!finds("<h1 class=\"?failed", body), body);
    }
  },
  MERGE(REFUSED) {
    @Override
    Shown show(Trial trial, Way way) throws Exception {
      trial.test("--shard", "1/2", "--run-id", "one");
      trial.test("--shard", "2/2", "--run-id", "two");
      Shell.Result merge =
          trial.shell.proef(
              "merge",
              ".proef-runs/one",
              ".proef-runs/two",
              "--allow-missing",
              "--run-id",
              "whole",
              "--junit",
              "junit.xml");
      // Of these ways, that is the only one which fails no shard.
      merge.exits(way == Way.NOTHING_IS_JUDGED ? way.exitCode : 0);
      boolean green = merge.out().contains("verdict: passed");
      Shown report = junit(trial);
      assertThat(report.green()).as(report.text()).isEqualTo(green);
      assertThat(explained(trial.shell.proef("explain", "whole")).green()).isEqualTo(green);
      return report;
    }
  },
  /** The job of the manual, which is green if each of its commands is. */
  SHARDED_JOB {
    @Override
    Shown show(Trial trial, Way way) {
      List<Shell.Result> job =
          List.of(
              trial.test("--shard", "1/2", "--merge-follows", "--run-id", "one"),
              trial.test("--shard", "2/2", "--merge-follows", "--run-id", "two"),
              trial.shell.proef("merge", ".proef-runs/one", ".proef-runs/two"));
      return new Shown(
          job.stream().allMatch(it -> it.code() == 0),
          job.stream().map(it -> it.out() + it.err()).collect(Collectors.joining()),
          false);
    }
  },
  DIFF {
    @Override
    Shown show(Trial trial, Way way) {
      trial.test().exits(way.exitCode);
      Shell.Result diff = trial.shell.proef("diff", "before", "--fail-on-regression");
      assertThat(diff.code()).as(diff.err()).isIn(0, 1);
      return new Shown(diff.code() == 0, diff.out() + diff.err(), false);
    }
  },
  RERUN {
    @Override
    Shown show(Trial trial, Way way) {
      trial.test().exits(way.exitCode);
      Shell.Result again = trial.test("--rerun");
      // It turns down a run that selected nothing, in words of its own.
      return new Shown(again.code() == 0, again.out() + again.err(), way.kind != SELECTION);
    }
  },
  JUNIT_ENGINE(CANCELLED, SELECTION, REPORT) {
    @Override
    Shown show(Trial trial, Way way) {
      List<String> failures =
          EngineTestKit.engine(new ProefEngine())
              .configurationParameter("proef.config", trial.shell.path("proef.toml").toString())
              .execute()
              .testEvents()
              .failed()
              .map(it -> it.getRequiredPayload(TestExecutionResult.class))
              .map(it -> it.getThrowable().orElseThrow().toString())
              .toList();
      return new Shown(failures.isEmpty(), String.join("\n", failures));
    }
  },
  EDITOR(SELECTION, REPORT) {
    @Override
    Shown show(Trial trial, Way way) {
      try (Editor editor = new Editor(trial.shell.path("")).option("showsResults", true).start()) {
        Wire wire = editor.wire();
        wire.request("proef/watchTests", Map.of());
        trial.interruptWith(() -> wire.request("proef/cancelRun", Map.of("run", 1)));
        editor.send("proef.run", Map.of("uri", editor.uri(Trial.FEATURE))).join();
        wire.awaitReceived("proef/runEvent", it -> finds("\"kind\":\"finished\"", it.toString()));
        List<JsonElement> events = wire.received("proef/runEvent");
        JsonObject end = events.get(events.size() - 1).getAsJsonObject();
        return new Shown(end.get("passed").getAsBoolean(), events.toString());
      }
    }
  };

  /**
   * @param givesCause whether the text is meant to say what went wrong
   */
  record Shown(boolean green, String text, boolean givesCause) {
    Shown(boolean green, String text) {
      this(green, text, true);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<Verdict.Kind> impossible;

  /**
   * @param impossible what cannot happen on it, or leaves it nothing to read
   */
  Surface(Verdict.Kind... impossible) {
    this.impossible = List.of(impossible);
  }

  boolean canShow(Way way) {
    return way.passes() || !impossible.contains(way.kind);
  }

  /** Whether it is put to the test after a run that passed, which must not show through. */
  boolean meetsEarlierRuns() {
    return EnumSet.of(JUNIT_XML, CTRF, EXPLAIN, EXPLAIN_AS_JSON, HTML, DIFF, RERUN).contains(this);
  }

  abstract Shown show(Trial trial, Way way) throws Exception;

  private static boolean finds(String regex, String text) {
    return Pattern.compile(regex, Pattern.MULTILINE).matcher(text).find();
  }

  private static JsonNode parse(String text) {
    return JsonReader.object(text).orElseThrow();
  }

  private static Shown verdictIn(JsonNode run, Way way) {
    JsonNode verdict = run.path("verdict");
    assertThat(integer(verdict, "exit_code", -1)).isEqualTo(way.exitCode);
    assertThat(objects(verdict, "reasons"))
        .extracting(reason -> reason.path("kind").textValue())
        .isEqualTo(Stream.ofNullable(way.kind).map(Verdict.Kind::id).toList());
    return new Shown(verdict.path("passed").booleanValue(), run.toPrettyString(), false);
  }

  private static Shown explained(Shell.Result command) {
    assertThat(command.exits(0).out()).contains("verdict: ");
    return new Shown(finds("^verdict: passed$", command.out()), command.out());
  }

  private static Shown junit(Trial trial) throws Exception {
    Element root =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(trial.shell.path("junit.xml").toFile())
            .getDocumentElement();
    return new Shown(
        root.getAttribute("failures").equals("0") && root.getAttribute("errors").equals("0"),
        root.getTextContent());
  }
}
