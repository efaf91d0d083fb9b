package dev.proef.core.lower;

import dev.proef.core.bind.Unmatched;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.lower.ScenarioReports.Report;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The mistakes met while lowering the scenarios of one feature. A mistake is reported where it can
 * be mended, be that the feature, a pack or proef.toml, and once however many scenarios meet it.
 */
public final class LoweringDiagnostics {
  private static final int MOST_ROWS_NAMED = 5;
  private static final int MOST_SUGGESTED = 10;

  private record Key(Code code, Location location, String message) {}

  private record Finding(Diagnostic diagnostic, Set<Location> rows) {}

  private final Source feature;
  private final int mostSuggested;
  private final Map<Key, Finding> findings = new LinkedHashMap<>();
  private final Map<Step, Diagnostic> unbound = new HashMap<>();
  private final Set<Step> suggested = new HashSet<>();
  private @Nullable List<Report> recording;
  private int count;
  private int errors;
  private boolean hitLimit;

  public LoweringDiagnostics(Source feature) {
    this(feature, true);
  }

  /** Unless it {@code suggests}, no unbound sentence is told what it may have meant. */
  public LoweringDiagnostics(Source feature, boolean suggests) {
    this.mostSuggested = suggests ? MOST_SUGGESTED : 0;
    this.feature = feature;
  }

  /** How many mistakes were reported, repeats included. */
  public int count() {
    return count;
  }

  /** How many errors were reported, repeats included. */
  public int errors() {
    return errors;
  }

  /** Whether some input was past a limit, after which going on would only meet it again. */
  public boolean hitLimit() {
    return hitLimit;
  }

  /** Searching every pattern for a suggestion is slow, so only the first few sentences get one. */
  Diagnostic unbound(Step step, Vocabulary vocabulary) {
    return unbound.computeIfAbsent(
        step.written(),
        written -> {
          boolean searches = unbound.size() < mostSuggested && suggested.add(written);
          return Unmatched.unbound(step, searches ? vocabulary.near(step.text()) : List.of());
        });
  }

  /** Starts to note what is reported; the result grows until the next call. */
  public ScenarioReports record(Scenario scenario) {
    recording = new ArrayList<>();
    return new ScenarioReports(scenario, recording);
  }

  /** Reports what lowering a scenario would. */
  public void repeat(ScenarioReports earlier, Vocabulary vocabulary) {
    recording = null;
    Scenario scenario = earlier.scenario();
    List<Step> steps = scenario.steps();
    for (Report report : earlier.reports()) {
      Step step = steps.get(report.step());
      Diagnostic problem = report.problem();
      if (problem.code() == Code.UNBOUND_STEP) {
        // What is said of an unbound sentence depends on those before it, and on the first row.
        if (!report.suggested()
            && unbound.size() >= mostSuggested
            && !step.written().text().contains("<")) {
          unbound.putIfAbsent(step.written(), problem);
        }
        problem = unbound(step, vocabulary);
      }
      add(scenario, step, problem);
    }
  }

  /** Adds a mistake that was met at one step of one scenario. */
  public void add(Scenario scenario, Step step, Diagnostic problem) {
    if (recording != null) {
      Step written = step.written();
      recording.add(
          new Report(
              scenario.writtenSteps().indexOf(written), problem, suggested.contains(written)));
    }
    count++;
    errors += problem.isError() ? 1 : 0;
    hitLimit |= problem.code() == Code.LIMIT_EXCEEDED;
    boolean inFeature = problem.location().file().equals(feature.id());
    Key key =
        new Key(
            problem.code(),
            problem.location(),
            problem.code() == Code.UNBOUND_STEP ? "" : problem.message());
    Finding finding =
        findings.computeIfAbsent(
            key,
            k ->
                new Finding(
                    inFeature
                        ? problem
                        : problem.withRelated(step.location(), "reached from this step"),
                    new LinkedHashSet<>()));
    if (inFeature && scenario.example() != null && varies(step)) {
      finding.rows.add(scenario.location());
    }
  }

