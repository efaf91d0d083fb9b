package dev.proef.lsp.ide.tokens;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.feature.Examples;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Heading;
import dev.proef.core.feature.OutlinePlaceholder;
import dev.proef.core.feature.Row;
import dev.proef.core.feature.ScenarioBlock;
import dev.proef.core.feature.Step;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Expectation;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.pack.Table;
import dev.proef.core.template.Reference;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.cursor.WrittenHurl;
import dev.proef.lsp.ide.expectation.WrittenMarkers;
import dev.proef.lsp.ide.outline.ConfigHeaders;
import dev.proef.lsp.ide.symbol.Occurrence;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tokens of a file of any kind: its syntax first, and over that the names of its symbols. */
public final class FileTokens {
  private final Snapshot snapshot;
  private final Source source;
  private final Span lines;
  private final TokenCanvas canvas;

  private FileTokens(Snapshot snapshot, Source source, Span lines) {
    this.lines = lines;
    this.snapshot = snapshot;
    this.source = source;
    this.canvas = new TokenCanvas(source, lines);
  }

  /** In order. */
  public static List<SemanticToken> of(Symbols symbols, Source source) {
    return of(symbols, source, source.span());
  }

  /** Those of some whole lines. */
  static List<SemanticToken> of(Symbols symbols, Source source, Span lines) {
    Snapshot snapshot = symbols.snapshot();
    FileTokens tokens = new FileTokens(snapshot, source, lines);
    WrittenHurl.in(snapshot, source.id(), lines)
        .forEach(it -> new HurlTokens(tokens.canvas, it.text()).entries(it.tree()));
    snapshot.feature(source.id()).ifPresent(tokens::feature);
    snapshot.pack(source.id()).ifPresent(tokens::pack);
    snapshot.fragmentFile(source.id()).ifPresent(tokens::fragments);
    if (source.id().equals(snapshot.inputs().layout().config())) {
      tokens.config();
    }
    WrittenMarkers.in(snapshot, source, lines)
        .forEach(it -> tokens.canvas.paint(it.span(), Colour.TYPE));
    (lines.equals(source.span()) ? symbols.in(source.id()) : symbols.near(source.id(), lines))
        .forEach(tokens::name);
    return tokens.canvas.tokens();
  }

  private void name(Occurrence occurrence) {
    if (occurrence.role().spellsName()) {
      canvas.paint(
          occurrence.span(),
          switch (occurrence.kind()) {
            case MACRO, FRAGMENT -> Colour.FUNCTION;
            case PARAM -> Colour.PARAMETER;
            case COLUMN, ACTOR -> Colour.TYPE;
            case URL, VARS -> Colour.PROPERTY;
            default -> Colour.VARIABLE;
          });
      if (occurrence.role().declares()) {
        canvas.declare(occurrence.span());
      }
    }
  }

  private void feature(FeatureFile file) {
    file.comments().forEach(comment -> canvas.paint(comment, Colour.COMMENT));
    FeatureCursor.headings(file).forEach(this::heading);
    for (Step step : file.stepsOn(lines)) {
      canvas.paint(step.keywordSpan(), Colour.KEYWORD);
      for (Binding.Argument argument : snapshot.bind(step).captures()) {
        argument.value().location().ifPresent(it -> canvas.paint(it.span(), Colour.STRING));
      }
      step.table().forEach(this::row);
      step.docString().ifPresent(doc -> canvas.paint(doc.span(), Colour.STRING));
      step.texts().forEach(this::value);
    }
    for (ScenarioBlock block : file.blocks()) {
      if (!block.span().meets(lines)) {
        continue;
      }
      for (Examples examples : block.examples()) {
        for (Row row : examples.rows()) {
          row(row);
          row.cells().forEach(cell -> value(cell.value()));
        }
      }
      for (Step step : block.isOutline() ? block.steps() : List.<Step>of()) {
        step.texts()
            .forEach(
                text ->
                    OutlinePlaceholder.in(text)
                        .forEach(it -> canvas.paint(it.span(), Colour.TYPE)));
      }
    }
  }

