package dev.proef.lsp.ide.reshape;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.Table;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.lsp.ide.fix.Lines;
import dev.proef.lsp.ide.fix.PackEdits;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.ide.trial.EditTrial;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Removes the binds of a pack and of one macro that some edits leave without a reader. */
final class UnreadBinds {
  private UnreadBinds() {}

  /** The edits, and those removals. */
  static List<Fix.Edit> with(Snapshot snapshot, PackEdits pack, Macro macro, List<Fix.Edit> edits) {
    FileId file = macro.file();
    Set<String> ofPack = new HashSet<>();
    Set<String> ofMacro = new HashSet<>();
    // A bind that goes may have been the last reader of another.
    while (true) {
      List<Fix.Edit> all = new ArrayList<>(edits);
      all.addAll(removals(pack, pack.pack().document().root(), pack.pack().bind(), ofPack));
      all.addAll(removals(pack, macro.pair().value(), macro.bind(), ofMacro));
      EditTrial trial = new EditTrial(Symbols.of(snapshot), all);
      Snapshot after = trial.after().snapshot();
      Pack now = after.pack(file).orElseThrow();
      List<Diagnostic> problems = after.catalogOf(file).problems(now);
      boolean more = ofPack.addAll(unread(now.bind(), problems));
      for (Macro same : now.macros()) {
        more |=
            same.name().text().equals(macro.name().text())
                && ofMacro.addAll(unread(same.bind(), problems));
      }
      if (!more) {
        return all;
      }
    }
  }

  private static List<String> unread(Table table, List<Diagnostic> problems) {
    Node.Pair pair = table.pair();
    return table.rows().stream()
        .map(Table.Item::key)
        .filter(
            key ->
                problems.stream()
                    .anyMatch(
                        it ->
                            it.code() == Code.UNREAD_BIND_KEY
                                ? it.location().span().equals(key.span())
                                : it.code() == Code.BIND_WITHOUT_REF
                                    && pair != null
                                    && pair.span().contains(it.location().span())))
        .map(Name::text)
        .toList();
  }

  private static List<Fix.Edit> removals(
      PackEdits pack, @Nullable Node owner, Table table, Set<String> keys) {
    Node.Pair pair = table.pair();
    if (keys.isEmpty()
        || pair == null
        || !(owner instanceof Node.Mapping around)
        || !(pair.value() instanceof Node.Mapping rows)
        || !pair.span().contains(rows.span())) {
      return List.of();
    }
    Source source = pack.pack().source();
    List<Node.Pair> kept =
        rows.pairs().stream().filter(it -> !keys.contains(it.key().text())).toList();
    if (kept.isEmpty()) {
      Span span = source.trimmed(pair.span());
      int first = source.line(span.start());
      return around.flow()
          ? pack.remove(around, pair).stream().toList()
          : List.of(Lines.remove(source, first, source.line(span.end()), first == 0));
    }
    if (rows.flow()) {
      String text =
          kept.stream()
              .map(it -> source.trimmed(it.span()).of(source.text()))
              .collect(Collectors.joining(", ", "{ ", " }"));
      return List.of(new Fix.Edit(source.at(rows.span()), text));
    }
    return rows.pairs().stream()
        .filter(it -> keys.contains(it.key().text()))
        .flatMap(it -> pack.remove(rows, it).stream())
        .toList();
  }
}
