package dev.proef.core.diag;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.LongQuotes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One mistake, on the narrowest span that shows it. */
public record Diagnostic(
    Code code,
    Location location,
    String message,
    @Nullable String help,
    List<Related> related,
    List<Fix> fixes) {
  /** Another place that explains the mistake. */
  public record Related(Location location, String message) {
    public Related {
      message = LongQuotes.cut(message);
    }
  }

  public Diagnostic {
    message = LongQuotes.cut(message);
    help = help == null ? null : LongQuotes.cut(help);
    related = List.copyOf(related);
    fixes = List.copyOf(fixes);
  }

  public Severity severity() {
    return code.severity();
  }

  public boolean isError() {
    return code.severity() == Severity.ERROR;
  }

  /** With each place that it names in one file so much further on. */
  public Diagnostic shift(FileId file, int distance) {
    UnaryOperator<Location> move = it -> it.file().equals(file) ? it.shift(distance) : it;
    return new Diagnostic(
        code,
        move.apply(location),
        message,
        help,
        related.stream().map(it -> new Related(move.apply(it.location), it.message)).toList(),
        fixes.stream()
            .map(
                fix ->
                    new Fix(
                        fix.title(),
                        fix.edits().stream()
                            .map(it -> new Fix.Edit(move.apply(it.location()), it.text()))
                            .toList()))
            .toList());
  }

  public Diagnostic withCode(Code other) {
    return new Diagnostic(other, location, message, help, related, fixes);
  }

  public Diagnostic withMessage(String text) {
    return new Diagnostic(code, location, text, help, related, fixes);
  }

  public Diagnostic withoutFixes() {
    return new Diagnostic(code, location, message, help, related, List.of());
  }

  public Diagnostic withHelp(String text) {
    return new Diagnostic(code, location, message, text, related, fixes);
  }

  public Diagnostic withRelated(Location place, String text) {
    return new Diagnostic(
        code, location, message, help, plus(related, new Related(place, text)), fixes);
  }

  public Diagnostic withFix(Fix fix) {
    return new Diagnostic(code, location, message, help, related, plus(fixes, fix));
  }

  /**
   * Adds a did-you-mean for a misspelt name, with a fix that replaces this diagnostic's span; or,
   * when nothing is close, what is known.
   */
  public Diagnostic suggesting(String written, Collection<String> known) {
    return suggesting(written, known, location);
  }

  /** As above, where the name stands at {@code name}; without that there is no fix. */
  public Diagnostic suggesting(String written, Collection<String> known, @Nullable Location name) {
    Optional<String> nearest = Spelling.nearest(written, known);
    String tail = nearest.map(Spelling::didYouMean).orElseGet(() -> Spelling.known(known));
    Diagnostic told = new Diagnostic(code, location, message + tail, help, related, fixes);
    return nearest.isPresent() && name != null
        ? told.withFix(Fix.replace(name, nearest.get()))
        : told;
  }

  private static <T> List<T> plus(List<T> list, T item) {
    List<T> longer = new ArrayList<>(list);
    longer.add(item);
    return longer;
  }
}
