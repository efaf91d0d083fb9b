package dev.proef.core.hurl;

import dev.proef.core.diag.Spelling;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Hurl text line by line, deciding what each line is and where to resume after an error.
 */
final class FileSyntax {
  /** How often the whole text may be read again while recovering from broken bodies. */
  private static final int REREADS = 8;

  private final HurlCursor in;
  private final StringSyntax strings;
  private final PlaceholderSyntax placeholders;
  private final OperandSyntax operands;
  private final ItemSyntax items;
  private final SectionSyntax sections;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Span> comments = new ArrayList<>();
  private @Nullable EntryDraft entry;
  private long rereadBudget;
  private int soundEnd;

  /** After a broken body or section header, lines mean nothing until the next sure start. */
  private boolean lost;

  /** After a line that is a hole, any part of the entry may have begun. */
  private boolean afterHole;

  /** Whether that hole named a section, so that no `name: value` line can be judged. */
  private boolean sectionIsHole;

  FileSyntax(HurlCursor in) {
    this.in = in;
    this.strings = new StringSyntax(in);
    this.placeholders = new PlaceholderSyntax(in);
    this.operands = new OperandSyntax(in, strings);
    this.items = new ItemSyntax(in, strings, operands);
    this.sections = new SectionSyntax(in);
    this.rereadBudget = (long) REREADS * in.text.length();
    this.soundEnd = in.text.length();
  }

  /**
   * Takes over the first entries of an earlier text, as far as an edit cannot have changed them.
   */
  HurlFile readAfter(HurlFile earlier) {
    int same = Math.min(earlier.soundEnd(), TextChange.between(earlier.text(), in.text).start());
    int whole = 0;
    while (whole < earlier.entries().size() && earlier.entries().get(whole).span().end() < same) {
      whole++;
    }
    // What follows the last of these may now continue it.
    if (whole > 1) {
      entries.addAll(earlier.entries().subList(0, whole - 1));
      in.skipTo(entries.get(whole - 2).span().end(), earlier.marks());
    }
    return read();
  }

  HurlFile read() {
    do {
      int lineStart = in.pos;
      in.skipSpaces();
      LineStarts.offer(in, lineStart, entry);
      if (in.peek() == '#' && !atJsonCheck()) {
        comments.add(in.comment());
      } else if (!in.isBreak(in.pos)) {
        significantLine();
      }
      if (in.atEnd()) {
        break;
      }
      in.skipBreak();
    } while (true);
    finishEntry();
    return new HurlFile(
        in.text,
        List.copyOf(entries),
        List.copyOf(comments),
        in.sortedErrors(),
        in.marks(),
        soundEnd);
  }

  private void significantLine() {
    int start = in.pos;
    try {
      line();
      in.endLine();
    } catch (HurlCursor.Abandoned abandoned) {
      soundEnd = Math.min(soundEnd, start);
      resume(start);
    }
    soundEnd = in.errors.isEmpty() ? soundEnd : Math.min(soundEnd, start);
    if (entry != null) {
      entry.current().extend(in.pos);
    }
    comments.clear();
  }

  private void line() {
    if (entry == null) {
      firstLine();
      return;
    }
    MessageDraft draft = entry.current();
    if (atJsonCheck()) {
      draft.jsonChecks.add(items.jsonCheck());
      return;
    }
    if (!draft.closed && !lost && !afterHole && items.read(draft)) {
      return;
    }
    Span name = sections.name();
    if (name != null && (!draft.closed || SectionSyntax.kind(name.of(in.text)) != null)) {
      section(entry, name);
    } else if (entry.response == null && in.at("HTTP") && !(afterHole && items.atKey())) {
      statusLine(entry);
    } else if (atRequest()) {
      requestLine(new Span(in.pos, in.after(in.pos, Chars::isCapital)));
    } else if (in.isHole(in.after(in.pos, Chars::isInVariable)) || atHoleInBrackets()) {
      holeLine(entry, draft);
    } else if (lost) {
      throw new HurlCursor.Abandoned();
    } else if (!draft.closed && operands.atBody() && !(afterHole && items.atKey())) {
      body(draft);
    } else if (afterHole && (items.atKey() || items.atAssert())) {
      if (!items.atKey()) {
        draft.asserts.add(items.assertion());
      } else if (sectionIsHole || !items.read(draft)) {
        throw new HurlCursor.Abandoned();
      }
    } else {
      strayLine(entry, draft);
    }
  }

