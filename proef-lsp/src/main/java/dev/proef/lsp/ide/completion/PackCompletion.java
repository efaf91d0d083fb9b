package dev.proef.lsp.ide.completion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.gen.GeneratorSlot;
import dev.proef.core.pack.ActorParams;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.pack.StepEffect;
import dev.proef.core.pack.Target;
import dev.proef.core.pattern.Match;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.lsp.ide.cursor.CursorInHurl;
import dev.proef.lsp.ide.cursor.HurlPlace;
import dev.proef.lsp.ide.cursor.PackCursor;
import dev.proef.lsp.ide.cursor.Tables;
import dev.proef.lsp.ide.markdown.Summaries;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Completion in a pack: its keys, the names that they take, and the Hurl in its blocks. */
final class PackCompletion {
  private final Snapshot snapshot;
  private final Catalog catalog;
  private final Pack pack;
  private final Line line;

  PackCompletion(Snapshot snapshot, Pack pack, Line line) {
    this.snapshot = snapshot;
    this.catalog = snapshot.catalogOf(pack.id());
    this.pack = pack;
    this.line = line;
  }

  List<Proposal> proposals(Optional<PackCursor> cursor, Optional<CursorInHurl> inHurl) {
    return ReferenceCompletion.at(snapshot, line, () -> params(cursor))
        .or(() -> inHurl.map(it -> inHurl(it, cursor.orElseThrow())))
        .or(() -> cursor.map(this::inStructure))
        .orElse(List.of());
  }

  private List<Proposal> inHurl(CursorInHurl inHurl, PackCursor cursor) {
    return HurlCompletion.at(
        snapshot, inHurl, line, () -> inReach(cursor), this::featureDirectories);
  }

  private List<Proposal> inStructure(PackCursor cursor) {
    Span word = word(cursor);
    GeneratorSlot slot = cursor.slot().orElse(null);
    if (slot != null) {
      return GeneratorCompletion.at(
          cursor, slot, catalog.generators(), word, hasColon(word) ? "" : ": ");
    }
    return cursor.onKey() ? keys(cursor) : values(cursor);
  }

  private List<String> params(Optional<PackCursor> cursor) {
    if (cursor.isPresent()) {
      return cursor.get().macro().map(macro -> Tables.texts(macro, "params")).orElse(List.of());
    }
    return pack.macrosOn(Span.at(line.offset())).stream()
        .filter(macro -> macro.span().touches(line.offset()))
        .flatMap(macro -> macro.paramNames().stream())
        .toList();
  }

  private List<Proposal> keys(PackCursor cursor) {
    Span word = word(cursor);
    Set<String> present = cursor.siblings();
    if (cursor.level().isPresent()) {
      return PackKeys.fitting(cursor.level().get(), present).stream()
          .map(
              key ->
                  Proposal.of(key.spelling(), Proposal.Kind.KEY, word)
                      .inserting(
                          hasColon(word) ? key.spelling() : PackKeys.opened(key, cursor, line))
                      .documented(key.help())
                      .leadingOn(!hasColon(word) && PackKeys.takesChoices(key)))
          .toList();
    }
    String value = cursor.owner().equals(Optional.of(PackKey.SAVE_AS)) ? ": global" : ": ";
    return names(cursor, word).stream()
        .filter(name -> !present.contains(name.label()))
        .map(name -> hasColon(word) ? name : name.inserting(name.label() + value))
        .toList();
  }

  /** The keys of a table whose keys are names. */
  private List<Proposal> names(PackCursor cursor, Span word) {
    PackKey owner = cursor.owner().orElse(PackKey.MACROS);
    return switch (owner) {
      case PACK_BIND, MACRO_BIND, STEP_BIND ->
          new BindCompletion(snapshot, pack, cursor).proposals(word);
      case WITH, LOGIN_WITH -> used(cursor).map(used -> arguments(used, word)).orElse(List.of());
      case DEFAULTS -> Proposal.values(params(Optional.of(cursor)), word, "param");
      case SAVE_AS -> Proposal.values(ownCaptures(cursor), word, "captured by this step");
      default -> List.of();
    };
  }

