package dev.proef.lsp.ide.hover;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.markdown.Summaries;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.Optional;
import java.util.stream.Stream;

/** On an actor's name: how she logs in, and what she sends. */
final class ActorHover {
  private ActorHover() {}

  static Optional<Hover> at(Symbols symbols, Source source, int offset) {
    Snapshot snapshot = symbols.snapshot();
    if (snapshot.packs().stream().allMatch(pack -> pack.actors().isEmpty())) {
      return Optional.empty();
    }
    for (Occurrence it : symbols.at(source.id(), offset)) {
      if (it.kind() == Symbol.Kind.ACTOR && it.span().touches(offset)) {
        return Stream.of(snapshot.catalogOf(source.id()), snapshot.catalog(Phase.MAIN))
            .flatMap(catalog -> catalog.cast().named(it.name()).stream())
            .findFirst()
            .map(actor -> Summaries.of(actor).add(Summaries.place(snapshot, actor.location())))
            .map(page -> new Hover(it.span(), page.toString()));
      }
    }
    return Optional.empty();
  }
}
