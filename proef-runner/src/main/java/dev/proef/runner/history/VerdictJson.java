package dev.proef.runner.history;

import static dev.proef.core.json.JsonFields.integer;
import static dev.proef.core.json.JsonFields.number;
import static dev.proef.core.json.JsonFields.objects;
import static dev.proef.core.json.JsonFields.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.event.Place;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.text.FileId;
import java.util.Arrays;

/** A verdict as the record keeps it, and as commands print it. */
public final class VerdictJson {
  private VerdictJson() {}

  public static JsonBuilder of(Verdict verdict) {
    return JsonBuilder.object()
        .put("passed", verdict.passed())
        .put("exit_code", verdict.exitCode().number())
        .put("reasons", verdict.reasons().stream().map(VerdictJson::of));
  }

  private static JsonBuilder of(Verdict.Reason reason) {
    return JsonBuilder.object()
        .put("kind", reason.kind().id())
        .put("exit_code", reason.exitCode().number())
        .put("message", reason.message())
        .put("culprits", reason.culprits().stream().map(VerdictJson::of));
  }

  private static JsonBuilder of(Verdict.Culprit culprit) {
    return ScenarioIdJson.of(culprit.scenario())
        .put("line", culprit.place().line())
        .putPresent("step", culprit.step())
        .putPresent("note", culprit.note());
  }

  /** A reason of a kind that this version does not know still keeps the run from passing. */
  static Verdict read(JsonNode json) {
    return new Verdict(objects(json, "reasons", VerdictJson::reason));
  }

  private static Verdict.Reason reason(JsonNode json) {
    return new Verdict.Reason(
        Labels.parse(Verdict.Kind.class, json.path("kind").textValue())
            .orElse(Verdict.Kind.INCOMPLETE),
        Arrays.stream(ExitCode.values())
            .filter(code -> code != ExitCode.OK && code.number() == integer(json, "exit_code", 0))
            .findFirst()
            .orElse(ExitCode.TEST_FAILURE),
        text(json, "message"),
        objects(json, "culprits", VerdictJson::culprit));
  }

  private static Verdict.Culprit culprit(JsonNode json) {
    FileId file = new FileId(text(json, "file"));
    return new Verdict.Culprit(
        new ScenarioId(file, text(json, "scenario")),
        Place.onLine(file, number(json, "line")),
        json.path("step").textValue(),
        json.path("note").textValue());
  }
}