  private boolean atJsonCheck() {
    return (in.at(JsonCheck.SAID) || in.at(JsonCheck.UNSAID))
        && entry != null
        && entry.current().section == SectionKind.ASSERTS
        && !entry.current().closed;
  }

  private void firstLine() {
    if (atRequest()) {
      requestLine(new Span(in.pos, in.after(in.pos, Chars::isCapital)));
    } else if (in.isHole(in.after(in.pos, Chars::isCapital))) {
      requestLine(in.token());
    } else if (!misspeltRequest()) {
      boolean reported = lost;
      lost = true;
      throw reported
          ? new HurlCursor.Abandoned()
          : in.expected("a request, such as `GET https://example.org`");
    }
  }

  private boolean atRequest() {
    int end = in.after(in.pos, Chars::isCapital);
    // Prose in a broken body often starts with `A` or `I`.
    return end - in.pos >= (lost ? 3 : 1) && Chars.isSpace(in.charAt(end));
  }

  /** Reads a request line whose method is not in capitals, or has nothing after it. */
  private boolean misspeltRequest() {
    Span word = in.word();
    String capitals = word.of(in.text).toUpperCase(Locale.ROOT);
    if (LineStarts.METHODS.get(capitals) == null
        || !(CodePoints.isSpace(in.charAt(word.end())) || in.isBreak(word.end()))) {
      return false;
    }
    if (!in.at(capitals)) {
      in.error(word, "a method is written in capitals" + Spelling.didYouMean(capitals), capitals);
    }
    requestLine(word);
    return true;
  }

  private void requestLine(Span method) {
    finishEntry();
    EntryDraft started = new EntryDraft(in, method, comments);
    entry = started;
    lost = false;
    afterHole = false;
    HurlMethod known = LineStarts.METHODS.get(method.of(in.text));
    if (known != null) {
      in.use(known, method);
    } else {
      strings.raw(method.end(), Slot.BARE);
      sectionIsHole = false;
      afterHole = in.holeIn(method) && in.isBreak(in.afterSpaces(in.pos));
    }
    if (!afterHole) {
      in.gap("a space and a URL after the method");
      started.url = strings.line(Slot.URL);
    }
  }

  private void statusLine(EntryDraft owner) {
    Span word = new Span(in.pos, in.after(in.pos, c -> Chars.isInLiteral(c) || c == '/'));
    HurlVersion version = LineStarts.VERSIONS.get(word.of(in.text).toUpperCase(Locale.ROOT));
    owner.startResponse(in.pos);
    owner.versionSpan = word;
    lost = false;
    afterHole = false;
    if (version == null) {
      throw in.unknown(
          word,
          "a version of HTTP",
          Optional.empty(),
          " (HTTP, HTTP/1.0, HTTP/1.1, HTTP/2, HTTP/3)");
    }
    if (!in.at(version.spelling())) {
      in.error(word, "the version is written in capitals", version.spelling());
    }
    owner.version = in.use(version, word);
    String status = "a status code or `*`";
    in.gap(status);
    int start = in.pos;
    if (!in.takeWordWithHole(Slot.BARE) && !in.take('*')) {
      int end = in.after(start, Chars::isDigit);
      try {
        long code = Long.parseUnsignedLong(in.text, start, end, 10);
        owner.status = OptionalLong.of(code < 0 ? Long.MAX_VALUE : code);
      } catch (NumberFormatException | IndexOutOfBoundsException notAStatus) {
        throw in.expected(status);
      }
      in.pos = end;
    }
    owner.statusSpan = in.from(start);
  }

  private void section(EntryDraft owner, Span name) {
    // If `open` throws on an unknown section, `lost` stays set for the lines under it.
    lost = true;
    boolean whole = sections.open(owner, name, afterHole);
    lost = false;
    afterHole = false;
    if (!whole) {
      throw new HurlCursor.Abandoned();
    }
  }

