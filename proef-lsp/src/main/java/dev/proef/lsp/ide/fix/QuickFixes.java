package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.template.Reference;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the repairs for a part of a file. */
public final class QuickFixes {
  private QuickFixes() {}

  /**
   * The repairs for the diagnostics on the lines of a span, and for a request that starts there.
   *
   * @param diagnostics all of the file's
   */
  public static List<QuickFix> at(
      Snapshot snapshot, Source source, Span span, List<Diagnostic> diagnostics) {
    Span lines = source.lineAt(span.start()).union(source.lineAt(span.end()));
    List<Diagnostic> met =
        diagnostics.stream()
            .filter(it -> it.location().span().start() <= lines.end())
            .filter(it -> it.location().span().end() >= lines.start())
            .sorted(Comparator.comparing(it -> !it.location().span().touches(span.start())))
            .toList();
    Map<Fix, List<Diagnostic>> offered = new LinkedHashMap<>();
    for (Diagnostic problem : met) {
      Stream.concat(problem.fixes().stream(), built(snapshot, problem, met).stream())
          .forEach(fix -> offered.computeIfAbsent(fix, any -> new ArrayList<>()).add(problem));
    }
    List<QuickFix> fixes = new ArrayList<>();
    CurlFixes.convert(snapshot, source, span.start())
        .ifPresent(fix -> fixes.add(new QuickFix(fix, met, true)));
    Set<Diagnostic> answered = new HashSet<>();
    offered.forEach((fix, mends) -> fixes.add(new QuickFix(fix, mends, answered.addAll(mends))));
    snapshot.fragmentFile(source.id()).stream()
        .filter(any -> !snapshot.inputs().layout().isLoneHurl())
        .flatMap(file -> FragmentFixes.annotate(snapshot, file, lines).stream())
        .forEach(fix -> fixes.add(new QuickFix(fix, List.of(), false)));
    Set<Fix> silences = new HashSet<>();
    for (Diagnostic problem : met) {
      SilenceFix.of(snapshot, source, problem)
          .filter(silences::add)
          .ifPresent(fix -> fixes.add(new QuickFix(fix, List.of(problem), false)));
    }
    return fixes;
  }

  private static List<Fix> built(Snapshot snapshot, Diagnostic problem, List<Diagnostic> met) {
    return switch (problem.code()) {
      case UNBOUND_STEP -> SentenceFixes.createMacro(snapshot, problem.location());
      case UNBOUND_PLACEHOLDER -> BindFixes.addKeys(snapshot, problem, met).stream().toList();
      case UNREAD_BIND_KEY, BIND_WITHOUT_REF ->
          BindFixes.remove(snapshot, problem.location()).stream().toList();
      case PATTERN_UNKNOWN_CAPTURE,
          DEFAULT_NOT_PARAM,
          UNKNOWN_VARIABLE,
          UNKNOWN_TABLE_KEY,
          UNKNOWN_WITH_KEY,
          DOCSTRING_UNUSED ->
          ParamFixes.declare(snapshot, problem).stream().toList();
      case FAILS_WHEN_CALLED ->
          isArgument(snapshot, problem.location())
              ? ParamFixes.declare(snapshot, problem).stream().toList()
              : List.of();
      case MISSING_CONFIG_VAR -> ConfigFixes.addKey(snapshot, problem.location()).stream().toList();
      case PACK_YAML -> QuoteFixes.quote(snapshot, problem.location()).stream().toList();
      case UNUSED_FRAGMENT -> FragmentFixes.makeMacro(snapshot, problem.location());
      default -> List.of();
    };
  }

  /** Whether the name in a reference to an argument stands at a place. */
  private static boolean isArgument(Snapshot snapshot, Location name) {
    return snapshot.source(name.file()).stream()
        .flatMap(source -> Reference.findAll(source.text()).stream())
        .map(Reference::unwrapped)
        .anyMatch(it -> it.prefix().isEmpty() && it.key().span().equals(name.span()));
  }
}
