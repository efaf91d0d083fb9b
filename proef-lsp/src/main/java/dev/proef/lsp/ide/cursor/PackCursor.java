package dev.proef.lsp.ide.cursor;

import dev.proef.core.gen.GeneratorSlot;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A cursor in a pack's YAML structure. To find it in a half-typed line, a mark is put at the
 * cursor, the line is finished in each plausible way, and the version that parses best is searched.
 *
 * @param path the keys from the root down to the table whose key, or to the value, that the cursor
 *     is in; {@link #ITEM} stands for an item of a list
 * @param tables the mappings around the cursor, outermost first. Their spans mean nothing.
 * @param onKey whether a key is being typed, and not a value
 * @param before the key or value up to the cursor, without quotes or indentation
 * @param after the rest of it
 */
public record PackCursor(
    int offset,
    List<String> path,
    List<Node.Mapping> tables,
    boolean onKey,
    Node.Style style,
    String before,
    String after) {
  public static final String ITEM = "-";

  private static final String MARK = "\uE000";
  private static final List<String> ENDINGS =
      List.of("", " }", "\"", " ]", "\" }", " } }", "'", "' }");
  private static final Pattern LONE_WORD =
      Pattern.compile("[ \uFEFF]*+(?:- ++)*+[^\\s:{\\[\"']*+\\s*+");

  /** Empty in a comment, and where the text around the cursor is past repair. */
  public static Optional<PackCursor> at(Source source, int offset) {
    String text = source.text();
    Span line = source.lineAt(offset);
    int lineEnd = Math.max(line.end(), offset);
    PackExcerpt excerpt = PackExcerpt.around(source, offset);
    String head = excerpt.header() + text.substring(excerpt.span().start(), offset) + MARK;
    String rest = text.substring(offset, lineEnd);
    String tail = text.substring(lineEnd, Math.max(excerpt.span().end(), lineEnd));

    PackCursor best = null;
    int fewestProblems = Integer.MAX_VALUE;
    List<String> endings = new ArrayList<>(ENDINGS);
    // A quote that another line left open is not this line's to close.
    endings.removeIf(it -> it.matches("[\"'].*") && line.of(text).indexOf(it.charAt(0)) < 0);
    if (LONE_WORD.matcher(line.of(text)).matches()) {
      endings.add(0, ":");
    }
    for (String ending : endings) {
      YamlDocument document =
          YamlDocument.parse(new Source(source.id(), head + rest + ending + tail));
      Node root = document.root();
      PackCursor found = root == null ? null : new Search(offset).in(root);
      if (found != null
          && (found.onKey || !ending.equals(":"))
          && document.problems().size() < fewestProblems) {
        best = found;
        fewestProblems = document.problems().size();
      }
      if (document.problems().isEmpty() && (fewestProblems == 0 || ending.isEmpty())) {
        break;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Whether the path starts so, where {@code *} stands for any key. */
  private boolean isUnder(String... expected) {
    return path.size() >= expected.length
        && IntStream.range(0, expected.length)
            .allMatch(i -> expected[i].equals("*") || expected[i].equals(path.get(i)));
  }

  /** The key or one-line value at the cursor, which a completion replaces. */
  public Span typed() {
    return new Span(Math.max(offset - before.length(), 0), offset + after.stripTrailing().length());
  }

  /** The macro around the cursor. */
  public Optional<Node.Mapping> macro() {
    return isUnder("macros", "*") ? table(2) : Optional.empty();
  }

  /** The same macro as the pack's own tree has it, which may lack the half-typed part. */
  public Optional<Macro> declared(Pack pack) {
    return macro()
        .flatMap(
            any ->
                pack.blocks().stream()
                    .filter(
                        it ->
                            it.unplaced().name().text().equals(path.get(1)) && it.start() <= offset)
                    .reduce((earlier, later) -> later)
                    .map(MacroBlock::macro));
  }

  /** The actor around the cursor. */
  public Optional<Node.Mapping> actor() {
    return isUnder("actors", "*") ? table(2) : Optional.empty();
  }

  /** The item of {@code steps} or {@code cleanup}, or the {@code login}, around the cursor. */
  public Optional<Node.Mapping> step() {
    if (isUnder("actors", "*", "login")) {
      return table(3);
    }
    // The step is table 3 of the path. Each `repeat` around it adds three keys and two tables.
    return inStep() ? table(3 + (stepDepth(path.size()) - 4) / 3 * 2) : Optional.empty();
  }

  /** The keys from the step around the cursor down to the cursor. */
  public List<String> pathInStep() {
    return inStep() ? path.subList(stepDepth(path.size()), path.size()) : List.of();
  }

  /** What the end of the path holds, if it is under {@code generators}. */
  public Optional<GeneratorSlot> slot() {
    if (!isUnder(PackKey.GENERATORS.spelling())) {
      return Optional.empty();
    }
    GeneratorSlot slot = GeneratorSlot.root();
    for (String key : path.subList(1, path.size())) {
      slot = slot.under(key);
    }
    return Optional.of(slot);
  }

  /** The length of the path to the innermost step, within its first {@code limit} keys. */
  private int stepDepth(int limit) {
    int depth = 4;
    while (depth + 3 <= limit
        && path.subList(depth, depth + 3).equals(List.of("repeat", "steps", ITEM))) {
      depth += 3;
    }
    return depth;
  }

  /**
   * The key of the pack format whose value, or a table or list directly under it, holds the cursor.
   */
  public Optional<PackKey> owner() {
    int last = path.size() - (!path.isEmpty() && path.get(path.size() - 1).equals(ITEM) ? 2 : 1);
    return last < 0 ? Optional.empty() : level(last).flatMap(level -> level.key(path.get(last)));
  }

  /** The kind of table at the end of the path; empty for one whose keys the author names. */
  public Optional<PackKey.Level> level() {
    return level(path.size());
  }

  private Optional<PackKey.Level> level(int depth) {
    if (depth == 0) {
      return Optional.of(PackKey.Level.PACK);
    }
    if (depth == 2 && isUnder("actors")) {
      return Optional.of(PackKey.Level.ACTOR);
    }
    if (depth == 3 && isUnder("actors", "*", "login")) {
      return Optional.of(PackKey.Level.LOGIN);
    }
    if (depth == 2 && isUnder("macros")) {
      return Optional.of(PackKey.Level.MACRO);
    }
    if (depth == 4 && isUnder("macros", "*", "expect", ITEM)) {
      return Optional.of(PackKey.Level.EXPECTATION);
    }
    if (depth < 4 || !inStep()) {
      return Optional.empty();
    }
    return switch (String.join("/", path.subList(stepDepth(depth), depth))) {
      case "" -> Optional.of(PackKey.Level.STEP);
      case "retry" -> Optional.of(PackKey.Level.RETRY);
      case "repeat" -> Optional.of(PackKey.Level.REPEAT);
      default -> Optional.empty();
    };
  }

  private boolean inStep() {
    return isUnder("macros", "*", "steps", ITEM) || isUnder("macros", "*", "cleanup", ITEM);
  }

  /** The macro's steps, then its cleanup. */
  public List<Node.Mapping> steps() {
    return macro().map(Tables::steps).orElse(List.of());
  }

  /** The steps of the macro that come before the cursor's; all of them when it is in none. */
  public List<Node.Mapping> earlierSteps() {
    Optional<Span> own = step().map(Node.Mapping::span);
    return steps().stream().takeWhile(step -> !own.equals(Optional.of(step.span()))).toList();
  }

  /** The other keys of the table whose key is being typed. */
  public Set<String> siblings() {
    return tables.isEmpty() ? Set.of() : Tables.keys(innermost());
  }

  /** The last of {@link #tables}, of which there must be one. */
  public Node.Mapping innermost() {
    return tables.get(tables.size() - 1);
  }

  private Optional<Node.Mapping> table(int depth) {
    return depth < tables.size() ? Optional.of(tables.get(depth)) : Optional.empty();
  }

  private static final class Search {
    private final int offset;
    private final List<String> path = new ArrayList<>();
    private final List<Node.Mapping> tables = new ArrayList<>();

    Search(int offset) {
      this.offset = offset;
    }

    @Nullable PackCursor in(Node node) {
      if (node instanceof Node.Scalar scalar) {
        return marked(scalar, false);
      }
      if (node instanceof Node.Sequence sequence) {
        for (Node item : sequence.items()) {
          PackCursor found = under(ITEM, item);
          if (found != null) {
            return found;
          }
        }
      } else if (node instanceof Node.Mapping mapping) {
        tables.add(mapping);
        for (Node.Pair pair : mapping.pairs()) {
          PackCursor found = marked(pair.key(), true);
          found = found != null ? found : under(pair.key().text(), pair.value());
          if (found != null) {
            return found;
          }
        }
        tables.remove(tables.size() - 1);
      }
      return null;
    }

    private @Nullable PackCursor under(String key, Node value) {
      path.add(key);
      PackCursor found = in(value);
      path.remove(path.size() - 1);
      return found;
    }

    private @Nullable PackCursor marked(Node.Scalar scalar, boolean key) {
      String text = scalar.text();
      int mark = text.indexOf(MARK);
      return mark < 0
          ? null
          : new PackCursor(
              offset,
              List.copyOf(path),
              List.copyOf(tables),
              key,
              scalar.style(),
              text.substring(0, mark),
              text.substring(mark + 1));
    }
  }
}
