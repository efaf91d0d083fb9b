package dev.proef.lsp.ide.outline;

import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.Comparator;
import java.util.List;

/**
 * One line of a file's outline.
 *
 * @param name never blank
 * @param nameSpan where to put the cursor; it lies within {@code span}
 */
public record OutlineItem(
    Kind kind, String name, String detail, Span span, Span nameSpan, List<OutlineItem> children) {
  /** What an item is. */
  public enum Kind {
    FEATURE,
    RULE,
    BACKGROUND,
    SCENARIO,
    EXAMPLES,
    MACRO,
    STEP,
    FRAGMENT,
    REQUEST,
    TABLE,
    KEY
  }

  public OutlineItem {
    name = name.isBlank() ? "…" : name;
    span = span.union(nameSpan);
    children = children.stream().sorted(Comparator.comparingInt(it -> it.span.start())).toList();
  }

  OutlineItem shift(int distance) {
    return distance == 0
        ? this
        : new OutlineItem(
            kind,
            name,
            detail,
            span.shift(distance),
            nameSpan.shift(distance),
            children.stream().map(it -> it.shift(distance)).toList());
  }

  static OutlineItem leaf(Kind kind, Name name, String detail, Span span) {
    return new OutlineItem(kind, name.text(), detail, span, name.span(), List.of());
  }
}
