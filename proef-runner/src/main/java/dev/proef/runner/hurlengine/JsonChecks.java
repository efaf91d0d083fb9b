package dev.proef.runner.hurlengine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proef.core.engine.Failure;
import dev.proef.core.engine.Value;
import dev.proef.core.event.DifferenceList;
import dev.proef.core.event.Fault;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.JsonCheck;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.Slot;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.match.BodyMatch;
import dev.proef.core.match.ValueMatch;
import dev.proef.core.match.Wanted;
import dev.proef.core.match.WantedSyntax;
import dev.proef.runner.hurlengine.call.EntryException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Runs the checks that stand among the asserts as comments. */
final class JsonChecks implements ValueMatch.Captures {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final Templates templates;
  private final Map<String, Placeholder> placeholders = new HashMap<>();
  private final Map<String, JsonNode> values = new HashMap<>();

  private JsonChecks(Templates templates) {
    this.templates = templates;
  }

  /** Why a check fails, if it does. */
  static Optional<Failure> check(JsonCheck check, FinalResponse answer, Templates templates) {
    JsonChecks captures = new JsonChecks(templates);
    String path = templates.text(check.path());
    try {
      Wanted wanted = captures.read(check.value().source());
      JsonNode subject =
          BodyMatch.subject(check.kind(), JsonPath.parse(path), answer.exactJson(check.span()));
      return BodyMatch.of(check.kind(), wanted, path, subject, captures)
          .map(found -> failure(check, found));
    } catch (JsonPath.Invalid e) {
      throw JsonValues.invalid(path, e, check.span());
    } catch (WantedSyntax.Mistake | ValueMatch.Undecided | JsonPath.TooCostly e) {
      throw EntryException.user(check.span(), String.valueOf(e.getMessage()));
    }
  }

  private static Failure failure(JsonCheck check, BodyMatch.Differences found) {
    List<String> listed = new ArrayList<>(found.listed());
    if (found.count() > listed.size()) {
      listed.add("and " + (found.count() - listed.size()) + " more");
    }
    return EvaluationFailures.mismatch(
        Fault.TEST,
        check.span(),
        DifferenceList.message(found.count(), listed),
        found.expected(),
        found.actual());
  }

  private Wanted read(HurlString source) throws WantedSyntax.Mistake {
    StringBuilder text = new StringBuilder();
    for (HurlString.Part part : source.parts()) {
      if (part instanceof Placeholder it) {
        // The value is wanted as it is, and not escaped for JSON.
        placeholders.put(
            it.name().text(), new Placeholder(it.name(), it.function(), Slot.QUOTED, it.span()));
        text.append("{{").append(it.name().text()).append("}}");
      } else {
        text.append(((HurlString.Text) part).value());
      }
    }
    return WantedSyntax.read(text.toString(), offset -> true);
  }

  @Override
  public JsonNode value(String name) {
    return values.computeIfAbsent(name, unused -> json(templates.value(placeholder(name))));
  }

  @Override
  public String text(String name) {
    return templates.written(placeholder(name));
  }

  private Placeholder placeholder(String name) {
    return Objects.requireNonNull(placeholders.get(name));
  }

  private static JsonNode json(Value value) {
    if (value instanceof Value.Items list) {
      ArrayNode array = NODES.arrayNode();
      list.items().forEach(item -> array.add(json(item)));
      return array;
    } else if (value instanceof Value.Members members) {
      ObjectNode object = NODES.objectNode();
      members.members().forEach((key, member) -> object.set(key, json(member)));
      return object;
    } else if (value instanceof Value.Int number) {
      return NODES.numberNode(number.value());
    } else if (value instanceof Value.Real number) {
      return NODES.numberNode(number.value());
    } else if (value instanceof Value.Bool bool) {
      return NODES.booleanNode(bool.value());
    }
    return value instanceof Value.Null
        ? NODES.nullNode()
        : NODES.textNode(value.rendered().orElseGet(value::display));
  }
}
