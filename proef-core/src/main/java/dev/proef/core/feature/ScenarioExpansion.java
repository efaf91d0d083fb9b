package dev.proef.core.feature;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.diag.Spelling;
import dev.proef.core.feature.ExpandedBlocks.Expanded;
import dev.proef.core.feature.ExpandedBlocks.Said;
import dev.proef.core.tags.ReservedTags;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists what a feature runs, and finds the mistakes that stand in the way of that. */
final class ScenarioExpansion {
  static final int MAX_STEPS = 1_000_000;
  static final int MAX_CHARACTERS = 50_000_000;

  private final FeatureTree tree;
  private final Source source;
  private final BitSet damagedLines = new BitSet();
  private final @Nullable ExpandedBlocks known;
  private final List<Diagnostic> diagnostics;
  private final Set<Span> reportedPlaceholders = new HashSet<>();
  private final List<Scenario> scenarios = new ArrayList<>();

  /** By line, where in {@link #diagnostics} a mistyped keyword is reported. */
  private final Map<Integer, Integer> slips = new HashMap<>();

  private int blocks;
  private long steps;
  private long characters;

  /** What a feature or rule hands down to its scenarios. */
  private record Scope(
      @Nullable Rule rule, List<String> tags, List<Background> backgrounds, boolean broken) {}

  ScenarioExpansion(
      FeatureTree tree, List<Diagnostic> diagnostics, @Nullable ExpandedBlocks known) {
    this.tree = tree;
    this.source = tree.source();
    this.known = known;
    for (IrregularLine line : tree.irregular()) {
      if (line.cause() == IrregularLine.Cause.DAMAGED) {
        damagedLines.set(source.line(line.offset()));
      }
    }
    this.diagnostics = diagnostics;
    for (int i = 0; i < diagnostics.size(); i++) {
      if (diagnostics.get(i).code() == Code.MISTYPED_KEYWORD) {
        slips.put(source.line(diagnostics.get(i).location().span().start()), i);
      }
    }
  }

  /** No scenarios at all once a limit is passed. */
  List<Scenario> scenarios() {
    Feature feature = tree.feature();
    if (feature == null) {
      return List.of();
    }
    Scope none = new Scope(null, List.of(), List.of(), false);
    Scope top = enter(none, null, feature.heading(), feature.background());
    expandAll(top, feature.scenarios());
    for (Rule rule : feature.rules()) {
      expandAll(enter(top, rule, rule.heading(), rule.background()), rule.scenarios());
    }
    return isPastLimit() ? List.of() : numbered();
  }

  private void expandAll(Scope scope, List<ScenarioBlock> all) {
    if (known == null) {
      all.forEach(block -> expand(scope, block));
      return;
    }
    StringBuilder text =
        new StringBuilder(String.join("\n", scope.tags)).append('\0').append(scope.broken);
    scope.backgrounds.forEach(it -> text.append('\0').append(it.span().of(source.text())));
    String inherited = text.toString();
    // Neighbours were mostly expanded together, and then one comparison serves them all.
    String same = inherited;
    for (ScenarioBlock block : all) {
      Expanded earlier = known.block(blocks);
      if (earlier != null
          && earlier.inherited().equals(same)
          && steps + earlier.steps() <= MAX_STEPS
          && characters + earlier.characters() <= MAX_CHARACTERS) {
        same = earlier.inherited();
        repeat(scope, block, earlier);
        known.add(blocks++, earlier.scenarios(), earlier);
      } else {
        expandAndKeep(scope, block, same, known);
      }
    }
  }

  private void repeat(Scope scope, ScenarioBlock block, Expanded earlier) {
    steps += earlier.steps();
    characters += earlier.characters();
    List<Said> said = earlier.scenarios();
    if (!block.isOutline()) {
      add(scope, block, said.get(0).id(), said.get(0).tags(), null);
      return;
    }
    int index = 0;
    for (Examples examples : block.examples()) {
      for (Row row : examples.rows()) {
        Said next = said.get(index++);
        add(scope, block, next.id(), next.tags(), new ExampleRow(examples, row));
      }
    }
  }

  private void expandAndKeep(
      Scope scope, ScenarioBlock block, String inherited, ExpandedBlocks into) {
    int first = scenarios.size();
    int reported = diagnostics.size();
    long stepsBefore = steps;
    long charactersBefore = characters;
    expand(scope, block);
    List<Scenario> made = scenarios.subList(first, scenarios.size());
    List<Said> said =
        made.stream()
            .map(it -> new Said(it.id(), it.tags(), it.key(), it.wording(source)))
            .toList();
    int rows = block.examples().stream().mapToInt(examples -> examples.rows().size()).sum();
    // A broken outline may have a mistake that only the first one to meet it reports.
    boolean sound =
        diagnostics.size() == reported
            && said.size() == Math.max(rows, 1)
            && (scope.broken ? !block.isOutline() : made.stream().noneMatch(Scenario::broken));
    into.add(
        blocks++,
        said,
        sound
            ? new Expanded(inherited, said, steps - stepsBefore, characters - charactersBefore)
            : null);
  }

