package dev.proef.lsp.ide.hover;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlMarks;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.Table;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.markdown.Markdown;
import dev.proef.lsp.ide.markdown.Summaries;
import dev.proef.lsp.ide.variables.Captures;
import dev.proef.lsp.ide.variables.FragmentUse;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** On <code>{{x}}</code>: who supplies it. */
final class VariableHover {
  private static final int MOST_LISTED = 8;

  private final Snapshot snapshot;
  private final Catalog catalog;
  private final Name name;

  /**
   * @param name with its span in the text that the caller parsed
   */
  VariableHover(Snapshot snapshot, FileId file, Name name) {
    this.snapshot = snapshot;
    this.catalog = snapshot.catalogOf(file);
    this.name = name;
  }

  static Optional<Placeholder> placeholderAt(HurlMarks marks, int offset) {
    return marks.placeholders().stream().filter(it -> Hover.covers(it.span(), offset)).findFirst();
  }

  String inFragmentFile(FragmentFile file, HurlFile tree) {
    Optional<Fragment> fragment =
        file.fragments().stream().filter(it -> it.span().contains(name.span())).findFirst();
    if (fragment.isEmpty()) {
      return page(
          own(tree.entries(), file.source().slice(new Span(0, tree.text().length()))).stream()
              .toList());
    }
    Optional<String> own =
        own(
            List.of(fragment.get().entry()),
            file.source().slice(new Span(0, tree.text().length())));
    if (own.isPresent()) {
      return page(List.of(own.get()));
    }
    Set<String> suppliers = new LinkedHashSet<>();
    boolean unbound = false;
    for (Pack pack : snapshot.packs()) {
      for (FragmentUse use : FragmentUse.in(pack, catalog.fragments())) {
        if (use.fragment().location().equals(fragment.get().location())) {
          Optional<Table.Item> bind = use.bind(name.text(), pack);
          bind.ifPresent(
              it ->
                  suppliers.add(
                      "bound to "
                          + Markdown.code(it.value().text())
                          + " at "
                          + Summaries.place(snapshot, pack.source().at(it.key().span()))));
          unbound |= bind.isEmpty();
        }
      }
    }
    if (unbound || suppliers.isEmpty()) {
      suppliers.addAll(elsewhere());
    }
    return page(List.copyOf(suppliers));
  }

  /**
   * In a macro's own text, of which {@code block} is the Hurl around the placeholder.
   *
   * @param step how many of its steps come before
   */
  String inMacro(@Nullable Macro macro, int step, List<Entry> block, MappedText text) {
    Optional<String> near =
        own(block, text)
            .or(
                () ->
                    Stream.ofNullable(macro)
                        .flatMap(it -> Captures.before(catalog, it, step).stream())
                        .filter(it -> it.name().equals(name.text()))
                        .reduce((earlier, later) -> later)
                        .map(this::captured));
    return page(near.map(List::of).orElseGet(this::elsewhere));
  }

  /** The last option or capture of the same text that takes effect before the placeholder. */
  private Optional<String> own(List<Entry> entries, MappedText text) {
    Optional<String> found = Optional.empty();
    for (Entry entry : entries) {
      for (Operand.Definition definition : entry.definitions()) {
        if (entry.span().start() <= name.span().start()
            && definition.name().text().equals(name.text())) {
          found =
              text.locate(definition.span())
                  .map(
                      at ->
                          "set to "
                              + Markdown.code(definition.value().span().of(text.text()))
                              + " by `[Options]` at "
                              + Summaries.place(snapshot, at));
        }
      }
      for (Name capture : entry.captureNames()) {
        if (capture.span().end() < name.span().start() && capture.text().equals(name.text())) {
          found =
              text.locate(capture.span()).map(at -> "captured at " + Summaries.place(snapshot, at));
        }
      }
    }
    return found;
  }

  private List<String> elsewhere() {
    Stream<String> global =
        snapshot.values().globals().containsKey(name.text())
            ? Stream.of("a saved global")
            : Stream.empty();
    return Stream.concat(
            Captures.anywhere(catalog).stream()
                .filter(it -> it.name().equals(name.text()))
                .map(this::captured),
            global)
        .distinct()
        .toList();
  }

  private String captured(Captures.Captured capture) {
    return "captured by **"
        + Markdown.text(capture.macro().name().text())
        + "** at "
        + Summaries.place(snapshot, capture.location());
  }

  private String page(List<String> suppliers) {
    String variable = Markdown.code("{{" + name.text() + "}}");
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
}
