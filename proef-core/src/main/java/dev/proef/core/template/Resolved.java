package dev.proef.core.template;

import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.Filler.Supplied;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * An author's text with the value of each reference kept apart, so that none is read as syntax.
 *
 * @param weight its characters and references, those inside its values included
 */
public record Resolved(List<Part> parts, long weight) {
  /** A stretch of the text. */
  public sealed interface Part {}

  /** The author's own characters. */
  public record Written(MappedText text) implements Part {}

  /** A value, and the reference that brought it. */
  public record Spliced(Filler value, Location site) implements Part {}

  public static Resolved of(MappedText text) {
    return new Resolved(List.of(new Written(text)), text.length());
  }

  public static Resolved of(List<Part> parts) {
    long weight = 0;
    for (Part part : parts) {
      weight +=
          part instanceof Spliced spliced
              ? 1 + weight(spliced.value)
              : ((Written) part).text.length();
    }
    return new Resolved(parts, weight);
  }

  /** The characters and references of a value. */
  public static long weight(Filler value) {
    if (value instanceof Filler.Authored authored) {
      return authored.text().weight;
    } else if (value instanceof Filler.Wrapped wrapped) {
      // Each encoder can lengthen its text, so the weight grows with every level of nesting.
      return 1 + weight(wrapped.operand()) * (wrapped.wrapper() == Namespace.RAW ? 3 : 4) / 3;
    }
    return value instanceof Filler.Bound bound
        ? weight(bound.value())
        : ((Supplied) value).datum().text().length();
  }

  /** This as the value of a reference. A text that only passes a value on is that value. */
  public Filler asValue() {
    return parts.size() == 1 && parts.get(0) instanceof Spliced only
        ? only.value
        : new Filler.Authored(this);
  }

  /** Whether a value, or one at any depth inside it, passes a test. */
  public static boolean has(Filler value, Predicate<Filler> test) {
    if (test.test(value)) {
      return true;
    } else if (value instanceof Filler.Wrapped wrapped) {
      return has(wrapped.operand(), test);
    } else if (value instanceof Filler.Bound bound) {
      return has(bound.value(), test);
    } else if (value instanceof Filler.Authored authored) {
      for (Part part : authored.text().parts) {
        if (part instanceof Spliced spliced && has(spliced.value, test)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a value is, or holds, one from an origin. */
  public static boolean holds(Filler value, Origin origin) {
    return holds(value, it -> it.origin() == origin);
  }

  /** Whether a value is, or holds, a supplied one that passes a test. */
  public static boolean holds(Filler value, Predicate<Supplied> test) {
    return has(value, it -> it instanceof Supplied supplied && test.test(supplied));
  }

  /** With each value as it is, for text that is neither sent nor shown. */
  public MappedText spelt() {
    return joined(supplied -> supplied.datum().text());
  }

  /** For people to read: a generated value is JSON, and a hidden one is masked. */
  public MappedText shown(Predicate<Supplied> hidden) {
    return joined(
        it ->
            it.origin() == Origin.GENERATED
                ? it.datum().json()
                : it.origin() != Origin.SECRET && hidden.test(it)
                    ? Credentials.MASK
                    : it.datum().text());
  }

  private MappedText joined(Function<Supplied, String> spelling) {
    if (parts.size() == 1 && parts.get(0) instanceof Written only) {
      return only.text;
    }
    MappedText.Builder out = new MappedText.Builder();
    for (Part part : parts) {
      out.append(
          part instanceof Spliced spliced
              ? joined(spliced.value, spelling).via(spliced.site)
              : ((Written) part).text);
    }
    return out.build();
  }

  private static MappedText joined(Filler value, Function<Supplied, String> spelling) {
    if (value instanceof Filler.Authored authored) {
      return authored.text().joined(spelling);
    } else if (value instanceof Filler.Bound bound) {
      return joined(bound.value(), spelling);
    } else if (value instanceof Supplied supplied) {
      return MappedText.replaced(spelling.apply(supplied), supplied.written());
    }
    Filler.Wrapped wrapped = (Filler.Wrapped) value;
    Filler operand = wrapped.operand();
    if (wrapped.wrapper() == Namespace.RAW
        || holds(operand, Origin.SECRET)
        || holds(operand, Origin.SAVED)) {
      return joined(operand, spelling);
    } else if (holds(operand, it -> spelling.apply(it).equals(Credentials.MASK))) {
      return MappedText.replaced(Credentials.MASK, wrapped.written());
    }
    MappedText plain = joined(wrapped.operand(), supplied -> supplied.datum().text());
    return MappedText.replaced(
        wrapped.wrapper().transform().apply(plain.text()),
        plain.location().orElse(wrapped.written()));
  }
}
