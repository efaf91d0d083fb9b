package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.reuse.Recent;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A .hurl file of the fragment directory.
 *
 * @param unannotated the span of each entry that is no fragment
 * @param problems all of the file's, those inside its fragments included
 */
public record FragmentFile(
    Source source,
    List<Fragment> fragments,
    List<Span> unannotated,
    List<Diagnostic> problems,
    Supplier<HurlFile> parsed) {
  private static final String MARK = "@proef";

  public FragmentFile {
    fragments = List.copyOf(fragments);
    unannotated = List.copyOf(unannotated);
    problems = List.copyOf(problems);
  }

  /** Reads any text; a mistake is a diagnostic, never an exception. */
  public static FragmentFile parse(Source source) {
    HurlFile tree = HurlParser.parse(source.text());
    return of(source, tree, new Recent<>(tree, () -> HurlParser.parse(source.text()))::get);
  }

  /** This file with another text. Its tree is kept, since an editor goes on to ask about it. */
  public FragmentFile edited(String text) {
    HurlFile tree = HurlParser.edited(tree(), text);
    return of(new Source(id(), text), tree, () -> tree);
  }

  private static FragmentFile of(Source source, HurlFile tree, Supplier<HurlFile> parsed) {
    if (source.text().indexOf('\n') < 0 && source.text().strip().indexOf('\r') >= 0) {
      return new FragmentFile(source, List.of(), List.of(), List.of(endsLinesInCr(source)), parsed);
    }
    List<Diagnostic> problems = new ArrayList<>();
    List<Fragment> fragments = new ArrayList<>();
    List<Span> unannotated = new ArrayList<>();
    List<Entry> entries = tree.entries();
    List<Diagnostic> syntax =
        tree.errors().stream()
            .map(error -> HurlProblems.at(Code.BAD_ANNOTATION, error, source.at(error.span())))
            .toList();
    int next = 0;
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      int first = next;
      while (next < syntax.size()
          && (i + 1 == entries.size()
              || syntax.get(next).location().span().start() < entries.get(i + 1).span().start())) {
        next++;
      }
      List<Span> annotations = annotations(source, entry.comments());
      if (annotations.isEmpty()) {
        unannotated.add(entry.span());
        continue;
      }
      Span annotation = annotations.get(0);
      for (Span extra : annotations.subList(1, annotations.size())) {
        problems.add(
            Code.BAD_ANNOTATION
                .at(source.at(extra), "this request has an annotation already")
                .withRelated(source.at(annotation), "the first one"));
      }
      Span name =
          CodePoints.trimmed(
              source.text(),
              source.text().indexOf(MARK, annotation.start()) + MARK.length(),
              annotation.end());
      if (name.isEmpty()
          || name.of(source.text())
              .chars()
              .anyMatch(c -> c == '#' || CodePoints.isSpace((char) c))) {
        problems.add(
            Code.BAD_ANNOTATION.at(
                source.at(name.isEmpty() ? annotation : name),
                "`@proef` takes one name, without spaces or `#`"));
      } else {
        int start = Math.max(source.lineAt(annotation.start()).start(), source.contentStart());
        fragments.add(
            new Fragment(
                source,
                new Name(name.of(source.text()), name),
                new Span(start, entry.span().end()),
                entry,
                syntax.subList(first, next)));
      }
    }
    if (syntax.isEmpty()) {
      for (Span annotation : annotations(source, tree.trailingComments())) {

        problems.add(
            Code.BAD_ANNOTATION.at(source.at(annotation), "no request follows this annotation"));
      }
    }
    problems.addAll(syntax);
    return new FragmentFile(source, fragments, unannotated, problems, parsed);
  }

  public FileId id() {
    return source.id();
  }

  /** The whole tree. A corpus is mostly entries that no suite uses, so only an edit keeps it. */
  public HurlFile tree() {
    return parsed.get();
  }

  /** To Hurl such a file is one line, and after a first comment it holds no request at all. */
  private static Diagnostic endsLinesInCr(Source source) {
    String text = source.text();
    Fix.Edit mended = new Fix.Edit(source.at(new Span(0, text.length())), text.replace('\r', '\n'));
    return Code.BAD_ANNOTATION
        .at(
            source.at(new Span(source.contentStart(), text.indexOf('\r'))),
            "this file's lines end in CR alone, where Hurl needs LF or CRLF")
        .withFix(new Fix("End the lines with LF", List.of(mended)));
  }

  private static List<Span> annotations(Source source, List<Span> comments) {
    List<Span> annotations = new ArrayList<>();
    for (Span comment : comments) {
      String text =
          CodePoints.trimmed(source.text(), comment.start() + 1, comment.end()).of(source.text());
      if (text.startsWith(MARK)
          && (text.length() == MARK.length() || CodePoints.isSpace(text.charAt(MARK.length())))) {
        annotations.add(source.trimmed(comment));
      }
    }
    return annotations;
  }
}
