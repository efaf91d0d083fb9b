package dev.proef.core.pattern;

import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Literals with a capture between each two, matched left to right without backtracking.
 *
 * @param literals one more than there are captures; the first and last may be empty
 */
public record SentencePattern(List<String> literals, List<String> captures) {
  private static final String OPENING_QUOTES = "\"'“‘„";
  private static final String CLOSING_QUOTES = "\"'”’“";

  public SentencePattern {
    literals = List.copyOf(literals);
    captures = List.copyOf(captures);
  }

  /** Whether the sentence matches. */
  public boolean matches(String sentence) {
    return match(sentence).isPresent();
  }

  /** Where each capture's value is in a sentence that matches: trimmed, and inside its quotes. */
  public Optional<List<Span>> match(String sentence) {
    if (!sentence.startsWith(literals.get(0))
        || !sentence.endsWith(literals.get(captures.size()))) {
      return Optional.empty();
    }
    int at = literals.get(0).length();
    List<Span> values = new ArrayList<>(captures.size());
    for (int i = 1; i < literals.size(); i++) {
      String literal = literals.get(i);
      int end = literal.isEmpty() ? sentence.length() : sentence.indexOf(literal, at);
      if (end < 0) {
        return Optional.empty();
      }
      values.add(unquoted(sentence, CodePoints.trimmed(sentence, at, end)));
      at = end + literal.length();
    }
    return at == sentence.length() ? Optional.of(values) : Optional.empty();
  }

  /** The literals alone, which is what two patterns share when only their captures differ. */
  public String skeleton() {
    return String.join("", literals);
  }

  /** The sentence that says these values. */
  public String filledWith(List<String> values) {
    StringBuilder sentence = new StringBuilder(literals.get(0));
    for (int i = 0; i < captures.size(); i++) {
      sentence.append(values.get(i)).append(literals.get(i + 1));
    }
    return sentence.toString();
  }

  @Override
  public String toString() {
    return filledWith(captures.stream().map(name -> "{" + name + "}").toList());
  }

  /** A value's span, widened by the pair of quotes around it if there is one. */
  public static Span withQuotes(String text, Span value) {
    if (value.start() == 0 || value.end() == text.length()) {
      return value;
    }
    Span wider = new Span(value.start() - 1, value.end() + 1);
    return unquoted(text, wider).equals(value) ? wider : value;
  }

  private static Span unquoted(String sentence, Span value) {
    int quote = value.length() < 2 ? -1 : OPENING_QUOTES.indexOf(sentence.charAt(value.start()));
    return quote >= 0 && sentence.charAt(value.end() - 1) == CLOSING_QUOTES.charAt(quote)
        ? new Span(value.start() + 1, value.end() - 1)
        : value;
  }
}
