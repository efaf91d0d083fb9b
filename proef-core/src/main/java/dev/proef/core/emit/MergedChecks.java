package dev.proef.core.emit;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Response;
import dev.proef.core.lower.Escapes;
import dev.proef.core.lower.Payload;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Fits the {@code expect:} steps of one request into its response, where no assert may follow a
 * body or another section, and only one body has room.
 */
final class MergedChecks {
  private final List<Response> checks = new ArrayList<>();

  /** The step whose body stays a body, or -1. */
  private int keptBody = -1;

  /**
   * @param offset where in the host's text the steps go
   */
  MergedChecks(Entry host, int offset, List<Payload> expects) {
    for (Payload payload : expects) {
      Response check = Objects.requireNonNull(payload.tree().entries().get(0).response());
      keptBody = check.body() != null && host.span().end() <= offset ? checks.size() : keptBody;
      checks.add(check);
    }
  }

  /** The indexes of the steps, in the order of their text. */
  List<Integer> order() {
    List<Integer> order = new ArrayList<>();
    for (int i = 0; i < checks.size(); i++) {
      order.add(i);
    }
    order.sort(Comparator.comparingInt(i -> i == keptBody ? 2 : opensSection(i) ? 1 : 0));
    return order;
  }

  private boolean opensSection(int index) {
    return checks.get(index).sections().size() > 1;
  }

  /** Gives the replacements that turn a step's body into an assert, if it cannot stay a body. */
  void bodyAsAssert(int index, BiConsumer<Span, String> replace) {
    Operand body = checks.get(index).body();
    if (body == null || index == keptBody || opensSection(index)) {
      return;
    }
    Span start = Span.at(body.span().start());
    if (body instanceof Operand.Xml xml) {
      replace.accept(body.span(), "body == \"" + Escapes.QUOTED.of(xml.text()) + "\"");
    } else if (body instanceof Operand.Json json) {
      replace.accept(start, "body == \"");
      for (HurlString.Part part : json.source().parts()) {
        if (part instanceof HurlString.Text text) {
          replace.accept(text.span(), Escapes.QUOTED.of(text.value()));
        }
      }
      replace.accept(Span.at(body.span().end()), "\"");
    } else {
      boolean bytes = body instanceof Operand.Binary || body instanceof Operand.File;
      replace.accept(start, bytes ? "bytes == " : "body == ");
    }
  }
}
