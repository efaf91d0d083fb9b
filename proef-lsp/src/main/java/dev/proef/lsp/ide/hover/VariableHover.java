package dev.proef.lsp.ide.hover;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.HurlEnvironment;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Table;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.WrittenHurl;
import dev.proef.lsp.ide.markdown.Markdown;
import dev.proef.lsp.ide.markdown.Summaries;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Occurrence.Role;
import dev.proef.lsp.ide.symbol.Owner;
import dev.proef.lsp.ide.symbol.Symbol;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** On <code>{{x}}</code>: who supplies it. */
final class VariableHover {
  private static final int MOST_LISTED = 8;

  private final Symbols symbols;
  private final Snapshot snapshot;
  private final Occurrence read;

  private VariableHover(Symbols symbols, Occurrence read) {
    this.symbols = symbols;
    this.snapshot = symbols.snapshot();
    this.read = read;
  }

  static Optional<Hover> at(Symbols symbols, Source source, int offset) {
    return symbols.at(source.id(), offset).stream()
        .filter(it -> it.kind() == Symbol.Kind.VARIABLE && it.role() == Role.USE)
        .findFirst()
        .map(
            read ->
                new Hover(
                    withBraces(source, read.span()), new VariableHover(symbols, read).page()));
  }

  private static Span withBraces(Source source, Span name) {
    String text = source.text();
    return text.startsWith("{{", name.start() - 2) && text.startsWith("}}", name.end())
        ? new Span(name.start() - 2, name.end() + 2)
        : name;
  }

  private String page() {
    List<String> suppliers = new ArrayList<>();
    for (Occurrence supplier : symbols.declarations(read)) {
      suppliers.add(how(supplier) + " at " + Summaries.place(snapshot, supplier.location()));
    }
    if (suppliers.isEmpty() && snapshot.values().globals().containsKey(read.name())) {
      suppliers.add("a saved global");
    }
    String outside = HurlEnvironment.names(snapshot.inputs().environment()).get(read.name());
    if (suppliers.isEmpty() && outside != null && snapshot.fragmentFile(read.file()).isPresent()) {
      suppliers.add("set for Send by the settings or " + Markdown.code(outside));
    }
    String variable = Markdown.code("{{" + read.name() + "}}");
    if (suppliers.size() < 2) {
      return variable
          + (suppliers.isEmpty()
              ? ": nothing binds or captures it."
              : " is " + suppliers.get(0) + ".");
    }
    return new Markdown()
        .add(variable + " is, depending on the scenario:")
        .list(suppliers.subList(0, Math.min(suppliers.size(), MOST_LISTED)))
        .add(
            suppliers.size() > MOST_LISTED
                ? "and " + (suppliers.size() - MOST_LISTED) + " more"
                : "")
        .toString();
  }

  private String how(Occurrence supplier) {
    Owner owner = supplier.symbol().owner();
    if (owner == null) {
      return "saved as a global";
    }
    if (supplier.role() == Role.BIND) {
      return bound(supplier, symbols.macro(owner))
          .map(value -> "bound to " + Markdown.code(value))
          .orElse("bound");
    }
    boolean isNear = owner.part().isEmpty() || owner.equals(read.symbol().owner());
    return WrittenHurl.at(snapshot, supplier.file(), supplier.span().start())
        .flatMap(hurl -> option(supplier, hurl))
        .or(() -> snapshot.fragmentAt(supplier.location()).map(it -> capturedBy(it.name().text())))
        .orElse(isNear ? "captured" : capturedBy(owner.part()));
  }

  private Optional<String> bound(Occurrence key, Optional<Macro> macro) {
    List<Table> tables = new ArrayList<>();
    snapshot.pack(key.file()).ifPresent(pack -> tables.add(pack.bind()));
    macro.ifPresent(it -> tables.add(it.bind()));
    macro.ifPresent(it -> it.allSteps().forEach(step -> tables.add(step.bind())));
    return tables.stream()
        .flatMap(table -> table.get(key.name()).stream())
        .filter(row -> row.key().span().equals(key.span()))
        .findFirst()
        .map(row -> row.value().text());
  }

  private static Optional<String> option(Occurrence name, WrittenHurl hurl) {
    MappedText text = hurl.text();
    return hurl.tree().entries().stream()
        .flatMap(entry -> entry.definitions().stream())
        .filter(it -> text.locate(it.name().span()).equals(Optional.of(name.location())))
        .findFirst()
        .map(
            it -> "set to " + Markdown.code(it.value().span().of(text.text())) + " by `[Options]`");
  }

  private static String capturedBy(String name) {
    return "captured by " + Markdown.bold(name);
  }
}
