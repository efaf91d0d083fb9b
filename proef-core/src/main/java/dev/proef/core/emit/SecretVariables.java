package dev.proef.core.emit;

import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.CodePoints;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Gives each hidden value of a scenario a variable. Hurl has one set of variables per file and
 * never lets a secret one change, so a name that means two things is split into a name for each.
 */
final class SecretVariables {
  private final SortedMap<String, HiddenValue> variables = new TreeMap<>(CodePoints.ORDER);
  private final List<PlannedStep> plan;
  private final Set<String> assigned = new HashSet<>();

  private SecretVariables(List<PlannedStep> plan) {
    this.plan = plan;
  }

  static SortedMap<String, HiddenValue> assign(LoweredScenario scenario, List<PlannedStep> plan) {
    SecretVariables secrets = new SecretVariables(plan);
    for (String name : scenario.secrets()) {
      HiddenValue secret = HiddenValue.of(HiddenValue.Source.SECRET, name);
      secrets.declare(secret.variable(), secret);
    }
    for (PlannedStep planned : plan) {
      planned
          .step
          .hidden()
          .forEach(
              (name, value) -> {
                String variable = secrets.declare(name, value);
                if (!variable.equals(name)) {
                  planned.renames.put(name, variable);
                }
              });
    }
    // Hurl masks only the variables that it is given, and a reply may echo a value decoded.
    for (HiddenValue value : List.copyOf(secrets.variables.values())) {
      if (value.transforms().isEmpty() && value.parts().isEmpty()) {
        continue;
      }
      value
          .origins()
          .filter(origin -> !secrets.variables.containsValue(origin))
          .forEach(origin -> secrets.declare(origin.variable(), origin));
    }
    return secrets.variables;
  }

  /** Declares a value under a name, or under the first longer one that means nothing else. */
  private String declare(String name, HiddenValue value) {
    if (variables.isEmpty()) {
      plan.forEach(planned -> assigned.addAll(planned.assigned()));
    }
    String variable = name;
    while (assigned.contains(variable) || !variables.getOrDefault(variable, value).equals(value)) {
      variable += name.equals(value.variable()) ? "_secret" : "_" + value.variable();
    }
    variables.put(variable, value);
    return variable;
  }
}
