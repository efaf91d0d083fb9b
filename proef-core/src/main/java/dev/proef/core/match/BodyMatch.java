package dev.proef.core.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proef.core.date.WireDates;
import dev.proef.core.hurl.JsonCheck;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.text.CodePoints;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Decides one {@link JsonCheck}. */
public final class BodyMatch {
  private static final JsonNode NOTHING = MissingNode.getInstance();

  /**
   * How a reply fails a check.
   *
   * @param listed the first differences in words, each starting with its path
   * @param expected JSON that differs from {@code actual} only where the check failed
   */
  public record Differences(int count, List<String> listed, String expected, String actual) {}

  private final ValueMatch match;
  private final String path;

  private BodyMatch(ValueMatch match, String path) {
    this.match = match;
    this.path = path;
  }

  /**
   * What a check is about: for one of a list, the matches of a path that can have several; else the
   * missing node, the only match, or the list of them, as in Hurl.
   */
  public static JsonNode subject(JsonCheck.Kind kind, JsonPath path, JsonNode body) {
    List<JsonNode> found = path.select(body);
    if (found.size() > 1 || (kind.isOfList() && !path.isSingular())) {
      return JsonNodeFactory.instance.arrayNode().addAll(found);
    }
    return found.isEmpty() ? NOTHING : found.get(0);
  }

  /**
   * Absent when the check holds.
   *
   * @param path where {@code subject} is, for the messages
   * @throws ValueMatch.Undecided past a limit, or when {@code wanted} does not suit the kind
   */
  public static Optional<Differences> of(
      JsonCheck.Kind kind,
      Wanted wanted,
      String path,
      JsonNode subject,
      ValueMatch.Captures captures) {
    ValueMatch match = new ValueMatch(captures, kind != JsonCheck.Kind.MATCHES);
    Compared compared = new BodyMatch(match, path).compare(kind, wanted, subject);
    if (match.differences() == 0) {
      return Optional.empty();
    }
    List<String> sides = compared.sides();
    return Optional.of(
        new Differences(match.differences(), match.listed(), sides.get(0), sides.get(1)));
  }

  private Compared compare(JsonCheck.Kind kind, Wanted wanted, JsonNode subject) {
    if (kind.isOfList() && !subject.isArray()) {
      match.note(() -> path + ": expected a list, got " + ValueMatch.described(subject));
      return new Compared.Unlike(TextNode.valueOf("#array"), subject);
    }
    return switch (kind) {
      case MATCHES, CONTAINS -> match.compare(wanted, subject, () -> path);
      case EACH -> each(wanted, subject);
      case COUNT -> count(match.shown(wanted), subject);
      case ITEMS -> items(Rows.of(wanted), subject);
      case INCLUDES -> includes(Rows.of(wanted), subject);
      case ASCENDING, DESCENDING ->
          order(field(match.shown(wanted).asText()), subject, kind == JsonCheck.Kind.ASCENDING);
    };
  }

  /** A table: its header, and the cells of each row. */
  public record Rows(List<ItemField> fields, List<List<Wanted>> cells) {
    /** From the value of a check, in which each row is an object. */
    public static Rows of(Wanted wanted) {
      if (!(wanted instanceof Wanted.Items list)) {
        throw new ValueMatch.Undecided("this check takes a list of rows");
      }
      List<String> header = List.of();
      List<List<Wanted>> cells = new ArrayList<>();
      for (Wanted row : list.items()) {
        List<Wanted.Member> members = row instanceof Wanted.Members it ? it.members() : List.of();
        List<String> names = members.stream().map(it -> it.key().constant().orElse("")).toList();
        header = cells.isEmpty() ? names : header;
        if (names.isEmpty() || !names.equals(header)) {
          throw new ValueMatch.Undecided("each row must name the same fields");
        }
        cells.add(members.stream().map(Wanted.Member::value).toList());
      }
      return new Rows(header.stream().map(BodyMatch::field).toList(), cells);
    }
  }

  private static ItemField field(String name) {
    return ItemField.named(name)
        .orElseThrow(() -> new ValueMatch.Undecided("`" + name + "` names no one field"));
  }

  private Supplier<String> place(int index, String within) {
    return () -> path + "[" + index + "]" + within;
  }

  private Compared each(Wanted wanted, JsonNode list) {
    if (list.isEmpty()) {
      match.note(() -> path + ": expected at least one item, got none");
      return new Compared.Unlike(
          JsonNodeFactory.instance.arrayNode().add(match.shown(wanted)), list);
    }
    List<Compared.Child> children = new ArrayList<>();
    for (int i = 0; i < list.size(); i++) {
      children.add(new Compared.Child(null, match.compare(wanted, list.get(i), place(i, ""))));
    }
    return ValueMatch.held(false, children, list);
  }

  /** A count that was captured from a header is a string. */
  private Compared count(JsonNode wanted, JsonNode list) {
    if (!wanted.asText().equals(String.valueOf(list.size()))) {
      match.note(
          () ->
              path
                  + ": expected a count of "
                  + ValueMatch.described(wanted)
                  + ", got "
                  + ValueMatch.items(list.size()));
    }
    return new Compared.Unlike(wanted, IntNode.valueOf(list.size()));
  }

