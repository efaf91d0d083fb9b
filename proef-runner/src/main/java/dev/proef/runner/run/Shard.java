package dev.proef.runner.run;

import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.text.Hashes;
import dev.proef.runner.history.RunInputFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiPredicate;

/**
 * One machine's part of a suite. Every machine works out the same division by itself.
 *
 * @param index from 1 to {@code count}
 * @param weights what scenarios cost in an earlier run, in milliseconds. Of equal ones, the first
 *     is placed first
 * @param mergeFollows whether {@code p95-ms} is left to the merge, which has every step's time
 */
public record Shard(int index, int count, Map<ScenarioKey, Long> weights, boolean mergeFollows) {
  private record Load(int shard, long milliseconds, int scenarios) {}

  public RunInputFiles.Part part() {
    return new RunInputFiles.Part(index, count);
  }

  /** Tells the scenarios of this shard. A weight that has no key goes by its name. */
  public BiPredicate<ScenarioId, ScenarioKey> members() {
    Map<ScenarioKey, Integer> weighed = balance();
    return (id, key) -> {
      Integer shard = weighed.get(key);
      return index
          == (shard != null ? shard : weighed.getOrDefault(ScenarioKey.ofName(id), byHash(id)));
    };
  }

  /** Heaviest first, each to the lightest shard. Rows that are not selected count too. */
  private Map<ScenarioKey, Integer> balance() {
    PriorityQueue<Load> loads =
        new PriorityQueue<>(
            Comparator.comparingLong(Load::milliseconds)
                .thenComparingInt(Load::scenarios)
                .thenComparingInt(Load::shard));
    for (int shard = 1; shard <= Math.min(count, weights.size()); shard++) {
      loads.add(new Load(shard, 0, 0));
    }
    List<Map.Entry<ScenarioKey, Long>> rows = new ArrayList<>(weights.entrySet());
    rows.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    Map<ScenarioKey, Integer> assigned = new HashMap<>();
    for (Map.Entry<ScenarioKey, Long> row : rows) {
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
