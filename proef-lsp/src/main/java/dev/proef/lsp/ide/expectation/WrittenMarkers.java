package dev.proef.lsp.ide.expectation;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Arguments;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Step;
import dev.proef.core.match.Marker;
import dev.proef.core.pack.BodyExpectation;
import dev.proef.core.pack.Macro;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the markers of a feature or a pack, in documents that may be half typed. */
public final class WrittenMarkers {
  private static final Pattern MARKER =
      Pattern.compile("(?:^|(?<!\\\\)\")((##?)([a-z]++))(?![^\" ])");

  /** The span is in the file, and ends with the marker's name. */
  public record Use(Span span, Marker marker, boolean optional) {}

  private WrittenMarkers() {}

  /** Those on some lines, and perhaps others. */
  public static List<Use> in(Snapshot snapshot, Source source, Span lines) {
    List<MappedText> texts = new ArrayList<>();
    snapshot
        .feature(source.id())
        .ifPresent(
            file -> file.stepsOn(lines).forEach(step -> texts.addAll(texts(snapshot, file, step))));
    snapshot.macrosOn(source.id(), lines).stream()
        .flatMap(macro -> macro.bodyChecks().stream())
        .filter(BodyExpectation::isDocument)
        .forEach(check -> texts.addAll(check.values()));
    List<Use> uses = new ArrayList<>();
    for (MappedText text : texts) {
      for (Matcher found = MARKER.matcher(text.text()); found.find(); ) {
        boolean optional = found.group(2).length() == 2;
        Optional<Marker> marker = Marker.named(found.group(3));
        text.locate(new Span(found.start(1), found.end(1)))
            .flatMap(place -> marker.map(it -> new Use(place.span(), it, optional)))
            .ifPresent(uses::add);
      }
    }
    return uses;
  }

  /** The docstring or cells of a step, if they take markers and may have one. */
  private static List<MappedText> texts(Snapshot snapshot, FeatureFile file, Step step) {
    if (step.docString().isEmpty() && step.table().isEmpty()) {
      return List.of();
    }
    List<MappedText> texts =
        step.texts().stream()
            .skip(1L + (step.table().isEmpty() ? 0 : step.table().get(0).cells().size()))
            .filter(it -> it.text().contains("#"))
            .toList();
    return !texts.isEmpty() && areTakenBy(snapshot, file, step) ? texts : List.of();
  }

  /** Whether a step's docstring or table is what a reply is held against. */
  public static boolean areTakenBy(Snapshot snapshot, FeatureFile file, Step step) {
    return FeatureCursor.macros(snapshot, file, step).stream()
        .anyMatch(it -> it.checksTable() || !ofDocString(it).isEmpty());
  }

  /** The checks of a macro whose document is its sentence's docstring. */
  static List<BodyExpectation> ofDocString(Macro macro) {
    List<String> whole = List.of("${" + Arguments.DOCSTRING + "}");
    return macro.bodyChecks().stream()
        .filter(BodyExpectation::isDocument)
        .filter(it -> it.texts().stream().map(text -> text.text().strip()).toList().equals(whole))
        .toList();
  }
}
