package dev.proef.lsp.ide.reshape;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.Slot;
import dev.proef.core.lower.Escapes;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.PackKey;
import dev.proef.core.template.Resolver;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.fix.Lines;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns a {@code ref} into a {@code hurl} block, with the value of each bind where it was read. */
final class InlineFragment {
  private final Snapshot snapshot;
  private final PackStep written;
  private final Fragment fragment;
  private final boolean requestOnly;

  private InlineFragment(
      Snapshot snapshot, PackStep written, Fragment fragment, boolean requestOnly) {
    this.snapshot = snapshot;
    this.written = written;
    this.fragment = fragment;
    this.requestOnly = requestOnly;
  }

  /** For its last use, it may also be deleted. */
  static List<Reshaping> of(
      Snapshot snapshot, PackStep written, Fragment fragment, boolean requestOnly) {
    if (!fragment.problems().isEmpty()) {
      return List.of();
    }
    InlineFragment inline = new InlineFragment(snapshot, written, fragment, requestOnly);
    Reshaping keeping =
        new Reshaping(Reshaping.Kind.INLINE, "Inline fragment", () -> inline.draft(false));
    long uses =
        snapshot.packs().stream()
            .flatMap(pack -> pack.macros().stream())
            .flatMap(macro -> macro.bodies(MacroStep.Ref.class).stream())
            .filter(it -> it.target().name().equals(fragment.name().text()))
            .limit(2)
            .count();
    return uses > 1 || requestOnly
        ? List.of(keeping)
        : List.of(
            keeping,
            new Reshaping(
                Reshaping.Kind.INLINE,
                "Inline fragment and delete it from " + fragment.file(),
                () -> inline.draft(true)));
  }

  private List<Fix.Edit> draft(boolean delete) {
    Source source = fragment.source();
    int first = source.line(fragment.span().start());
    while (first > 0 && isRemark(first - 1)) {
      first--;
    }
    List<String> lines =
        written.edits().style().block(PackKey.HURL.spelling(), hurl(first) + "\n").stream()
            .map(line -> line.equals(written.edits().style().unit()) ? "" : line)
            .toList();
    Fix.Edit removal = Lines.remove(source, first, source.line(fragment.span().end()), first == 0);
    Fix.Edit step =
        written.rewritten(
            PackKey.REF, lines, Set.of(PackKey.STEP_BIND, PackKey.RESPONSE), List.of());
    return UnreadBinds.with(
        snapshot,
        written.edits(),
        written.macro(),
        delete ? List.of(step, removal) : List.of(step));
  }

  /** Whether a line above the annotation is a comment on this entry, and not the file's heading. */
  private boolean isRemark(int line) {
    Source source = fragment.source();
    return fragment.entry().comments().stream().anyMatch(it -> source.line(it.start()) == line)
        && Lines.text(source, line).strip().startsWith("#");
  }

  private String hurl(int firstLine) {
    Source source = fragment.source();
    Entry entry = fragment.entry();
    StringBuilder text = new StringBuilder();
    for (int line = firstLine; line < source.line(entry.span().start()); line++) {
      if (line != source.line(fragment.span().start())) {
        text.append(literal(Lines.text(source, line).strip())).append('\n');
      }
    }
    Map<String, String> binds = written.binds();
    int end = source.lineAt((requestOnly ? entry.request().span() : entry.span()).end()).end();
    int copied = entry.span().start();
    for (Placeholder read : entry.placeholders()) {
      String name = read.name().text();
      if (read.span().end() <= end && read.function() == null && binds.containsKey(name)) {
        text.append(literal(source.text().substring(copied, read.span().start())));
        text.append(inPlace(value(name, binds), read.place()));
        copied = read.span().end();
      }
    }
    return text.append(literal(source.text().substring(copied, end))).toString().stripLeading();
  }

  /** A bind's value, with those of the binds that it reads. These come before it by name. */
  private static String value(String name, Map<String, String> binds) {
    String value = Objects.requireNonNull(binds.get(name));
    List<Placeholder> reads =
        HurlParser.template(value, HurlParser.Mode.HOLES).marks().placeholders();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Placeholder read : reads) {
      String other = read.name().text();
      if (binds.containsKey(other)
          && CodePoints.compare(other, name) < 0
          && text.length() < Resolver.MAX_LENGTH) {
        text.append(value, copied, read.span().start()).append(value(other, binds));
        copied = read.span().end();
      }
    }
    return text.append(value, copied, value.length()).toString();
  }

  /** A bound value is a string, and proef escapes only what a reference brings. */
  private static String inPlace(String value, Slot place) {
    boolean plain = !value.contains("${") && !value.contains("{{");
    if (place == Slot.BARE) {
      return "\"" + (plain ? Escapes.QUOTED.of(value) : value) + "\"";
    }
    return plain ? Traffic.escaped(value, place) : value;
  }

  private static String literal(String hurl) {
    return hurl.replace("${", "$${");
  }
}
