package dev.proef.core.lint;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.Assertion;
import dev.proef.core.hurl.Capture;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.FilterKind;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Option;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.PredicateKind;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.hurl.Section;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.lower.WhenGuard;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Expectation;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Table;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The warnings that a pack or a fragment file earns whatever calls it. */
public final class DeclarationLint {
  private static final Set<OptionKind> UNSUPPORTED =
      Set.of(OptionKind.HTTP3, OptionKind.NTLM, OptionKind.NEGOTIATE);

  private final List<Diagnostic> found = new ArrayList<>();

  private DeclarationLint() {}

  public static List<Diagnostic> of(Macro macro, Catalog catalog) {
    DeclarationLint lint = new DeclarationLint();
    lint.found.addAll(LatentErrors.of(macro, catalog));
    lint.found.addAll(UnreadParams.of(macro));
    lint.macro(macro);
    return lint.found;
  }

  /** Entries that are no fragments are left alone, since no suite runs them. */
  public static List<Diagnostic> of(FragmentFile file) {
    return of(file, file.fragments().stream().map(Fragment::entry).toList());
  }

  /** For a file whose entries are all there to be sent. */
  public static List<Diagnostic> ofEveryEntry(FragmentFile file) {
    return of(file, file.tree().entries());
  }

  private static List<Diagnostic> of(FragmentFile file, List<Entry> entries) {
    DeclarationLint lint = new DeclarationLint();
    MappedText text = file.source().whole();
    entries.forEach(entry -> lint.entry(entry, text));
    return lint.found;
  }

  private void macro(Macro macro) {
    for (MacroStep step : macro.allSteps()) {
      if (step.when() != null) {
        MappedText when = step.when();
        WhenGuard.placeholder(when).ifPresent(span -> report(when, span, WhenGuard::alwaysTrue));
      }
      if (step.body() instanceof MacroStep.Inline inline) {
        inline.tree().entries().forEach(entry -> entry(entry, inline.hurl()));
        savesInVain(macro, step, inline);
      }
    }
    for (Expectation item : macro.expectations()) {
      if (item.hurl() != null) {
        checks(
            List.of(),
            HurlParser.asserts(item.hurl().text(), HurlParser.Mode.HOLES).tree(),
            item.hurl());
      }
    }
  }

  /** Later scenarios would read what an earlier run left. */
  private void savesInVain(Macro macro, MacroStep step, MacroStep.Inline inline) {
    if (step.saveAs().isEmpty() || !macro.problems().isEmpty()) {
      return;
    }
    List<String> captured = new ArrayList<>();
    for (Entry entry : inline.tree().entries()) {
      for (Capture capture : entry.captures()) {
        captured.add(capture.name().span().of(inline.hurl().text()));
      }
    }
    // A reference may supply a capture's name, or whole lines.
    if (captured.stream().anyMatch(name -> name.contains("{"))
        || inline.hurl().text().lines().anyMatch(line -> line.strip().startsWith("${"))) {
      return;
    }
    for (Table.Item item : step.saveAs().rows()) {
      String name = item.key().text();
      if (!captured.contains(name)) {
        found.add(
            Code.NOTHING_TO_SAVE
                .at(
                    macro.at(item.key().span()),
                    "this step captures no `" + name + "`, so none is saved")
                .suggesting(name, captured));
      }
    }
  }

  private void entry(Entry entry, MappedText text) {
    for (Option option : entry.request().options()) {
      if (UNSUPPORTED.contains(option.kind())
          && !(option.value() instanceof Operand.Bool bool && !bool.value())) {
        report(
            text,
            option.key(),
            at ->
                Code.UNSUPPORTED_OPTION
                    .at(
                        at,
                        "proef does not support `"
                            + option.kind().spelling()
                            + "`, so this request fails when the option is on")
                    .withHelp("stock hurl can run the scenario's artifact"));
      }
    }
    checks(entry.captures(), entry.asserts(), text);
    ignoredText(entry, text);
    Name method = entry.request().method();
    if (method.text().equals("HTTP")) {
      report(
          text,
          method.span(),
          at ->
              Code.STRAY_STATUS_LINE
                  .at(at, "Hurl reads this line as a new request, whose method is `HTTP`")
                  .withHelp("a request has one status line, which comes after it"));
    }
  }

  private void ignoredText(Entry entry, MappedText text) {
    Set<SectionKind> seen = EnumSet.noneOf(SectionKind.class);
    for (Section section : entry.request().sections()) {
      if (!seen.add(section.kind())) {
        report(
            text,
            section.header(),
            at ->
                Code.IGNORED_TEXT
                    .at(at, "Hurl ignores this section, which the request has under another name")
                    .withHelp("move its lines into the first one"));
      }
    }
    for (Placeholder read : entry.placeholders()) {
      int start = read.name().span().end();
      Span rest = CodePoints.trimmed(text.text(), start, Math.max(start, read.span().end() - 2));
      if (!rest.isEmpty() && !rest.of(text.text()).contains("${")) {
        report(
            text,
            rest,
            at ->
                Code.IGNORED_TEXT.at(
                    at, "Hurl reads only `" + read.name().text() + "` here, and ignores this"));
      }
    }
  }

  private void checks(List<Capture> captures, List<Assertion> asserts, MappedText text) {
    for (QuotedExpression expression : QuotedExpression.in(captures, asserts)) {
      expression.problem(text::locate).ifPresent(found::add);
    }
    asserts.forEach(assertion -> countAfterFilter(assertion, text));
  }

  /** Hurl gives a list only for two matches or more, so `count` cannot see none or one. */
  private void countAfterFilter(Assertion assertion, MappedText text) {
    if (assertion.filters().isEmpty()
        || assertion.filters().get(0).kind() != FilterKind.COUNT
        || assertion.filters().size() > 1
        || assertion.predicate() != PredicateKind.EQUAL
        || assertion.negated()
        || !(assertion.value() instanceof Operand.Int number)
        || number.value().signum() < 0
        || number.value().bitLength() > 1
        || assertion.query().kind() != QueryKind.JSONPATH
        || !(assertion.query().argument() instanceof HurlString path)
        || !path.span().of(text.text()).replace(" ", "").contains("[?")) {
      return;
    }
    boolean none = number.value().signum() == 0;
    Span count = assertion.filters().get(0).span();
    String instead = none ? "not exists" : "exists";
    report(
        text,
        count.union(assertion.predicateSpan()),
        at ->
            Code.COUNT_AFTER_FILTER
                .at(
                    at,
                    none
                        ? "a JSONPath that matches nothing gives no value, which `count` fails on"
                        : "a JSONPath with one match gives that match, not a list of one to count")
                .withHelp("assert `" + instead + "`" + (none ? "" : ", or the match's own value"))
                .withFix(Fix.replace(at, instead)));
  }

  private void report(MappedText text, Span span, Function<Location, Diagnostic> problem) {
    text.locate(span).map(problem).ifPresent(found::add);
  }
}
