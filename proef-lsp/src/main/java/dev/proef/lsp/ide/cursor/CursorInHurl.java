package dev.proef.lsp.ide.cursor;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.Request;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.pack.PackKey;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.Span;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cursor in Hurl text: a whole .hurl file, a pack's block, or the assert lines of an {@code
 * expect}. It needs no snapshot.
 *
 * @param offset in {@code text}, which for a pack has no quotes or indentation
 */
public record CursorInHurl(
    String text, int offset, HurlParser.Mode mode, boolean assertsOnly, Lazy<HurlFile> tree) {
  private static final Pattern IN_QUERY = Pattern.compile("[?&]([^?&=]*+)(?:=([\\w.-]*+))?\\z");
  private static final Pattern IN_SECTION =
      Pattern.compile("\\s*+([\\w.\\[\\]-]*+)(?::\\s+([\\w.-]*+))?");
  private static final Pattern TO_QUOTE = Pattern.compile("[\\w-]*+\"");

  /** A line that opens JSON, and is neither a variable nor a section. */
  private static final Pattern BODY = Pattern.compile("(?m)^[ \\t]*+(\\{(?!\\{)|\\[(?![A-Z]))");

  public static CursorInHurl inFile(HurlFile file, int offset) {
    return new CursorInHurl(
        file.text(), offset, HurlParser.Mode.PLAIN, false, new Lazy<>(() -> file));
  }

  /** Empty unless the cursor is in the value of a {@code hurl} key. */
  public static Optional<CursorInHurl> inPack(PackCursor cursor) {
    PackKey key = cursor.owner().orElse(null);
    if (cursor.onKey() || (key != PackKey.HURL && key != PackKey.ASSERTS)) {
      return Optional.empty();
    }
    String text = cursor.before() + cursor.after();
    HurlParser.Mode mode = HurlParser.Mode.HOLES;
    Lazy<HurlFile> tree = new Lazy<>(() -> HurlParser.parse(key == PackKey.HURL ? text : "", mode));
    return Optional.of(
        new CursorInHurl(text, cursor.before().length(), mode, key == PackKey.ASSERTS, tree));
  }

  /** The entry that the cursor is in, or after. Assert lines have none. */
  public Optional<Entry> entry() {
    return tree.get().entries().stream()
        .filter(it -> it.span().start() <= offset)
        .reduce((a, b) -> b);
  }

  /** The keywords that fit here. */
  public HurlParser.Expected keywords() {
    return assertsOnly
        ? HurlParser.expectedInAsserts(text, mode, offset)
        : HurlParser.expectedInFile(text, mode, offset);
  }

  public Optional<HurlPlace> place() {
    return placeInLine().or(() -> entry().flatMap(this::inRequest));
  }

  /** Those places that the cursor's line tells by itself, with no parsing. */
  public Optional<HurlPlace> placeInLine() {
    return Optional.<HurlPlace>empty()
        .or(() -> HurlPlace.Variable.before(text, offset))
        .or(
            () ->
                HurlPlace.JsonPathMember.before(text, offset)
                    .filter(HurlPlace.JsonPathMember::inQuery))
        .or(() -> HurlPlace.FileName.before(text, offset));
  }

  /** Whether a quote ends the word at the cursor, as when the editor has typed it. */
  public boolean quoteFollows() {
    return TO_QUOTE.matcher(text).region(offset, text.length()).lookingAt();
  }

  private Optional<? extends HurlPlace> inRequest(Entry entry) {
    Request request = entry.request();
    int line = text.lastIndexOf('\n', offset - 1) + 1;
    if (line <= request.span().start()) {
      return request.url().span().touches(offset) ? inUrl(request.url().span()) : Optional.empty();
    } else if (entry.response() != null && entry.response().span().start() < offset) {
      return Optional.empty();
    }
    Matcher body = BODY.matcher(text).region(request.span().start(), offset);
    if (body.find()) {
      return BodyCursor.atEndOf(text.substring(body.start(1), offset));
    }
    Matcher pair = IN_SECTION.matcher(text).region(line, offset);
    return request.sections().stream()
        .filter(it -> it.header().end() < offset)
        .reduce((a, b) -> b)
        .filter(it -> pair.matches())
        .map(it -> new HurlPlace.Parameter(it.kind(), ": ", pair.group(1), pair.group(2)));
  }

  private Optional<HurlPlace> inUrl(Span url) {
    if (text.lastIndexOf('?', offset - 1) < url.start()) {
      return Optional.of(new HurlPlace.Url());
    }
    return LineEnd.matching(IN_QUERY, text, offset)
        .map(it -> new HurlPlace.Parameter(SectionKind.QUERY, "=", it.group(1), it.group(2)));
  }
}
