package dev.proef.core.lower;

import dev.proef.core.hurl.HurlFunction;
import dev.proef.core.hurl.Site;
import dev.proef.core.template.CredentialText;
import dev.proef.core.template.Credentials;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.Filler.Supplied;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Namespace;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Transform;
import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes a value apart for one site, and applies the encoders in it. */
final class Pieces {
  /** A placeholder in an author's value. Any other braces there are text. */
  static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{ *+([\\p{L}\\p{N}_-]++) *+}}");

  /** A variable's name, and where it was written. */
  record Read(String name, MappedText written) {}

  private final HiddenVariables hidden;

  /** Whether the place sends a value as a credential. */
  private final Predicate<Supplied> credential;

  /** The encoder that this place applies by itself, and that must not be applied twice. */
  private final @Nullable Namespace implied;

  /** Whether it does so to variables too. */
  private final boolean hurlEncodes;

  private Pieces(
      HiddenVariables hidden,
      Predicate<Supplied> credential,
      @Nullable Namespace implied,
      boolean hurlEncodes) {
    this.hidden = hidden;
    this.credential = credential;
    this.implied = implied;
    this.hurlEncodes = hurlEncodes;
  }

  static List<Piece> at(Site site, Filler value, HiddenVariables hidden) {
    boolean whole = site.opens() && site.closes() && value instanceof Filler.Wrapped;
    Namespace implied =
        switch (site.kind()) {
          case JSON_STRING, FENCED_STRING, QUOTED -> Namespace.JSON;
          // Beside other text it is a URL inside a parameter, which is encoded twice on purpose.
          case PARAMETER -> whole ? Namespace.URLENCODE : null;
          default -> null;
        };
    return new Pieces(
            hidden,
            it -> sendsAsCredential(site, value, it),
            implied,
            site.kind() != Site.Kind.FENCED_STRING)
        .of(value, false, false);
  }

  /** Whether a place sends a part of a value as a credential. The value may name the header. */
  private static boolean sendsAsCredential(Site site, Filler value, Supplied part) {
    if (site.header().isEmpty() && Credentials.isCredentialName(site.field())) {
      return true;
    }
    if (site.kind().hidesTheRest()) {
      return part.origin() == Origin.ENVIRONMENT
          && CredentialSyntax.setsCredentialHeader(part.datum().text());
    } else if (!site.header().isEmpty()) {
      return Credentials.isCredentialHeader(site.header());
    } else if (!site.option()) {
      return false;
    }
    String option =
        value instanceof Filler.Authored it ? it.text().spelt().text() : part.datum().text();
    return CredentialSyntax.setsCredentialHeader(option)
        || CredentialText.loginOf(option).isPresent();
  }

  /** The pieces of a value that a variable is set to. */
  static List<Piece> ofVariable(Filler value, BooleanSupplier credential, HiddenVariables hidden) {
    return new Pieces(hidden, any -> credential.getAsBoolean(), null, true).of(value, false, false);
  }

  /** The variables that an author's text reads, at any depth of a value. */
  static List<Read> reads(Filler value) {
    List<Read> reads = new ArrayList<>();
    addReads(value, reads);
    return reads;
  }

  private static void addReads(Filler value, List<Read> reads) {
    if (value instanceof Filler.Wrapped wrapped) {
      addReads(wrapped.operand(), reads);
    } else if (value instanceof Filler.Authored authored) {
      for (Resolved.Part part : authored.text().parts()) {
        if (part instanceof Resolved.Spliced spliced) {
          addReads(spliced.value(), reads);
        } else if (part instanceof Resolved.Written written
            && written.text().text().contains("{{")) {
          PLACEHOLDER
              .matcher(written.text().text())
              .results()
              .filter(read -> !HurlFunction.isNamed(read.group(1)))
              .forEach(
                  read ->
                      reads.add(
                          new Read(
                              read.group(1), written.text().slice(read.start(1), read.end(1)))));
        }
      }
    }
  }

  private List<Piece> of(Filler value, boolean raw, boolean encoded) {
    if (value instanceof Filler.Authored authored) {
      return authored(authored.text(), raw, encoded);
    } else if (value instanceof Supplied supplied) {
      return List.of(supplied(supplied, raw));
    } else if (value instanceof Filler.Bound bound) {
      return of(bound.value(), raw, encoded);
    }
    Filler.Wrapped wrapped = (Filler.Wrapped) value;
    if (wrapped.wrapper() == Namespace.RAW) {
      return of(wrapped.operand(), !encoded, encoded);
    }
    List<Piece> plain = of(wrapped.operand(), false, true);
    Transform transform = wrapped.wrapper().transform();
    if (wrapped.wrapper() == implied && !encoded) {
      return plain.stream()
          .map(it -> it.isVariable() && !hurlEncodes ? it.then(transform) : it)
          .toList();
    }
    boolean joins = transform == Transform.BASE64 || plain.stream().noneMatch(Piece::isVariable);
    return (joins ? List.of(joined(plain)) : plain).stream().map(it -> it.then(transform)).toList();
  }

  private List<Piece> authored(Resolved text, boolean raw, boolean encoded) {
    List<Piece> pieces = new ArrayList<>(text.parts().size());
    for (Resolved.Part part : text.parts()) {
      if (part instanceof Resolved.Spliced spliced) {
        pieces.addAll(of(spliced.value(), false, encoded));
        continue;
      }
      MappedText written = ((Resolved.Written) part).text();
      int copied = 0;
      if (written.text().contains("{{")) {
        for (Matcher read = PLACEHOLDER.matcher(written.text()); read.find(); copied = read.end()) {
          if (read.start() > copied) {
            pieces.add(
                Piece.authored(written.slice(copied, read.start()), null, raw, pieces.size()));
          }
          pieces.add(
              Piece.authored(
                  written.slice(read.start(), read.end()), read.group(1), raw, pieces.size()));
        }
      }
      if (copied == 0 || copied < written.length()) {
        pieces.add(
            Piece.authored(written.slice(copied, written.length()), null, raw, pieces.size()));
      }
    }
    return pieces;
  }

  private Piece supplied(Supplied value, boolean raw) {
    return new Piece(
        MappedText.replaced(value.datum().text(), value.written()),
        value.datum().kind(),
        value,
        value.origin() == Origin.SAVED ? value.name() : null,
        hidden.hiding(value, () -> credential.test(value)),
        List.of(),
        raw || value.origin() == Origin.STAND_IN,
        0);
  }

  /** Several pieces as one, which is treated as the least trusted of them is. */
  private static Piece joined(List<Piece> pieces) {
    if (pieces.size() == 1) {
      return pieces.get(0);
    }
    Piece capture = pieces.stream().filter(it -> it.variable() != null).findFirst().orElse(null);
    if (capture != null) {
      return around(capture, pieces);
    }
    MappedText.Builder text = new MappedText.Builder();
    List<HiddenValue> parts = new ArrayList<>();
    for (Piece piece : pieces) {
      text.append(piece.text());
      parts.add(
          piece.hidden() == null
              ? HiddenValue.of(HiddenValue.Source.TEXT, piece.text().text())
              : HiddenVariables.value(piece));
    }
    Piece strictest =
        pieces.stream()
            .filter(it -> it.from() != null)
            .max(Comparator.comparing(it -> Objects.requireNonNull(it.from()).origin()))
            .orElse(pieces.get(0));
    boolean hides = pieces.stream().anyMatch(Piece::isVariable);
    return Piece.made(
        text.build(), strictest.from(), null, hides ? HiddenValue.joined(parts) : null);
  }

  /** One capture and the text around it, which is the inside of a quoted string. */
  private static Piece around(Piece capture, List<Piece> pieces) {
    StringBuilder text = new StringBuilder();
    for (Piece piece : pieces) {
      UnwritableValue.unless(
          !piece.isVariable() || (piece.equals(capture) && piece.transforms().isEmpty()),
          capture,
          "is captured as the scenario runs, so it can be base64-encoded only with plain text");
      text.append(
          piece.isVariable() ? piece.text() : Escapes.QUOTED.of(piece.text(), "}", '{', false));
    }
    return Piece.made(
        Escapes.instead(text.toString(), capture.text()), capture.from(), capture.variable(), null);
  }
}
