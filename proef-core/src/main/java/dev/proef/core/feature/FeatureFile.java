package dev.proef.core.feature;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.text.TextChange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A feature file, read as far as it can be: its tree, its scenarios and its mistakes. */
public final class FeatureFile {
  private final FeatureTree tree;
  private final List<Scenario> scenarios;
  private final List<Diagnostic> diagnostics;

  /** Only a file that has been edited keeps what makes the next edit cheap. */
  private final @Nullable EditedTree edited;

  private final @Nullable ExpandedBlocks expanded;

  private final Lazy<List<String>> wordings;

  private FeatureFile(
      FeatureTree tree, @Nullable EditedTree edited, @Nullable ExpandedBlocks expanded) {
    List<Diagnostic> found = new ArrayList<>(tree.diagnostics());
    this.tree = tree;
    this.edited = edited;
    this.expanded = expanded;
    List<Scenario> scenarios =
        List.copyOf(new ScenarioExpansion(tree, found, expanded).scenarios());
    this.scenarios = scenarios;
    this.wordings =
        new Lazy<>(
            () ->
                expanded == null
                    ? scenarios.stream().map(it -> it.wording(tree.source())).toList()
                    : expanded.wordings());
    found.sort(Comparator.comparingInt(it -> it.location().span().start()));
    this.diagnostics = List.copyOf(found);
  }

  /** Reads any text; a mistake is a diagnostic, never an exception. */
  public static FeatureFile parse(Source source) {
    return new FeatureFile(FeatureReader.read(source), null, null);
  }

  /** What {@link #parse} gives for another text, reading only the scenarios that differ. */
  public FeatureFile edited(String text) {
    EditedTree next = (edited == null ? EditedTree.of(tree) : edited).edited(text);
    return new FeatureFile(next.tree(), next, new ExpandedBlocks(next, expanded));
  }

  /** Whole lines, outside which this file reads just as an earlier version of it does. */
  @SuppressWarnings("ReferenceEquality")
  public TextChange changeSince(FeatureFile earlier) {
    List<ScenarioBlock> then = earlier.blocks();
    List<ScenarioBlock> now = blocks();
    int most = Math.min(then.size(), now.size());
    boolean sameHead =
        most > 0 && feature().orElseThrow().heading() == earlier.feature().orElseThrow().heading();
    int first = 0;
    while (sameHead
        && first < most
        && NodeShift.areOneBlock(then.get(first).steps(), now.get(first).steps())) {
      first++;
    }
    int last = 0;
    while (first + last < most
        && NodeShift.areOneBlock(
            then.get(then.size() - 1 - last).steps(), now.get(now.size() - 1 - last).steps())) {
      last++;
    }
    return new TextChange(
        first == 0 ? 0 : startOf(now, first - 1),
        earlier.startOf(then, then.size() - last),
        startOf(now, now.size() - last));
  }

  private int startOf(List<ScenarioBlock> blocks, int index) {
    return index < blocks.size()
        ? source().lineAt(blocks.get(index).span().start()).start()
        : source().text().length();
  }

  public Source source() {
    return tree.source();
  }

  public FileId id() {
    return source().id();
  }

  public Dialect dialect() {
    return tree.dialect();
  }

  /** Absent from a file with nothing but comments, or nothing readable. */
  public Optional<Feature> feature() {
    return Optional.ofNullable(tree.feature());
  }

  /** Each from its {@code #}, in order, {@code # language:} included. */
  public List<Span> comments() {
    return Collections.unmodifiableList(tree.comments());
  }

  /** What runs, in order, with outlines expanded. */
  public List<Scenario> scenarios() {
    return scenarios;
  }

  /** For each scenario, all that it says in its steps and its row, wherever it stands. */
  public List<String> wordings() {
    return wordings.get();
  }

  /** The lines of description that are steps if a macro matches them. */
  public List<LostStep> lostSteps() {
    return Collections.unmodifiableList(tree.lostSteps());
  }

  /** In order of position. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** The prose under the {@code Feature:} line. */
  public Optional<String> description() {
    return feature().map(f -> f.heading().descriptionText()).filter(text -> !text.isEmpty());
  }

  public Optional<Scenario> scenario(String name) {
    return scenarios.stream().filter(scenario -> scenario.name().equals(name)).findFirst();
  }

  /** Every scenario and outline as written, those of rules included. */
  public List<ScenarioBlock> blocks() {
    return tree.blocks();
  }

  /** The feature's, then those of its rules. */
  public List<Background> backgrounds() {
    return feature().stream()
        .flatMap(
            it ->
                Stream.concat(
                    Stream.ofNullable(it.background()),
                    it.rules().stream().flatMap(rule -> Stream.ofNullable(rule.background()))))
        .toList();
  }

  /** Every step as written, once and in order. */
  public List<Step> steps() {
    return tree.steps();
  }

  /** The written steps whose line, table or docstring shares a line with a span. */
  public List<Step> stepsOn(Span span) {
    Span lines = source().lineAt(span.start()).union(source().lineAt(span.end()));
    return tree.steps(lines).stream().filter(step -> step.fullSpan().meets(lines)).toList();
  }

  /** The written step whose line, table or docstring holds a cursor. */
  public Optional<Step> stepAt(int offset) {
    return stepsOn(Span.at(offset)).stream().findFirst();
  }
}
