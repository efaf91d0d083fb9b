package dev.proef.core.lower;

import dev.proef.core.gen.Datum;
import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.Filler.Supplied;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Transform;
import dev.proef.core.text.MappedText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a value that is written by one rule: characters, or a variable that Hurl reads.
 *
 * @param text the characters; for a variable, those that it holds where they are known, and else a
 *     placeholder
 * @param from absent for an author's text
 * @param variable the capture that is read, if one is
 * @param hidden the secret variable that is read, if one is
 * @param transforms those that a variable is yet to get, or that characters have had
 * @param raw whether it is meant as syntax wherever it stands
 * @param lead how many pieces before it belong to the same author's text
 */
record Piece(
    MappedText text,
    Datum.Kind kind,
    @Nullable Supplied from,
    @Nullable String variable,
    @Nullable HiddenValue hidden,
    List<Transform> transforms,
    boolean raw,
    int lead) {
  static Piece authored(MappedText text, @Nullable String variable, boolean raw, int lead) {
    return new Piece(text, Datum.Kind.TEXT, null, variable, null, List.of(), raw, lead);
  }

  /** Text that was made from other pieces, with every transform of theirs applied. */
  static Piece made(
      MappedText text,
      @Nullable Supplied from,
      @Nullable String variable,
      @Nullable HiddenValue hidden) {
    return new Piece(text, Datum.Kind.TEXT, from, variable, hidden, List.of(), false, 0);
  }

  boolean is(Origin origin) {
    return from != null && from.origin() == origin;
  }

  boolean isVariable() {
    return variable != null || hidden != null;
  }

  /** Whether {@link #text} is what will be sent. */
  boolean isKnown() {
    return variable == null && !is(Origin.SECRET);
  }

  /** Whether it is one value even where Hurl expects syntax. */
  boolean isData() {
    return !raw
        && (is(Origin.GLOBAL) || is(Origin.SAVED) || is(Origin.MADE) || is(Origin.GENERATED));
  }

  /** Whether it is a {@code {{capture}}} that goes out as stock hurl sends it. */
  boolean isPlainCapture() {
    return variable != null && from == null && transforms.isEmpty();
  }

  boolean endsWith(Transform transform) {
    return !transforms.isEmpty() && transforms.get(transforms.size() - 1) == transform;
  }

  Piece then(Transform next) {
    return new Piece(
        isKnown() ? Escapes.instead(next.apply(text.text()), text) : text,
        Datum.Kind.TEXT,
        from,
        variable,
        hidden,
        Stream.concat(transforms.stream(), Stream.of(next)).toList(),
        false,
        0);
  }

  /** With a transform, unless its author has asked for that already. */
  Piece once(Transform transform) {
    return endsWith(transform) ? this : then(transform);
  }
}
