package dev.proef.core.lower;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.Slot;
import dev.proef.core.template.TextRewriter;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Puts a JSON body between backticks, which hold the same bytes, where Hurl's JSON syntax is in the
 * way. Hurl escapes nothing there, so its strings read escaped variables.
 */
final class JsonBodyText {
  private JsonBodyText() {}

  /** Hurl refuses a bare variable in JSON that holds a string, as a saved global may. */
  static Payload ofRequests(Payload payload, VariableReads reads) {
    return SavedReads.isJson(payload.text().text())
        ? rewritten(payload, reads, JsonBodyText::isSaved)
        : payload;
  }

  /** The body of an {@code expect} may also have to become an assert, which takes no JSON. */
  static Payload ofExpectation(Payload payload, VariableReads reads) {
    return payload.isOnlyAsserts()
        ? payload
        : rewritten(payload, reads, it -> isSaved(it) || needsEscapes(it));
  }

  static boolean readsSaved(HurlString body) {
    return placeholders(body).stream().anyMatch(JsonBodyText::isSaved);
  }

  private static boolean isSaved(Placeholder placeholder) {
    return SavedReads.isJson(placeholder.name().text());
  }

  private static boolean needsEscapes(Placeholder placeholder) {
    return placeholder.place() == Slot.JSON_STRING && placeholder.function() == null;
  }

  private static List<Placeholder> placeholders(HurlString string) {
    return string.parts().stream()
        .filter(Placeholder.class::isInstance)
        .map(Placeholder.class::cast)
        .toList();
  }

  private static Payload rewritten(
      Payload payload, VariableReads reads, Predicate<Placeholder> cause) {
    Set<String> defined = new HashSet<>();
    List<@Nullable Operand> bodies = new ArrayList<>();
    for (Entry entry : payload.tree().entries()) {
      entry.definitions().forEach(it -> defined.add(it.name().text()));
      bodies.add(entry.request().body());
      bodies.add(entry.response() == null ? null : entry.response().body());
    }
    TextRewriter out = new TextRewriter(payload.text());
    for (Operand body : bodies) {
      List<Placeholder> all =
          body instanceof Operand.Json json ? placeholders(json.source()) : List.of();
      if (body == null
          || all.stream().noneMatch(cause)
          || !all.stream()
              .filter(JsonBodyText::needsEscapes)
              .map(it -> it.name().text())
              .allMatch(name -> !defined.contains(name) && reads.canEscape(name))) {
        continue;
      }
      Map<Span, MappedText> kept = new LinkedHashMap<>();
      for (Placeholder it : all) {
        MappedText read = payload.text().slice(it.span());
        kept.put(
            it.span(),
            needsEscapes(it)
                ? Escapes.instead("{{" + reads.inJsonString(it.name().text()) + "}}", read)
                : read);
      }
      Escapes.betweenBackticks(payload.text(), body.span(), kept, out.replace(body.span()));
    }
    return payload.with(out);
  }
}
