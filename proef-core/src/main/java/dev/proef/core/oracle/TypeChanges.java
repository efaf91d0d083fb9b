package dev.proef.core.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.proef.core.event.Finding;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.openapi.Shape;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a field that had one type in an earlier reply and has another now. Replies compare when
 * operation, status and media type are the same. Null is no type, and all numbers are one.
 */
final class TypeChanges {
  /** Keys may be data, such as ids, and memory must not grow with them. */
  static final int MAX_FIELDS = 1_000;

  static final int MAX_FIELDS_IN_ALL = 100_000;

  private static final int LONGEST_NAME = 200;

  /** A place in the bodies of one kind of reply. The items of an array share one. */
  private static final class Field {
    final Map<String, Field> members = new HashMap<>(2);
    @Nullable Field items;

    /** The types of the first reply that had a value here, and that reply's number. */
    final Set<JsonNodeType> types = EnumSet.noneOf(JsonNodeType.class);

    long firstReply;
  }

  private static final class Tree {
    final Field root = new Field();
    int size;
  }

  private final Map<String, Tree> trees = new HashMap<>();
  private int fields;
  private long replies;

  void judge(Reply reply) {
    replies++;
    String kind =
        reply.subject + " " + reply.status() + " " + reply.mediaType() + reply.mediaKeys();
    if (!trees.containsKey(kind) && fields++ >= MAX_FIELDS_IN_ALL) {
      reply.cannotJudge("there are too many different fields to follow their types");
      return;
    }
    Tree tree = trees.computeIfAbsent(kind, key -> new Tree());
    new Walk(reply, tree).visit(tree.root, reply.json());
  }

  private final class Walk {
    private final Reply reply;
    private final Tree tree;

    /** Member names, with null for an array's items. */
    private final List<@Nullable String> path = new ArrayList<>();

    private boolean found;

    Walk(Reply reply, Tree tree) {
      this.reply = reply;
      this.tree = tree;
    }

    void visit(Field field, JsonNode value) {
      if (value.isNull()) {
        return;
      } else if (field.types.isEmpty() || field.firstReply == replies) {
        field.firstReply = replies;
        field.types.add(value.getNodeType());
      } else if (field.types.size() == 1 && !field.types.contains(value.getNodeType())) {
        changed(field, value.getNodeType());
      }
      if (value.isArray() && !value.isEmpty()) {
        field.items = field.items == null ? newField() : field.items;
        value.forEach(item -> descend(field.items, null, item));
      }
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        String name = member.getKey();
        if (name.length() <= LONGEST_NAME && !name.contains(Reply.MASK)) {
          descend(field.members.computeIfAbsent(name, key -> newField()), name, member.getValue());
        }
      }
    }

    private void descend(@Nullable Field field, @Nullable String name, JsonNode value) {
      if (field != null) {
        path.add(name);
        visit(field, value);
        path.remove(path.size() - 1);
      }
    }

    private @Nullable Field newField() {
      if (tree.size >= MAX_FIELDS || fields >= MAX_FIELDS_IN_ALL) {
        reply.cannotJudge("there are too many different fields to follow their types");
        return null;
      }
      tree.size++;
      fields++;
      return new Field();
    }

    private void changed(Field field, JsonNodeType now) {
      if (found) {
        return;
      }
      ReplyPlace place =
          new ReplyPlace("$", reply.operation().responseBody(OptionalInt.of(reply.status())));
      StringBuilder where = new StringBuilder("$");
      for (String name : path) {
        place = name == null ? place.items() : place.member(name);
        where.append(name == null ? "[*]" : JsonPath.member(name));
      }
      Shape shape = place.shape();
      JsonNodeType before = field.types.iterator().next();
      if (allows(shape, before) && allows(shape, now)) {
        field.types.add(now);
        return;
      }
      found = !reply.accepts(Finding.Kind.TYPE_CHANGED, place.path());
      reply.find(
          Finding.Kind.TYPE_CHANGED,
          place.path(),
          where
              + " was "
              + article(before)
              + " in an earlier reply, and is "
              + article(now)
              + " now",
          shape.declaration().orElse(reply.operation().element()));
    }
  }

  private static boolean allows(Shape shape, JsonNodeType type) {
    return shape.types().contains(type.name().toLowerCase(Locale.ROOT))
        || (type == JsonNodeType.NUMBER && shape.types().contains("integer"));
  }

  private static String article(JsonNodeType type) {
    boolean vowel = type == JsonNodeType.ARRAY || type == JsonNodeType.OBJECT;
    return (vowel ? "an " : "a ") + type.name().toLowerCase(Locale.ROOT);
  }
}
