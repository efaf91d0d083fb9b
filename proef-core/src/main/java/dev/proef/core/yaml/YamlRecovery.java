package dev.proef.core.yaml;

import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.YamlDocument.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads what SnakeYAML gives up on. A region that fails is cut into sibling blocks by indentation
 * and each is read alone, down to the line at fault, so a mistake costs only its own value.
 */
final class YamlRecovery {
  /** Deeper than any pack, and a bound on how often one line is read. */
  private static final int MAX_LEVELS = 12;

  private final Source source;
  private final int maxValues;

  /** The lines to pass over, by their start. */
  private final TreeMap<Integer, Span> gaps = new TreeMap<>();

  /** The text, with the dashes and stray lines that have been dealt with blanked. */
  private final StringBuilder text;

  private final List<Problem> problems = new ArrayList<>();
  private Composer.Anchors anchors = new Composer.Anchors();

  YamlRecovery(Source source, int maxValues, List<Span> gaps) {
    gaps.forEach(gap -> this.gaps.put(gap.start(), gap));
    this.maxValues = maxValues;
    this.source = source;
    this.text = new StringBuilder(source.text());
  }

  YamlDocument read() {
    Composer.Result whole = compose(0, source.lineCount());
    Node root = whole.node();
    if (whole.problem() != null) {
      anchors = new Composer.Anchors();
      root = recover(0, source.lineCount(), whole, 0);
    }
    problems.sort(Comparator.comparingInt(problem -> problem.span().start()));
    return new YamlDocument(root, problems, anchors.used());
  }

  private @Nullable Node read(int from, int to, int level) {
    Composer.Result result = compose(from, to);
    return recover(from, to, result, level);
  }

  private @Nullable Node recover(int from, int to, Composer.Result result, int level) {
    Problem problem = result.problem();
    if (problem == null) {
      return result.node();
    }
    int known = problems.size();
    Node node =
        problem.limit() || level == MAX_LEVELS || known >= YamlDocument.MAX_PROBLEMS
            ? null
            : inPieces(from, to, level + 1);
    if (problems.size() == known) {
      report(problem);
    }
    return node == null ? result.node() : node;
  }

  private @Nullable Node inPieces(int from, int to, int level) {
    List<Integer> heads = heads(from, to);
    if (heads.isEmpty()) {
      return null;
    }
    if (heads.size() == 1) {
      return isItem(heads.get(0)) ? item(heads.get(0), to, level) : pair(heads.get(0), to, level);
    }
    boolean list = isItem(heads.get(0));
    Span span = content(heads.get(0), to);
    List<Node> items = new ArrayList<>();
    List<Node.Pair> pairs = new ArrayList<>();
    for (int i = 0; i < heads.size(); i++) {
      Node piece =
          read(heads.get(i), i + 1 < heads.size() ? beforeGap(heads.get(i + 1)) : to, level);
      if (piece instanceof Node.Sequence sequence) {
        items.addAll(sequence.items());
      } else if (piece instanceof Node.Mapping mapping) {
        pairs.addAll(mapping.pairs());
      }
    }
    return list ? new Node.Sequence(span, items, false) : new Node.Mapping(span, pairs, false);
  }

  private Node item(int head, int to, int level) {
    Span span = content(head, to);
    text.setCharAt(span.start(), ' ');
    Node item = read(head, to, level);
    return new Node.Sequence(span, item == null ? List.of() : List.of(item), false);
  }

  /** A key whose value is the block below it, or else whatever its first line holds. */
  private @Nullable Node pair(int head, int to, int level) {
    Composer.Result header = compose(head, head + 1);
    if (header.problem() != null
        || !(header.node() instanceof Node.Mapping mapping)
        || mapping.pairs().size() != 1) {
      return null;
    }
    Node.Pair pair = mapping.pairs().get(0);
    Span span = content(head, to);
    if (pair.value() instanceof Node.Scalar scalar
        && (scalar.style() == Node.Style.LITERAL || scalar.style() == Node.Style.FOLDED)) {
      return null;
    }
    if (!pair.value().span().isEmpty()) {
      int next = nextContent(head + 1, to);
      if (next < to) {
        blame(next, SyntaxMessages.MISALIGNED);
      }
      return mapping;
    }
    Node value = head + 1 < to ? read(head + 1, to, level) : null;
    return new Node.Mapping(
        span,
        List.of(new Node.Pair(span, pair.key(), value == null ? pair.value() : value)),
        false);
  }