  /**
   * Adds a mistake in resolved text. The text around its references is valid by itself, so the
   * blame goes to the value that was spliced in at or before the mistake.
   */
  public void addSpliced(
      Scenario scenario,
      Step step,
      MappedText text,
      Span span,
      Location fallback,
      Function<Location, Diagnostic> problem) {
    MappedText.Segment value = culprit(text, span);
    Location site = value == null ? null : value.via();
    if (value == null || site == null) {
      add(scenario, step, problem.apply(text.locate(span).orElse(fallback)));
      return;
    }
    Location origin = wholeOnLine(value, text);
    if (origin.file().equals(feature.id())) {
      Location shown = origin.span().isEmpty() ? step.location() : origin;
      add(
          scenario,
          step,
          problem.apply(shown).withoutFixes().withRelated(site, "the value is used here"));
    } else {
      Diagnostic atSite = problem.apply(site).withoutFixes();
      add(
          scenario,
          step,
          origin.equals(site) ? atSite : atSite.withRelated(origin, "the value comes from here"));
    }
  }

  public List<Diagnostic> diagnostics() {
    List<Diagnostic> all = new ArrayList<>();
    for (Finding finding : findings.values()) {
      Diagnostic problem = finding.diagnostic;
      if (!finding.rows.isEmpty()) {
        List<Location> named = finding.rows.stream().limit(MOST_ROWS_NAMED).toList();
        String lines =
            named.stream()
                .map(row -> Integer.toString(feature.line(row.span().start()) + 1))
                .collect(Collectors.joining(", "));
        String more =
            finding.rows.size() > named.size()
                ? " and " + (finding.rows.size() - named.size()) + " more"
                : "";
        problem =
            problem.withMessage(
                problem.message()
                    + (named.size() == 1 ? " (Examples row on line " : " (Examples rows on lines ")
                    + lines
                    + more
                    + ")");
        for (Location row : named) {
          problem = problem.withRelated(row, "in this Examples row");
        }
      }
      all.add(problem);
    }
    return all;
  }

  /** The nearest value up to the mistake: on its line the feature's if there is one, else any. */
  private MappedText.@Nullable Segment culprit(MappedText text, Span span) {
    int lineStart = text.text().lastIndexOf('\n', span.start() - 1) + 1;
    MappedText.Segment best = null;
    int bestRank = 0;
    for (MappedText.Segment segment : text.segments()) {
      if (segment.via() == null || segment.start() > Math.max(span.start(), span.end() - 1)) {
        continue;
      }
      boolean own = segment.origin().file().equals(feature.id());
      boolean onLine = segment.end() > lineStart || segment.start() >= lineStart;
      // A line break of a docstring is no place to point at.
      boolean blank =
          segment.end() > segment.start()
              && text.text().substring(segment.start(), segment.end()).isBlank();
      int rank = blank ? 0 : 1 + (onLine ? 2 : 0) + (own ? 1 : 0);
      if (rank > 0 && rank >= bestRank) {
        best = segment;
        bestRank = rank;
      }
    }
    return best;
  }

  /** Escapes cut a value into segments; this is all of it that stands on one segment's line. */
  private Location wholeOnLine(MappedText.Segment part, MappedText text) {
    if (!part.origin().file().equals(feature.id())) {
      return part.origin();
    }
    Span whole = part.origin().span();
    int line = feature.line(whole.start());
    for (MappedText.Segment other : text.segments()) {
      Location origin = other.origin();
      if (Objects.equals(other.via(), part.via())
          && origin.file().equals(feature.id())
          && feature.line(origin.span().start()) == line) {
        whole = whole.union(origin.span());
      }
    }
    return feature.at(feature.firstLineOf(whole));
  }

  private static boolean varies(Step step) {
    return step.texts().stream()
        .flatMap(text -> text.segments().stream())
        .anyMatch(segment -> segment.via() != null);
  }
}
