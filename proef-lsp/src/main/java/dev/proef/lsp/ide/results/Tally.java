package dev.proef.lsp.ide.results;

import dev.proef.core.event.ScenarioResult;
import dev.proef.core.event.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Results in a few words, for a lens or a message. */
public final class Tally {
  private Tally() {}

  /** For one scenario its status and time; for several, the count of each status. */
  public static String of(List<ScenarioResult> results, int outOf) {
    if (outOf == 1 && results.size() == 1) {
      ScenarioResult only = results.get(0);
      String time = only.status() == Status.SKIPPED ? "" : " in " + time(only.cost());
      return mark(only.status()) + " " + only.status().id() + time;
    }
    List<String> counts = new ArrayList<>();
    for (Status status : List.of(Status.FAILED, Status.WARNED, Status.PASSED, Status.SKIPPED)) {
      long count = results.stream().filter(result -> result.status() == status).count();
      if (count > 0) {
        counts.add((counts.isEmpty() ? mark(status) + " " : "") + count + " " + status.id());
      }
    }
    if (results.size() < outOf) {
      counts.add(outOf - results.size() + " not run");
    }
    return String.join(", ", counts);
  }

  static String mark(Status status) {
    return switch (status) {
      case PASSED -> "✓";
      case FAILED -> "✗";
      case WARNED -> "⚠";
      case SKIPPED -> "○";
    };
  }

  public static String time(Duration duration) {
    long millis = duration.toMillis();
    return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
  }
}