  private Scope enter(
      Scope outer, @Nullable Rule rule, Heading heading, @Nullable Background background) {
    List<Background> backgrounds = new ArrayList<>(outer.backgrounds);
    boolean broken = outer.broken || isDamaged(heading.line());
    if (background != null) {
      backgrounds.add(background);
      broken |=
          isDamaged(background.span()) || !background.steps().stream().allMatch(Step::isIntact);
    }
    return new Scope(rule, tags(outer.tags, heading), List.copyOf(backgrounds), broken);
  }

  private void expand(Scope outer, ScenarioBlock block) {
    if (isPastLimit()) {
      return;
    }
    Heading heading = block.heading();
    boolean damaged =
        outer.broken || isDamaged(block.span()) || !block.steps().stream().allMatch(Step::isIntact);
    List<Step> all = Scenario.withBackgrounds(outer.backgrounds, block);
    if (all.isEmpty() && !damaged) {
      reportEmpty(block);
    }
    Scope scope =
        new Scope(
            outer.rule, tags(outer.tags, heading), outer.backgrounds, damaged || all.isEmpty());
    if (block.isOutline()) {
      block.examples().forEach(examples -> expand(scope, block, examples, all));
    } else if (isOutlineKeyword(heading.keyword().text())) {
      if (!damaged) {
        diagnostics.add(error(Code.NO_EXAMPLES, heading.line(), "this outline has no examples"));
      }
    } else if (fits(heading, all.size(), 0)) {
      add(scope, block, heading.name().text(), null);
    }
  }

  private void expand(Scope outer, ScenarioBlock block, Examples examples, List<Step> all) {
    List<String> tags = tags(outer.tags, examples.heading());
    Row header = examples.header();
    if (header == null || examples.rows().isEmpty()) {
      if (!isDamaged(examples.span())) {
        String message =
            header == null
                ? "these examples have no table"
                : "these examples have no rows under their header";
        diagnostics.add(error(Code.NO_EXAMPLES, examples.heading().line(), message));
      }
      return;
    }
    // A row of another width is already reported.
    List<Row> rows =
        examples.rows().stream()
            .filter(row -> row.cells().size() == header.cells().size())
            .toList();
    if (rows.isEmpty() || isPastLimit()) {
      return;
    }
    MappedText name = source.slice(block.heading().name().span());
    List<MappedText> texts = new ArrayList<>(List.of(name));
    all.forEach(step -> texts.addAll(step.texts()));
    List<OutlinePlaceholder> placeholders =
        texts.stream().flatMap(text -> OutlinePlaceholder.in(text).stream()).toList();
    boolean sound = checkHeader(header) && checkPlaceholders(placeholders, examples);
    long length = texts.stream().mapToLong(MappedText::length).sum() * rows.size();
    if (!fits(block.heading(), (long) all.size() * rows.size(), length)) {
      return;
    }
    Scope scope = new Scope(outer.rule, tags, outer.backgrounds, outer.broken || !sound);
    for (Row row : rows) {
      ExampleRow example = new ExampleRow(examples, row);
      long values = 0;
      for (OutlinePlaceholder placeholder : placeholders) {
        values +=
            example.cell(placeholder.name().text()).map(cell -> cell.text().length()).orElse(0);
      }
      if (!fits(block.heading(), 0, values)) {
        return;
      }
      add(scope, block, example.fill(name).text(), example);
    }
  }

  private boolean checkHeader(Row header) {
    Set<String> seen = new HashSet<>();
    int before = diagnostics.size();
    for (Cell cell : header.cells()) {
      if (cell.text().isEmpty()) {
        diagnostics.add(
            error(Code.BAD_EXAMPLES_HEADER, barsAround(cell), "this column has no name"));
      } else if (!seen.add(cell.text())) {
        diagnostics.add(
            error(
                Code.BAD_EXAMPLES_HEADER,
                cell.span(),
                "there is already a column `" + cell.text() + "`"));
      }
    }
    return diagnostics.size() == before;
  }

  /** Where a slip in a keyword lost the only step, that slip is the mistake. */
  private void reportEmpty(ScenarioBlock block) {
    for (Name prose : block.heading().description()) {
      Integer i = slips.get(source.line(prose.span().start()));
      if (i != null) {
        Diagnostic slip = diagnostics.get(i);
        diagnostics.set(
            i,
            slip.withCode(Code.EMPTY_SCENARIO)
                .withMessage("this scenario has no steps: " + slip.message()));
        return;
      }
    }
    diagnostics.add(
        error(Code.EMPTY_SCENARIO, block.heading().line(), "this scenario has no steps")
            .withHelp(
                "add a step, or remove the scenario: it would pass without testing anything"));
  }

  private Span barsAround(Cell blank) {
    int end = blank.span().end();
    return new Span(source.text().lastIndexOf('|', end - 1), end + 1);
  }

