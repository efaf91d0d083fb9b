package dev.proef.core.yaml;

import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.YamlDocument.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Builds the tree of one region from SnakeYAML's events, as far as the first error. */
final class Composer {
  /**
   * @param gapsPassed how many of the region's gaps were followed by a key of a block mapping, as
   *     they should be
   */
  record Result(@Nullable Node node, @Nullable Problem problem, int gapsPassed) {}

  /** The anchors of a file, which its regions share, and what aliases have cost so far. */
  static final class Anchors {
    private final Map<String, Sized> byName = new HashMap<>();
    private long aliasedNodes;
    private long aliasedCharacters;

    boolean used() {
      return aliasedNodes > 0;
    }

    Anchors copy() {
      Anchors copy = new Anchors();
      copy.byName.putAll(byName);
      copy.aliasedNodes = aliasedNodes;
      copy.aliasedCharacters = aliasedCharacters;
      return copy;
    }
  }

  /** A node with the number of nodes and characters that a walk of it meets. */
  private record Sized(Node node, long size, long characters, Span written) {}

  private record Open(CollectionStartEvent event, int start, List<Sized> children) {}

  private final Source source;
  private final String text;
  private final Region region;
  private final int @Nullable [] unitOfCodePoint;
  private final Anchors anchors;
  private final Deque<Open> open = new ArrayDeque<>();
  private final int maxValues;
  private @Nullable Node root;
  private int values;
  private int gapsPassed;

  /** Reads a region of the source, some of it perhaps blanked. */
  static Result compose(Source source, Region region, Anchors anchors, int maxValues) {
    return new Composer(source, region, anchors, maxValues).read();
  }

  private Composer(Source source, Region region, Anchors anchors, int maxValues) {
    this.maxValues = maxValues;
    this.source = source;
    this.text = region.text();
    this.region = region;
    this.anchors = anchors;
    this.unitOfCodePoint = unitsOf(text);
  }

