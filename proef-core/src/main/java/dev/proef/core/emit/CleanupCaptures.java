package dev.proef.core.emit;

import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredScenario.Cleanup;
import dev.proef.core.lower.StepVariable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lets a cleanup read variables as its invocation left them. Where another step sets the same name,
 * the value is also kept under a name of its own, so the artifact stays plain Hurl.
 */
final class CleanupCaptures {
  private final List<PlannedStep> plan;

  /** For each variable, the steps that set it, in order. */
  private final Map<String, List<Integer>> setters = new HashMap<>();

  private CleanupCaptures(List<PlannedStep> plan) {
    this.plan = plan;
    for (int i = 0; i < plan.size(); i++) {
      // An actor's variables stand for the whole run, so the latest value is the right one.
      for (String name :
          plan.get(i).step.sender().login() ? Set.<String>of() : plan.get(i).assigned()) {
        setters.computeIfAbsent(name, key -> new ArrayList<>()).add(i);
      }
    }
  }

  static void keep(LoweredScenario scenario, List<PlannedStep> plan) {
    if (scenario.cleanups().isEmpty()) {
      return;
    }
    CleanupCaptures captures = new CleanupCaptures(plan);
    int first = scenario.steps().size();
    for (Cleanup cleanup : scenario.cleanups()) {
      captures.keep(cleanup, first);
      first += cleanup.steps().size();
    }
  }

  private void keep(Cleanup cleanup, int first) {
    boolean idle =
        plan.subList(cleanup.from(), cleanup.to()).stream().noneMatch(PlannedStep::sends);
    int request = first;
    for (int i = first; i < first + cleanup.steps().size(); i++) {
      PlannedStep reader = plan.get(i);
      reader.skipped |= idle;
      request = reader.step.isExpect() ? request : i;
      for (StepVariable read : reader.reads()) {
        String name = read.name().text();
        if (!setters.containsKey(name) || reader.renames.containsKey(name)) {
          continue;
        }
        // The cleanup's own steps come first, then its invocation's, then those before that.
        List<Integer> sources =
            Stream.of(
                    setters(name, first, i),
                    setters(name, cleanup.from(), cleanup.to()),
                    setters(name, 0, cleanup.from()))
                .filter(steps -> !steps.isEmpty())
                .findFirst()
                .orElse(List.of());
        String variable = variable(name, sources);
        String bind = read.bind() == null ? null : read.bind().name();
        reader.redirects.put(new PlannedStep.Read(bind, read.name()), variable);
        // A query may be there to ask whether the variable has a value.
        if (read.kind() != VariableAccess.Kind.QUERY
            && !sources.contains(request)
            && sources.stream().allMatch(it -> captures(it, name))) {
          plan.get(request).needs.put(variable, name);
          plan.get(request).skipped |=
              sources.stream().map(plan::get).noneMatch(it -> it.sends() || it.step.isExpect());
        }
      }
    }
  }

  private List<Integer> setters(String name, int from, int to) {
    List<Integer> all = setters.getOrDefault(name, List.of());
    return all.subList(countBefore(all, from), countBefore(all, to));
  }

  private static int countBefore(List<Integer> steps, int step) {
    int at = Collections.binarySearch(steps, step);
    return at < 0 ? -at - 1 : at;
  }

  private boolean captures(int step, String name) {
    return plan.get(step).step.payload().captures().contains(name);
  }

  /** A variable that these steps alone set. */
  private String variable(String name, List<Integer> sources) {
    if (sources.equals(setters.get(name))) {
      return name;
    }
    String alias = name + "_" + numbers(sources);
    while (setters.containsKey(alias)) {
      alias += "_";
    }
    for (int index : sources) {
      plan.get(index).aliases.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(alias);
    }
    return alias;
  }

  private static String numbers(List<Integer> steps) {
    return switch (steps.size()) {
      case 0 -> "uncaptured";
      case 1 -> Integer.toString(steps.get(0) + 1);
      default -> (steps.get(0) + 1) + "_" + (steps.get(steps.size() - 1) + 1);
    };
  }
}
