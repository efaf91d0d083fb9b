package dev.proef.core.yaml;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Replaces each {@code <<} with the pairs that it names and the mapping does not set itself. */
final class MergeKeys {
  private MergeKeys() {}

  static List<Node.Pair> merged(List<Node.Pair> pairs) {
    List<Node.Pair> own = new ArrayList<>();
    List<Node.Pair> inherited = new ArrayList<>();
    for (Node.Pair pair : pairs) {
      boolean merges = pair.key().style() == Node.Style.PLAIN && pair.key().text().equals("<<");
      List<Node> sources =
          pair.value() instanceof Node.Sequence list ? list.items() : List.of(pair.value());
      if (merges && sources.stream().allMatch(Node.Mapping.class::isInstance)) {
        sources.forEach(source -> inherited.addAll(((Node.Mapping) source).pairs()));
      } else {
        own.add(pair);
      }
    }
    if (!inherited.isEmpty()) {
      Set<String> taken = new HashSet<>();
      own.forEach(pair -> taken.add(pair.key().text()));
      inherited.stream().filter(pair -> taken.add(pair.key().text())).forEach(own::add);
    }
    return own;
  }
}
