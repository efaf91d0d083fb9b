package dev.proef.core.emit;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.lower.Bind;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Lets a cleanup read captures as its invocation left them. Where another step sets the same name,
 * the value is also captured under a name of its own, which keeps the artifact plain Hurl.
 */
final class CleanupCaptures {
  private final List<Planned> main;
  private final Map<String, Integer> assignments = new HashMap<>();
  private final Map<String, List<Integer>> capturers = new HashMap<>();

  private CleanupCaptures(List<Planned> plan, int mainSteps) {
    this.main = plan.subList(0, mainSteps);
    plan.forEach(
        planned -> planned.assigned().forEach(name -> assignments.merge(name, 1, Integer::sum)));
    for (int i = 0; i < mainSteps; i++) {
      for (String name : Set.copyOf(main.get(i).step.payload().captures())) {
        capturers.computeIfAbsent(name, key -> new ArrayList<>()).add(i);
      }
    }
  }

  static void keep(List<Planned> plan, int mainSteps) {
    if (plan.size() == mainSteps) {
      return;
    }
    CleanupCaptures captures = new CleanupCaptures(plan, mainSteps);
    Set<String> ownCaptures = new HashSet<>();
    LoweredScenario.Cleanup current = null;
    Planned request = null;
    for (Planned planned : plan.subList(mainSteps, plan.size())) {
      LoweredScenario.Cleanup cleanup = Objects.requireNonNull(planned.cleanup);
      if (current == null || current.from() != cleanup.from() || current.to() != cleanup.to()) {
        ownCaptures.clear();
      }
      current = cleanup;
      request = request == null || !planned.step.isExpect() ? planned : request;
      for (String name : reads(planned.step)) {
        Optional<String> variable =
            ownCaptures.contains(name) ? Optional.of(name) : captures.variableFor(name, cleanup);
        if (variable.isPresent() && !planned.renames.containsKey(name)) {
          request.needs.put(variable.get(), name);
          planned.renames.put(name, variable.get());
        }
      }
      ownCaptures.addAll(planned.step.payload().captures());
    }
  }

  /** The variable that holds a capture for a cleanup; absent when the name is no capture. */
  private Optional<String> variableFor(String name, LoweredScenario.Cleanup cleanup) {
    List<Integer> upToEnd =
        capturers.getOrDefault(name, List.of()).stream()
            .filter(index -> index < cleanup.to())
            .toList();
    if (upToEnd.isEmpty() || assignments.getOrDefault(name, 0) == 1) {
      return capturers.containsKey(name) && upToEnd.isEmpty()
          ? Optional.of(name + "_uncaptured")
          : upToEnd.isEmpty() ? Optional.empty() : Optional.of(name);
    }
    List<Integer> inside = upToEnd.stream().filter(index -> index >= cleanup.from()).toList();
    List<Integer> sources = inside.isEmpty() ? upToEnd : inside;
    String alias =
        name
            + "_"
            + (sources.get(0) + 1)
            + (sources.size() == 1 ? "" : "_" + (sources.get(sources.size() - 1) + 1));
    while (assignments.containsKey(alias)) {
      alias += "_";
    }
    for (int index : sources) {
      List<String> aliases =
          main.get(index).aliases.computeIfAbsent(name, key -> new ArrayList<>());
      if (!aliases.contains(alias)) {
        aliases.add(alias);
      }
    }
    return Optional.of(alias);
  }

  /** The variables that a step reads before it sets them. */
  private static Set<String> reads(LoweredStep step) {
    Set<String> reads = new LinkedHashSet<>();
    Set<String> set = new HashSet<>();
    for (Bind bind : step.binds()) {
      if (bind.secret() == null) {
        HurlParser.template(bind.value().text(), HurlParser.Mode.PLAIN)
            .marks()
            .placeholders()
            .stream()
            .map(placeholder -> placeholder.name().text())
            .filter(name -> !set.contains(name))
            .forEach(reads::add);
      }
      set.add(bind.name());
    }
    for (Entry entry : step.payload().tree().entries()) {
      entry.definitions().forEach(definition -> set.add(definition.name().text()));
      entry.variables().stream()
          .map(Name::text)
          .filter(name -> !set.contains(name))
          .forEach(reads::add);
      entry.captureNames().forEach(name -> set.add(name.text()));
    }
    return reads;
  }
}
