package dev.proef.lsp.ide.markdown;

import dev.proef.core.text.CodePoints;
import java.util.List;
import java.util.stream.Collectors;

/** A Markdown document, built a block at a time. */
public final class Markdown {
  private final StringBuilder page = new StringBuilder();

  /** Text in which nothing is markup, on one line. */
  public static String text(String plain) {
    return oneLine(plain).replaceAll("[\\\\`*_\\[\\]<>#|&~!]", "\\\\$0");
  }

  public static String bold(String plain) {
    return "**" + text(plain) + "**";
  }

  /** Inline code, on one line. */
  public static String code(String plain) {
    String line = oneLine(plain);
    String ticks = "`".repeat(CodePoints.longestRun(line, '`') + 1);
    String pad = line.isEmpty() || ticks.length() > 1 ? " " : "";
    return ticks + pad + line + pad + ticks;
  }

  /** Adds a block that is Markdown already; an empty one adds nothing. */
  public Markdown add(String markdown) {
    if (!markdown.isEmpty()) {
      page.append(page.isEmpty() ? "" : "\n\n").append(markdown);
    }
    return this;
  }

  /** Adds a bullet for each item, which is Markdown already. */
  public Markdown list(List<String> items) {
    return add(items.stream().map(item -> "- " + item).collect(Collectors.joining("\n")));
  }

  public Markdown fence(String language, String plain) {
    String fence = "`".repeat(Math.max(3, CodePoints.longestRun(plain, '`') + 1));
    return add(fence + language + "\n" + plain.stripTrailing() + "\n" + fence);
  }

  @Override
  public String toString() {
    return page.toString();
  }

  private static String oneLine(String text) {
    return text.strip().replaceAll("\\R", " ");
  }
}
