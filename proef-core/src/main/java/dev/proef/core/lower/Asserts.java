package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.hurl.Entry;
import dev.proef.core.pack.BodyExpectation;
import dev.proef.core.pack.Expectation;
import dev.proef.core.pack.HurlBlockCheck;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.SharedTrees;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Scope;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns an {@code expect:} macro into assert lines. */
final class Asserts {
  private Asserts() {}

  /** The lines, each ending in a line break; null after an error. */
  static @Nullable Payload lower(LoweringContext context, MacroRun call, List<Expectation> items) {
    Macro macro = call.macro();
    Scope arguments = call.arguments();
    List<Resolved.Part> lines = new ArrayList<>();
    lines.add(new Resolved.Written(MappedText.generated(HurlBlockCheck.ASSERTS_HOST)));
    boolean sound = true;
    for (Expectation item : items) {
      Location owner = macro.at(item.node().span());
      if (item.status() != null) {
        MappedText status = context.spell(item.status(), arguments, owner);
        if (status != null && isStatus(context, status, owner)) {
          lines.add(
              new Resolved.Written(
                  new MappedText.Builder()
                      .append(
                          MappedText.replaced("status == ", item.status().location().orElse(owner)))
                      .append(status)
                      .append("\n")
                      .build()));
        } else {
          sound = false;
        }
      }
      for (BodyExpectation check : item.body()) {
        MappedText own = BodyChecks.lower(context, call, check);
        if (own == null) {
          sound = false;
        } else {
          lines.add(new Resolved.Written(own));
        }
      }
      if (item.hurl() != null) {
        Resolved hurl = context.resolve(item.hurl(), Asserts::tidied, arguments, owner);
        if (hurl == null) {
          sound = false;
        } else {
          lines.addAll(hurl.parts());
        }
      }
    }
    SharedTrees trees = context.trees();
    Payload payload =
        sound
            ? Filling.fill(
                context,
                trees,
                lines,
                HurlBlockCheck.ASSERTS_HOST.length(),
                trees::parse,
                macro.location())
            : null;
    return payload != null && parses(context, macro, payload) && onlyChecks(context, macro, payload)
        ? JsonBodyText.ofExpectation(payload, context.reads())
        : null;
  }

  private static boolean onlyChecks(LoweringContext context, Macro macro, Payload payload) {
    if (payload.tree().entries().size() > 1) {
      // A request inside `expect` is refused: later checks would judge its response, and no `when`
      // could skip it.
      context.reportSpliced(
          payload.text(),
          payload.tree().entries().get(1).request().method().span(),
          macro.location(),
          location ->
              Code.INVALID_ARTIFACT
                  .at(location, "this starts a request, and `expect` holds only asserts")
                  .withHelp("send it from a macro with `steps`"));
      return false;
    }
    Entry host = payload.tree().entries().get(0);
    boolean empty =
        payload.isOnlyAsserts() && host.asserts().isEmpty() && host.jsonChecks().isEmpty();
    if (empty) {
      context.report(
          Code.EMPTY_EXPECT
              .at(context.sentence().location(), "this step asserts nothing, so it cannot fail")
              .withRelated(
                  macro.location(),
                  "its `expect` is empty, or its lines come out blank or as comments"));
    }
    return !empty;
  }

  /** A value gets the blame only where the lines around it are sound. */
  private static boolean parses(LoweringContext context, Macro macro, Payload payload) {
    List<Diagnostic> own = payload.tree().ok() ? List.of() : HurlBlockCheck.assertErrors(macro);
    own.forEach(context::report);
    return own.isEmpty() && context.parses(payload, macro.location());
  }

  private static boolean isStatus(LoweringContext context, MappedText status, Location owner) {
    boolean digits = Expectation.isStatus(status.text());
    if (!digits) {
      context.reportSpliced(
          status,
          new Span(0, status.length()),
          owner,
          location -> Expectation.badStatus(status.text(), location));
    }
    return digits;
  }

  /** Without blank lines and trailing spaces, unless fenced text may need them. */
  private static MappedText tidied(MappedText hurl) {
    String text = hurl.text();
    if (text.contains("```")) {
      return Payload.withLastBreak(hurl);
    }
    MappedText.Builder lines = new MappedText.Builder();
    for (int start = 0; start < text.length(); ) {
      int newline = text.indexOf('\n', start);
      int end = newline < 0 ? text.length() : newline;
      Span content = CodePoints.trimmed(text, start, end);
      if (!content.isEmpty()) {
        lines.append(hurl, start, content.end()).append("\n");
      }
      start = end + 1;
    }
    return lines.build();
  }
}
