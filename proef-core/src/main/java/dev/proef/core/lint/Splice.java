package dev.proef.core.lint;

import dev.proef.core.diag.Fix;
import dev.proef.core.template.Namespace;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * The value of one reference, where it stands in resolved text.
 *
 * @param site the reference in its pack
 * @param written whether some of it is spelt out in a file, unlike a global or a fake
 */
record Splice(Span span, Location site, boolean written) {
  /** In order of position. */
  static List<Splice> in(MappedText text) {
    List<Splice> found = new ArrayList<>();
    Splice last = null;
    for (MappedText.Segment segment : text.segments()) {
      Location site = segment.via();
      if (site == null) {
        last = null;
      } else if (last != null && last.site.equals(site)) {
        last =
            new Splice(
                new Span(last.span.start(), segment.end()), site, last.written || segment.copied());
        found.set(found.size() - 1, last);
      } else {
        last = new Splice(new Span(segment.start(), segment.end()), site, segment.copied());
        found.add(last);
      }
    }
    return found;
  }

  /** Wraps the reference in an encoder. */
  static Fix encode(Location site, Namespace encoder) {
    Location inside = new Location(site.file(), Span.at(site.span().start() + "${".length()));
    return new Fix(
        "Encode the value with `${" + encoder.spelling() + ":…}`",
        List.of(new Fix.Edit(inside, encoder.spelling() + ":")));
  }
}
