package dev.proef.runner.history;

import dev.proef.core.event.Labels;
import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Totals;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.text.CodePoints;
import dev.proef.runner.project.ProefException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A verdict on each scenario from its history.
 *
 * @param runs how many runs were read
 * @param outages how many more were left out because nearly everything failed in them
 */
public record Flakiness(List<Row> rows, int runs, int outages) {
  /** Bounds the memory that a long history takes. */
  private static final int MOST_AT_ONCE = 4;

  /**
   * @param by the metadata key that tells histories apart; null for the fingerprint of the inputs
   */
  public record Rules(long minSamples, long recoveryRuns, double outageRate, @Nullable String by) {}

  /** From most to least in need of attention, which is the order of output. */
  public enum Verdict {
    DISABLED,
    FLAKY,
    LATENT,
    BROKEN,
    RECOVERED,
    INSUFFICIENT_DATA,
    HEALTHY
  }

  /** One scenario's history in one context. */
  public record Row(
      String context,
      ScenarioId id,
      int runs,
      long fails,
      int transitions,
      long passOnRetry,
      long p95Ms,
      boolean quarantined,
      Verdict verdict) {
    public JsonBuilder json(@Nullable String by) {
      return ScenarioIdJson.into(
              JsonBuilder.object().put("context", by == null ? null : Map.of(by, context)), id)
          .put("runs", runs)
          .put("fails", fails)
          .put("transitions", transitions)
          .put("pass_on_retry", passOnRetry)
          .put("p95_ms", p95Ms)
          .put("quarantined", quarantined)
          .put("verdict", Labels.of(verdict));
    }
  }

  /** What a scenario's results have come to so far. */
  private static final class History {
    private ScenarioId id;
    private long[] costs = new long[2];
    private int size;
    private int fails;
    private int transitions;
    private int passOnRetry;
    private int cleanStreak;
    private boolean lastFailed;
    private boolean quarantined;

    History(ScenarioId id) {
      this.id = id;
    }

    void add(ScenarioResult seen, RunBrief.StepTotals steps) {
      boolean retried = steps.attempts() > 1;
      id = id.equals(seen.id()) ? id : seen.id();
      fails += seen.failed() ? 1 : 0;
      transitions += size > 0 && seen.failed() != lastFailed ? 1 : 0;
      passOnRetry += retried && !seen.failed() ? 1 : 0;
      cleanStreak = retried || seen.failed() ? 0 : cleanStreak + 1;
      lastFailed = seen.failed();
      quarantined |= seen.scenario().quarantined();
      costs = size < costs.length ? costs : Arrays.copyOf(costs, 2 * size);
      costs[size++] = steps.costMs();
    }

    Row row(String context, Rules rules) {
      Arrays.sort(costs, 0, size);
      long p95 = costs[(95 * size + 99) / 100 - 1];
      return new Row(
          context, id, size, fails, transitions, passOnRetry, p95, quarantined, verdict(rules));
    }

    private Verdict verdict(Rules rules) {
      if (size < rules.minSamples()) {
        return Verdict.INSUFFICIENT_DATA;
      } else if (fails == size) {
        return quarantined ? Verdict.DISABLED : Verdict.BROKEN;
      } else if (quarantined && cleanStreak == size) {
        return Verdict.RECOVERED;
      } else if (rules.recoveryRuns() > 0 && cleanStreak >= rules.recoveryRuns()) {
        return Verdict.HEALTHY;
      } else if (transitions >= 2) {
        return Verdict.FLAKY;
      }
      return passOnRetry > 0 ? Verdict.LATENT : Verdict.HEALTHY;
    }
  }

  /**
   * Reads the runs a few at a time, oldest first.
   *
   * @throws ProefException if fewer than two can be used
   */
  public static Flakiness of(Runs runs, Rules rules) {
    Map<String, Map<ScenarioKey, History>> contexts = new HashMap<>();
    int used = 0;
    int outages = 0;
    Map<String, Integer> sizes = new HashMap<>();
    List<Path> all = runs.distinct();
    int atOnce = Math.min(Runtime.getRuntime().availableProcessors(), MOST_AT_ONCE);
    for (int first = 0; first < all.size(); first += atOnce) {
      for (RunBrief run : read(all.subList(first, Math.min(first + atOnce, all.size())))) {
        if (isOutage(run.record(), rules, sizes)) {
          outages++;
        } else {
          used++;
          String context = context(run.record(), rules.by());
          observe(run, contexts.computeIfAbsent(context, unused -> new HashMap<>()));
        }
      }
    }
    if (used < 2) {
      throw ProefException.user(
          "a verdict needs at least two runs, and %s has %s%s"
              .formatted(
                  runs.directory(),
                  used,
                  outages == 0 ? "" : " besides " + Labels.count(outages, "outage")));
    }
    List<Row> rows =
        contexts.entrySet().stream()
            .flatMap(of -> of.getValue().values().stream().map(it -> it.row(of.getKey(), rules)))
            .sorted(
                Comparator.comparing(Row::verdict)
                    .thenComparing(Row::context, CodePoints::compare)
                    .thenComparing(Row::id, ScenarioId.ORDER))
            .toList();
    return new Flakiness(rows, used, outages);
  }

  private static List<RunBrief> read(List<Path> runs) {
    return runs.parallelStream()
        .flatMap(run -> Runs.readable(run, RecordReader::brief).stream())
        .toList();
  }

  /**
   * A rerun is measured against the run that it continues, since all it runs is apt to fail.
   *
   * @param sizes how many scenarios each earlier run stands for; this one is added
   */
  private static boolean isOutage(RunRecord run, Rules rules, Map<String, Integer> sizes) {
    Totals totals = Totals.of(run.scenarios());
    int size =
        Math.max(totals.passed() + totals.failed(), sizes.getOrDefault(run.head().rerunOf(), 0));
    sizes.put(run.name(), size);
    return size > 0 && (double) totals.failed() / size > rules.outageRate();
  }

  private static String context(RunRecord run, @Nullable String by) {
    if (by == null) {
      return RunInputFiles.fingerprint(run.directory());
    }
    String value = by.equals("env") ? run.head().env() : run.head().metadata().get(by);
    return value == null ? "(unset)" : value;
  }

  private static void observe(RunBrief run, Map<ScenarioKey, History> histories) {
    for (int i = 0; i < run.stepTotals().size(); i++) {
      ScenarioResult seen = run.record().scenarios().get(i);
      if (seen.inSuite() && !seen.skipped() && !seen.carried()) {
        History history = histories.get(seen.key());
        if (history == null) {
          // Older records have no keys. What they said under the scenario's name moves to its key.
          History byName = histories.remove(ScenarioKey.ofName(seen.id()));
          history = byName == null ? new History(seen.id()) : byName;
          histories.put(seen.key(), history);
        }
        history.add(seen, run.stepTotals().get(i));
      }
    }
  }
}