  private List<Proposal> values(PackCursor cursor) {
    Optional<HurlPlace.Variable> variable =
        HurlPlace.Variable.before(pack.source().text(), line.offset());
    if (variable.isPresent()) {
      return HurlCompletion.variables(line, variable.get(), inReach(cursor));
    }
    Span word = word(cursor);
    PackKey owner = cursor.owner().orElse(null);
    if (owner == null && namesActor(cursor)) {
      return ActorCompletion.names(List.of(catalog), word);
    }
    if (owner == null) {
      boolean saving =
          cursor.pathInStep().size() == 2 && cursor.pathInStep().get(0).equals("saveAs");
      return saving ? Proposal.values(List.of("global"), word, "") : List.of();
    }
    return switch (owner) {
      case REF -> fragments(cursor, word);
      case USE, LOGIN_USE -> macros(cursor, word);
      case URLS ->
          cursor.path().contains(PackCursor.ITEM)
              ? Proposal.values(List.copyOf(snapshot.values().url().keySet()), word, "`[url]` key")
              : List.of();
      case OPTIONAL -> Proposal.values(Proposal.FLAGS, word, "");
      case TABLE -> Proposal.values(List.of("rows"), word, "");
      case RESPONSE -> Proposal.values(List.of("ignore"), word, "");
      case PARAMS -> undeclared(cursor, word);
      case MATCH -> captures(cursor);
      default -> flowTable(cursor, word);
    };
  }

  private boolean namesActor(PackCursor cursor) {
    List<String> keys = cursor.pathInStep();
    return keys.size() == 2
        && keys.get(0).equals(PackKey.WITH.spelling())
        && used(cursor)
            .filter(used -> new ActorParams(catalog).of(used).contains(keys.get(1)))
            .isPresent();
  }

  /** The macro that the cursor's step uses. */
  private Optional<Macro> used(PackCursor cursor) {
    return cursor.step().flatMap(step -> Tables.target(step, "use")).flatMap(catalog::find);
  }

  /** After {@code bind: } on its own line, a key comes with its braces. */
  private List<Proposal> flowTable(PackCursor cursor, Span word) {
    if (word.start() == line.start()
        || !cursor.after().isEmpty()
        || cursor.before().isEmpty()
        || cursor.before().contains(":")) {
      return List.of();
    }
    return names(cursor, word).stream()
        .map(
            name ->
                Proposal.of(name.label(), Proposal.Kind.TABLE, word)
                    .inserting(Snippet.of("{ " + name.label() + ": ").slot(1, "").text(" }"))
                    .detailed(name.detail())
                    .documented(name.documentation()))
        .toList();
  }

  /**
   * An inline block's files lie beside the feature that calls it, most likely one near the pack.
   */
  private List<String> featureDirectories() {
    String home = pack.id().path().replaceFirst("packs/[^/]*$", "");
    return Stream.concat(
            Stream.of(home), snapshot.featureIds().stream().map(id -> id.sibling("").path()))
        .filter(directory -> directory.startsWith(home))
        .distinct()
        .limit(20)
        .toList();
  }

  private Map<String, String> inReach(PackCursor cursor) {
    Map<String, String> names = new LinkedHashMap<>();
    cursor.actor().flatMap(any -> catalog.cast().named(cursor.path().get(1))).stream()
        .flatMap(actor -> StepCaptures.of(catalog, actor.login(), 0, 1).stream())
        .forEach(name -> names.putIfAbsent(name, "captured by her login"));
    cursor.declared(pack).stream()
        .flatMap(macro -> StepCaptures.of(catalog, macro, 0, cursor.earlierSteps().size()).stream())
        .forEach(name -> names.putIfAbsent(name, "captured by an earlier step"));
    String own = cursor.macro().isPresent() ? cursor.path().get(1) : null;
    for (Macro macro : catalog.unplacedMacros()) {
      String by = macro.name().text();
      for (MacroStep step : by.equals(own) ? List.<MacroStep>of() : macro.allSteps()) {
        StepEffect.of(step, catalog)
            .captures()
            .forEach(name -> names.putIfAbsent(name, "captured by " + by));
      }
    }
    new TreeSet<>(snapshot.values().globals().keySet())
        .forEach(name -> names.putIfAbsent(name, "global"));
    return names;
  }

  private List<String> ownCaptures(PackCursor cursor) {
    int index = cursor.earlierSteps().size();
    return cursor.declared(pack).stream()
        .flatMap(macro -> StepCaptures.of(catalog, macro, index, index + 1).stream())
        .toList();
  }

