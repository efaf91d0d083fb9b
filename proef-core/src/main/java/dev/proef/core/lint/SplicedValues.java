package dev.proef.core.lint;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Request;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.pack.Builtins;
import dev.proef.core.template.Namespace;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the values that mean something else to Hurl than the plain text their author saw. */
final class SplicedValues {
  private final MappedText mapped;
  private final String text;
  private final HurlFile tree;
  private final LoweredStep step;
  private final Consumer<Diagnostic> problems;

  private SplicedValues(LoweredStep step, Consumer<Diagnostic> problems) {
    this.mapped = step.payload().text();
    this.text = mapped.text();
    this.tree = step.payload().tree();
    this.step = step;
    this.problems = problems;
  }

  /**
   * Checks one step.
   *
   * @param standIns whether a global may have been given a made-up value
   */
  static void check(LoweredStep step, boolean standIns, Consumer<Diagnostic> problems) {
    List<Splice> splices = Splice.in(step.payload().text());
    if (splices.isEmpty()) {
      return;
    }
    SplicedValues values = new SplicedValues(step, problems);
    splices.forEach(values::value);
    for (Entry entry : values.tree.entries()) {
      for (Expression expression : Expression.in(entry.captures(), entry.asserts())) {
        values.expression(expression, splices, standIns);
      }
    }
  }

  private void value(Splice splice) {
    if (!hasSyntax(splice.span())) {
      return;
    }
    int start = splice.span().start();
    for (Entry entry : tree.entries()) {
      Request request = entry.request();
      if (isJson(request.body(), start)
          || (entry.response() != null && isJson(entry.response().body(), start))) {
        inJson(splice);
      } else if (request.url().span().touches(start)) {
        inUrl(splice, request.url().span());
      } else {
        Stream.of(request.headers(), request.query(), request.form(), request.cookies())
            .flatMap(List::stream)
            .filter(
                line -> line.key().span().end() < start && start <= lineEnd(line.span().start()))
            .findFirst()
            .ifPresent(line -> inLine(splice));
      }
    }
  }

  /** Most values are plain words, which this settles without a look at the tree. */
  private boolean hasSyntax(Span span) {
    for (int i = span.start(); i < span.end(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '#' || c == '&' || c == '\\') {
        return true;
      }
    }
    return false;
  }

  private boolean isJson(@Nullable Operand body, int offset) {
    return body != null
        && body.span().touches(offset)
        && (body instanceof Operand.Json
            || (body instanceof Operand.Multiline fenced
                && fenced.language() == Operand.Language.JSON));
  }

  private void inJson(Splice splice) {
    boolean inString = false;
    for (int i = text.lastIndexOf('\n', splice.span().start() - 1) + 1;
        i < splice.span().start();
        i++) {
      inString ^= text.charAt(i) == '"';
      i += text.charAt(i) == '\\' ? 1 : 0;
    }
    for (int i = splice.span().start(); inString && i < splice.span().end(); i++) {
      char c = text.charAt(i);
      if (c == '\\'
          && i + 1 < splice.span().end()
          && "\"\\/bfnrtu".indexOf(text.charAt(i + 1)) >= 0) {
        i++;
      } else if (c == '"' || c == '\\' || c < ' ') {
        String message =
            c == '"'
                ? "this quote ends the JSON string that the value is put into"
                : "this character breaks the JSON string that the value is put into";
        problems.accept(
            encodable(
                at(Code.VALUE_BREAKS_JSON, splice, new Span(i, i + 1), message),
                splice.site(),
                Namespace.JSON));
        return;
      }
    }
  }

  private void inUrl(Splice splice, Span url) {
    String before = text.substring(url.start(), splice.span().start());
    boolean isQueryValue =
        before.contains("?") && before.lastIndexOf('=') > before.lastIndexOf('&');
    int ampersand = text.indexOf('&', splice.span().start());
    Optional<Diagnostic> problem = comment(splice);
    if (problem.isEmpty() && isQueryValue && ampersand >= 0 && ampersand < splice.span().end()) {
      problem =
          Optional.of(
              at(
                  Code.VALUE_CUT_SHORT,
                  splice,
                  new Span(ampersand, ampersand + 1),
                  "this `&` ends the query parameter that the value is put into"));
    }
    problem
        .map(it -> before.isEmpty() ? it : encodable(it, splice.site(), Namespace.URLENCODE))
        .ifPresent(problems);
  }

  private void inLine(Splice splice) {
    comment(splice)
        .map(it -> escapable(it, splice))
        .or(() -> lineBreak(splice))
        .ifPresent(problems);
  }

  private Optional<Diagnostic> comment(Splice splice) {
    int end = Math.min(splice.span().end(), lineEnd(splice.span().start()));
    return tree.marks().comments().stream()
        .filter(comment -> splice.span().start() <= comment.start() && comment.start() < end)
        .findFirst()
        .map(
            comment ->
                at(
                    Code.VALUE_CUT_SHORT,
                    splice,
                    new Span(comment.start(), end),
                    "Hurl reads this `#` as the start of a comment, so the rest of the line is not sent"));
  }

  private Optional<Diagnostic> lineBreak(Splice splice) {
    int end = Math.min(splice.span().end(), lineEnd(splice.span().start()));
    Span rest = CodePoints.trimmed(text, end, splice.span().end());
    return rest.isEmpty()
        ? Optional.empty()
        : Optional.of(
            at(
                Code.VALUE_CUT_SHORT,
                splice,
                new Span(rest.start(), Math.min(rest.end(), lineEnd(rest.start()))),
                "a line break ends the value before this, which becomes a line of the request"));
  }

  /** Only in a feature does a backslash reach Hurl as it is written. */
  private Diagnostic escapable(Diagnostic problem, Splice splice) {
    Location at = problem.location();
    Diagnostic helped = problem.withHelp("write `\\#` to send a `#`");
    if (!splice.written() || !at.file().equals(step.sentence().location().file())) {
      return helped;
    }
    Location before = new Location(at.file(), Span.at(at.span().start()));
    return helped.withFix(new Fix("Escape it as `\\#`", List.of(new Fix.Edit(before, "\\"))));
  }

  static Diagnostic encodable(Diagnostic problem, Location site, Namespace encoder) {
    if (site.file().equals(Builtins.ID)) {
      return problem;
    }
    return problem
        .withHelp("to send it as text, write the reference as `${" + encoder.spelling() + ":…}`")
        .withFix(Splice.encode(site, encoder));
  }

  private void expression(Expression expression, List<Splice> splices, boolean standIns) {
    Splice blamed = null;
    for (Splice splice : splices) {
      if (expression.string().span().contains(splice.span())) {
        if (standIns && !splice.written()) {
          return;
        }
        blamed = splice;
      }
    }
    if (blamed != null) {
      Splice value = blamed;
      expression
          .problem(whole -> Optional.of(origin(value, value.span())))
          .map(problem -> usedAt(problem, value))
          .ifPresent(problems);
    }
  }

  private Diagnostic at(Code code, Splice splice, Span span, String message) {
    return usedAt(code.at(origin(splice, span), message), splice);
  }

  private Location origin(Splice splice, Span span) {
    return mapped.locate(span).orElse(splice.site());
  }

  private static Diagnostic usedAt(Diagnostic problem, Splice splice) {
    return problem.location().equals(splice.site())
        ? problem
        : problem.withRelated(splice.site(), "the value is used here");
  }

  private int lineEnd(int offset) {
    int end = text.indexOf('\n', offset);
    return end < 0 ? text.length() : end;
  }
}
