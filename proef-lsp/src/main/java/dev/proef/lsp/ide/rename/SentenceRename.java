package dev.proef.lsp.ide.rename;

import dev.proef.core.analysis.Phase;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.event.Place;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import dev.proef.core.pattern.Match;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.Difference;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.symbol.BoundFeature;
import dev.proef.lsp.ide.symbol.BoundFeature.Call;
import dev.proef.lsp.ide.symbol.Owner;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.EditTrial;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives a macro another pattern, and says every step that calls it in the new words. */
final class SentenceRename {
  private final Symbols symbols;
  private final Macro macro;
  private final SentencePattern from;
  private final SentencePattern to;

  private SentenceRename(Symbols symbols, Macro macro, SentencePattern to) {
    this.symbols = symbols;
    this.macro = macro;
    this.from = macro.pattern().orElseThrow();
    this.to = to;
  }

  static List<Fix.Edit> edits(Symbols symbols, Macro macro, String text) {
    if (text.equals(Objects.requireNonNull(macro.match()).text().text())) {
      return List.of();
    }
    if (text.chars().anyMatch(Character::isISOControl)) {
      throw new RefusedEdit("A sentence is one line, without tabs.");
    }
    List<Diagnostic> problems = new ArrayList<>();
    SentencePattern pattern =
        Match.parse(MappedText.generated(text), macro.location(), problems::add).pattern();
    if (pattern == null) {
      throw new RefusedEdit("That is not a pattern: " + problems.get(0).message() + ".");
    }
    SentenceRename rename = new SentenceRename(symbols, macro, pattern);
    rename.requireSameCaptures();
    rename.requireNoTwin();
    return rename.edits(text);
  }

  private void requireSameCaptures() {
    if (Set.copyOf(from.captures()).equals(Set.copyOf(to.captures()))) {
      return;
    }
    String kept =
        from.captures().stream().map(it -> "`{" + it + "}`").collect(Collectors.joining(", "));
    throw new RefusedEdit(
        from.captures().isEmpty()
            ? "The steps have no argument to give to a new capture."
            : "The new sentence needs the same captures, in any order: "
                + kept
                + ". A param has a rename of its own.");
  }

  /** Refuses when another macro says the same, whether or not any step uses either. */
  private void requireNoTwin() {
    for (Phase phase : Phase.values()) {
      Catalog catalog = symbols.snapshot().catalog(phase);
      for (Macro other :
          catalog.pack(macro.file()).isPresent() ? catalog.macros() : List.<Macro>of()) {
        if (other.pattern().filter(it -> it.literals().equals(to.literals())).isPresent()
            && !other.location().equals(macro.location())) {
          Place place = Place.of(symbols.snapshot(), other.location());
          throw new RefusedEdit(
              "The " + Symbol.of(other) + " at " + place + " has that sentence already.");
        }
      }
    }
  }

  private List<Fix.Edit> edits(String text) {
    Set<Fix.Edit> edits =
        new HashSet<>(Set.of(new Quoting(symbols.snapshot()).pattern(macro, text)));
    Owner owner = Owner.of(macro);
    for (BoundFeature feature : symbols.features()) {
      List<Call> calls =
          feature.uses().containsKey(owner)
              ? feature.calls().filter(call -> call.macros().contains(owner)).toList()
              : List.of();
      for (Call call : calls) {
        String step = "The step at " + Place.of(symbols.snapshot(), call.step().location());
        if (call.macros().size() > 1) {
          throw new RefusedEdit(step + " matches another macro as well. Mend that first.");
        }
        Optional<Fix.Edit> edit = rewritten(call.step());
        if (edit.isEmpty()) {
          throw new RefusedEdit(step + " takes some of the words that change from its Examples.");
        }
        edits.add(edit.get());
      }
    }
    EditTrial trial = new EditTrial(symbols, edits);
    String words =
        from.literals().stream().max(Comparator.comparingInt(String::length)).orElseThrow();
    trial.requireReadable(words.strip());
    Rebinding.requireSame(symbols, trial.after());
    trial.requireNoNewError();
    return trial.edits();
  }

  /** An outline's placeholders are arguments like any other, unless they stand for the words. */
  private Optional<Fix.Edit> rewritten(Step step) {
    Step written = step.written();
    if (from.matches(written.text())) {
      return Optional.of(
          new Fix.Edit(
              new Location(step.location().file(), step.sentenceSpan()), reworded(written.text())));
    }
    String old = step.text();
    String now = reworded(old);
    Difference change = Difference.of(old, now);
    int head = change.before().length();
    int tail = change.after().length();
    // The change must lie in one piece: a cell, or the step's own words between two placeholders.
    for (MappedText.Segment piece : step.sentence().segments()) {
      if (piece.copied() && piece.start() <= head && old.length() - tail <= piece.end()) {
        String text = now.substring(piece.start(), piece.end() + now.length() - old.length());
        return Optional.of(
            new Fix.Edit(piece.origin(), piece.via() == null ? text : Cell.escaped(text)));
      }
    }
    return Optional.empty();
  }

  /** Keeps each argument as it was typed, but for quotes that the new pattern has itself. */
  private String reworded(String sentence) {
    List<Span> values = from.match(sentence).orElseThrow();
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < to.captures().size(); i++) {
      int old = from.captures().indexOf(to.captures().get(i));
      Span value = values.get(old);
      boolean keepsQuotes = !quotes(to, i) && !quotes(from, old);
      arguments.add(
          (keepsQuotes ? SentencePattern.withQuotes(sentence, value) : value).of(sentence));
    }
    return to.filledWith(arguments).strip();
  }

  private static boolean quotes(SentencePattern pattern, int capture) {
    String before = pattern.literals().get(capture);
    return !SentencePattern.withQuotes(
            before + pattern.literals().get(capture + 1), Span.at(before.length()))
        .isEmpty();
  }
}
