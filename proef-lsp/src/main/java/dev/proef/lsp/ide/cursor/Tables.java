package dev.proef.lsp.ide.cursor;

import dev.proef.core.pack.Target;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lenient look-ups in a YAML mapping: what is absent or of another shape is empty. */
public final class Tables {
  private Tables() {}

  public static Set<String> keys(Node.Mapping table) {
    return table.pairs().stream()
        .map(pair -> pair.key().text())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The keys of the table under a key. */
  public static Set<String> keys(Node.Mapping table, String key) {
    return value(table, key).orElse(null) instanceof Node.Mapping inner ? keys(inner) : Set.of();
  }

  public static Optional<String> text(Node.Mapping table, String key) {
    return value(table, key).orElse(null) instanceof Node.Scalar scalar && !scalar.isNull()
        ? Optional.of(scalar.text())
        : Optional.empty();
  }

  public static List<Node> items(Node.Mapping table, String key) {
    return value(table, key).orElse(null) instanceof Node.Sequence list ? list.items() : List.of();
  }

  /** A macro's steps, then its cleanup. */
  public static List<Node.Mapping> steps(Node.Mapping macro) {
    return Stream.concat(items(macro, "steps").stream(), items(macro, "cleanup").stream())
        .flatMap(Tables::withInner)
        .toList();
  }

  /** A step, followed by those that it repeats. */
  private static Stream<Node.Mapping> withInner(Node item) {
    if (!(item instanceof Node.Mapping step)) {
      return Stream.empty();
    }
    List<Node> inner =
        value(step, "repeat").orElse(null) instanceof Node.Mapping repeat
            ? items(repeat, "steps")
            : List.of();
    return Stream.concat(Stream.of(step), inner.stream().flatMap(Tables::withInner));
  }

  /** What a step's {@code ref} or {@code use} names. Its span means nothing. */
  public static Optional<Target> target(Node.Mapping step, String key) {
    return text(step, key).map(text -> new Target(new Name(text, Span.at(0))));
  }

  /** The scalars of the list under a key. */
  public static List<String> texts(Node.Mapping table, String key) {
    return items(table, key).stream()
        .flatMap(item -> item instanceof Node.Scalar s ? Stream.of(s.text()) : Stream.empty())
        .toList();
  }

  private static Optional<Node> value(Node.Mapping table, String key) {
    return table.pair(key).map(Node.Pair::value);
  }
}
