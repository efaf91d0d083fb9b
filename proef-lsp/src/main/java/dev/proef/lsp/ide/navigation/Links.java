package dev.proef.lsp.ide.navigation;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.ConfigEntry;
import dev.proef.core.config.ConfigKey;
import dev.proef.core.config.ConfigTable;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Heading;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.StepEffect;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.PercentEncoding;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The places in a file that name another file or a web page. */
public final class Links {
  /** A span, and what it opens. */
  public sealed interface Opens {
    Span span();
  }

  public record ToFile(Span span, FileId file) implements Opens {}

  public record ToPage(Span span, String url) implements Opens {}

  private final Symbols symbols;
  private final Snapshot snapshot;
  private final List<Opens> found = new ArrayList<>();

  private Links(Symbols symbols) {
    this.symbols = symbols;
    this.snapshot = symbols.snapshot();
  }

  /** In order, and only to files that exist. */
  public static List<Opens> in(Symbols symbols, FileId file) {
    Links links = new Links(symbols);
    Snapshot snapshot = symbols.snapshot();
    snapshot.feature(file).ifPresent(links::tags);
    snapshot.pack(file).ifPresent(links::pack);
    snapshot.fragmentFile(file).ifPresent(links::fragments);
    if (file.equals(snapshot.inputs().layout().config())) {
      snapshot.config().entries().forEach(links::setting);
    }
    return links.found.stream()
        .distinct()
        .sorted(Comparator.comparingInt(it -> it.span().start()))
        .toList();
  }

  private void tags(FeatureFile file) {
    for (Heading heading : FeatureCursor.headings(file)) {
      for (Name tag : heading.tags()) {
        snapshot
            .settings()
            .tagLink(tag.text())
            .map(template -> template.replace("{tag}", PercentEncoding.percent(tag.text())))
            .filter(url -> url.startsWith("https://") || url.startsWith("http://"))
            .ifPresent(url -> found.add(new ToPage(tag.span(), url)));
      }
    }
  }

  private void pack(Pack pack) {
    for (MacroBlock block : pack.blocks()) {
      // Few macros have a link, and only those need their true places.
      int before = found.size();
      macro(block.unplaced());
      if (found.size() > before && block.distance() != 0) {
        found.subList(before, found.size()).clear();
        macro(block.macro());
      }
    }
    pack.actors().forEach(actor -> macro(actor.login()));
  }

  private void macro(Macro macro) {
    Catalog catalog = snapshot.catalogOf(macro.file());
    for (MacroStep step : macro.allSteps()) {
      StepEffect effect = StepEffect.of(step, catalog);
      if (effect.fragment() != null) {
        qualifier(step.anchor(), effect.fragment().name(), effect.fragment().file());
      } else if (effect.callee() != null) {
        qualifier(step.anchor(), effect.callee().name(), effect.callee().file());
      } else if (effect.text() != null) {
        assets(effect.text(), effect.entries(), () -> callers(catalog, macro));
      }
    }
  }

  /** A block's files lie beside the feature that runs it. */
  private List<FileId> callers(Catalog catalog, Macro macro) {
    Set<String> names = catalog.withUsers(Set.of(macro.name().text()));
    return symbols.features().stream()
        .filter(
            feature -> feature.uses().keySet().stream().anyMatch(it -> names.contains(it.part())))
        .map(feature -> feature.file().id())
        .toList();
  }

  private void fragments(FragmentFile file) {
    Source source = file.source();
    assets(source.whole(), file.tree().entries(), () -> List.of(file.id()));
  }

  private void assets(MappedText text, List<Entry> entries, Supplier<List<FileId>> neighbours) {
    for (Entry entry : entries) {
      for (HurlString name : entry.files()) {
        Optional<String> path = name.constant();
        Optional<Location> place = text.locate(name.span());
        if (path.isPresent() && place.isPresent()) {
          file(place.get().span(), neighbours.get().stream().map(it -> it.sibling(path.get())));
        }
      }
    }
  }

  /** The file in {@code file#name}. */
  private void qualifier(Span target, Name name, FileId file) {
    int hash = target.end() - name.text().length() - 1;
    if (hash > target.start()) {
      found.add(new ToFile(new Span(target.start(), hash), file));
    }
  }

  private void setting(ConfigEntry entry) {
    boolean isPath =
        ConfigTable.named(entry.table())
            .flatMap(table -> table.key(entry.key()))
            .filter(key -> key.type() == ConfigKey.Type.PATH)
            .isPresent();
    if (isPath && entry.value() instanceof MappedText path && path.length() > 0) {
      path.location().ifPresent(it -> file(it.span(), Stream.of(new FileId(path.text()))));
    }
  }

  private void file(Span span, Stream<FileId> candidates) {
    candidates
        .filter(snapshot.inputs().assets()::exists)
        .findFirst()
        .ifPresent(it -> found.add(new ToFile(span, it)));
  }
}
