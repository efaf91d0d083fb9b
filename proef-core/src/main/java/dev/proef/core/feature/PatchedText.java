package dev.proef.core.feature;

import dev.proef.core.text.Span;
import io.cucumber.gherkin.GherkinParser;
import io.cucumber.gherkin.GherkinParser.IdGenerator;
import io.cucumber.messages.types.Envelope;
import io.cucumber.messages.types.GherkinDocument;
import io.cucumber.messages.types.ParseError;
import io.cucumber.messages.types.SourceMediaType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The text that Cucumber's parser reads: the file's lines, some of them replaced to get past an
 * error.
 */
final class PatchedText {
  private static final IdGenerator NO_IDS = () -> "";

  private final FeatureLines lines;
  private final Map<Integer, String> replaced = new HashMap<>();
  private final Map<Integer, String> inserted = new HashMap<>();
  private final Map<Integer, String> closers = new HashMap<>();

  /**
   * For each line of the last text read: its source line, or that negated, less one, if inserted.
   */
  private int[] origins = new int[0];

  /** Either a document, or the first error and its line, which is past the end for an early end. */
  record Reading(@Nullable GherkinDocument document, String error, int line) {}

  PatchedText(FeatureLines lines) {
    this.lines = lines;
  }

  void replace(int line, String text) {
    replaced.put(line, text);
  }

  /** Puts one line in front of another. */
  void insertBefore(int line, String text) {
    inserted.put(line, text);
  }

  /** Ends a docstring in front of a line, unless that line is dropped. */
  void closeBefore(int line, String delimiter) {
    closers.put(line, delimiter);
  }

  void drop(int line) {
    replaced.put(line, "");
    closers.remove(line);
  }

  /** Takes back {@link #closeBefore}. */
  void reopen(int line) {
    closers.remove(line);
  }

  boolean closesBefore(int line) {
    return closers.containsKey(line);
  }

  boolean isReplaced(int line) {
    return replaced.containsKey(line);
  }

  boolean isDropped(int line) {
    return "".equals(replaced.get(line));
  }

  /** The source line of a place in the last reading. */
  int line(io.cucumber.messages.types.Location location) {
    int origin = origin(location);
    return origin < 0 ? -origin - 1 : origin;
  }

  boolean isInserted(io.cucumber.messages.types.Location location) {
    return origin(location) < 0;
  }

  Reading read() {
    Envelope input =
        Envelope.of(
            new io.cucumber.messages.types.Source(
                "", text(), SourceMediaType.TEXT_X_CUCUMBER_GHERKIN_PLAIN));
    Envelope first =
        GherkinParser.builder()
            .includeSource(false)
            .includePickles(false)
            .idGenerator(NO_IDS)
            .build()
            .parse(input)
            .findFirst()
            .orElseThrow();
    Optional<ParseError> error = first.getParseError();
    if (error.isEmpty()) {
      return new Reading(first.getGherkinDocument().orElseThrow(), "", 0);
    }
    String message = error.get().getMessage();
    int line = line(error.get().getSource().getLocation().orElseThrow());
    // What follows `got` is the author's text, which must not be taken for the parser's words.
    int quoted = message.indexOf(", got '");
    String reason = quoted < 0 ? message : message.substring(0, quoted);
    return new Reading(null, reason, reason.contains("end of file") ? lines.count() : line);
  }

  private int origin(io.cucumber.messages.types.Location location) {
    int index = location.getLine() - 1;
    return origins.length == 0 ? index : origins[Math.min(index, origins.length - 1)];
  }

  /** A late {@code # language:} must not come into force because the line above it is dropped. */
  private String kept(int line) {
    Span span = lines.span(line);
    boolean declares = lines.language().filter(code -> span.contains(code.span())).isPresent();
    return !declares && lines.plain().startsWith("#", span.start()) ? "#" : span.of(lines.plain());
  }

  private String text() {
    if (replaced.isEmpty() && inserted.isEmpty() && closers.isEmpty()) {
      return lines.plain();
    }
    StringBuilder text = new StringBuilder(lines.plain().length() + 64);
    origins = new int[lines.count() + inserted.size() + closers.size()];
    int count = 0;
    for (int line = 0; line <= lines.count(); line++) {
      for (Map<Integer, String> additions : List.of(closers, inserted)) {
        String before = additions.get(line);
        if (before != null) {
          text.append(before).append('\n');
          origins[count++] = -line - 1;
        }
      }
      if (line < lines.count()) {
        String replacement = replaced.get(line);
        text.append(replacement == null ? kept(line) : replacement).append('\n');
        origins[count++] = line;
      }
    }
    return text.toString();
  }
}
