package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.hurl.Hole;
import dev.proef.core.hurl.HurlError;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.Slot;
import dev.proef.core.template.Holes;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts generated values into Hurl text. It is the last thing done to a step's text. */
final class Filling {
  /** A fragment's text, and the binds that are left for it to read as variables. */
  record Spliced(MappedText text, List<Bind> binds) {}

  private final Context context;
  private final Holes holes;

  Filling(Context context, Holes holes) {
    this.context = context;
    this.holes = holes;
  }

  /**
   * The parsed text, with every value encoded for its place; null after an error.
   *
   * @throws Rejected when a value cannot be sent where it stands
   */
  @Nullable Payload fill(Payload payload) {
    List<Holes.Marker> markers = holes.in(payload.text().text());
    if (markers.isEmpty()) {
      return payload;
    }
    HurlFile open =
        HurlParser.parse(withHoles(payload.text().text(), markers), HurlParser.Mode.HOLES);
    Map<Span, Hole> parsed = new HashMap<>();
    open.marks().holes().forEach(hole -> parsed.put(hole.span(), hole));
    Map<Span, Encoding> encodings = new HashMap<>();
    for (Holes.Marker marker : markers) {
      Encoding encoding =
          new Encoding(marker.value(), Site.of(open, marker.span(), parsed.get(marker.span())));
      Optional<String> forbidden = encoding.forbiddenPlace();
      if (forbidden.isPresent()) {
        context.report(
            Code.MISPLACED_VALUE.at(
                payload.text().locateSite(marker.span()).orElse(marker.value().reference()),
                "a value of generator `"
                    + marker.value().generator()
                    + "` cannot be part of "
                    + forbidden.get()));
        return null;
      }
      encodings.put(marker.span(), encoding);
    }
    MappedText text =
        holes.replace(
            payload.text(), marker -> Objects.requireNonNull(encodings.get(marker.span())).write());
    Payload filled = new Payload(text, HurlParser.parse(text.text()), payload.start());
    if (open.ok()) {
      requireSameShape(open, filled, markers);
    }
    return filled;
  }

  /** The same text, in which the markers and nothing else read as holes. */
  private static String withHoles(String text, List<Holes.Marker> markers) {
    StringBuilder out = new StringBuilder(text.replace("${", "_{"));
    for (Holes.Marker marker : markers) {
      Span span = marker.span();
      out.replace(span.start(), span.end(), "${" + "_".repeat(span.length() - 3) + "}");
      if (span.start() > 0 && out.charAt(span.start() - 1) == '$') {
        out.setCharAt(span.start() - 1, '_');
      }
    }
    return out.toString();
  }

  private static void requireSameShape(HurlFile open, Payload filled, List<Holes.Marker> markers) {
    HurlFile tree = filled.tree();
    if (tree.ok()
        && tree.entries().size() == open.entries().size()
        && tree.marks().placeholders().size() == open.marks().placeholders().size()) {
      return;
    }
    Holes.Value blamed = markers.get(0).value();
    if (tree.ok()) {
      throw new Rejected(
          blamed.generator(), blamed.reference(), "would change the request around it");
    }
    HurlError error = tree.errors().get(0);
    for (MappedText.Segment segment : filled.text().segmentsIn(new Span(0, error.span().end()))) {
      for (Holes.Marker marker : markers) {
        blamed = marker.value().reference().equals(segment.origin()) ? marker.value() : blamed;
      }
    }
    throw new Rejected(
        blamed.generator(), blamed.reference(), "gives invalid Hurl: " + error.message());
  }

  /**
   * Moves each bind that holds a generated value into the fragment's text. As a variable it would
   * reach a URL or a header unencoded.
   */
  Spliced splice(MappedText fragment, List<Bind> binds) {
    Map<String, MappedText> generated = new HashMap<>();
    List<Bind> left = new ArrayList<>();
    for (Bind bind : binds) {
      MappedText value = bind.value();
      if (!generated.isEmpty() && bind.secret() == null) {
        value =
            substituted(value, template(value.text()), read -> generated.get(read.name().text()));
      }
      if (holes.in(value.text()).isEmpty()) {
        left.add(bind);
      } else {
        generated.put(bind.name(), value);
      }
    }
    if (generated.isEmpty()) {
      return new Spliced(fragment, binds);
    }
    List<Placeholder> reads = HurlParser.parse(fragment.text()).marks().placeholders();
    return new Spliced(
        substituted(fragment, reads, read -> inPlaceOf(read, generated.get(read.name().text()))),
        left);
  }

  /** A bound value whose own words are holes too, since each place escapes them differently. */
  private @Nullable MappedText inPlaceOf(Placeholder read, @Nullable MappedText value) {
    if (value == null) {
      return null;
    }
    List<Holes.Marker> markers = holes.in(value.text());
    List<Span> kept = new ArrayList<>();
    markers.forEach(marker -> kept.add(marker.span()));
    template(value.text()).forEach(placeholder -> kept.add(placeholder.span()));
    kept.sort(Comparator.comparingInt(Span::start));
    kept.add(Span.at(value.length()));
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (Span span : kept) {
      if (span.start() > copied) {
        out.append(
            holes.add(markers.get(0).value().beside(value.text().substring(copied, span.start()))));
      }
      out.append(span.of(value.text()));
      copied = span.end();
    }
    String quote =
        read.place() == Slot.BARE && markers.get(0).span().length() < value.length() ? "\"" : "";
    return MappedText.replaced(quote + out + quote, markers.get(0).value().reference());
  }

  private static List<Placeholder> template(String text) {
    return HurlParser.template(text, HurlParser.Mode.PLAIN).marks().placeholders();
  }

  private static MappedText substituted(
      MappedText text,
      List<Placeholder> reads,
      Function<Placeholder, @Nullable MappedText> values) {
    MappedText.Builder out = new MappedText.Builder();
    int copied = 0;
    for (Placeholder read : reads) {
      MappedText value = values.apply(read);
      if (value != null) {
        out.append(text, copied, read.span().start())
            .append(text.locate(read.span()).map(value::via).orElse(value));
        copied = read.span().end();
      }
    }
    return out.append(text, copied, text.length()).build();
  }
}
