package dev.proef.lsp.debug;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A part of a file that can carry a breakpoint.
 *
 * @param span all of it
 * @param anchor the offset at which the breakpoint is shown
 */
record BreakpointSite(Span span, int anchor) {
  private BreakpointSite(Span span) {
    this(span, span.start());
  }

  /** The site on a line, counted from 0, or else the next one. */
  static Optional<BreakpointSite> from(Snapshot snapshot, Source source, int line) {
    List<BreakpointSite> sites = new ArrayList<>();
    snapshot.feature(source.id()).ifPresent(feature -> inFeature(feature, snapshot, sites));
    snapshot.macros(source.id()).forEach(macro -> inMacro(macro, sites));
    Optional<FragmentFile> hurl = snapshot.fragmentFile(source.id());
    for (Fragment fragment : hurl.map(FragmentFile::fragments).orElse(List.of())) {
      sites.add(new BreakpointSite(fragment.span(), fragment.entry().request().span().start()));
    }
    // An entry without a name never runs, and the next one is no stand-in for it.
    List<Span> nameless = hurl.map(FragmentFile::unannotated).orElse(List.of());
    nameless.forEach(span -> sites.add(new BreakpointSite(span)));
    return sites.stream()
        .filter(site -> source.line(source.trimmed(site.span).end()) >= line)
        .min(Comparator.comparingInt(site -> site.span.start()))
        .filter(site -> !nameless.contains(site.span));
  }

  private static void inFeature(
      FeatureFile feature, Snapshot snapshot, List<BreakpointSite> sites) {
    for (ScenarioBlock block : feature.blocks()) {
      sites.add(new BreakpointSite(block.heading().line()));
      block
          .examples()
          .forEach(table -> table.rows().forEach(row -> sites.add(new BreakpointSite(row.span()))));
    }
    for (Step step : feature.steps()) {
      boolean perRow =
          !step.table().isEmpty()
              && snapshot.bind(step) instanceof Binding.Bound bound
              && bound.macro().rows();
      sites.add(new BreakpointSite(perRow ? step.span() : step.fullSpan()));
      if (perRow) {
        step.table().stream().skip(1).forEach(row -> sites.add(new BreakpointSite(row.span())));
      }
    }
  }

  private static void inMacro(Macro macro, List<BreakpointSite> sites) {
    if (macro.expect() != null) {
      sites.add(new BreakpointSite(macro.span(), macro.name().span().start()));
    }
    for (MacroStep step : macro.allSteps()) {
      if (step.body() instanceof MacroStep.Inline block) {
        inBlock(block, step.node().span(), sites);
      } else if (step.body() instanceof MacroStep.Ref || step.body() instanceof MacroStep.Use) {
        sites.add(new BreakpointSite(step.node().span(), step.anchor().start()));
      }
    }
  }

  /** Cuts a step at the request line of each entry after the first. */
  private static void inBlock(MacroStep.Inline block, Span step, List<BreakpointSite> sites) {
    List<Integer> requests =
        block.tree().entries().stream()
            .map(entry -> entry.request().span().start())
            .flatMap(start -> block.hurl().locateSite(new Span(start, start + 1)).stream())
            .map(location -> location.span().start())
            .filter(step::touches)
            .toList();
    if (requests.isEmpty()) {
      sites.add(new BreakpointSite(step, block.key().start()));
    }
    for (int i = 0; i < requests.size(); i++) {
      int start = i == 0 ? step.start() : requests.get(i);
      int end = i + 1 < requests.size() ? requests.get(i + 1) : step.end();
      sites.add(new BreakpointSite(new Span(start, end), requests.get(i)));
    }
  }
}
