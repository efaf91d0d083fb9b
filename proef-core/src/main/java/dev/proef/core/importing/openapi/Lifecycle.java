package dev.proef.core.importing.openapi;

import dev.proef.core.importing.write.Naming;
import dev.proef.core.openapi.Operation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A {@code POST} to a collection, whose reply names an item that can be read and deleted.
 *
 * @param field the member of the reply that the item's path takes
 */
record Lifecycle(Operation create, Operation read, Operation delete, String field) {
  private static final Pattern ITEM = Pattern.compile("(.*)/\\{([^{}]+)}(\\.\\w+|/)?");
  private static final int MOST_PARENTS = 2;

  /** By the operation that creates. */
  static Map<Operation, Lifecycle> among(List<Operation> operations) {
    Map<String, Operation> byName = new HashMap<>();
    operations.forEach(it -> byName.put(it.name(), it));
    Map<Operation, Lifecycle> found = new LinkedHashMap<>();
    for (Operation read : operations) {
      Matcher item = ITEM.matcher(read.path());
      Operation delete = byName.get("DELETE " + read.path());
      if (!read.method().equals("GET") || delete == null || !item.matches()) {
        continue;
      }
      Operation create =
          byName.get("POST " + item.group(1) + Objects.requireNonNullElse(item.group(3), ""));
      List<String> parents = OperationRequest.pathParameters(item.group(1));
      // A parent that is called only `id` is another thing under each path.
      if (create != null && parents.size() <= MOST_PARENTS && !parents.contains("id")) {
        field(create, item.group(2))
            .ifPresent(it -> found.putIfAbsent(create, new Lifecycle(create, read, delete, it)));
      }
    }
    return found;
  }

  /** Such as {@code pet} for {@code /pets}. */
  String noun() {
    String last = create.path().replaceAll("(\\.\\w+|/)$", "").replaceFirst(".*/", "");
    return Naming.spaced(last)
        .replaceFirst("ies$", "y")
        .replaceFirst("(?<=ss|ch|sh|x)es$|(?<![su])s$", "");
  }

  /** Wrongly guessed, the field would have the cleanup delete something else. */
  private static Optional<String> field(Operation create, String parameter) {
    Optional<String> status =
        create.responses().keySet().stream().filter(it -> it.matches("2[0-9][0-9]")).findFirst();
    List<String> words = Naming.words(parameter);
    if (status.isEmpty() || words.isEmpty()) {
      return Optional.empty();
    }
    Set<String> members =
        create.responseBody(OptionalInt.of(Integer.parseInt(status.get()))).members().keySet();
    return Stream.of(words, words.subList(words.size() - 1, words.size()))
        .flatMap(
            wanted ->
                members.stream()
                    .filter(it -> it.matches("[A-Za-z_]\\w*") && Naming.words(it).equals(wanted)))
        .findFirst();
  }
}