  private List<Proposal> fragments(PackCursor cursor, Span word) {
    String qualifier = qualifier(cursor);
    Target any = new Target(new Name(qualifier, word));
    return catalog.fragments().all().stream()
        .filter(
            it ->
                any.accepts(it.file())
                    && Completions.mayBe(qualifier + it.name().text(), cursor.before()))
        .limit(Completions.MOST)
        .map(
            it ->
                Proposal.of(qualifier + it.name().text(), Proposal.Kind.FRAGMENT, word)
                    .detailed(
                        it.entry().request().method().text()
                            + " "
                            + it.entry().request().url().span().of(it.source().text()))
                    .documented(Summaries.of(it).toString()))
        .toList();
  }

  /** This pack's first. Those that lead back to the cursor's macro would make a cycle. */
  private List<Proposal> macros(PackCursor cursor, Span word) {
    String qualifier = qualifier(cursor);
    Target any = new Target(new Name(qualifier, word));
    Set<String> callers =
        cursor.actor().isPresent() ? Set.of() : catalog.withUsers(Set.of(cursor.path().get(1)));
    return catalog.unplacedMacros().stream()
        .filter(it -> !callers.contains(it.name().text()) && any.accepts(it.file()))
        .filter(it -> Completions.mayBe(qualifier + it.name().text(), cursor.before()))
        .sorted(
            Comparator.comparing((Macro it) -> !it.file().equals(pack.id()))
                .thenComparing(it -> it.file().equals(Builtins.ID)))
        .limit(Completions.MOST)
        .map(
            it ->
                Proposal.of(qualifier + it.name().text(), Proposal.Kind.MACRO, word)
                    .detailed(it.match() == null ? it.file().name() : it.match().text().text())
                    .documented(Summaries.withParams(it).toString()))
        .toList();
  }

  private static String qualifier(PackCursor cursor) {
    return cursor.before().substring(0, cursor.before().lastIndexOf('#') + 1);
  }

  private static List<Proposal> arguments(Macro used, Span word) {
    Function<String, String> detail =
        name ->
            used.defaults()
                .get(name)
                .map(it -> "by default " + it.value().text())
                .orElse("required");
    return used.paramNames().stream()
        .sorted(Comparator.comparing(name -> used.defaults().get(name).isPresent()))
        .map(name -> Proposal.of(name, Proposal.Kind.VARIABLE, word).detailed(detail.apply(name)))
        .toList();
  }

  /** In {@code params}: the pattern's captures that are not declared yet. */
  private List<Proposal> undeclared(PackCursor cursor, Span word) {
    Node.Mapping macro = cursor.macro().orElseThrow();
    Set<String> names = new LinkedHashSet<>();
    Tables.text(macro, "match")
        .map(text -> Match.parse(MappedText.generated(text), pack.source().at(word), problem -> {}))
        .ifPresent(match -> match.captures().forEach(name -> names.add(name.text())));
    names.add("docstring");
    names.removeAll(Tables.texts(macro, "params"));
    boolean listed = cursor.path().get(cursor.path().size() - 1).equals(PackCursor.ITEM);
    return listed ? Proposal.values(List.copyOf(names), word, "") : List.of();
  }

  /** In {@code match}, after a brace: the params that it does not capture yet. */
  private List<Proposal> captures(PackCursor cursor) {
    int brace = cursor.before().lastIndexOf('{');
    if (brace < 0 || cursor.before().indexOf('}', brace) >= 0) {
      return List.of();
    }
    Span word = line.word(Math.min(cursor.before().length() - brace - 1, line.before().length()));
    return params(Optional.of(cursor)).stream()
        .filter(name -> !(cursor.before() + "\n" + cursor.after()).contains("{" + name + "}"))
        .map(
            name ->
                Proposal.of(name, Proposal.Kind.VARIABLE, word)
                    .inserting(name + line.lacking("}", word))
                    .detailed("param"))
        .toList();
  }

  private Span word(PackCursor cursor) {
    return line.clamp(cursor.typed().start(), cursor.typed().end());
  }

  private boolean hasColon(Span word) {
    return line.lacking(":", word).isEmpty();
  }
}
