package dev.proef.core.lower;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.Operand;
import dev.proef.core.template.TextRewriter;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Hurl fills in no placeholder in a bare XML body. One that must read a variable goes between
 * backticks instead, which send the same bytes.
 */
final class XmlBodies {
  private final MappedText text;
  private final List<Span> values;
  private final TextRewriter out;

  private XmlBodies(MappedText text, List<Span> values) {
    this.text = text;
    this.values = values;
    this.out = new TextRewriter(text);
  }

  /**
   * @param values where the values that read a variable stand, in order
   */
  static MappedText templated(MappedText text, HurlFile tree, List<Span> values) {
    XmlBodies bodies = new XmlBodies(text, values);
    for (Entry entry : tree.entries()) {
      bodies.rewrite(entry.request().body());
      bodies.rewrite(entry.response() == null ? null : entry.response().body());
    }
    return bodies.out.finish();
  }

  private void rewrite(@Nullable Operand body) {
    if (!(body instanceof Operand.Xml) || values.stream().noneMatch(body.span()::contains)) {
      return;
    }
    Map<Span, MappedText> kept = new LinkedHashMap<>();
    for (Span value : values.stream().filter(body.span()::contains).toList()) {
      Matcher read = Pieces.PLACEHOLDER.matcher(text.text()).region(value.start(), value.end());
      while (read.find()) {
        kept.put(new Span(read.start(), read.end()), text.slice(read.start(), read.end()));
      }
    }
    Escapes.betweenBackticks(text, body.span(), kept, out.replace(body.span()));
  }
}
