package dev.proef.runner.launch;

import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Verdict;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.text.FileId;
import dev.proef.runner.history.Agenda;
import dev.proef.runner.history.RerunChain;
import dev.proef.runner.history.RunRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a chain of runs left to do, found again in a suite that may have been edited since. */
final class RerunLeftovers {
  private static final String MASK = "***";

  /** Today's scenarios. */
  final Map<ScenarioKey, Scenario> suite = new LinkedHashMap<>();

  /** What is to run again. Some may lie in files that this run was not given. */
  final Set<ScenarioKey> owed = new LinkedHashSet<>();

  /** The newest results of the scenarios that still exist, by today's keys. */
  final Map<ScenarioKey, RerunChain.Link> earlier = new LinkedHashMap<>();

  /** The failures whose scenarios are gone. */
  final List<ScenarioId> vanished = new ArrayList<>();

  /** What was to run again, and is gone: deleted, renamed, moved, or a row with other values. */
  final Set<ScenarioKey> orphans = new HashSet<>();

  private final Map<ScenarioId, ScenarioKey> byName = new HashMap<>();
  private final Predicate<FileId> liesOutside;

  /**
   * @param liesOutside tells a feature that exists, and is no part of this run
   */
  RerunLeftovers(List<Scenario> scenarios, Predicate<FileId> liesOutside) {
    this.liesOutside = liesOutside;
    for (Scenario scenario : scenarios) {
      ScenarioKey key = scenario.key();
      suite.put(key, scenario);
      byName.put(scenario.id(), key);
    }
  }

  /**
   * @param edited whether the suite has changed since the chain's newest run
   * @param selected stands in for the selection of a record that does not tell its own
   * @param suspect tells a result that counts as a failure although it is none
   */
  void take(
      RerunChain chain,
      boolean edited,
      Predicate<Scenario> selected,
      Predicate<ScenarioResult> suspect) {
    RunRecord base = chain.run();
    // These failures belong to the run as a whole, so only rerunning every scenario can clear them.
    boolean all =
        base.verdict().has(Verdict.Kind.SLA)
            || base.verdict().has(Verdict.Kind.CONNECTION)
            || base.verdict().reasons().stream()
                .anyMatch(it -> it.kind() == Verdict.Kind.CONTRACT && it.culprits().isEmpty());
    Set<ScenarioKey> positional = new HashSet<>();
    for (RerunChain.Link link : chain.links()) {
      ScenarioResult result = link.result();
      List<ScenarioKey> keys = keysOf(result);
      keys.forEach(key -> earlier.putIfAbsent(key, link));
      if (result.failed()
          || result.cutOff()
          || suspect.test(result)
          || (all && !result.skipped())) {
        owed.addAll(keys);
        keys.stream().filter(key -> edited && goesByPosition(result, key)).forEach(positional::add);
        if (keys.isEmpty()) {
          orphans.add(result.key());
        }
        if (keys.isEmpty() && result.failed()) {
          vanished.add(result.id());
        }
      }
    }
    Optional<Agenda> agenda = Agenda.of(base);
    if (agenda.isPresent()) {
      takeUnreached(agenda.get(), base);
      takeSuccessors(agenda.get());
    } else if (!base.complete() || base.cancelled() || base.verdict().has(Verdict.Kind.SETUP)) {
      suite.forEach(
          (key, scenario) -> {
            if (!earlier.containsKey(key) && selected.test(scenario)) {
              owed.add(key);
            }
          });
    }
    takeNamesakes(positional);
  }

  private void takeUnreached(Agenda agenda, RunRecord base) {
    Set<ScenarioKey> reached =
        base.suite().stream().map(ScenarioResult::key).collect(Collectors.toSet());
    for (ScenarioKey key : agenda.due()) {
      if (!reached.contains(key)) {
        (exists(key) ? owed : orphans).add(key);
      }
    }
  }

  /** An orphan may live on as a scenario that is new in its file, or as itself in another file. */
  private void takeSuccessors(Agenda agenda) {
    Set<FileId> files = orphans.stream().map(ScenarioKey::file).collect(Collectors.toSet());
    Set<String> digests = orphans.stream().map(ScenarioKey::digest).collect(Collectors.toSet());
    suite.keySet().stream()
        .filter(key -> files.contains(key.file()) || digests.contains(key.digest()))
        .filter(key -> !agenda.knows(key))
        .forEach(owed::add);
  }

  /** Where only a number tells scenarios apart, an edit may have made any of them the one. */
  private void takeNamesakes(Set<ScenarioKey> positional) {
    Set<ScenarioId> headings = new HashSet<>();
    positional.forEach(
        key ->
            Optional.ofNullable(suite.get(key))
                .map(RerunLeftovers::heading)
                .ifPresent(headings::add));
    suite.forEach(
        (key, scenario) -> {
          if (headings.contains(heading(scenario))) {
            owed.add(key);
          }
        });
  }

  private boolean goesByPosition(ScenarioResult result, ScenarioKey key) {
    Scenario scenario = suite.get(key);
    return scenario != null
        && (scenario.example() == null
            || (!key.equals(result.key()) && !Rerun.number(scenario.name()).isEmpty()));
  }

  private static ScenarioId heading(Scenario scenario) {
    return new ScenarioId(scenario.id().file(), scenario.block().heading().name().text());
  }

  private boolean exists(ScenarioKey key) {
    return suite.containsKey(key) || liesOutside.test(key.file());
  }

  /** A result without a key goes by its name, which is masked where it spells a secret. */
  private List<ScenarioKey> keysOf(ScenarioResult result) {
    if (exists(result.key())) {
      return List.of(result.key());
    } else if (!result.key().equals(ScenarioKey.ofName(result.id()))) {
      return List.of();
    } else if (!result.name().contains(MASK)) {
      return Stream.ofNullable(byName.get(result.id())).toList();
    }
    Pattern name =
        Pattern.compile(
            Stream.of(result.name().split(Pattern.quote(MASK), -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".+")));
    return suite.keySet().stream()
        .filter(key -> key.file().equals(result.id().file()))
        .filter(key -> name.matcher(Objects.requireNonNull(suite.get(key)).name()).matches())
        .toList();
  }
}