  private boolean checkPlaceholders(List<OutlinePlaceholder> placeholders, Examples examples) {
    Set<String> columns = new LinkedHashSet<>(examples.columns());
    Set<String> opened = new HashSet<>();
    boolean sound = true;
    for (OutlinePlaceholder placeholder : placeholders) {
      Name name = placeholder.name();
      if (columns.contains(name.text())) {
        continue;
      }
      sound = false;
      opened.add("/" + name.text().split("\\s", 2)[0]);
      // An XML element is one mistake, though it has two tags.
      if (!opened.contains(name.text()) && reportedPlaceholders.add(placeholder.span())) {
        diagnostics.add(
            error(
                    Code.UNKNOWN_PLACEHOLDER,
                    placeholder.span(),
                    "the examples have no column `" + name.text() + "`")
                .suggesting(name.text(), columns, source.at(name.span()))
                .withRelated(source.at(examples.heading().line()), "these examples")
                .withHelp(
                    "in an outline every `<…>` is a column; to send XML, write it in a cell, in the macro"
                        + " or in a plain scenario"));
      }
    }
    return sound;
  }

  private List<String> tags(List<String> inherited, Heading heading) {
    if (heading.tags().isEmpty()) {
      return inherited;
    }
    Set<String> tags = new LinkedHashSet<>(inherited);
    for (Name tag : heading.tags()) {
      tags.add(tag.text());
      Optional<String> meant = ReservedTags.meantBy(tag.text()).map(name -> "@" + name);
      if (meant.isPresent()) {
        Location location = source.at(tag.span());
        diagnostics.add(
            Code.RESERVED_TAG_TYPO
                .at(
                    location,
                    "`@" + tag.text() + "` has no effect" + Spelling.didYouMean(meant.get()))
                .withHelp(
                    "only `@skip`, `@skip:reason` and `@quarantine` change how a scenario runs")
                .withFix(Fix.replace(location, meant.get())));
      } else if (tag.text().endsWith(",") || tag.text().endsWith(";")) {
        Location location = source.at(tag.span());
        String bare = "@" + tag.text().substring(0, tag.text().length() - 1);
        diagnostics.add(
            Code.TAG_PUNCTUATION
                .at(
                    location,
                    "the last character is part of this tag, so `" + bare + "` does not select it")
                .withFix(Fix.replace(location, bare)));
      }
    }
    fits(heading, 0, tags.size() * 8L);
    return List.copyOf(tags);
  }

  private void add(Scope scope, ScenarioBlock block, String name, @Nullable ExampleRow example) {
    add(scope, block, new ScenarioId(source.id(), name), scope.tags, example);
  }

  private void add(
      Scope scope,
      ScenarioBlock block,
      ScenarioId id,
      List<String> tags,
      @Nullable ExampleRow example) {
    int line = source.line(block.span().start()) + 1;
    scenarios.add(
        new Scenario(
            id, line, tags, scope.rule, scope.backgrounds, block, example, 0, scope.broken));
  }

  /** Gives each of the scenarios that share a name a number that no other name has taken. */
  private List<Scenario> numbered() {
    Map<String, Integer> uses = new HashMap<>(scenarios.size() * 2);
    scenarios.forEach(scenario -> uses.merge(scenario.name(), 1, Integer::sum));
    if (uses.size() == scenarios.size()) {
      return scenarios;
    }
    Map<String, Integer> numbers = new HashMap<>();
    Map<ScenarioKey, Integer> twins = new HashMap<>();
    List<Scenario> numbered = new ArrayList<>(scenarios.size());
    for (Scenario s : scenarios) {
      if (uses.getOrDefault(s.name(), 0) == 1) {
        numbered.add(s);
        continue;
      }
      String name;
      do {
        name = s.name() + " #" + numbers.merge(s.name(), 1, Integer::sum);
      } while (uses.containsKey(name));
      ScenarioId id = new ScenarioId(source.id(), name);
      ScenarioKey key = known == null ? s.key() : known.scenario(numbered.size()).key();
      numbered.add(
          new Scenario(
              id,
              s.line(),
              s.tags(),
              s.rule(),
              s.backgrounds(),
              s.block(),
              s.example(),
              twins.merge(key, 1, Integer::sum) - 1,
              s.broken()));
    }
    return numbered;
  }

  /** Counts work against the limits, and reports the heading at which one is passed. */
  private boolean fits(Heading heading, long moreSteps, long moreCharacters) {
    boolean wasPast = isPastLimit();
    steps += moreSteps;
    characters += moreCharacters;
    if (isPastLimit() && !wasPast) {
      String limit = steps > MAX_STEPS ? MAX_STEPS + " steps" : MAX_CHARACTERS + " characters";
      diagnostics.add(
          error(Code.LIMIT_EXCEEDED, heading.line(), "this feature expands to more than " + limit)
              .withHelp("spread its scenarios over several files"));
    }
    return !isPastLimit();
  }

  private boolean isPastLimit() {
    return steps > MAX_STEPS || characters > MAX_CHARACTERS;
  }

  private boolean isOutlineKeyword(String keyword) {
    return tree.dialect().outline().contains(keyword)
        && !tree.dialect().scenario().contains(keyword);
  }

  private boolean isDamaged(Span span) {
    int next = damagedLines.nextSetBit(source.line(span.start()));
    return next >= 0 && next <= source.line(span.end());
  }

  private Diagnostic error(Code code, Span span, String message) {
    return code.at(source.at(span), message);
  }
}
