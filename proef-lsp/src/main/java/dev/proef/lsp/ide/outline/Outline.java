package dev.proef.lsp.ide.outline;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.Config;
import dev.proef.core.config.ConfigEntry;
import dev.proef.core.feature.Background;
import dev.proef.core.feature.Feature;
import dev.proef.core.feature.Heading;
import dev.proef.core.feature.Rule;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.gen.Declaration;
import dev.proef.core.hurl.Entry;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.pack.Table;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.lsp.ide.outline.OutlineItem.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The outline of a file of any kind. */
public final class Outline {
  private Outline() {}

  public static List<OutlineItem> of(Snapshot snapshot, FileId file) {
    if (file.equals(snapshot.inputs().layout().config())) {
      return snapshot
          .source(file)
          .map(source -> config(source, snapshot.config()))
          .orElse(List.of());
    }
    return snapshot
        .feature(file)
        .map(tree -> tree.feature().stream().map(Outline::feature).toList())
        .or(() -> snapshot.pack(file).map(Outline::pack))
        .or(() -> snapshot.fragmentFile(file).map(Outline::requests))
        .orElse(List.of());
  }

  private static OutlineItem feature(Feature feature) {
    List<OutlineItem> children = blocks(feature.background(), feature.scenarios());
    for (Rule rule : feature.rules()) {
      children.add(
          headed(
              Kind.RULE, rule.heading(), rule.span(), blocks(rule.background(), rule.scenarios())));
    }
    return headed(Kind.FEATURE, feature.heading(), feature.span(), children);
  }

  private static List<OutlineItem> blocks(
      @Nullable Background background, List<ScenarioBlock> blocks) {
    List<OutlineItem> items = new ArrayList<>();
    if (background != null) {
      items.add(headed(Kind.BACKGROUND, background.heading(), background.span(), List.of()));
    }
    for (ScenarioBlock block : blocks) {
      List<OutlineItem> examples =
          block.examples().stream()
              .map(it -> headed(Kind.EXAMPLES, it.heading(), it.span(), List.of()))
              .toList();
      items.add(headed(Kind.SCENARIO, block.heading(), block.span(), examples));
    }
    return items;
  }

  private static OutlineItem headed(
      Kind kind, Heading heading, Span span, List<OutlineItem> children) {
    Name name = heading.name().text().isBlank() ? heading.keyword() : heading.name();
    String tags =
        heading.tags().stream().map(tag -> "@" + tag.text()).collect(Collectors.joining(" "));
    return new OutlineItem(kind, name.text(), tags, span, name.span(), children);
  }

  private static List<OutlineItem> pack(Pack pack) {
    List<OutlineItem> items = new ArrayList<>();
    Node.Pair bind = pack.bind().pair();
    if (bind != null) {
      List<OutlineItem> keys =
          pack.bind().rows().stream()
              .map(Table.Item::key)
              .filter(key -> bind.span().contains(key.span()))
              .map(key -> OutlineItem.leaf(Kind.KEY, key, "", key.span()))
              .toList();
      items.add(
          new OutlineItem(Kind.TABLE, bind.key().text(), "", bind.span(), bind.key().span(), keys));
    }
    for (Actor actor : pack.actors()) {
      items.add(OutlineItem.leaf(Kind.KEY, actor.name(), "actor", actor.span()));
    }
    for (Declaration generator : pack.generators()) {
      items.add(OutlineItem.leaf(Kind.KEY, generator.name(), "generator", generator.pair().span()));
    }
    for (MacroBlock block : pack.blocks()) {
      Macro macro = block.unplaced();
      List<OutlineItem> steps = new ArrayList<>();
      macro.steps().forEach(step -> steps.add(step(step, "")));
      macro.cleanup().forEach(step -> steps.add(step(step, PackKey.CLEANUP.spelling())));
      // The steps of an alias are written in another macro.
      steps.removeIf(step -> !macro.span().contains(step.span()));
      String sentence = macro.match() == null ? "" : macro.match().text().text().strip();
      items.add(
          new OutlineItem(
                  Kind.MACRO,
                  macro.name().text(),
                  sentence,
                  macro.span(),
                  macro.name().span(),
                  steps)
              .shift(block.distance()));
    }
    items.sort(Comparator.comparingInt(item -> item.span().start()));
    return items;
  }

  private static OutlineItem step(MacroStep step, String detail) {
    List<OutlineItem> inner = new ArrayList<>();
    String name = "";
    if (step.name() != null) {
      name = step.name().text().strip();
    } else if (step.body() instanceof MacroStep.Ref ref) {
      name = "ref: " + ref.target().written().text();
    } else if (step.body() instanceof MacroStep.Use use) {
      name = "use: " + use.target().written().text();
    } else if (step.body() instanceof MacroStep.Note note) {
      name = "note: " + note.text().text().strip();
    } else if (step.body() instanceof MacroStep.Repeat repeat) {
      name = PackKey.REPEAT.spelling();
      repeat.steps().stream()
          .filter(it -> step.node().span().contains(it.node().span()))
          .forEach(it -> inner.add(step(it, detail)));
    } else if (step.body() instanceof MacroStep.Inline inline
        && !inline.tree().entries().isEmpty()) {
      name = requestLine(inline.tree().entries().get(0)).of(inline.hurl().text());
    }
    return new OutlineItem(Kind.STEP, name, detail, step.node().span(), step.anchor(), inner);
  }

  private static List<OutlineItem> requests(FragmentFile file) {
    Source source = file.source();
    List<OutlineItem> items = new ArrayList<>();
    for (Fragment fragment : file.fragments()) {
      String line = requestLine(fragment.entry()).of(source.text());
      items.add(OutlineItem.leaf(Kind.FRAGMENT, fragment.name(), line, fragment.span()));
    }
    for (Span entry : file.unannotated()) {
      Span line = source.firstLineOf(entry);
      items.add(new OutlineItem(Kind.REQUEST, line.of(source.text()), "", entry, line, List.of()));
    }
    items.sort(Comparator.comparingInt(item -> item.span().start()));
    return items;
  }

  private static Span requestLine(Entry entry) {
    return entry.request().method().span().union(entry.request().url().span());
  }

  /** Values are left out, since an outline may be on screen while its file is not. */
  private static List<OutlineItem> config(Source source, Config config) {
    List<OutlineItem> items = new ArrayList<>();
    Deque<ConfigEntry> entries = new ArrayDeque<>(config.entries());
    List<Name> headers = ConfigHeaders.in(source, config);
    items.addAll(
        keys(entries, headers.isEmpty() ? Integer.MAX_VALUE : headers.get(0).span().start()));
    for (int i = 0; i < headers.size(); i++) {
      Name header = headers.get(i);
      List<OutlineItem> keys =
          keys(
              entries,
              i + 1 < headers.size() ? headers.get(i + 1).span().start() : Integer.MAX_VALUE);
      Span span = keys.stream().map(OutlineItem::span).reduce(header.span(), Span::union);
      items.add(new OutlineItem(Kind.TABLE, header.text(), "", span, header.span(), keys));
    }
    return items;
  }

  private static List<OutlineItem> keys(Deque<ConfigEntry> entries, int before) {
    List<OutlineItem> keys = new ArrayList<>();
    while (!entries.isEmpty() && entries.element().keyAt().span().start() < before) {
      ConfigEntry entry = entries.remove();
      Name key = new Name(entry.key(), entry.keyAt().span());
      keys.add(OutlineItem.leaf(Kind.KEY, key, "", entry.valueAt().span()));
    }
    return keys;
  }
}
