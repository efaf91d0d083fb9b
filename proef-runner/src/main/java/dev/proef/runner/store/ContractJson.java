package dev.proef.runner.store;

import static dev.proef.core.json.JsonFields.integer;
import static dev.proef.core.json.JsonFields.objects;
import static dev.proef.core.json.JsonFields.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.event.Place;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.json.JsonReader;
import dev.proef.runner.history.Acceptance;
import dev.proef.runner.history.ContractOutcome;
import dev.proef.runner.history.ContractOutcome.Conditions;
import dev.proef.runner.history.ContractOutcome.Coverage;
import dev.proef.runner.history.ContractOutcome.FindingExample;
import dev.proef.runner.history.ContractOutcome.Group;
import dev.proef.runner.history.ContractOutcome.NotJudged;
import dev.proef.runner.history.ContractOutcome.Unreadable;
import dev.proef.runner.history.FindingKeyJson;
import dev.proef.runner.history.RunFiles;
import dev.proef.runner.history.ScenarioKeyJson;
import dev.proef.runner.project.ProefException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link ContractOutcome} as {@code contract.json} and {@code recheck} give it. */
public final class ContractJson {
  private static final int VERSION = 1;

  private ContractJson() {}

  /** The outcome of a run, with the conditions under which it ran. */
  public static JsonBuilder of(ContractOutcome outcome) {
    Conditions conditions = outcome.conditions();
    return comparedWith(null, outcome)
        .put("strict", conditions.strict())
        .putPresent("filtered", conditions.filtered())
        .putPresent("base_url", conditions.baseUrl())
        .putPresent("first_url", conditions.firstUrl());
  }

  /** Gives each group of findings whose count differs from an earlier outcome's a {@code was}. */
  public static JsonBuilder comparedWith(
      @Nullable ContractOutcome earlier, ContractOutcome outcome) {
    return JsonBuilder.object()
        .put("schema", VERSION)
        .put("openapi", outcome.openapi())
        .put("finding_count", outcome.findings())
        .put("attempts", outcome.attempts())
        .put(
            "findings",
            each(
                outcome.groups(),
                it -> json(it).putPresent("was", earlier == null ? null : earlier.countBefore(it))))
        .put(
            "operations",
            each(
                outcome.operations(),
                it ->
                    about(it.operation())
                        .put("state", it.state())
                        .put("replies", it.replies())
                        .put("statuses", it.statuses())))
        .put(
            "not_judged",
            each(
                outcome.notJudged(),
                it -> about(it.operation()).put("reason", it.reason()).put("count", it.count())))
        .put(
            "unreadable",
            each(
                outcome.unreadable(),
                it ->
                    Objects.requireNonNull(AttemptJson.place(it.place()))
                        .put("message", it.message())))
        .putPresent(
            "accepted",
            each(
                outcome.acceptance().entries(),
                it ->
                    FindingKeyJson.of(it.key())
                        .put("count", it.count())
                        .put("looked_for", it.lookedFor())))
        .putPresent("no_longer_occurring", FindingKeyJson.of(outcome.acceptance().gone()))
        .putPresent("whole_run", outcome.acceptance().wholeRun());
  }

  public static void write(Path run, ContractOutcome outcome) throws IOException {
    Files.writeString(run.resolve(RunFiles.CONTRACT), of(outcome).pretty() + "\n");
  }

  /** The outcome in a run's directory; absent for a run without a contract. */
  public static Optional<ContractOutcome> read(Path run) {
    Path file = run.resolve(RunFiles.CONTRACT);
    try {
      return Files.exists(file)
          ? JsonReader.object(Files.readString(file)).map(ContractJson::outcome)
          : Optional.empty();
    } catch (IOException e) {
      throw ProefException.cannot("read", file, e);
    }
  }

  private static JsonBuilder json(Group group) {
    return about(group.operation())
        .put("kind", group.kind())
        .put("count", group.count())
        .put("examples", each(group.examples(), ContractJson::json))
        .put(
            "scenarios",
            each(
                group.scenarios().entrySet(),
                it -> ScenarioKeyJson.row(it.getKey()).put("count", it.getValue())))
        .putPresent("places", FindingKeyJson.of(group.places()));
  }

  private static JsonBuilder json(FindingExample example) {
    return JsonBuilder.object()
        .put("message", example.message())
        .putPresent("contract", AttemptJson.place(example.contract()))
        .put("interaction", AttemptJson.interaction(example.attempt()));
  }

  private static JsonBuilder about(String operation) {
    return JsonBuilder.object().put("operation", operation);
  }

  private static ContractOutcome outcome(JsonNode json) {
    return new ContractOutcome(
        text(json, "openapi"),
        counts(json.path("attempts")),
        objects(json, "findings", ContractJson::group),
        objects(
            json,
            "operations",
            it ->
                new Coverage(
                    text(it, "operation"),
                    text(it, "state"),
                    counts(it.path("replies")),
                    counts(it.path("statuses")))),
        objects(
            json,
            "not_judged",
            it -> new NotJudged(text(it, "operation"), text(it, "reason"), count(it))),
        objects(
            json, "unreadable", it -> new Unreadable(AttemptReader.place(it), text(it, "message"))),
        new Acceptance(
            objects(
                json,
                "accepted",
                it ->
                    new Acceptance.Entry(
                        FindingKeyJson.read(it), count(it), it.path("looked_for").booleanValue())),
            json.path("whole_run").booleanValue()),
        new Conditions(
            json.path("strict").booleanValue(),
            json.path("filtered").booleanValue(),
            json.path("base_url").textValue(),
            json.path("first_url").textValue()));
  }

  private static Group group(JsonNode json) {
    List<FindingExample> examples =
        objects(json, "examples").stream().flatMap(it -> example(it).stream()).toList();
    Map<ScenarioKey, Long> scenarios = new LinkedHashMap<>();
    objects(json, "scenarios").forEach(it -> scenarios.put(ScenarioKeyJson.ofRow(it), count(it)));
    if (!json.hasNonNull("scenarios")) {
      // A report of 0.1.0 tells only whose its examples are.
      examples.forEach(it -> scenarios.merge(it.attempt().scenario().key(), 1L, Long::sum));
    }
    return new Group(
        text(json, "operation"),
        text(json, "kind"),
        count(json),
        examples,
        scenarios,
        FindingKeyJson.places(json));
  }

  /** A damaged example is left out. Its finding still counts. */
  private static Optional<FindingExample> example(JsonNode json) {
    try {
      Place contract = AttemptReader.placeIn(json, "contract");
      return Optional.of(
          new FindingExample(
              text(json, "message"),
              contract,
              AttemptReader.interaction(json.path("interaction"))));
    } catch (IllegalArgumentException | DateTimeException damaged) {
      return Optional.empty();
    }
  }

  private static Map<String, Long> counts(JsonNode families) {
    Map<String, Long> counts = new LinkedHashMap<>();
    families.fieldNames().forEachRemaining(it -> counts.put(it, integer(families, it, 0)));
    return counts;
  }

  private static long count(JsonNode json) {
    return integer(json, "count", 0);
  }

  private static <A, B> List<B> each(Collection<A> items, Function<A, B> convert) {
    return items.stream().map(convert).toList();
  }
}
