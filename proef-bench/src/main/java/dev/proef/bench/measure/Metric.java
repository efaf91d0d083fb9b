package dev.proef.bench.measure;

/**
 * One row of a table.
 *
 * @param percentile 0 marks a single figure in megabytes; the others are in milliseconds
 */
record Metric(String name, int percentile) {
  static final Metric KEYSTROKE = worst("Keystroke in a feature to diagnostics");
  static final Metric PACK_KEYSTROKE = worst("Keystroke in a pack to diagnostics");
  static final Metric NAME_KEYSTROKE = worst("Keystroke in a macro's name to diagnostics");
  static final Metric PATTERN_KEYSTROKE =
      worst("Keystroke in a pattern to a feature's diagnostics");
  static final Metric COMPLETION = worst("Completion right after a keystroke");
  static final Metric DEFINITION = worst("Definition right after a keystroke");
  static final Metric HOVER = worst("Hover right after a keystroke");
  static final Metric FIRST_DIAGNOSTIC = median("Start to the opened file's first diagnostic");
  static final Metric FIRST_REQUEST =
      median("Run lens, or else `test --scenario`, to first request");
  static final Metric DRY_RUN = median("`test --dry-run`");
  static final Metric BARE_JVM = median("A bare JVM's start");
  static final Metric TEST = median("`test --jobs 2` against nginx");
  static final Metric TEST_SLOW_API = median("`test --jobs 2` against an API that answers in 5 ms");
  static final Metric TEST_TLS = median("`test --jobs 2` over TLS, with a round trip of 20 ms");
  static final Metric RECORD = megabytes("The record of one run, on disk");
  static final Metric FLAKY = median("`flaky` over 20 runs");
  static final Metric UNBOUND_KEYSTROKE = median("Processor time of a keystroke in a `match:`");
  static final Metric HUGE_FEATURE = worst("Keystroke in the huge feature");
  static final Metric HUGE_PACK = worst("Keystroke in the huge pack");
  static final Metric HIGHLIGHT =
      worst("Highlights of a variable that every pack binds, right after a keystroke");
  static final Metric HURL_MIDDLE = worst("Keystroke in the middle of a long `.hurl` file");
  static final Metric HURL_END = worst("Keystroke at its end");
  static final Metric BACKGROUND = worst("Keystroke in a `Background` of the huge feature");
  static final Metric SHARED_MACRO =
      median("Pattern that every scenario uses, to every feature's diagnostics");
  static final Metric DELETED_PACK =
      median("Its pack deleted or restored, to every feature's diagnostics");
  static final Metric DURING_RUN = worst("Keystroke during a run");
  static final Metric PEAK_MEMORY = megabytes("Language server, peak resident memory");
  static final Metric BEFORE_EDITS = megabytes("Resident memory, warm");
  static final Metric AFTER_EDITS = megabytes("Resident memory after 100,000 more edits");

  static Metric median(String name) {
    return new Metric(name, 50);
  }

  private static Metric worst(String name) {
    return new Metric(name, 95);
  }

  private static Metric megabytes(String name) {
    return new Metric(name, 0);
  }

  String label() {
    return name + (percentile == 95 ? ", 95th percentile" : percentile == 50 ? ", median" : "");
  }

  double figure(Samples samples) {
    return samples.percentile(Math.max(percentile, 1));
  }

  String show(Samples samples) {
    return show(figure(samples)) + (percentile == 0 ? "" : " (" + samples.values().size() + ")");
  }

  String show(double value) {
    if (percentile == 0) {
      return Table.rounded(value) + " MB";
    }
    return value < 1000 ? Table.rounded(value) + " ms" : Table.rounded(value / 1000) + " s";
  }
}