  private Result read() {
    Problem problem = null;
    try {
      for (Event event : new Parse(settings()).parseString(text)) {
        problem = accept(event);
        if (problem != null) {
          break;
        }
      }
    } catch (MarkedYamlEngineException e) {
      problem = syntaxError(e);
    } catch (ReaderException e) {
      int at = region.offset(Math.max(0, text.indexOf(e.getCodePoint())));
      problem =
          problemAt(
              at,
              String.format(
                  Locale.ROOT, "YAML does not allow the character U+%04X", e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      problem = problemAt(region.offset(content().start()), "this is not valid YAML");
    }
    while (!open.isEmpty()) {
      close(region.offset(content().end()));
    }
    return new Result(root, problem, gapsPassed);
  }

  /** SnakeYAML copies all of a token at each refill, so a long line must not need many of them. */
  private LoadSettings settings() {
    return LoadSettings.builder()
        .setCodePointLimit(Integer.MAX_VALUE)
        .setBufferSize(Math.max(1024, text.length() / 64))
        .build();
  }

  private @Nullable Problem accept(Event event) {
    int start = offset(event.getStartMark());
    int end = offset(event.getEndMark());
    if (event instanceof NodeEvent && ++values > maxValues) {
      return new Problem(
          new Span(start, end), "this file has more than " + maxValues + " keys and values", true);
    }
    if (event instanceof ScalarEvent scalar) {
      if (region.resumesAt(gapsPassed, start) && expectsKey() && !open.element().event.isFlow()) {
        gapsPassed++;
      }
      Node node = Scalars.read(source, new Span(start, end), scalar);
      add(scalar, new Sized(node, 1, scalar.getValue().length(), node.span()));
    } else if (event instanceof AliasEvent alias) {
      return alias(alias.getAlias().getValue(), new Span(start, end));
    } else if (event instanceof CollectionStartEvent collection) {
      if (expectsKey()) {
        return problemAt(
            start, "a key must be plain text; quote a value that starts with `{` or `[`");
      }
      if (open.size() == YamlDocument.MAX_DEPTH) {
        return new Problem(
            new Span(start, end),
            "YAML is nested more than " + YamlDocument.MAX_DEPTH + " levels deep",
            true);
      }
      open.push(new Open(collection, start, new ArrayList<>()));
    } else if (event instanceof CollectionEndEvent) {
      Open closing = open.element();
      close(
          closing.event.isFlow() || closing.children.isEmpty()
              ? end
              : closing.children.get(closing.children.size() - 1).written.end());
    } else if (event instanceof DocumentStartEvent && root != null) {
      return problemAt(start, "a second YAML document starts here; a file holds one");
    }
    return null;
  }

  private boolean expectsKey() {
    Open parent = open.peek();
    return parent != null
        && parent.event instanceof MappingStartEvent
        && parent.children.size() % 2 == 0;
  }

  private Span content() {
    return CodePoints.trimmed(text, 0, text.length());
  }

  private @Nullable Problem alias(String name, Span span) {
    Sized target = anchors.byName.get(name);
    if (target == null) {
      return new Problem(span, "no anchor `&" + name + "` is defined before this alias", false);
    }
    anchors.aliasedNodes += target.size;
    if (anchors.aliasedNodes > YamlDocument.MAX_ALIASED_NODES) {
      return new Problem(
          span,
          "YAML aliases expand to more than " + YamlDocument.MAX_ALIASED_NODES + " values",
          true);
    }
    anchors.aliasedCharacters += target.characters;
    if (anchors.aliasedCharacters > YamlDocument.MAX_ALIASED_CHARACTERS) {
      return new Problem(
          span,
          "YAML aliases expand to more than " + YamlDocument.MAX_ALIASED_CHARACTERS + " characters",
          true);
    }
    add(new Sized(target.node, target.size, target.characters, span));
    return null;
  }

  private void close(int end) {
    Open closing = open.pop();
    Span span = new Span(closing.start, Math.max(end, closing.start));
    boolean flow = closing.event.isFlow();
    long size = 1;
    long characters = 0;
    List<Node> items = new ArrayList<>();
    for (Sized child : closing.children) {
      size += child.size;
      characters += child.characters;
      items.add(child.node);
    }
    Node node =
        closing.event instanceof MappingStartEvent
            ? new Node.Mapping(span, MergeKeys.merged(pairs(closing.children)), flow)
            : new Node.Sequence(span, items, flow);
    add(closing.event, new Sized(node, size, characters, span));
  }

  private List<Node.Pair> pairs(List<Sized> children) {
    List<Node.Pair> pairs = new ArrayList<>();
    for (int i = 0; i < children.size(); i += 2) {
      Sized key = children.get(i);
      if (key.node instanceof Node.Scalar name) {
        boolean complete = i + 1 < children.size();
        Node value =
            complete ? children.get(i + 1).node : Scalars.absent(source, key.written.end());
        pairs.add(
            new Node.Pair(
                key.written.union(complete ? children.get(i + 1).written : key.written),
                name,
                value));
      }
    }
    return pairs;
  }

  private void add(NodeEvent event, Sized sized) {
    event.getAnchor().map(Anchor::getValue).ifPresent(name -> anchors.byName.put(name, sized));
    add(sized);
  }

  private void add(Sized sized) {
    Open parent = open.peek();
    if (parent == null) {
      root = sized.node;
    } else {
      parent.children.add(sized);
    }
  }

  private Problem syntaxError(MarkedYamlEngineException e) {
    int at = offset(e.getProblemMark());
    String context = Objects.requireNonNullElse(e.getContext(), "");
    // An open quote or bracket, or a key without its colon, is noticed only further on.
    boolean unfinished = at >= region.offset(content().end()) || context.contains("simple key");
    if (unfinished && e.getContextMark().isPresent()) {
      Open innermost = open.peek();
      boolean inFlow = innermost != null && innermost.event.isFlow() && context.contains("flow");
      at = inFlow && innermost != null ? innermost.start : offset(e.getContextMark());
    }
    return problemAt(at, SyntaxMessages.explain(context, e.getProblem(), unfinished));
  }

  /** A problem on the word at an offset, or on the last character before it. */
  private Problem problemAt(int offset, String message) {
    int start = Math.max(0, Math.min(region.index(offset), content().end() - 1));
    if (start > 0 && Character.isLowSurrogate(text.charAt(start))) {
      start--;
    }
    int end = Math.min(start + 1, text.length());
    while (end < text.length() && !CodePoints.isSpace(text.charAt(end))) {
      end++;
    }
    return new Problem(new Span(region.offset(start), region.offset(end)), message, false);
  }

  private int offset(Optional<Mark> mark) {
    int index = mark.isPresent() ? mark.get().getIndex() : 0;
    return region.offset(
        unitOfCodePoint == null
            ? Math.min(index, text.length())
            : unitOfCodePoint[Math.min(index, unitOfCodePoint.length - 1)]);
  }

  /** SnakeYAML counts code points, which differ from our offsets only after a surrogate pair. */
  private static int @Nullable [] unitsOf(String text) {
    int count = text.codePointCount(0, text.length());
    if (count == text.length()) {
      return null;
    }
    int[] units = new int[count + 1];
    for (int i = 0; i < count; i++) {
      units[i + 1] = text.offsetByCodePoints(units[i], 1);
    }
    return units;
  }
}