  private Compared items(Rows rows, JsonNode list) {
    List<Compared.Child> children = new ArrayList<>();
    for (int i = 0; i < Math.max(rows.cells.size(), list.size()); i++) {
      if (i >= rows.cells.size() || i >= list.size()) {
        JsonNode row = i < list.size() ? NOTHING : shown(rows, i);
        JsonNode item = i < list.size() ? columns(rows, list.get(i)) : NOTHING;
        children.add(new Compared.Child(null, match.differ(row, item, place(i, ""))));
        continue;
      }
      List<Compared.Child> cells = new ArrayList<>();
      for (int column = 0; column < rows.fields.size(); column++) {
        ItemField field = rows.fields.get(column);
        Wanted cell = rows.cells.get(i).get(column);
        cells.add(
            new Compared.Child(
                field.label(),
                match.compare(cell, field.of(list.get(i)), place(i, field.segments()))));
      }
      children.add(
          new Compared.Child(null, ValueMatch.held(true, cells, columns(rows, list.get(i)))));
    }
    return ValueMatch.held(false, children, list);
  }

  private Compared includes(Rows rows, JsonNode list) {
    Map<Integer, Boolean> left = RowAssignment.leftOver(match, rows.fields, rows.cells, list);
    List<Compared.Child> children = new ArrayList<>();
    for (int i = 0; i < list.size() && !left.isEmpty(); i++) {
      children.add(new Compared.Child(null, new Compared.Alike(columns(rows, list.get(i)))));
    }
    for (int index : left.keySet().stream().sorted().toList()) {
      JsonNode row = shown(rows, index);
      String cells =
          row.properties().stream()
              .map(it -> it.getKey() + " " + ValueMatch.described(it.getValue()))
              .collect(Collectors.joining(", "));
      String lack = left.getOrDefault(index, false) ? "other rows need every item that" : "no item";
      match.note(() -> path + ": " + lack + " fits row " + (index + 1) + " (" + cells + ")");
      children.add(new Compared.Child(null, new Compared.Unlike(row, NOTHING)));
    }
    return ValueMatch.held(false, children, list);
  }

  private JsonNode shown(Rows rows, int index) {
    ObjectNode row = JsonNodeFactory.instance.objectNode();
    for (int column = 0; column < rows.fields.size(); column++) {
      row.set(rows.fields.get(column).label(), match.shown(rows.cells.get(index).get(column)));
    }
    return row;
  }

  /** What the table's columns name of an item. */
  private static JsonNode columns(Rows rows, JsonNode item) {
    ObjectNode row = JsonNodeFactory.instance.objectNode();
    rows.fields.forEach(field -> row.set(field.label(), field.of(item)));
    return rows.fields.isEmpty() ? item : row;
  }

  /** What a list is ordered by, and which keys have a place on it. */
  private record Scale(String name, Predicate<JsonNode> has, Comparator<JsonNode> rising) {
    static Scale of(List<JsonNode> keys) {
      if (keys.stream()
          .filter(it -> it.isNumber() || it.isTextual())
          .limit(1)
          .anyMatch(JsonNode::isNumber)) {
        return new Scale(
            "#number", JsonNode::isNumber, Comparator.comparing(JsonNode::decimalValue));
      }
      // The text of times is out of order where their zones or their fractions differ.
      IdentityHashMap<JsonNode, Instant> times = new IdentityHashMap<>();
      keys.forEach(key -> WireDates.zoned(key.asText()).ifPresent(it -> times.put(key, it)));
      return times.size() > keys.size() / 2
          ? new Scale(
              "a time with a zone",
              times::containsKey,
              Comparator.comparing(key -> times.getOrDefault(key, Instant.MIN)))
          : new Scale(
              "#string",
              JsonNode::isTextual,
              Comparator.comparing(JsonNode::textValue, CodePoints.ORDER));
    }
  }

  private Compared order(ItemField field, JsonNode list, boolean ascending) {
    List<JsonNode> keys = new ArrayList<>();
    list.forEach(item -> keys.add(field.of(item)));
    Scale scale = Scale.of(keys);
    List<Compared.Child> children = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      JsonNode key = keys.get(i);
      children.add(
          new Compared.Child(
              null,
              scale.has.test(key)
                  ? new Compared.Alike(key)
                  : match.differ(TextNode.valueOf(scale.name), key, place(i, field.segments()))));
    }
    if (match.differences() > 0) {
      return new Compared.Holder(false, children);
    }
    Comparator<JsonNode> order = ascending ? scale.rising : scale.rising.reversed();
    for (int i = 1; i < keys.size(); i++) {
      JsonNode before = keys.get(i - 1);
      JsonNode key = keys.get(i);
      Supplier<String> place = place(i, field.segments());
      if (order.compare(before, key) > 0) {
        match.note(
            () ->
                "%s: expected at %s %s, as the item before has, got %s"
                    .formatted(
                        place.get(),
                        ascending ? "least" : "most",
                        ValueMatch.described(before),
                        ValueMatch.described(key)));
      }
    }
    ArrayNode actual = JsonNodeFactory.instance.arrayNode().addAll(keys);
    keys.sort(order);
    return new Compared.Unlike(JsonNodeFactory.instance.arrayNode().addAll(keys), actual);
  }
}
