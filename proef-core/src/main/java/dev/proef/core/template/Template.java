package dev.proef.core.template;

import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text cut at its references, with all that can be known of them before any has a value.
 *
 * @param rest what follows the last reference
 */
public record Template(MappedText text, List<Cut> cuts, Resolved.Written rest) {
  /**
   * A reference, and the text before it.
   *
   * @param site the reference, or the one that brought the text that holds it
   * @param sound whether {@link ReferenceSyntax} finds nothing wrong with it
   * @param namesVariable whether it stands inside the braces of a placeholder
   */
  record Cut(
      Resolved.Written before,
      Reference reference,
      @Nullable Namespace namespace,
      Name key,
      @Nullable Location written,
      @Nullable Location site,
      boolean sound,
      boolean namesVariable) {
    /** The reference that this one wraps. */
    Cut operand() {
      Reference inner = reference.operand();
      return new Cut(
          before, inner, inner.namespace().orElse(null), inner.key(), written, site, sound, false);
    }
  }

  public static Template of(MappedText text) {
    List<Cut> cuts = new ArrayList<>();
    int copied = 0;
    boolean inName = false;
    for (Reference reference : Reference.findAll(text.text())) {
      Span span = reference.span();
      int name = span.start();
      while (name > copied && isInName(text.text().charAt(name - 1))) {
        name--;
      }
      inName =
          (inName && name == copied)
              || text.text().startsWith("{{", name - 2)
              || text.text().startsWith("{{ ", name - 3);
      cuts.add(
          new Cut(
              written(text, copied, span.start()),
              reference,
              reference.namespace().orElse(null),
              reference.key(),
              text.locate(span).orElse(null),
              text.locateSite(span).orElse(null),
              ReferenceSyntax.isSound(reference),
              inName));
      copied = span.end();
    }
    return new Template(text, cuts, written(text, copied, text.length()));
  }

  static boolean isInName(int c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-';
  }

  /** A stretch without the first character of each <code>$${</code>. */
  private static Resolved.Written written(MappedText whole, int from, int to) {
    MappedText text = whole.slice(from, to);
    int at = text.text().indexOf("$${");
    if (at < 0) {
      return new Resolved.Written(text);
    }
    TextRewriter out = new TextRewriter(text);
    for (; at >= 0; at = text.text().indexOf("$${", at + 3)) {
      out.replace(new Span(at, at + 1));
    }
    return new Resolved.Written(out.finish());
  }
}
