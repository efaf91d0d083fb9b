package dev.proef.core.pack;

import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import dev.proef.core.yaml.YamlDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The macros of a pack that an edit leaves alone and that mean the same wherever they stand. Their
 * lines are gaps which the YAML reader passes over. It still reads the macro after each gap, which
 * shows whether the gap is still among the macros.
 */
final class KeptMacros {
  static final KeptMacros NONE = new KeptMacros();

  /** What may be an anchor, an alias, a merge key or a tag that a directive defines. */
  private static final Pattern REACHES_OUT =
      Pattern.compile("(?<![^\\s\\[{,:?])[&*][^\\s\\]},]|<<|!\\w*!");

  /**
   * @param next where the name of the macro after it starts
   */
  private record Gap(Span lines, int next, List<MacroBlock> blocks) {}

  private final List<Gap> gaps = new ArrayList<>();
  private int size;

  private KeptMacros() {}

  KeptMacros(Pack before, Source after, TextChange change) {
    List<MacroBlock> blocks = before.blocks();
    Source source = before.source();
    int indent = blocks.isEmpty() ? 0 : source.column(blocks.get(0).start());
    int first = 1;
    for (int i = 1; i < blocks.size(); i++) {
      int start = blocks.get(i).start() - indent;
      int end = i + 1 < blocks.size() ? blocks.get(i + 1).start() : start;
      // The last of a run is read, and the name after it must be left alone too.
      if (end <= start
          || (start <= change.oldEnd() && change.start() <= end)
          || !(blocks.get(i).isKept() || standsAlone(blocks.get(i), source, indent, end))) {
        boolean whole = start > change.oldEnd() || blocks.get(i).start() < change.start();
        add(blocks, first, whole ? i : i - 1, indent, after, change);
        first = i + 1;
      }
    }
  }

  private void add(
      List<MacroBlock> all, int from, int to, int indent, Source after, TextChange change) {
    if (from < to) {
      int start = all.get(from).start() - indent;
      int distance = start < change.start() ? 0 : change.distance();
      List<MacroBlock> blocks = new ArrayList<>(to - from);
      for (MacroBlock block : all.subList(from, to)) {
        blocks.add(block.keptIn(after, distance));
        size += blocks.get(blocks.size() - 1).size();
      }
      int next = all.get(to).start() + distance;
      gaps.add(new Gap(new Span(start + distance, next - indent), next, blocks));
    }
  }

  /**
   * Whether it is sound, and it and the next name start their lines with all else indented further.
   */
  private static boolean standsAlone(MacroBlock block, Source source, int indent, int next) {
    int start = block.start();
    if (!block.unplaced().problems().isEmpty()
        || !source.before(start).equals(" ".repeat(indent))
        || !source.before(next).equals(" ".repeat(indent))
        || REACHES_OUT.matcher(source.text()).region(start, next).find()) {
      return false;
    }
    String deeper = " ".repeat(indent + 1);
    for (int line = source.line(start) + 1, end = source.line(next); line < end; line++) {
      String text = source.lineSpan(line).of(source.text());
      if (!text.startsWith(deeper) && !text.matches(" *(#.*)?")) {
        return false;
      }
    }
    return true;
  }

  /** Whether a mistake was met in their lines, where a whole reading would blame one of them. */
  boolean hold(YamlDocument.Problem problem) {
    return gaps.stream()
        .anyMatch(gap -> new Span(gap.lines.start(), gap.next).covers(problem.span().start()));
  }

  List<Span> lines() {
    return gaps.stream().map(Gap::lines).toList();
  }

  /** How many keys and values they have. */
  int size() {
    return size;
  }

  /**
   * Puts them back among the macros that were read; null if the edit changed what surrounds them.
   */
  @Nullable List<MacroBlock> among(List<Macro> read) {
    List<MacroBlock> all = new ArrayList<>();
    int passed = 0;
    int previous = Integer.MAX_VALUE;
    for (Macro macro : read) {
      Gap gap = passed < gaps.size() ? gaps.get(passed) : null;
      if (gap != null && macro.span().start() == gap.next && previous <= gap.lines.start()) {
        all.addAll(gap.blocks);
        passed++;
      }
      previous = macro.span().end();
      all.add(new MacroBlock(macro));
    }
    return passed == gaps.size() ? all : null;
  }
}
