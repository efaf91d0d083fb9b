package dev.proef.runner.run;

import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Hashes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * One machine's part of a suite. Every machine works out the same division by itself.
 *
 * @param index from 1 to {@code count}
 * @param weights what scenarios cost in an earlier run, in milliseconds
 */
public record Shard(int index, int count, Map<ScenarioId, Long> weights) {
  private record Load(int shard, long milliseconds, int scenarios) {}

  /** Tells the scenarios of this shard. */
  public Predicate<ScenarioId> members() {
    Map<ScenarioId, Integer> weighed = balance();
    return id -> weighed.getOrDefault(id, byHash(id)) == index;
  }

  /** Heaviest first, each to the lightest shard. Rows that are not selected count too. */
  private Map<ScenarioId, Integer> balance() {
    java.util.PriorityQueue<Load> loads =
        new java.util.PriorityQueue<>(
            Comparator.comparingLong(Load::milliseconds)
                .thenComparingInt(Load::scenarios)
                .thenComparingInt(Load::shard));
    for (int shard = 1; shard <= Math.min(count, weights.size()); shard++) {
      loads.add(new Load(shard, 0, 0));
    }
    List<Map.Entry<ScenarioId, Long>> rows = new ArrayList<>(weights.entrySet());
    rows.sort(
        Map.Entry.<ScenarioId, Long>comparingByValue(Comparator.reverseOrder())
            .thenComparing(row -> row.getKey().file().path(), CodePoints::compare)
            .thenComparing(row -> row.getKey().name(), CodePoints::compare));
    Map<ScenarioId, Integer> assigned = new HashMap<>();
    for (Map.Entry<ScenarioId, Long> row : rows) {
      Load least = loads.remove();
      assigned.put(row.getKey(), least.shard());
      loads.add(
          new Load(least.shard(), least.milliseconds() + row.getValue(), least.scenarios() + 1));
    }
    return assigned;
  }

  private int byHash(ScenarioId id) {
    long hash = Hashes.fnv1a(id.file().path() + '\0' + id.name());
    // Murmur3's finaliser, since the low bits of FNV alone divide badly.
    hash = (hash ^ (hash >>> 33)) * 0xff51afd7ed558ccdL;
    hash = (hash ^ (hash >>> 33)) * 0xc4ceb9fe1a85ec53L;
    return 1 + (int) Long.remainderUnsigned(hash ^ (hash >>> 33), count);
  }
}
