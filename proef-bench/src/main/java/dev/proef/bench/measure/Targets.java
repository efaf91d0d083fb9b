package dev.proef.bench.measure;

import java.util.Locale;
import java.util.Optional;

/** What we aim for, and whether this run met it. */
final class Targets {
  private final StringBuilder rows = new StringBuilder();

  void ofRun(int scenarios, Column ours, Column original, Column hurl) {
    String run = "A run of " + count(scenarios) + " scenarios";
    if (scenarios == 20) {
      atMost(run + ", over a bare JVM's start", ours.over(Metric.TEST, ours, Metric.BARE_JVM), 5);
    } else if (scenarios == 1000) {
      faster(run + ", against the original", Metric.TEST, ours, original, 1.5);
    } else if (scenarios == 10_000) {
      faster(run + ", against stock hurl", Metric.TEST, ours, hurl, 1.5);
      faster(run + ", against the original", Metric.TEST, ours, original, 5);
      within("The record of that run", Metric.RECORD, ours, 141);
    }
  }

  void ofDryRun(int scenarios, Column ours, Column original) {
    if (scenarios == 100) {
      atMost(
          "A dry run of 100 scenarios, over a bare JVM's start",
          ours.over(Metric.DRY_RUN, ours, Metric.BARE_JVM),
          10);
    } else if (scenarios == 10_000) {
      faster(
          "A dry run of 10,000 scenarios, against the original", Metric.DRY_RUN, ours, original, 6);
    }
  }

  void ofFlaky(Column ours, Column original) {
    faster("`flaky` over 20 runs, against the original", Metric.FLAKY, ours, original, 1);
  }

  void ofEditor(int scenarios, Column ours, Column original) {
    String where = " among " + count(scenarios) + " scenarios";
    String against = where + ", against the original";
    if (scenarios == 10_000) {
      faster("A keystroke in a feature" + against, Metric.KEYSTROKE, ours, original, 1000);
      faster("A keystroke in a pack" + against, Metric.PACK_KEYSTROKE, ours, original, 500);
      faster("Completion" + against, Metric.COMPLETION, ours, original, 1000);
      faster("Definition" + against, Metric.DEFINITION, ours, original, 1000);
      faster("Hover" + against, Metric.HOVER, ours, original, 1000);
      faster("The first diagnostic" + against, Metric.FIRST_DIAGNOSTIC, ours, original, 10);
      within("The language server's memory" + where, Metric.PEAK_MEMORY, ours, 250);
    } else if (scenarios == 100) {
      faster("A keystroke in a feature" + against, Metric.KEYSTROKE, ours, original, 20);
      atMost(
          "The first diagnostic" + where + ", over the original's",
          growth(Metric.FIRST_DIAGNOSTIC, original, ours),
          2);
      within("The language server's memory" + where, Metric.PEAK_MEMORY, ours, 120);
    }
  }

  void ofLens(int scenarios, Column ours, Column original) {
    if (scenarios == 10_000) {
      String what = "The Run lens, against the original's `test --scenario`";
      faster(what, Metric.FIRST_REQUEST, ours, original, 100);
    }
  }

  /** From a suite to one of ten times as many scenarios. */
  void ofDeclarations(int scenarios, Column small, Column large) {
    String span = span(scenarios, "scenarios");
    atMost("A keystroke in a macro's name" + span, growth(Metric.NAME_KEYSTROKE, small, large), 2);
    atMost("A keystroke in a pattern" + span, growth(Metric.PATTERN_KEYSTROKE, small, large), 2);
  }

  void ofTenfold(int scenarios, Column small, Column large) {
    String span = span(scenarios, "scenarios");
    ofDeclarations(scenarios, small, large);
    atMost("A keystroke in a feature" + span, growth(Metric.KEYSTROKE, small, large), 2);
    atMost("A keystroke in a pack" + span, growth(Metric.PACK_KEYSTROKE, small, large), 2);
    atMost("The first diagnostic" + span, growth(Metric.FIRST_DIAGNOSTIC, small, large), 12);
    atMost("The language server's memory" + span, growth(Metric.PEAK_MEMORY, small, large), 12);
    atMost("A dry run" + span, growth(Metric.DRY_RUN, small, large), 12);
  }

  void ofTls(Column ours, Column hurl) {
    faster("A run over TLS, against stock hurl", Metric.TEST_TLS, ours, hurl, 1.25);
  }

  void ofUnbound(int steps, Column ours, Column original) {
    String with = " with " + count(steps) + " unbound steps";
    if (steps == 1000) {
      within(
          "Processor time of a keystroke in a `match:`" + with,
          Metric.UNBOUND_KEYSTROKE,
          ours,
          200);
    }
    if (steps >= 1000) {
      faster("A dry run" + with + ", against the original", Metric.DRY_RUN, ours, original, 2);
    }
  }

  void ofUnboundGrowth(int steps, Column small, Column large) {
    atMost("A dry run" + span(steps, "unbound steps"), growth(Metric.DRY_RUN, small, large), 12);
  }

  void ofShapes(Column awkward, Column ordinary) {
    atMost(
        "A keystroke in the huge feature, over an ordinary one",
        awkward.over(Metric.HUGE_FEATURE, ordinary, Metric.KEYSTROKE),
        4);
    atMost(
        "A keystroke in the huge pack, over an ordinary one",
        awkward.over(Metric.HUGE_PACK, ordinary, Metric.PACK_KEYSTROKE),
        4);
  }

  Optional<String> table() {
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of("| Measure | Result | Target | Outcome |\n|---|--:|---|---|\n" + rows);
  }

  private static Optional<Double> growth(Metric metric, Column from, Column to) {
    return to.over(metric, from, metric);
  }

  private static String span(int from, String what) {
    return ", from " + count(from) + " to " + count(from * 10) + " " + what;
  }

  private static String count(int number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private void faster(String what, Metric metric, Column ours, Column peer, double times) {
    Optional<Double> ratio = peer.over(metric, ours, metric);
    String target = "At least " + Table.ratio(times) + " as fast";
    add(what, ratio.map(Table::ratio), target, ratio.orElse(0.0) >= times);
  }

  private void atMost(String what, Optional<Double> ratio, double times) {
    add(what, ratio.map(Table::ratio), "At most " + Table.ratio(times), ratio.orElse(0.0) <= times);
  }

  private void within(String what, Metric metric, Column ours, double limit) {
    Optional<Double> figure = ours.figure(metric);
    add(
        what,
        figure.map(metric::show),
        "At most " + metric.show(limit),
        figure.orElse(0.0) <= limit);
  }

  private void add(String what, Optional<String> result, String target, boolean met) {
    String outcome = result.isEmpty() ? "Not measured" : met ? "Met" : "**Missed**";
    rows.append("| %s | %s | %s | %s |\n".formatted(what, result.orElse("–"), target, outcome));
  }
}
