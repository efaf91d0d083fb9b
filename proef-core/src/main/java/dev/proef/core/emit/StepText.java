package dev.proef.core.emit;

import dev.proef.core.hurl.Capture;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlEdits;
import dev.proef.core.hurl.HurlMarks;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Option;
import dev.proef.core.lower.Bind;
import dev.proef.core.lower.Escapes;
import dev.proef.core.lower.Payload;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The final text of a request step, with its options injected and its asserts merged in. */
final class StepText {
  /** Text in place of a span. {@code expect} is the index of the merged step that it is, or -1. */
  private record Edit(Span span, MappedText text, int expect) {}

  private final MappedText.Builder out;
  private final Map<Integer, Span> merged = new TreeMap<>();

  private StepText(MappedText.Builder out) {
    this.out = out;
  }

  /** Appends a request to {@code out}, and gives the span there of each of its {@code expects}. */
  static List<Span> append(PlannedStep request, List<PlannedStep> expects, MappedText.Builder out) {
    Payload payload = request.step.payload();
    List<Edit> edits = variableEdits(request);
    MappedText options = request.skipped ? skip(payload, edits) : options(request);
    int entries = payload.tree().entries().size();
    for (int i = 0; options.length() > 0 && i < entries; i++) {
      HurlEdits.Insertion at =
          request
              .step
              .firstOptionAfterBinds(payload.tree().entries().get(i))
              .filter(option -> !request.skipped)
              .map(option -> new HurlEdits.Insertion(option.key().start(), ""))
              .orElse(HurlEdits.options(payload.tree(), i));
      edits.add(
          new Edit(
              Span.at(at.offset()),
              new MappedText.Builder().append(at.prefix()).append(options).build(),
              -1));
    }
    if (!expects.isEmpty()) {
      HurlEdits.Insertion at = HurlEdits.asserts(payload.tree(), request.step.judgedEntry());
      edits.add(new Edit(Span.at(at.offset()), MappedText.generated(at.prefix()), -1));
      MergedChecks checks =
          new MergedChecks(
              payload.tree().entries().get(request.step.judgedEntry()),
              at.offset(),
              expects.stream().map(it -> it.step.payload()).toList());
      for (int i : checks.order()) {
        Payload lines = expects.get(i).step.payload();
        MappedText.Builder text = new MappedText.Builder();
        List<Edit> own = variableEdits(expects.get(i));
        checks.bodyAsAssert(
            i,
            (span, other) ->
                own.add(new Edit(span, Escapes.instead(other, lines.text(), span), -1)));
        new StepText(text).apply(lines.text(), lines.start(), own);
        edits.add(new Edit(Span.at(at.offset()), text.build(), i));
      }
    }
    StepText step = new StepText(out);
    step.apply(withoutTrailingBlanks(payload.text(), edits), 0, edits);
    return List.copyOf(step.merged.values());
  }

  /** Hurl reads the options even of an entry that it skips, so the others become comments. */
  private static MappedText skip(Payload payload, List<Edit> edits) {
    for (Entry entry : payload.tree().entries()) {
      for (Option option : entry.request().options()) {
        edits.add(new Edit(Span.at(option.key().start()), MappedText.generated("# "), -1));
      }
    }
    return MappedText.generated("skip: true\n");
  }

  /** Blank lines go only from the very end: those before an edit that adds text stay. */
  private static MappedText withoutTrailingBlanks(MappedText text, List<Edit> edits) {
    int contentEnd = CodePoints.trimmed(text.text(), 0, text.length()).end();
    int end = text.text().indexOf('\n', contentEnd) + 1;
    for (Edit edit : edits) {
      end = Math.max(end, edit.span.end());
    }
    return text.slice(0, end);
  }

  private void apply(MappedText text, int from, List<Edit> edits) {
    edits.sort((a, b) -> Integer.compare(a.span.start(), b.span.start()));
    int copied = from;
    for (Edit edit : edits) {
      int start = out.append(text, copied, edit.span.start()).length();
      out.append(edit.text);
      if (edit.expect >= 0) {
        merged.put(edit.expect, new Span(start, out.length()));
      }
      copied = edit.span.end();
    }
    out.append(text, copied, text.length());
  }

