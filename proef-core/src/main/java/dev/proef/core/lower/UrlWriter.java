package dev.proef.core.lower;

import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.Transform;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.PercentEncoding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one URL. What a value may keep depends on how far the URL has come, and so
 * on the values before it.
 */
final class UrlWriter {
  /** The parts of a URL, in their order. */
  private enum Part {
    START,
    ADDRESS,
    PATH,
    /** In the query, where a parameter's name is due. */
    NAME,
    VALUE
  }

  // What stays besides letters, digits and `-._~`.
  private static final String IN_SEGMENT = "!$&'()*+,=:@";
  private static final String IN_PATH = IN_SEGMENT + "/;[]";
  private static final String IN_NAME = "!$'()*,:@/?[];";
  private static final String IN_VALUE = IN_NAME + "=";
  private static final String IN_QUERY = IN_VALUE + "&+";

  private static final Pattern STARTS_QUERY = Pattern.compile("\\?(?:[^\\s=&?#/]+=|\\z)");
  private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");
  private static final Pattern DOTS = Pattern.compile("(?i)(?:\\.|%2e){1,2}");
  private static final Pattern BEFORE_HOST = Pattern.compile("[^/?#]*@");
  private static final Pattern HOST = Pattern.compile("[\\p{L}\\p{N}._-]*(?::\\d+)?");

  /** How far ahead the text can matter to a value. */
  private static final int NEARBY = 200;

  /** A value's stretch of the path, in {@link #sent}. */
  private record Stretch(Piece piece, int start, int end, boolean mayBeEmpty) {}

  /** A fault in a generated value only rejects this case of the property. */
  private static final Comparator<Stretch> GENERATED_FIRST =
      Comparator.comparing(it -> !it.piece.is(Origin.GENERATED));

  private final VariableReads reads;

  /** The URL so far, with a letter in place of what is not known. */
  private final StringBuilder sent = new StringBuilder(64);

  private final List<Stretch> stretches = new ArrayList<>();
  private Part part = Part.START;
  private int queryStart = -1;

  /** Whether the URL so far is just the value that it started with. */
  private boolean atAddressEnd;

  UrlWriter(VariableReads reads) {
    this.reads = reads;
  }

  /** Takes in text of the URL that is no value. */
  void pass(String literal) {
    if (!literal.isEmpty()) {
      atAddressEnd = part == Part.START && Pieces.PLACEHOLDER.matcher(literal).matches();
      advance(literal);
    }
  }

