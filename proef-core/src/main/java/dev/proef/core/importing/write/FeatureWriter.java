package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportedScenario;
import dev.proef.core.importing.model.ImportedScenario.Call;
import dev.proef.core.pack.Actor;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.TakenNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes the scenarios of one folder. */
final class FeatureWriter {
  private final ProjectValues values;
  private final ActorWriter actors;
  private final Function<Call, ImportedMacro> macros;

  FeatureWriter(ProjectValues values, ActorWriter actors, Function<Call, ImportedMacro> macros) {
    this.values = values;
    this.actors = actors;
    this.macros = macros;
  }

  /** Whether the project's sentences, which a person may have changed, can say a scenario. */
  boolean canSay(ImportedScenario scenario) {
    return scenario.calls().stream()
        .allMatch(
            call ->
                macros
                    .apply(call)
                    .pattern()
                    .filter(it -> Set.copyOf(it.captures()).equals(arguments(call).keySet()))
                    .isPresent());
  }

  void write(FileAdditions files, String stem, String title, List<ImportedScenario> scenarios) {
    Set<String> first =
        scenarios.stream().map(it -> actor(it.calls().get(0))).collect(Collectors.toSet());
    boolean background =
        files
            .existing(stem + ".feature")
            .map(it -> it.contains("Background:"))
            .orElse(scenarios.size() > 1);
    String shared = first.size() == 1 && background ? first.iterator().next() : Actor.NOBODY;
    String head =
        "Feature: "
            + Naming.capitalized(Naming.oneLine(title))
            + "\n\n"
            + (shared.equals(Actor.NOBODY)
                ? ""
                : "  Background:\n    Given the actor is " + shared + "\n\n");
    TakenNames names = new TakenNames();
    String body =
        scenarios.stream().map(it -> text(it, shared, names)).collect(Collectors.joining("\n"));
    files.add(
        stem,
        ".feature",
        head,
        body,
        rest -> rest.lines().noneMatch(it -> it.strip().matches("(Rule|Background):.*")));
  }

  private String text(ImportedScenario scenario, String background, TakenNames names) {
    List<String> lines = new ArrayList<>();
    if (!scenario.tags().isEmpty()) {
      lines.add(scenario.tags().stream().map(it -> "@" + it).collect(Collectors.joining(" ")));
    }
    String name = Naming.oneLine(scenario.name());
    name =
        Naming.capitalized(
            name.isEmpty()
                ? RequestPhrase.of(macros.apply(scenario.calls().get(0)).request())
                : name);
    lines.add("Scenario: " + names.take(name + " ").strip());
    String actor = background;
    String keyword = "";
    for (Call call : scenario.calls()) {
      ImportedMacro macro = macros.apply(call);
      if (!actor(call).equals(actor)) {
        actor = actor(call);
        lines.add("  Given the actor is " + actor);
        keyword = "Given";
      }
      SentencePattern pattern = macro.pattern().orElseThrow();
      Map<String, ImportText> given = arguments(call);
      List<String> said =
          pattern.captures().stream()
              .map(it -> '"' + values.spelt(given.getOrDefault(it, ImportText.EMPTY)) + '"')
              .toList();
      lines.add((keyword.equals("When") ? "  And " : "  When ") + pattern.filledWith(said));
      OptionalInt status = macro.request().checks().status();
      status.ifPresent(it -> lines.add("  Then the response status is " + it));
      keyword = status.isPresent() ? "Then" : "When";
    }
    return String.join("\n", lines).indent(2);
  }

  private String actor(Call call) {
    return actors.name(macros.apply(call).actor());
  }

  /** By the names of the params. */
  static Map<String, ImportText> arguments(Call call) {
    Map<String, ImportText> given = new LinkedHashMap<>();
    call.arguments().forEach((name, value) -> given.put(Naming.camel(name, "value"), value));
    return given;
  }
}