  private static List<Edit> variableEdits(PlannedStep planned) {
    Payload payload = planned.step.payload();
    List<Edit> edits = renames(planned, null, payload.text(), payload.tree().marks());
    if (planned.aliases.isEmpty() || planned.skipped) {
      return edits;
    }
    for (Entry entry : payload.tree().entries()) {
      for (Operand.Definition definition : entry.definitions()) {
        String name = definition.name().text();
        Operand value = definition.value();
        String same =
            value instanceof HurlString ? read(name) : value.span().of(payload.text().text());
        edits.addAll(aliases(planned, name, definition.span(), alias -> option(alias, same)));
      }
      for (Capture capture : entry.captures()) {
        String name = capture.name().constant().orElse("");
        String query = ": variable \"" + name + (capture.redact() ? "\" redact\n" : "\"\n");
        edits.addAll(aliases(planned, name, capture.span(), alias -> alias + query));
      }
    }
    return edits;
  }

  /** A line for each alias of a variable, below the one that sets it. */
  private static List<Edit> aliases(
      PlannedStep planned, String name, Span setter, UnaryOperator<String> line) {
    MappedText text = planned.step.payload().text();
    Span below = Span.at(text.text().indexOf('\n', setter.end() - 1) + 1);
    return planned.aliases.getOrDefault(name, Set.of()).stream()
        .map(alias -> new Edit(below, Escapes.instead(line.apply(alias), text, setter), -1))
        .toList();
  }

  private static String option(String variable, String value) {
    return "variable: " + variable + "=" + value + "\n";
  }

  private static String read(String variable) {
    return "\"{{" + variable + "}}\"";
  }

  private static List<Edit> renames(
      PlannedStep planned, @Nullable String bind, MappedText text, HurlMarks marks) {
    List<Edit> edits = new ArrayList<>();
    if (planned.redirects.isEmpty() && planned.renames.isEmpty()) {
      return edits;
    }
    Set<Name> names = new LinkedHashSet<>();
    marks.placeholders().forEach(it -> names.add(it.name()));
    // A `variable` query is no placeholder.
    planned.redirects.keySet().stream()
        .filter(it -> Objects.equals(it.bind(), bind))
        .forEach(it -> names.add(it.name()));
    for (Name name : names) {
      String variable = planned.variable(new PlannedStep.Read(bind, name));
      if (!variable.equals(name.text())) {
        edits.add(new Edit(name.span(), Escapes.instead(variable, text, name.span()), -1));
      }
    }
    return edits;
  }

  private static MappedText options(PlannedStep request) {
    MacroStep declared = Objects.requireNonNull(request.step.declared());
    FileId pack = request.step.location().file();
    MappedText.Builder lines = new MappedText.Builder();
    MacroStep.Retry retry = declared.retry();
    if (retry != null) {
      lines.append(
          MappedText.replaced(
              "retry: "
                  + retry.count().value()
                  + "\nretry-interval: "
                  + retry.interval().value()
                  + "ms\n",
              new Location(pack, retry.key())));
    }
    MacroStep.Amount delay = declared.delay();
    if (delay != null) {
      lines.append(
          MappedText.replaced(
              "delay: " + delay.value() + "ms\n", new Location(pack, delay.span())));
    }
    // Hurl evaluates these lines top to bottom, so name order decides which may read which.
    for (Bind bind : request.step.binds()) {
      if (bind.secret() == null) {
        lines.append(MappedText.replaced("variable: " + bind.name() + "=\"", bind.key()));
        new StepText(lines).apply(bind.value(), 0, valueEdits(request, bind));
        lines.append(MappedText.replaced("\"\n", bind.key()));
        for (String alias : request.aliases.getOrDefault(bind.name(), Set.of())) {
          lines.append(MappedText.replaced(option(alias, read(bind.name())), bind.key()));
        }
      }
    }
    return lines.build();
  }

  private static List<Edit> valueEdits(PlannedStep request, Bind bind) {
    MappedText value = bind.value();
    if (!value.text().contains("{{")) {
      return new ArrayList<>();
    }
    HurlMarks marks = HurlParser.template(value.text(), HurlParser.Mode.PLAIN).marks();
    return renames(request, bind.name(), value, marks);
  }
}