  /**
   * Writes one value.
   *
   * @param rest the text of the URL after it, or the start of that
   * @throws UnwritableValue when its place cannot hold it
   */
  MappedText write(List<Piece> pieces, String rest) {
    if (pieces.size() == 1) {
      Part start = part;
      MappedText text = piece(pieces.get(0), start, rest, false);
      atAddressEnd = start == Part.START && part != Part.START;
      return text;
    }
    Part[] starts = new Part[pieces.size()];
    MappedText.Builder out = new MappedText.Builder();
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      starts[i] = part;
      StringBuilder ahead = new StringBuilder();
      for (int j = i + 1; j < pieces.size() && ahead.length() < NEARBY && j < i + NEARBY; j++) {
        ahead.append(pieces.get(j).from() == null ? pieces.get(j).text().text() : "x");
      }
      boolean more = i + 1 < pieces.size();
      out.append(piece(piece, starts[i - piece.lead()], ahead + rest, more));
      atAddressEnd = starts[i] == Part.START && part != Part.START;
    }
    atAddressEnd = starts[0] == Part.START && part != Part.START;
    return out.build();
  }

  /**
   * @param home where the value that this piece belongs to began
   * @param more whether that value goes on
   */
  private MappedText piece(Piece piece, Part home, String rest, boolean more) {
    if (part == Part.START || part == Part.ADDRESS) {
      UnwritableValue.unlessWritten(piece, "the host of a URL");
    }
    boolean word = piece.from() == null && Filling.isWord(piece.text().text());
    if (word || piece.raw() || piece.isPlainCapture()) {
      advance(piece.isKnown() ? piece.text().text() : "x");
      return piece.isVariable() ? reads.placeholder(piece) : piece.text();
    }
    boolean login = part == Part.ADDRESS && BEFORE_HOST.matcher(rest).lookingAt();
    if (login) {
      reads.sendsAsCredential(piece);
    }
    if (!piece.isKnown()) {
      MappedText read = unknown(piece, login, rest);
      advance("x");
      return read;
    }
    boolean whole = home == Part.START;
    MappedText encoded =
        whole && !piece.isData()
            ? piece.text()
            : login
                ? percent(piece, "", !piece.isData())
                : piece.isData() ? data(piece, rest) : authored(piece, home, more);
    Piece hidden = piece;
    if (piece.hidden() != null && !encoded.text().equals(piece.text().text())) {
      boolean path = part.compareTo(Part.PATH) <= 0 && !login;
      boolean keepsSyntax =
          (path && (part != Part.PATH || atAddressEnd))
              || holdsQuery(piece, path)
              || (!piece.isData() && ESCAPE.matcher(piece.text().text()).find());
      hidden =
          keepsSyntax
              ? EncodedStretches.of(piece, encoded)
              : piece.then(path ? Transform.PATH : Transform.PERCENT);
      encoded = hidden.text();
    }
    if (!whole && !login && part.compareTo(Part.PATH) <= 0) {
      stretches.add(
          new Stretch(piece, sent.length(), sent.length() + encoded.length(), atAddressEnd));
    }
    advance(encoded.text());
    if (piece.hidden() != null) {
      return reads.placeholder(hidden);
    }
    // A whole URL that an author wrote is Hurl syntax already. In any other value, `#` and `{` must
    // not be read as a comment or a placeholder.
    return whole && piece.from() == null
        ? encoded
        : Escapes.each(encoded, (i, c) -> c == '#' ? "\\#" : c == '{' ? "%7B" : null);
  }

  /** Whether a value has parameters of its own, which encoding it as a whole would run together. */
  private boolean holdsQuery(Piece piece, boolean inPath) {
    String text = piece.text().text();
    return !piece.isData()
        && (inPath ? STARTS_QUERY.matcher(text).find() : part == Part.NAME && text.contains("="));
  }

  /** A secret, or a value that is captured as the scenario runs. */
  private MappedText unknown(Piece piece, boolean login, String rest) {
    boolean saved = piece.is(Origin.SAVED) && !piece.endsWith(Transform.PERCENT);
    if (login || part == Part.NAME || part == Part.VALUE) {
      return reads.placeholder(piece.once(Transform.PERCENT));
    } else if (part != Part.PATH || atAddressEnd) {
      return reads.placeholder(
          piece,
          !saved || part != Part.ADDRESS
              ? DerivedCaptures.Shape.ANY
              : atAddressEnd || endsHost()
                  ? DerivedCaptures.Shape.AFTER_ADDRESS
                  : DerivedCaptures.Shape.HOST);
    }
    Piece encoded = saved ? piece.then(Transform.PATH) : piece.once(Transform.PERCENT);
    boolean segment = last() == '/' && (rest.isEmpty() || "/?".indexOf(rest.charAt(0)) >= 0);
    return reads.placeholder(segment || saved ? encoded.then(Transform.SEGMENT) : encoded);
  }

  /** Whether the address so far ends in a host or port, and not where one is due. */
  private boolean endsHost() {
    return Escapes.isAlphanumeric(last());
  }

  /** A global, a fake or a generated value. */
  private MappedText data(Piece piece, String rest) {
    String text = piece.text().text();
    if (piece.endsWith(Transform.PERCENT)) {
      return piece.text();
    } else if (piece.is(Origin.GENERATED)) {
      return Escapes.instead(PercentEncoding.percent(text), piece.text());
    }
    boolean opensPath = text.isEmpty() || text.startsWith("/") || text.startsWith("?");
    if (part == Part.START
        || (part == Part.ADDRESS && opensPath && last() != '/')
        || (part == Part.PATH && atAddressEnd)) {
      String kept = IN_PATH + "?" + (rest.isEmpty() ? "#" : "");
      return percent(piece, kept, true);
    } else if (part == Part.ADDRESS) {
      boolean lengthens =
          (atAddressEnd || (endsHost() && !rest.matches("(?s)[.-].*"))) && !text.matches(":?\\d+");
      UnwritableValue.unless(
          !lengthens && HOST.matcher(text).matches(),
          piece,
          "would change the host that the request goes to");
      return piece.text();
    }
    return percent(
        piece,
        part == Part.PATH ? IN_SEGMENT + "/" : part == Part.NAME ? IN_NAME : IN_VALUE,
        false);
  }

  /** An author's text or an environment variable, which may carry the URL on to its next part. */
  private MappedText authored(Piece piece, Part home, boolean more) {
    if (home == Part.VALUE) {
      return percent(piece, IN_VALUE, true);
    } else if (part == Part.NAME || part == Part.VALUE) {
      return percent(piece, IN_QUERY, true);
    }
    String text = piece.text().text();
    Matcher query = STARTS_QUERY.matcher(text);
    int pathEnd =
        query.find() && (more || query.group().length() > 1) ? query.start() : text.length();
    return Escapes.each(
        piece.text(),
        (i, c) ->
            i < pathEnd
                ? percent(text, i, c, IN_PATH, true, true)
                : percent(text, i, c, IN_QUERY, true, false));
  }

  static MappedText parameterName(Piece piece) {
    if (piece.endsWith(Transform.PERCENT)) {
      return piece.text();
    }
    String text = piece.text().text();
    String kept = piece.is(Origin.GENERATED) ? "" : IN_NAME;
    return Escapes.each(piece.text(), (i, c) -> percent(text, i, c, kept, !piece.isData(), false));
  }

  private MappedText percent(Piece piece, String kept, boolean keepsEscapes) {
    String text = piece.text().text();
    boolean path = part == Part.PATH && !kept.contains("?");
    return Escapes.each(piece.text(), (i, c) -> percent(text, i, c, kept, keepsEscapes, path));
  }

  /**
   * @param path whether it is there, where Hurl encodes what is not ASCII by itself
   */
  private static @Nullable String percent(
      String text, int i, int c, String kept, boolean keepsEscapes, boolean path) {
    boolean stays =
        Escapes.isAlphanumeric(c)
            || "-._~".indexOf(c) >= 0
            || kept.indexOf(c) >= 0
            || (path && c >= 0x80 && Character.isLetterOrDigit(c))
            || (c == '%'
                && keepsEscapes
                && i + 2 < text.length()
                && HexFormat.isHexDigit(text.charAt(i + 1))
                && HexFormat.isHexDigit(text.charAt(i + 2)));
    return stays ? null : PercentEncoding.percent(Character.toString(c));
  }

  private char last() {
    return sent.isEmpty() ? ' ' : sent.charAt(sent.length() - 1);
  }

  private void advance(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '?' && queryStart < 0) {
        queryStart = sent.length();
        part = Part.NAME;
      } else if (queryStart >= 0) {
        part = c == '&' ? Part.NAME : c == '=' ? Part.VALUE : part;
      } else if (part != Part.PATH) {
        boolean ofScheme =
            last() == ':' || (last() == '/' && sent.charAt(Math.max(0, sent.length() - 2)) == ':');
        part = c == '/' && !ofScheme ? Part.PATH : Part.ADDRESS;
      }
      sent.append(c);
    }
  }

  /**
   * Ends the URL.
   *
   * @throws UnwritableValue when a value leaves a segment empty, or makes it {@code .} or {@code
   *     ..}
   */
  void finish() {
    int pathEnd = queryStart < 0 ? sent.length() : queryStart;
    stretches.sort(GENERATED_FIRST);
    for (Stretch stretch : stretches) {
      int end = Math.min(stretch.end, pathEnd);
      int from = stretch.start;
      while (from > 0 && from > stretch.start - NEARBY && sent.charAt(from - 1) != '/') {
        from--;
      }
      int to = end;
      while (to < pathEnd && to < end + NEARBY && sent.charAt(to) != '/') {
        to++;
      }
      boolean empty = !stretch.mayBeEmpty && from > 0;
      boolean dots = false;
      for (String segment : sent.substring(from, to).split("/", -1)) {
        empty &= segment.isEmpty();
        dots |= !segment.isEmpty() && DOTS.matcher(segment).matches();
      }
      UnwritableValue.unless(
          !dots && !(empty && from == stretch.start),
          stretch.piece,
          "is empty, `.` or `..`, which would change the URL's path");
    }
  }
}
