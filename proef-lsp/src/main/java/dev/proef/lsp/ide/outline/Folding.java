package dev.proef.lsp.ide.outline;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Response;
import dev.proef.core.pack.MacroBlock;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.lsp.ide.cursor.WrittenHurl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** What can be folded in a file of any kind. */
public final class Folding {
  /** Lines count from 0. The first stays in view. */
  public record Fold(int firstLine, int lastLine, boolean comment) {}

  private final Source source;
  // Editors fold by a range's first line, so each line keeps its widest.
  private final SortedMap<Integer, Fold> folds = new TreeMap<>();

  private Folding(Source source) {
    this.source = source;
  }

  /** In order of their first lines. */
  public static List<Fold> of(Snapshot snapshot, Source source) {
    Folding folding = new Folding(source);
    FileId file = source.id();
    Outline.of(snapshot, file).forEach(folding::item);
    snapshot.feature(file).ifPresent(folding::feature);
    snapshot.pack(file).ifPresent(folding::pack);
    snapshot
        .fragmentFile(file)
        .ifPresent(it -> folding.hurl(new WrittenHurl(source.whole(), it.tree()), 0));
    return List.copyOf(folding.folds.values());
  }

  private void item(OutlineItem item) {
    add(item.span(), false);
    item.children().forEach(this::item);
  }

  private void feature(FeatureFile file) {
    for (Step step : file.steps()) {
      if (!step.table().isEmpty() || step.docString().isPresent()) {
        add(step.fullSpan(), false);
      }
    }
    Span run = null;
    for (Span comment : file.comments()) {
      boolean follows = run != null && source.line(comment.start()) == source.line(run.end()) + 1;
      run = run != null && follows ? run.union(comment) : comment;
      add(run, true);
    }
  }

  private void pack(Pack pack) {
    Optional.ofNullable(pack.sparseRoot()).ifPresent(root -> node(root, 0));
    for (MacroBlock block : pack.blocks()) {
      node(block.unplaced().pair().value(), block.distance());
      WrittenHurl.in(block.unplaced()).forEach(it -> hurl(it, block.distance()));
    }
  }

  private void node(Node node, int distance) {
    if (node instanceof Node.Mapping mapping) {
      for (Node.Pair pair : mapping.pairs()) {
        add(pair.span().shift(distance), false);
        node(pair.value(), distance);
      }
    } else if (node instanceof Node.Sequence sequence) {
      for (Node item : sequence.items()) {
        add(item.span().shift(distance), false);
        node(item, distance);
      }
    }
  }

  private void hurl(WrittenHurl hurl, int distance) {
    List<Span> spans = new ArrayList<>();
    for (Entry entry : hurl.tree().entries()) {
      spans.add(entry.span());
      entry.request().sections().forEach(section -> spans.add(section.span()));
      Optional.ofNullable(entry.request().body()).ifPresent(body -> spans.add(body.span()));
      Response response = entry.response();
      if (response != null) {
        spans.add(response.span());
        response.sections().forEach(section -> spans.add(section.span()));
        Optional.ofNullable(response.body()).ifPresent(body -> spans.add(body.span()));
      }
    }
    spans.forEach(
        span -> hurl.text().locate(span).ifPresent(it -> add(it.span().shift(distance), false)));
  }

  private void add(Span span, boolean comment) {
    Span content = source.trimmed(span);
    Fold fold = new Fold(source.line(content.start()), source.line(content.end()), comment);
    if (fold.lastLine > fold.firstLine) {
      folds.merge(fold.firstLine, fold, (a, b) -> a.lastLine >= b.lastLine ? a : b);
    }
  }
}