  private void body(MessageDraft draft) {
    int start = in.pos;
    // A stray quote or number among items is a broken line, and the items go on after it.
    boolean sure = "{[<`".indexOf(in.peek()) >= 0;
    draft.closed = sure;
    lost = sure;
    draft.body = sure ? new Operand.Unknown(Span.at(start)) : draft.body;
    Operand body = operands.body();
    if (!sure && in.lineGoesOn() && body instanceof Operand.Json) {
      in.rewind(start);
      throw items.reject(draft);
    }
    draft.body = body;
    draft.closed = true;
    lost = false;
    afterHole = false;
  }

  private boolean atHoleInBrackets() {
    return in.peek() == '[' && in.isHole(in.pos + 1) && in.charAt(in.holeEnd(in.pos + 1)) == ']';
  }

  /**
   * A line that starts with a hole is a request or status line, an item, or any number of whole
   * lines.
   */
  private void holeLine(EntryDraft owner, MessageDraft draft) {
    Span first = in.token();
    int next = in.afterSpaces(first.end());
    boolean bytes = in.charAt(first.end() - 1) == ',';
    if (!bytes && !items.atKey() && atUrl(next, draft.section == SectionKind.ASSERTS)) {
      requestLine(first);
      return;
    }
    if (owner.response == null
        && !items.atKey()
        && (in.after(next, Chars::isDigit) == next + 3 || in.charAt(next) == '*')) {
      owner.startResponse(first.start());
      throw new HurlCursor.Abandoned();
    }
    if (afterHole && !draft.closed && items.read(draft)) {
      return;
    }
    if (in.isBreak(next) && draft.body == null && draft.section != SectionKind.ASSERTS) {
      draft.body = new Operand.Unknown(first);
    }
    draft.closed = false;
    sectionIsHole = in.peek() == '[' || (afterHole && sectionIsHole);
    afterHole = true;
    throw new HurlCursor.Abandoned();
  }

  /** Whether the text after a hole is a URL, and not a status or the rest of an assert. */
  private boolean atUrl(int offset, boolean amongAsserts) {
    if (in.isHole(offset)) {
      return !amongAsserts || in.charAt(in.holeEnd(offset)) == '/';
    }
    if (in.text.startsWith("{{", offset)) {
      return true;
    }
    return Chars.isLetter(in.charAt(offset))
        && !(amongAsserts
            && CheckSyntax.continuesAssert(
                in.text.substring(offset, in.after(offset, Chars::isAlphanumeric))));
  }

  private void strayLine(EntryDraft owner, MessageDraft draft) {
    Span word = in.word();
    if (owner.response == null && word.of(in.text).equalsIgnoreCase("HTTP") && !items.atKey()) {
      statusLine(owner);
      return;
    }
    if (in.at("HTTP/")) {
      throw in.fail(
          in.token(), "this entry already has its response; a request line must come first");
    }
    if (misspeltRequest()) {
      return;
    }
    if (draft.closed) {
      lost = true;
      throw items.atKey()
          ? in.fail(in.token(), "a header goes above the body")
          : in.expected(
              owner.response == null
                  ? "`HTTP` or the next request after the body"
                  : "the next request after the body");
    }
    if (draft.section != SectionKind.ASSERTS
        && items.atAssert()
        && Chars.isSpace(in.charAt(word.end()))) {
      lost = true;
      throw in.fail(
          word,
          "an assert goes under `[Asserts]`"
              + (owner.response == null ? ", after the `HTTP` line" : ""));
    }
    throw items.reject(draft);
  }

  /**
   * Moves to the end of the broken line. An open body reads on into the lines after it, and those
   * are read again as what they are.
   */
  private void resume(int start) {
    int firstEnd = in.lineEnd(start);
    if (lost && in.pos > firstEnd && rereadBudget > 0) {
      rereadBudget -= in.pos - firstEnd;
      in.rewind(start);
    }
    if (lost) {
      placeholders.skipLine();
    } else {
      operands.skipBrokenLine();
    }
  }

  private void finishEntry() {
    if (entry != null) {
      entries.add(entry.finish());
    }
  }
}