  /** The lines that start a sibling block. One that can start none is reported and blanked. */
  private List<Integer> heads(int from, int to) {
    List<Integer> heads = new ArrayList<>();
    int indent = -1;
    boolean list = false;
    boolean afterStray = false;
    for (int line = nextContent(from, to); line < to; line = nextContent(line + 1, to)) {
      int own = indent(line);
      char first = text.charAt(start(line) + own);
      if (indent >= 0
          && (own > indent
              || first == '}'
              || first == ']'
              || (own == indent && !list && isItem(line)))) {
        afterStray = false;
        continue;
      }
      String fault = null;
      if (first == '\t') {
        fault = SyntaxMessages.TAB;
      } else if (own < indent || (list && !isItem(line))) {
        fault = SyntaxMessages.MISALIGNED;
      } else if (!isItem(line) && !lineText(line).contains(":")) {
        fault = SyntaxMessages.MISSING_COLON;
      }
      if (fault == null) {
        list = heads.isEmpty() ? isItem(line) : list;
        indent = own;
        heads.add(line);
      } else {
        if (!afterStray) {
          blame(line, fault);
        }
        for (int i = start(line); i < source.lineSpan(line).end(); i++) {
          text.setCharAt(i, ' ');
        }
      }
      afterStray = fault != null;
    }
    return heads;
  }

  private void blame(int line, String message) {
    report(new Problem(content(line, line + 1), message, false));
  }

  private void report(Problem problem) {
    if (problems.size() < YamlDocument.MAX_PROBLEMS) {
      problems.add(problem);
    }
  }

  private int nextContent(int from, int to) {
    int line = from;
    while (line < to) {
      Span gap = gaps.isEmpty() ? null : gaps.get(start(line));
      line = gap == null ? line : Math.min(to - 1, source.line(gap.end()));
      String content = lineText(line).strip();
      if (!content.isEmpty() && !content.startsWith("#") && !content.equals("---")) {
        break;
      }
      line++;
    }
    return line;
  }

  /** The first line of the gap that ends at a line, or else that line. */
  private int beforeGap(int line) {
    Map.Entry<Integer, Span> gap = gaps.lowerEntry(start(line));
    return gap != null && gap.getValue().end() == start(line) ? source.line(gap.getKey()) : line;
  }

  private boolean isItem(int line) {
    String content = lineText(line).strip();
    return content.equals("-") || content.startsWith("- ");
  }

  private int indent(int line) {
    int start = start(line);
    int at = start;
    while (text.charAt(at) == ' ') {
      at++;
    }
    return at - start;
  }

  private String lineText(int line) {
    return text.substring(start(line), source.lineSpan(line).end());
  }

  private Span content(int from, int to) {
    String region = text.substring(start(from), start(to));
    return CodePoints.trimmed(region, 0, region.length()).shift(start(from));
  }

  private int start(int line) {
    return line == source.lineCount()
        ? text.length()
        : Math.max(source.lineSpan(line).start(), source.contentStart());
  }

  private Composer.Result compose(int from, int to) {
    Span span = new Span(start(from), start(to));
    List<Span> inside = List.copyOf(gaps.subMap(span.start(), span.end()).values());
    if (!inside.isEmpty()) {
      Composer.Anchors before = anchors.copy();
      Composer.Result result = compose(span, inside);
      if (result.gapsPassed() == inside.size()) {
        return result;
      }
      // An open quote may end inside a gap, so the rest is read as it stands, up to its error.
      anchors = before;
      inside = inside.subList(0, result.gapsPassed());
    }
    return compose(span, inside);
  }

  private Composer.Result compose(Span span, List<Span> omitted) {
    return Composer.compose(source, new Region(text, span, omitted), anchors, maxValues);
  }
}
