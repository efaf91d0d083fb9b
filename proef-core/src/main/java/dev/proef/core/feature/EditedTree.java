package dev.proef.core.feature;

import dev.proef.core.feature.IrregularLine.Cause;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A tree that follows edits. Only a window is read again: from the heading of the last scenario
 * before the change to that of the next one after it. The result equals a fresh reading, which is
 * made instead wherever an {@link IrregularLine} puts that in doubt.
 *
 * @param irregular the lines that recovery marked, and the odd delimiters
 * @param weight as {@link FeatureReader#weight} counts it
 * @param keptBefore how many of its first blocks the last edit left alone
 * @param keptAfter the same for its last blocks
 */
record EditedTree(
    FeatureTree tree, List<IrregularLine> irregular, long weight, int keptBefore, int keptAfter) {
  /** An edit may alter the next heading, by giving it a tag, and then the window takes it in. */
  private static final int MOST_WINDOWS = 2;

  static EditedTree of(FeatureTree tree) {
    String text = tree.source().text();
    return new EditedTree(
        tree, irregularIn(tree), FeatureReader.weight(text, 0, text.length()), 0, 0);
  }

  EditedTree edited(String text) {
    TextChange change = TextChange.between(tree.source().text(), text);
    Source next = tree.source().edited(text, change);
    if (tree.feature() == null || next.lineCount() > FeatureReader.MAX_LINES) {
      return of(FeatureReader.read(next));
    }
    List<ScenarioBlock> blocks = tree.blocks();
    int first = blocks.size() - 1;
    while (first >= 0
        && !(blocks.get(first).span().start() < change.start()
            && headingOf(tree, blocks.get(first)).end() < change.start()
            && isAnchor(blocks.get(first)))) {
      first--;
    }
    int last = first;
    for (int tries = 0; tries < MOST_WINDOWS && last < blocks.size(); tries++) {
      do {
        last++;
      } while (last < blocks.size()
          && !(headingOf(tree, blocks.get(last)).start() > change.oldEnd()
              && isAnchor(blocks.get(last))));
      EditedTree read = new Window(this, next, blocks, first, last).read();
      if (read != null) {
        return read;
      }
    }
    return of(FeatureReader.read(next));
  }

  /** Whether a block's heading reads the same whatever stands around it. */
  private boolean isAnchor(ScenarioBlock block) {
    Span heading = headingOf(tree, block);
    return irregular.stream().noneMatch(line -> heading.touches(line.offset()));
  }

  /** The whole lines from a block's first tag to its name. */
  private static Span headingOf(FeatureTree tree, ScenarioBlock block) {
    Span line = tree.source().lineAt(block.span().start());
    List<Name> tags = block.heading().tags();
    return tags.isEmpty() ? line : line.union(tree.source().lineAt(tags.get(0).span().start()));
  }

  private static List<IrregularLine> irregularIn(FeatureTree tree) {
    List<IrregularLine> irregular = new ArrayList<>(tree.irregular());
    irregular.addAll(IrregularLine.ofQuotes(tree));
    return irregular;
  }

  /** The blocks from {@code first} up to {@code last}; from -1, it starts with the file. */
  private static final class Window {
    private final EditedTree old;
    private final Source next;
    private final List<ScenarioBlock> blocks;
    private final int first;
    private final int last;
    private final int distance;

    /** Its place in the old text. */
    private final int start;

    private final int end;

    /** The window as a file of its own, between a made-up opening and the next block's heading. */
    private final FeatureTree part;

    private final int opening;

    Window(EditedTree old, Source next, List<ScenarioBlock> blocks, int first, int last) {
      this.old = old;
      this.next = next;
      this.blocks = blocks;
      this.first = first;
      this.last = last;
      int length = old.tree.source().text().length();
      Span after = last < blocks.size() ? headingOf(old.tree, blocks.get(last)) : Span.at(length);
      distance = next.text().length() - length;
      start = first < 0 ? 0 : headingOf(old.tree, blocks.get(first)).start();
      end = last < blocks.size() ? after.start() : Integer.MAX_VALUE / 2;
      Dialect dialect = old.tree.dialect();
      String lead =
          first < 0
              ? ""
              : "#language:" + dialect.language() + "\n" + dialect.feature().get(0) + ":\n";
      opening = lead.length();
      part =
          FeatureReader.read(
              new Source(next.id(), lead + next.text().substring(start, after.end() + distance)));
    }

    @Nullable EditedTree read() {
      List<IrregularLine> own = irregularIn(part);
      if (part.feature() == null || !part.dialect().equals(old.tree.dialect()) || !endsWell(own)) {
        return null;
      }
      List<IrregularLine> irregular =
          spliced(old.irregular, own, IrregularLine::offset, IrregularLine::shift);
      String before = old.tree.source().text();
      int oldEnd = Math.min(end, before.length());
      long weight =
          old.weight
              - FeatureReader.weight(before, start, oldEnd)
              + FeatureReader.weight(next.text(), start, oldEnd + distance);
      if (weight > FeatureReader.MAX_WEIGHT || !isLocal(irregular)) {
        return null;
      }
      FeatureTree tree =
          new FeatureTree(
              next,
              part.dialect(),
              feature(),
              spliced(old.tree.comments(), part.comments(), Span::start, Span::shift),
              spliced(old.tree.lostSteps(), part.lostSteps(), LostStep::offset, LostStep::shift),
              spliced(
                  old.tree.diagnostics(),
                  part.diagnostics(),
                  problem -> problem.location().span().start(),
                  (problem, by) -> problem.shift(next.id(), by)),
              irregular);
      return new EditedTree(tree, irregular, weight, Math.max(first, 0), blocks.size() - last);
    }

    /** Whether the next block still starts where it did, with nothing left open before it. */
    private boolean endsWell(List<IrregularLine> own) {
      if (count(own, Cause.OPEN_QUOTES) > 0) {
        return false;
      }
      if (last == blocks.size()) {
        return true;
      }
      List<ScenarioBlock> read = part.blocks();
      return !read.isEmpty()
          && headingOf(part, read.get(read.size() - 1)).start() == endInPart()
          && own.stream().noneMatch(line -> line.offset() >= endInPart());
    }

    /** Whether recovery, which looks at the whole file for some mistakes, would do no different. */
    private boolean isLocal(List<IrregularLine> irregular) {
      Set<Cause> met = EnumSet.noneOf(Cause.class);
      boolean oddOutside = false;
      for (IrregularLine line : old.irregular) {
        met.add(line.cause());
        oddOutside |=
            line.cause() == Cause.ODD_QUOTES && (line.offset() < start || line.offset() >= end);
      }
      irregular.forEach(line -> met.add(line.cause()));
      return !met.contains(Cause.GIVEN_UP)
          && !(oddOutside && (met.contains(Cause.MENDED) || met.contains(Cause.DAMAGED)))
          && count(irregular, Cause.MENDED) <= GherkinRecovery.rounds(next.text())
          && (count(irregular, Cause.NO_OPENING) == 0 || !mayHaveOpening());
    }

    private boolean mayHaveOpening() {
      String text = next.text();
      for (String keyword : part.dialect().feature()) {
        for (int at = text.indexOf(keyword + ":");
            at >= 0;
            at = text.indexOf(keyword + ":", at + 1)) {
          if (next.before(at).chars().noneMatch(c -> c > ' ' && c <= '~')) {
            return true;
          }
        }
      }
      return false;
    }

    private static long count(List<IrregularLine> irregular, Cause cause) {
      return irregular.stream().filter(line -> line.cause() == cause).count();
    }

    private Feature feature() {
      Feature before = Objects.requireNonNull(old.tree.feature());
      Feature inside = Objects.requireNonNull(part.feature());
      List<ScenarioBlock> rest =
          spliced(
              blocks,
              part.blocks(),
              block -> block.span().start(),
              (block, by) -> new NodeShift(next, by).block(block));
      List<Rule> rules =
          spliced(
              before.rules(),
              inside.rules(),
              rule -> rule.span().start(),
              (rule, by) -> new NodeShift(next, by).rule(rule));
      // From the last rule back, each takes the blocks below it.
      for (int i = rules.size() - 1; i >= 0; i--) {
        Rule rule = rules.get(i);
        int from = rest.size();
        while (from > 0 && rest.get(from - 1).span().start() > rule.span().start()) {
          from--;
        }
        List<ScenarioBlock> own = rest.subList(from, rest.size());
        rules.set(i, new Rule(rule.heading(), upTo(rule.span(), own), rule.background(), own));
        own.clear();
      }
      Feature top = first < 0 ? inside : before;
      return new Feature(
          top.heading(),
          rules.isEmpty()
              ? upTo(top.span(), rest)
              : new Span(top.span().start(), rules.get(rules.size() - 1).span().end()),
          new NodeShift(next, 0).background(top.background()),
          rest,
          rules);
    }

    private static Span upTo(Span span, List<ScenarioBlock> blocks) {
      return blocks.isEmpty()
          ? span
          : new Span(span.start(), blocks.get(blocks.size() - 1).span().end());
    }

    private int endInPart() {
      return end + distance - start + opening;
    }

    /** The old things on both sides of the window, and between them the new ones inside it. */
    private <T> List<T> spliced(
        List<T> olds, List<T> news, ToIntFunction<T> place, BiFunction<T, Integer, T> shift) {
      List<T> all = new ArrayList<>(olds.size() + news.size());
      add(olds, 0, start, 0, place, shift, all);
      add(news, opening, endInPart(), start - opening, place, shift, all);
      add(olds, end, Integer.MAX_VALUE, distance, place, shift, all);
      return all;
    }

    private static <T> void add(
        List<T> things,
        int from,
        int to,
        Integer distance,
        ToIntFunction<T> place,
        BiFunction<T, Integer, T> shift,
        List<T> all) {
      for (T thing : things) {
        int offset = place.applyAsInt(thing);
        if (from <= offset && offset < to) {
          all.add(shift.apply(thing, distance));
        }
      }
    }
  }
}
