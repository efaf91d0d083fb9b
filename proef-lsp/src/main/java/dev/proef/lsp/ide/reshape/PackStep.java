package dev.proef.lsp.ide.reshape;

import dev.proef.core.diag.Fix;
import dev.proef.core.pack.BindScope;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlText;
import dev.proef.lsp.ide.fix.Lines;
import dev.proef.lsp.ide.fix.PackEdits;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A step where it is written, which can be given another body. */
record PackStep(PackEdits edits, Macro macro, MacroStep step) {
  private static final Pattern COMMENT = Pattern.compile("(?<!\\S)#.*");
  private static final int WIDTH = 100;

  Pack pack() {
    return edits.pack();
  }

  /** How far its keys stand in. */
  int column() {
    return pack().source().column(step.node().span().start());
  }

  /** The value of each bind that wins here. */
  Map<String, String> binds() {
    Map<String, String> binds = new LinkedHashMap<>();
    BindScope.inForce(pack(), macro, step)
        .forEach(key -> binds.put(key.name(), key.row().value().text()));
    return binds;
  }

  /** A table of values, on one line if that is not too long. */
  static List<String> table(YamlText style, int column, PackKey key, Map<String, String> rows) {
    if (rows.isEmpty()) {
      return List.of();
    }
    String line = YamlText.flow(key.spelling(), rows);
    return column + line.length() <= WIDTH ? List.of(line) : style.block(key.spelling(), rows);
  }

  /**
   * Puts lines in place of one key, and drops some others. Their comments go above the step.
   *
   * @param further the lines of each step that is to follow this one
   */
  Fix.Edit rewritten(
      PackKey body, List<String> lines, Set<PackKey> dropped, List<List<String>> further) {
    Source source = pack().source();
    Node.Mapping mapping = (Node.Mapping) step.node();
    Span own = source.trimmed(mapping.span());
    String dash = source.before(own.start());
    if (!dash.strip().equals("-")
        || source.text().startsWith("&", own.start())
        || mapping.pairs().stream()
            .anyMatch(
                it ->
                    !mapping.span().contains(it.span())
                        || !it.span().contains(it.value().span()))) {
      throw new RefusedEdit("Write this step on lines of its own, with no anchor or alias, first.");
    }
    Span whole = new Span(own.start(), source.lineAt(own.end()).end());
    String margin = " ".repeat(dash.length());
    List<Span> values = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    for (Node.Pair pair : mapping.pairs()) {
      String key = pair.key().text();
      if (key.equals(body.spelling())) {
        parts.add(lines.get(0) + Lines.below(source, margin, lines.subList(1, lines.size())));
        addScalars(pair.value(), values);
      } else if (dropped.stream().anyMatch(it -> it.spelling().equals(key))) {
        addScalars(pair.value(), values);
      } else {
        Span kept = source.trimmed(pair.span());
        kept = mapping.flow() ? kept : new Span(kept.start(), source.lineAt(kept.end()).end());
        parts.add(kept.of(source.text()));
        values.add(kept);
      }
    }
    StringBuilder text = new StringBuilder();
    String indent = dash.substring(0, dash.indexOf('-'));
    comments(whole, values).forEach(it -> text.append(indent + it + source.lineBreak()));
    text.append(dash).append(String.join(source.lineBreak() + margin, parts));
    for (List<String> next : further) {
      text.append(source.lineBreak() + dash + next.get(0))
          .append(Lines.below(source, margin, next.subList(1, next.size())));
    }
    Span replaced = new Span(own.start() - dash.length(), whole.end());
    return new Fix.Edit(source.at(replaced), text.toString());
  }

  /** Where a {@code #} is part of a value. A block's header may have a comment after it. */
  private void addScalars(Node node, List<Span> spans) {
    if (node instanceof Node.Mapping mapping) {
      mapping.pairs().forEach(pair -> addScalars(pair.value(), spans));
    } else if (node instanceof Node.Scalar scalar) {
      boolean block = scalar.style() == Node.Style.LITERAL || scalar.style() == Node.Style.FOLDED;
      Span span = scalar.span();
      int start = block ? pack().source().lineAt(span.start()).end() : span.start();
      spans.add(new Span(Math.min(start, span.end()), span.end()));
    }
  }

  private List<String> comments(Span whole, List<Span> values) {
    List<String> comments = new ArrayList<>();
    Matcher found = COMMENT.matcher(pack().source().text().substring(0, whole.end()));
    for (int at = whole.start(); found.find(at); ) {
      boolean isComment = values.stream().noneMatch(it -> it.covers(found.start()));
      if (isComment) {
        comments.add(found.group().stripTrailing());
      }
      at = isComment ? found.end() : found.start() + 1;
    }
    return comments;
  }
}
