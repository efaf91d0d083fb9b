package dev.proef.lsp.ide.reshape;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.pack.BindScope;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.pack.StepEffect;
import dev.proef.core.pack.Table;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.lsp.ide.fix.Lines;
import dev.proef.lsp.ide.fix.MacroHome;
import dev.proef.lsp.ide.fix.PackEdits;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Moves a macro to another pack, with its comments and the binds of its pack that it reads. */
final class MoveMacro {
  private final Snapshot snapshot;
  private final PackEdits from;
  private final Source source;
  private final Macro macro;
  private final FileId target;

  private MoveMacro(Snapshot snapshot, PackEdits from, Macro macro, FileId target) {
    this.snapshot = snapshot;
    this.from = from;
    this.source = from.pack().source();
    this.macro = macro;
    this.target = target;
  }

  /** One offer for each other pack of its suite, and one for a new pack. */
  static List<Reshaping> of(Snapshot snapshot, PackEdits from, Macro macro) {
    List<Reshaping> offers = new ArrayList<>();
    for (Pack pack : snapshot.catalogOf(macro.file()).packs()) {
      if (!pack.id().equals(macro.file()) && !pack.id().equals(Builtins.ID)) {
        offers.add(new MoveMacro(snapshot, from, macro, pack.id()).offer(""));
      }
    }
    String packs = macro.file().sibling("").path();
    FileId namesake = new FileId(macro.name().text().replaceAll("[^\\p{L}\\p{N}_-]", "-"));
    FileId fresh = MacroHome.newPack(snapshot, packs.replaceFirst("packs/$", ""), namesake);
    offers.add(new MoveMacro(snapshot, from, macro, fresh).offer("a new pack, "));
    return offers;
  }

  private Reshaping offer(String lead) {
    return new Reshaping(Reshaping.Kind.MOVE, "Move macro to " + lead + target, this::draft);
  }

  private List<Fix.Edit> draft() {
    MacroLines.requireLines(from.pack());
    int first = MacroLines.first(source, macro);
    int last = MacroLines.last(source, macro);
    boolean opens = from.pack().macros().indexOf(macro) == 0;
    List<Fix.Edit> edits = requalified();
    edits.add(arrival(lines(first, last)));
    edits.add(Lines.remove(source, first, last, opens));
    return UnreadBinds.with(snapshot, from, macro, edits);
  }

  private Fix.Edit arrival(List<String> lines) {
    if (snapshot.pack(target).isEmpty()) {
      return MacroLines.create(target, source, from.style(), lines);
    }
    return PackEdits.of(snapshot, target)
        .map(pack -> MacroLines.add(pack, lines))
        .orElseThrow(() -> new RefusedEdit(target + " has a syntax error. Mend that first."));
  }

  /** Its text as it is to arrive, without the margin. */
  private List<String> lines(int first, int last) {
    Span span = new Span(Lines.start(source, first), source.lineSpan(last).end());
    List<Fix.Edit> binds =
        bindEdit().filter(it -> span.contains(it.location().span())).stream().toList();
    String text = Fix.apply(source.text().substring(0, span.end()), binds).substring(span.start());
    String margin = "^ {0," + source.column(macro.span().start()) + "}";
    return text.lines().map(line -> line.replaceFirst(margin, "")).toList();
  }

  private Optional<Fix.Edit> bindEdit() {
    Map<String, String> needed = neededBinds();
    if (needed.isEmpty() || !(macro.pair().value() instanceof Node.Mapping body)) {
      return Optional.empty();
    }
    Node.Pair steps = PackEdits.pair(body, PackKey.STEPS).orElse(null);
    if (macro.bind().pair() != null || body.flow() || steps == null) {
      return from.addUnder(body, PackKey.MACRO_BIND, needed);
    }
    int at = steps.span().start();
    List<String> lines =
        new ArrayList<>(
            PackStep.table(from.style(), source.column(at), PackKey.MACRO_BIND, needed));
    String next = source.lineBreak() + source.before(at);
    return Optional.of(Fix.Edit.insert(source, at, String.join(next, lines) + next));
  }

  /** The pack's binds that its fragments read, unless the other pack has the very same. */
  private Map<String, String> neededBinds() {
    Table there = snapshot.pack(target).map(Pack::bind).orElse(Table.ABSENT);
    Map<String, String> needed = new TreeMap<>(CodePoints.ORDER);
    for (MacroStep step : macro.allSteps()) {
      Fragment fragment = StepEffect.of(step, snapshot.catalogOf(macro.file())).fragment();
      if (fragment == null) {
        continue;
      }
      Map<String, BindScope.Key> unmet = new HashMap<>();
      BindScope.inForce(from.pack(), macro, step).forEach(key -> unmet.put(key.name(), key));
      Deque<Name> reads = new ArrayDeque<>(fragment.reads());
      while (!reads.isEmpty()) {
        BindScope.Key key = unmet.remove(reads.pop().text());
        if (key == null) {
          continue;
        }
        String value = key.row().value().text();
        VariableAccess.inValue(value, HurlParser.Mode.HOLES).forEach(it -> reads.add(it.name()));
        if (key.scope() == BindScope.PACK
            && there.get(key.name()).filter(it -> it.value().text().equals(value)).isEmpty()) {
          needed.put(key.name(), value);
        }
      }
    }
    return needed;
  }

  /** A {@code use} that names the macro's file must name the new one. */
  private List<Fix.Edit> requalified() {
    List<Fix.Edit> edits = new ArrayList<>();
    for (Pack pack : snapshot.packs()) {
      pack.macros().stream()
          .flatMap(it -> it.bodies(MacroStep.Use.class).stream())
          .map(MacroStep.Use::target)
          .filter(it -> it.name().equals(macro.name().text()))
          .filter(it -> it.accepts(macro.file()) && !it.accepts(target))
          .map(it -> new Span(it.written().span().start(), it.nameSpan().start()))
          .distinct()
          .forEach(span -> edits.add(new Fix.Edit(pack.source().at(span), target.name() + "#")));
    }
    return edits;
  }
}
