package dev.proef.core.template;

import dev.proef.core.gen.Datum;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The generated values of one scenario. In resolved text each is a marker, which no pass can take
 * for a reference and no file can hold, since it is made of lone surrogates.
 */
public final class Holes {
  private static final char OPEN = '\uDC00';
  private static final char CLOSE = '\uDC01';
  private static final Pattern MARKER = Pattern.compile(OPEN + "#(\\d{1,9})" + CLOSE);

  /**
   * What a marker stands for.
   *
   * @param datum after its encoder, if it has one
   * @param plain before that
   * @param verbatim whether it is the author's own text, which needs no more than Hurl's escapes
   */
  public record Value(
      String generator,
      Location reference,
      Datum datum,
      @Nullable Namespace encoder,
      Datum plain,
      boolean verbatim) {
    /** An author's text that stands beside this value. */
    public Value beside(String text) {
      return new Value(generator, reference, Datum.of(text), null, Datum.of(text), true);
    }
  }

  /** A marker in a text. */
  public record Marker(Span span, Value value) {}

  private final List<Value> values = new ArrayList<>();

  /** A new marker. */
  public String add(Value value) {
    values.add(value);
    return OPEN + "#" + (values.size() - 1) + CLOSE;
  }

  public List<Marker> in(String text) {
    if (values.isEmpty()) {
      return List.of();
    }
    return MARKER
        .matcher(text)
        .results()
        .filter(found -> Integer.parseInt(found.group(1)) < values.size())
        .map(
            found ->
                new Marker(
                    new Span(found.start(), found.end()),
                    values.get(Integer.parseInt(found.group(1)))))
        .toList();
  }

  /** A text with something else in place of each marker. */
  public MappedText replace(MappedText text, Function<Marker, String> replacement) {
    List<Marker> markers = in(text.text());
    if (markers.isEmpty()) {
      return text;
    }
    MappedText.Builder out = new MappedText.Builder();
    int copied = 0;
    for (Marker marker : markers) {
      Location reference = marker.value.reference;
      out.append(text, copied, marker.span.start())
          .append(
              MappedText.replaced(replacement.apply(marker), reference)
                  .via(text.locateSite(marker.span).orElse(reference)));
      copied = marker.span.end();
    }
    return out.append(text, copied, text.length()).build();
  }

  /** With each value as it is, for text that is neither sent nor resolved again. */
  public MappedText spelt(MappedText text) {
    return replace(text, marker -> marker.value.datum.text());
  }

  /** With each value as JSON, for people to read. */
  public MappedText shown(MappedText text) {
    return replace(text, marker -> marker.value.datum.json());
  }

  /** Encodes a text. One that holds a generated value becomes such a value as a whole. */
  String encode(Namespace encoder, MappedText text) {
    List<Marker> markers = in(text.text());
    String plain = spelt(text).text();
    String encoded = Encoders.encode(encoder, plain);
    if (markers.isEmpty()) {
      return encoded;
    }
    Value first = markers.get(0).value;
    return add(
        new Value(
            first.generator, first.reference, Datum.of(encoded), encoder, Datum.of(plain), false));
  }
}
