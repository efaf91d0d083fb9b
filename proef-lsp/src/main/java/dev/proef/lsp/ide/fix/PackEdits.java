package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlText;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Edits on a pack's YAML tree that keep its indentation, flow or block style and line breaks. An
 * edit is absent where it would land in something that an alias shares.
 */
public final class PackEdits {
  private final Pack pack;
  private final Source source;
  private final YamlText style;

  private PackEdits(Pack pack) {
    this.pack = pack;
    this.source = pack.source();
    this.style = styleOf(pack);
  }

  /** Absent for the built-in pack, and for one whose YAML is broken. */
  public static Optional<PackEdits> of(Snapshot snapshot, FileId file) {
    return snapshot
        .pack(file)
        .filter(pack -> !file.equals(Builtins.ID) && pack.parses())
        .map(PackEdits::new);
  }

  /** The style of a pack's first macro that shows one. */
  private static YamlText styleOf(Pack pack) {
    Source source = pack.source();
    for (Macro macro : pack.macros()) {
      if (macro.pair().value() instanceof Node.Mapping body && !body.flow()) {
        int outer = source.column(macro.pair().span().start());
        for (Node.Pair pair : body.pairs()) {
          int key = source.column(pair.span().start());
          if (key > outer
              && pair.value() instanceof Node.Sequence list
              && !list.flow()
              && !list.items().isEmpty()) {
            int dash = source.indentAt(list.items().get(0).span().start()).length();
            return new YamlText(" ".repeat(key - outer), " ".repeat(Math.max(0, dash - key)));
          }
        }
      }
    }
    return YamlText.DEFAULT;
  }

  public YamlText style() {
    return style;
  }

  public Pack pack() {
    return pack;
  }

  Optional<Macro> macroAt(Span span) {
    return pack.macrosOn(span).stream().filter(macro -> macro.span().contains(span)).findFirst();
  }

  public static Optional<Node.Pair> pair(Node node, PackKey key) {
    return node instanceof Node.Mapping mapping ? mapping.pair(key.spelling()) : Optional.empty();
  }

  /** Adds pairs at the end of the mapping under a key of {@code owner}, which may lack the key. */
  public Optional<Fix.Edit> addUnder(@Nullable Node owner, PackKey key, Map<String, ?> pairs) {
    if (owner == null) {
      boolean open =
          !source.lineSpan(source.lineCount() - 1).isEmpty()
              && source.text().length() > source.contentStart();
      String text = String.join(source.lineBreak(), style.block(key.spelling(), pairs));
      return Optional.of(
          insert(
              source.text().length(),
              (open ? source.lineBreak() : "") + text + source.lineBreak()));
    }
    Node.Pair table = pair(owner, key).orElse(null);
    if (table == null) {
      return add(owner, null, Map.of(key.spelling(), pairs));
    }
    if (!isWrittenIn(owner, table)) {
      return Optional.empty();
    }
    boolean empty =
        table.value().isNull()
            || (table.value() instanceof Node.Mapping it && it.pairs().isEmpty());
    return empty ? Optional.of(fill(owner, table, pairs)) : add(table.value(), null, pairs);
  }

  /** Adds pairs to a mapping, after one of its own or else at its end. */
  public Optional<Fix.Edit> add(Node node, Node.@Nullable Pair after, Map<String, ?> pairs) {
    if (!(node instanceof Node.Mapping mapping)) {
      return Optional.empty();
    }
    Optional<Node.Pair> previous =
        mapping.pairs().stream()
            .filter(
                it ->
                    mapping.span().contains(it.span())
                        && (after == null || it.span().equals(after.span())))
            .max(Comparator.comparingInt(it -> it.span().end()));
    return previous.map(
        pair -> {
          StringBuilder text = new StringBuilder();
          if (mapping.flow()) {
            pairs.forEach((key, value) -> text.append(", ").append(YamlText.flow(key, value)));
            return insert(end(pair.span()), text.toString());
          }
          pairs.forEach((key, value) -> text.append(lines(pair, style.block(key, value))));
          return insert(source.lineAt(end(pair.span())).end(), text.toString());
        });
  }

  /** Adds a word at the end of the list that is a pair's value. */
  Optional<Fix.Edit> append(Node owner, Node.Pair pair, String word) {
    if (!isWrittenIn(owner, pair)) {
      return Optional.empty();
    }
    if (!(pair.value() instanceof Node.Sequence list) || list.items().isEmpty()) {
      return Optional.of(
          replace(source.trimmed(pair.span()), YamlText.flow(pair.key().text(), List.of(word))));
    }
    Span last = list.items().get(list.items().size() - 1).span();
    if (!list.span().contains(last)) {
      return Optional.empty();
    }
    if (list.flow()) {
      return Optional.of(insert(last.end(), ", " + YamlText.flow(word)));
    }
    String item = "- " + YamlText.flow(word);
    return Optional.of(
        insert(
            source.lineAt(last.end()).end(),
            source.lineBreak() + source.indentAt(last.start()) + item));
  }

  /** Removes a pair from a mapping that has others. */
  public Optional<Fix.Edit> remove(Node.Mapping mapping, Node.Pair pair) {
    List<Span> spans =
        mapping.pairs().stream()
            .map(it -> source.trimmed(it.span()))
            .filter(mapping.span()::contains)
            .sorted(Comparator.comparingInt(Span::start))
            .toList();
    Span span = source.trimmed(pair.span());
    int index = spans.indexOf(span);
    if (index < 0) {
      return Optional.empty();
    }
    if (!mapping.flow() && source.trimmedLineAt(span.start()).start() == span.start()) {
      int start = Lines.start(source, source.line(span.start()));
      return Optional.of(
          replace(new Span(start, source.offset(source.line(span.end()) + 1, 0)), ""));
    }
    if (index + 1 < spans.size()) {
      return Optional.of(replace(new Span(span.start(), spans.get(index + 1).start()), ""));
    }
    return index == 0
        ? Optional.empty()
        : Optional.of(replace(new Span(spans.get(index - 1).end(), span.end()), ""));
  }

  /** Gives a key that has nothing, or {@code {}}, its first pairs. */
  private Fix.Edit fill(Node owner, Node.Pair table, Map<String, ?> pairs) {
    String key = table.key().text();
    boolean shallow = pairs.values().stream().allMatch(String.class::isInstance);
    if ((owner instanceof Node.Mapping mapping && mapping.flow())
        || (shallow && !table.value().isNull())) {
      return replace(source.trimmed(table.span()), YamlText.flow(key, pairs));
    }
    List<String> lines = style.block(key, pairs);
    int end = end(table.span());
    String remark = source.text().substring(end, source.lineAt(end).end());
    return replace(
        new Span(table.span().start(), source.lineAt(end).end()),
        lines.get(0) + remark.stripTrailing() + lines(table, lines.subList(1, lines.size())));
  }

  /** Each line after a line break, as deep as a pair's key. */
  private String lines(Node.Pair level, List<String> lines) {
    int column = source.before(level.span().start()).length();
    return Lines.below(source, " ".repeat(column), lines);
  }

  private static boolean isWrittenIn(Node owner, Node.Pair pair) {
    return owner.span().contains(pair.span()) && pair.span().contains(pair.value().span());
  }

  private int end(Span span) {
    return source.trimmed(span).end();
  }

  private Fix.Edit insert(int offset, String text) {
    return replace(Span.at(offset), text);
  }

  private Fix.Edit replace(Span span, String text) {
    return new Fix.Edit(source.at(span), text);
  }
}
