package dev.proef.lsp.ide.hover;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.HurlMarks;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.Parsed;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.StepEffect;
import dev.proef.core.pack.Table;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.PackCursor;
import dev.proef.lsp.ide.markdown.Summaries;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** In a pack: what a step names, the Hurl in asserts and binds, and the format's own keys. */
final class PackHover {
  private final Snapshot snapshot;
  private final Pack pack;
  private final int offset;

  PackHover(Snapshot snapshot, Pack pack, int offset) {
    this.snapshot = snapshot;
    this.pack = pack;
    this.offset = offset;
  }

  Optional<Hover> find() {
    return Stream.concat(
            pack.macrosOn(Span.at(offset)).stream(), pack.actors().stream().map(Actor::login))
        .filter(macro -> macro.span().touches(offset))
        .flatMap(this::inMacro)
        .findFirst()
        .or(() -> inBinds(pack.bind()).findFirst())
        .or(() -> GeneratorHover.onName(snapshot, pack, offset))
        .or(this::key);
  }

  private Stream<Hover> inMacro(Macro macro) {
    Stream<Hover> steps = macro.allSteps().stream().flatMap(this::inStep);
    Stream<Hover> asserts =
        macro.expectations().stream()
            .flatMap(expectation -> Stream.ofNullable(expectation.hurl()))
            .flatMap(text -> inHurl(text, HurlParser::asserts));
    return Stream.of(steps, asserts, inBinds(macro.bind())).flatMap(hovers -> hovers);
  }

  private Stream<Hover> inStep(MacroStep step) {
    if (!step.anchor().covers(offset)) {
      return inBinds(step.bind());
    }
    StepEffect effect = StepEffect.of(step, snapshot.catalogOf(pack.id()));
    return Stream.concat(
            Stream.ofNullable(effect.fragment())
                .map(it -> Summaries.of(it).add(Summaries.place(snapshot, it.location()))),
            Stream.ofNullable(effect.callee())
                .map(it -> Summaries.withParams(it).add(Summaries.place(snapshot, it.location()))))
        .map(page -> new Hover(step.anchor(), page.toString()));
  }

  private Stream<Hover> inBinds(Table binds) {
    return binds.rows().stream()
        .map(Table.Item::value)
        .flatMap(text -> inHurl(text, HurlParser::template));
  }

  private Stream<Hover> inHurl(
      MappedText text, BiFunction<String, HurlParser.Mode, Parsed<?>> parser) {
    OptionalInt inside = text.offsetOf(pack.id(), offset);
    if (inside.isEmpty()) {
      return Stream.empty();
    }
    HurlMarks marks = parser.apply(text.text(), HurlParser.Mode.HOLES).marks();
    return Hover.ofKeyword(marks, inside.getAsInt()).flatMap(it -> it.inFile(text)).stream();
  }

  private Optional<Hover> key() {
    Optional<PackCursor> found = PackCursor.at(pack.source(), offset);
    if (found.isPresent() && !found.get().onKey()) {
      return GeneratorHover.onOperation(snapshot, found.get());
    }
    return found
        .filter(cursor -> !cursor.after().isEmpty())
        .flatMap(
            cursor ->
                cursor
                    .level()
                    .flatMap(level -> level.key(cursor.before() + cursor.after()))
                    .map(key -> Hover.help(cursor.typed(), key.spelling(), key.help()))
                    .or(() -> cursor.slot().flatMap(slot -> GeneratorHover.onKey(cursor, slot))));
  }
}
