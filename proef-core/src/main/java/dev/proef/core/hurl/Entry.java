package dev.proef.core.hurl;

import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A request and the response expected of it.
 *
 * @param span from the method to the end of the entry's last line, without the line break; comment
 *     lines after that are not part of it
 * @param comments the comment lines between the previous entry and this one, each from its {@code
 *     #}
 * @param placeholders all of them in source order, those in bodies and on broken lines too
 * @param captureNames in source order, with repeats, those of half-typed captures too
 * @param files the names in {@code file,…;} bodies, multipart fields and predicate values
 */
public record Entry(
    Span span,
    List<Span> comments,
    Request request,
    @Nullable Response response,
    List<Placeholder> placeholders,
    List<Name> captureNames,
    List<HurlString> files) {

  /** The variables that the entry reads, each at its first use. Functions are not variables. */
  public List<Name> variables() {
    return Placeholder.variables(placeholders);
  }

  /** The names that some entries capture, in order and with repeats. */
  public static List<String> captured(List<Entry> entries) {
    List<String> names = new ArrayList<>();
    for (Entry entry : entries) {
      for (Name name : entry.captureNames) {
        names.add(name.text());
      }
    }
    return names;
  }

  /** The variables that the entry's own {@code variable:} options set. */
  public List<Operand.Definition> definitions() {
    List<Operand.Definition> found = new ArrayList<>();
    for (Option option : request.options()) {
      if (option.value() instanceof Operand.Definition definition) {
        found.add(definition);
      }
    }
    return found;
  }

  /** Whether its options rule it out, whatever the variables hold. The last of a kind wins. */
  public boolean isSkipped() {
    boolean skip = false;
    boolean noRounds = false;
    for (Option option : request.options()) {
      if (option.kind() == OptionKind.SKIP) {
        skip = option.value() instanceof Operand.Bool flag && flag.value();
      } else if (option.kind() == OptionKind.REPEAT) {
        noRounds = option.value() instanceof Operand.Int count && count.value().doubleValue() == 0;
      }
    }
    return skip || noRounds;
  }

  /** The one status that the entry accepts, by its status line or by a {@code status ==} assert. */
  public OptionalInt expectedStatus() {
    if (response != null && response.status().isPresent()) {
      return OptionalInt.of((int) response.status().getAsLong());
    }
    for (Assertion check : asserts()) {
      if (check.query().kind() == QueryKind.STATUS
          && check.filters().isEmpty()
          && check.predicate() == PredicateKind.EQUAL
          && !check.negated()
          && check.value() instanceof Operand.Int status) {
        return OptionalInt.of(status.value().intValue());
      }
    }
    return OptionalInt.empty();
  }

  public List<Capture> captures() {
    return response == null ? List.of() : response.captures();
  }

  public List<JsonCheck> jsonChecks() {
    return response == null ? List.of() : response.jsonChecks();
  }

  public List<Assertion> asserts() {
    return response == null ? List.of() : response.asserts();
  }
}
