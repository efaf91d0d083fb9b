package dev.proef.core.yaml;

import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A YAML value. An alias is the node that it names, and merge keys are already merged. */
public sealed interface Node {
  Span span();

  /** A copy that stands further on in its file. */
  Node shift(int distance);

  /** How many keys and values it has, itself included. */
  int size();

  /** Whether YAML reads this as null, as it does a key with nothing after it. */
  default boolean isNull() {
    return this instanceof Scalar scalar
        && scalar.style() == Style.PLAIN
        && List.of("", "~", "null", "Null", "NULL").contains(scalar.text());
  }

  /** How a scalar is written. */
  enum Style {
    PLAIN,
    QUOTED,
    LITERAL,
    FOLDED
  }

  /** The span includes quotes, or a block's header. */
  record Scalar(Span span, MappedText value, Style style) implements Node {
    @Override
    public Scalar shift(int distance) {
      return new Scalar(span.shift(distance), value.shift(distance), style);
    }

    @Override
    public int size() {
      return 1;
    }

    public String text() {
      return value.text();
    }

    /** The text with its own span, which leaves quotes out. */
    public Name name() {
      return new Name(text(), value.location().map(Location::span).orElse(span));
    }
  }

  /** Pairs in written order; a repeated key is kept. */
  record Mapping(Span span, List<Pair> pairs, boolean flow) implements Node {
    public Mapping {
      pairs = List.copyOf(pairs);
    }

    @Override
    public Mapping shift(int distance) {
      Pair[] moved = new Pair[pairs.size()];
      Arrays.setAll(moved, i -> pairs.get(i).shift(distance));
      return new Mapping(span.shift(distance), List.of(moved), flow);
    }

    @Override
    public int size() {
      return 1 + pairs.stream().mapToInt(pair -> 1 + pair.value.size()).sum();
    }

    /** The first with a key. */
    public Optional<Pair> pair(String key) {
      return pairs.stream().filter(it -> it.key.text().equals(key)).findFirst();
    }
  }

  record Sequence(Span span, List<Node> items, boolean flow) implements Node {
    public Sequence {
      items = List.copyOf(items);
    }

    @Override
    public Sequence shift(int distance) {
      Node[] moved = new Node[items.size()];
      Arrays.setAll(moved, i -> items.get(i).shift(distance));
      return new Sequence(span.shift(distance), List.of(moved), flow);
    }

    @Override
    public int size() {
      return 1 + items.stream().mapToInt(Node::size).sum();
    }
  }

  /** The span runs from the key to the end of the value as written, which may be an alias. */
  record Pair(Span span, Scalar key, Node value) {
    public Pair shift(int distance) {
      return new Pair(span.shift(distance), key.shift(distance), value.shift(distance));
    }
  }
}
