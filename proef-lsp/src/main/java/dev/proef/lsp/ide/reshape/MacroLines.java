package dev.proef.lsp.ide.reshape;

import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlText;
import dev.proef.lsp.ide.fix.Lines;
import dev.proef.lsp.ide.fix.PackEdits;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A macro as lines of a pack, its comments included. */
final class MacroLines {
  private MacroLines() {}

  /** The first of the comment lines directly above a macro, or else its own. */
  static int first(Source source, Macro macro) {
    int line = source.line(macro.span().start());
    String comment = source.before(macro.span().start()) + "#";
    while (line > 0 && Lines.text(source, line - 1).startsWith(comment)) {
      line--;
    }
    return line;
  }

  /** Its last line, or that of the comments under it that are indented further than its name. */
  static int last(Source source, Macro macro) {
    int line = source.line(source.trimmed(macro.span()).end());
    String inside = source.before(macro.span().start()) + " ";
    while (line + 1 < source.lineCount()
        && Lines.text(source, line + 1).startsWith(inside)
        && Lines.text(source, line + 1).strip().startsWith("#")) {
      line++;
    }
    return line;
  }

  /** Refuses unless a pack's macros each start a line, and are not written between braces. */
  static void requireLines(Pack pack) {
    Node root = pack.document().root();
    boolean areLines =
        root == null
            || (root instanceof Node.Mapping top
                && !top.flow()
                && PackEdits.pair(root, PackKey.MACROS).stream()
                    .noneMatch(
                        it ->
                            it.value() instanceof Node.Mapping all
                                && all.flow()
                                && !all.pairs().isEmpty()));
    if (!areLines) {
      throw new RefusedEdit(
          "The macros of "
              + pack.id()
              + " are written between braces. Give each its own lines first.");
    }
  }

  /** Adds a macro, whose first line is not indented, after the last one of a pack. */
  static Fix.Edit add(PackEdits edits, List<String> lines) {
    Pack pack = edits.pack();
    Source source = pack.source();
    requireLines(pack);
    Node root = pack.document().root();
    Node.Pair all = root == null ? null : PackEdits.pair(root, PackKey.MACROS).orElse(null);
    if (all == null) {
      return Lines.append(source, underKey(edits.style(), lines));
    }
    if (pack.macros().isEmpty()) {
      int end = source.trimmed(all.span()).end();
      int lineEnd = source.lineAt(end).end();
      String margin = source.before(all.span().start()) + edits.style().unit();
      return new Fix.Edit(
          source.at(new Span(all.key().span().end(), lineEnd)),
          ":" + source.text().substring(end, lineEnd) + Lines.below(source, margin, lines));
    }
    Macro last =
        pack.macros().stream().max(Comparator.comparingInt(it -> it.span().end())).orElseThrow();
    boolean spaced =
        pack.macros().size() == 1
            || pack.macros().stream()
                .skip(1)
                .map(it -> Math.max(0, first(source, it) - 1))
                .anyMatch(above -> Lines.text(source, above).isBlank());
    return Fix.Edit.insert(
        source,
        source.lineSpan(last(source, last)).end(),
        (spaced ? source.lineBreak() : "")
            + Lines.below(source, source.before(last.span().start()), lines));
  }

  /** A new pack with one macro. */
  static Fix.Edit create(FileId pack, Source like, YamlText style, List<String> lines) {
    return Lines.create(pack, like, underKey(style, lines));
  }

  private static List<String> underKey(YamlText style, List<String> lines) {
    return Stream.concat(
            Stream.of(PackKey.MACROS.spelling() + ":"),
            lines.stream().map(it -> it.isEmpty() ? it : style.unit() + it))
        .toList();
  }
}