  private void heading(Heading heading) {
    heading.tags().forEach(tag -> canvas.paint(tag.span(), Colour.DECORATOR));
    canvas.paint(heading.keyword().span(), Colour.KEYWORD);
  }

  private void row(Row row) {
    row.cells().forEach(cell -> canvas.paint(cell.span(), Colour.STRING));
  }

  /** Plain YAML is left to the editor's own grammar. */
  private void pack(Pack pack) {
    Optional.ofNullable(pack.sparseRoot()).ifPresent(root -> keys(root, PackKey.Level.PACK));
    values(pack.bind());
    for (Actor actor : pack.actors()) {
      keys(actor.login().pair().value(), PackKey.Level.ACTOR);
      actor.login().steps().forEach(step -> values(step.with()));
      actor.headers().rows().forEach(row -> canvas.paint(row.key().span(), Colour.PROPERTY));
      values(actor.headers());
    }
    for (Macro macro : pack.macrosOn(lines)) {
      keys(macro.pair().value(), PackKey.Level.MACRO);
      values(macro.defaults());
      values(macro.bind());
      macro.allSteps().forEach(this::step);
      for (Expectation item : macro.expectations()) {
        keys(item.node(), PackKey.Level.EXPECTATION);
        Optional.ofNullable(item.hurl())
            .ifPresent(lines -> new HurlTokens(canvas, lines).asserts());
        references(item.hurl());
        references(item.status());
        item.bodyTexts().forEach(this::value);
      }
    }
  }

  private void step(MacroStep step) {
    keys(step.node(), PackKey.Level.STEP);

    step.texts().forEach(this::references);
    values(step.bind());
    values(step.with());
  }

  private void keys(Node node, PackKey.Level level) {
    for (Node.Pair pair :
        node instanceof Node.Mapping mapping ? mapping.pairs() : List.<Node.Pair>of()) {
      Optional<PackKey> key = level.key(pair.key().text());
      if (key.isPresent()) {
        canvas.paint(pair.key().span(), Colour.KEYWORD);
      }
      if (key.equals(Optional.of(PackKey.RETRY))) {
        keys(pair.value(), PackKey.Level.RETRY);
      } else if (key.equals(Optional.of(PackKey.REPEAT))) {
        keys(pair.value(), PackKey.Level.REPEAT);
      } else if (key.equals(Optional.of(PackKey.LOGIN))) {
        keys(pair.value(), PackKey.Level.LOGIN);
      }
    }
  }

  private void fragments(FragmentFile file) {

    for (Fragment fragment : file.fragments()) {
      canvas.paint(
          new Span(fragment.span().start(), fragment.name().span().start()), Colour.DECORATOR);
    }
  }

  private void config() {
    ConfigHeaders.in(source, snapshot.config())
        .forEach(it -> canvas.paint(it.span(), Colour.NAMESPACE));
    snapshot
        .config()
        .entries()
        .forEach(entry -> canvas.paint(entry.keyAt().span(), Colour.PROPERTY));
    snapshot.config().variables().forEach(variable -> value(variable.value()));
    snapshot.config().headers().forEach(header -> value(header.value()));
  }

  private void values(Table table) {
    table.rows().forEach(row -> value(row.value()));
  }

  private void value(MappedText text) {
    new HurlTokens(canvas, text).template();
    references(text);
  }

  private void references(@Nullable MappedText text) {
    if (text == null) {
      return;
    }
    for (Reference reference : Reference.findAll(text.text())) {
      if (reference.content().text().contains("\n")) {
        continue;
      }
      Reference inner = reference.unwrapped();
      canvas.paint(text, reference.span(), Colour.OPERATOR);
      canvas.paint(
          text,
          new Span(reference.content().span().start(), inner.key().span().start()),
          Colour.NAMESPACE);
      canvas.paint(
          text, inner.key().span(), inner.prefix().isEmpty() ? Colour.PARAMETER : Colour.VARIABLE);
      inner.fallback().ifPresent(fallback -> canvas.paint(text, fallback.span(), Colour.STRING));
    }
  }
}
