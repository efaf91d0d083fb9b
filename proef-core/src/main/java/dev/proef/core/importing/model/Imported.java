package dev.proef.core.importing.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that was read from a source. Its maps keep the source's order.
 *
 * @param name the source's title, which names the files of requests that have no folder
 * @param variables a value may refer to other variables. One that starts a URL goes to {@code
 *     [url]}, one that is a credential by its name or its use becomes a secret, and the rest go to
 *     {@code [vars]}
 * @param environments the variables that differ in each profile
 * @param marked the values of each variable that the source itself calls secret
 */
public record Imported(
    String name,
    List<ImportedRequest> requests,
    List<ImportedScenario> scenarios,
    Map<String, ImportText> variables,
    Map<String, Map<String, ImportText>> environments,
    Map<String, Set<String>> marked,
    List<LeftOut> leftOut) {
  /** The defaults, then each environment. */
  public List<Map<String, ImportText>> scopes() {
    return Stream.concat(Stream.of(variables), environments.values().stream()).toList();
  }

  public Imported with(
      List<ImportedRequest> requests,
      Map<String, ImportText> variables,
      Map<String, Map<String, ImportText>> environments) {
    return new Imported(name, requests, scenarios, variables, environments, marked, leftOut);
  }
}
