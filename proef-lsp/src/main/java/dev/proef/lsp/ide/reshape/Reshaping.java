package dev.proef.lsp.ide.reshape;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.StepEffect;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.fix.PackEdits;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.EditTrial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A refactoring that is on offer. Nothing is worked out until its edits are asked for.
 *
 * @param title tells it from the others at the same place
 */
public record Reshaping(Kind kind, String title, Supplier<List<Fix.Edit>> draft) {
  /** The families that editors sort refactorings into. */
  public enum Kind {
    EXTRACT,
    INLINE,
    MOVE,
    REWRITE
  }

  /** What is on offer for a selection, or for a cursor. */
  public static List<Reshaping> at(Snapshot snapshot, FileId file, Span span) {
    List<Reshaping> offers = new ArrayList<>();
    snapshot
        .feature(file)
        .ifPresent(
            feature -> {
              ExtractMacro.at(snapshot, feature, span).ifPresent(offers::add);
              ConvertToOutline.at(snapshot, feature, span.start()).ifPresent(offers::add);
            });
    PackEdits.of(snapshot, file).ifPresent(pack -> offers.addAll(inPack(snapshot, pack, span)));
    return offers;
  }

  private static List<Reshaping> inPack(Snapshot snapshot, PackEdits pack, Span span) {
    Source source = pack.pack().source();
    Span line = source.trimmedLineAt(span.start());
    List<Reshaping> offers = new ArrayList<>();
    for (Macro macro : pack.pack().macrosOn(line)) {
      if (line.contains(macro.name().span())) {
        offers.addAll(MoveMacro.of(snapshot, pack, macro));
      }
      if (!macro.span().touches(line.end()) || macro.malformed()) {
        continue;
      }
      for (MacroStep step : macro.allSteps()) {
        Span own = source.trimmed(step.node().span());
        if (own.start() > line.end() || own.end() < line.start() || !macro.span().contains(own)) {
          continue;
        }
        PackStep written = new PackStep(pack, macro, step);
        StepEffect effect = StepEffect.of(step, snapshot.catalogOf(macro.file()));
        if (step.body() instanceof MacroStep.Inline block) {
          offers.add(ExtractFragment.of(snapshot, written, block));
        } else if (effect.fragment() != null) {
          offers.addAll(
              InlineFragment.of(snapshot, written, effect.fragment(), effect.requestOnly()));
        }
      }
    }
    return offers;
  }

  /**
   * The edits, in order of file and position.
   *
   * @param others the project's other suites, which share its fragments
   * @throws RefusedEdit unless they leave every scenario doing what it did
   */
  public List<Fix.Edit> edits(Symbols symbols, Supplier<List<Symbols>> others) {
    EditTrial trial = new EditTrial(symbols, draft.get());
    check(symbols, trial);
    for (Symbols other : others.get()) {
      EditTrial.ofShared(other, trial.edits()).ifPresent(it -> check(other, it));
    }
    return trial.edits();
  }

  private static void check(Symbols before, EditTrial trial) {
    trial.requireNoNewError();
    SameTraffic.require(before.snapshot(), trial);
  }
}
