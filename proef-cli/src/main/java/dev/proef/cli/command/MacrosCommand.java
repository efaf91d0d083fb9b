package dev.proef.cli.command;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Macro;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.runner.report.SafeText;
import dev.proef.runner.report.Style;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "macros",
    description = "List the sentences that features can use, and how often they do.")
final class MacrosCommand implements Action {
  @Mixin final SuiteArgument suite = new SuiteArgument();
  @Mixin final JsonOption json = new JsonOption();

  /**
   * @param calls null while some step does not bind
   * @param twins the macros whose pattern differs only in its captures
   */
  private record Line(Macro macro, @Nullable Long calls, List<String> twins) {
    @Nullable String pattern() {
      return macro.pattern().map(Object::toString).orElse(null);
    }

    boolean unused() {
      return calls != null && calls == 0 && pattern() != null && !macro.file().equals(Builtins.ID);
    }

    JsonBuilder json() {
      return JsonBuilder.object()
          .put("name", macro.name().text())
          .put("pack", macro.file())
          .put("pattern", pattern())
          .put("calls", calls)
          .put("unused", calls == null ? null : unused())
          .put("nearDuplicateOf", twins);
    }

    List<String> cells() {
      String pattern = pattern();
      String notes =
          (unused() ? "  unused" : "")
              + (twins.isEmpty() ? "" : "  much like " + String.join(", ", twins));
      return List.of(
          SafeText.line(macro.name().text()),
          calls == null ? "—" : calls + "×",
          (pattern == null ? Style.DIM.paint("(only through use:)") : SafeText.line(pattern))
              + Style.YELLOW.paint(notes));
    }
  }

  @Override
  public ExitCode run(Invocation invocation) {
    SuiteInventory inventory = new SuiteInventory(suite.loadAlone(invocation));
    inventory.requirePacks();
    List<Line> lines = lines(inventory);
    if (json.wanted()) {
      lines.forEach(line -> invocation.out().println(line.json().compact()));
    } else {
      print(lines, inventory.counts(), new TextPrinter(invocation));
    }
    inventory.finish();
    return ExitCode.OK;
  }

  private static List<Line> lines(SuiteInventory inventory) {
    Snapshot snapshot = inventory.snapshot();
    Collection<Macro> macros = snapshot.catalog(Phase.MAIN).macros();
    Map<Location, Long> calls =
        inventory
            .scenarios()
            .flatMap(scenario -> scenario.steps().stream())
            .flatMap(step -> snapshot.bind(step).macros().stream())
            .collect(Collectors.groupingBy(Macro::location, Collectors.counting()));
    Map<Optional<String>, List<Macro>> bySkeleton =
        macros.stream()
            .filter(macro -> macro.pattern().isPresent())
            .collect(Collectors.groupingBy(MacrosCommand::skeleton));
    boolean counts = inventory.counts();
    return macros.stream()
        .sorted(
            Comparator.comparing((Macro macro) -> macro.file().path(), CodePoints.ORDER)
                .thenComparing(macro -> macro.name().text(), CodePoints.ORDER))
        .map(
            macro ->
                new Line(
                    macro,
                    counts ? calls.getOrDefault(macro.location(), 0L) : null,
                    bySkeleton.getOrDefault(skeleton(macro), List.of()).stream()
                        .map(twin -> twin.name().text())
                        .filter(name -> !name.equals(macro.name().text()))
                        .sorted(CodePoints.ORDER)
                        .toList()))
        .toList();
  }

  private static Optional<String> skeleton(Macro macro) {
    return macro.pattern().map(SentencePattern::skeleton);
  }

  private static void print(List<Line> lines, boolean counts, TextPrinter out) {
    lines.stream()
        .collect(
            Collectors.groupingBy(
                line -> line.macro().file(), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (pack, own) -> {
              out.line(Style.BOLD.paint(pack.path()));
              out.table("  ", own.stream().map(Line::cells).toList(), Set.of(1));
              out.line("");
            });
    out.line(
        Labels.count(lines.size(), "macro")
            + (counts ? " · " + lines.stream().filter(Line::unused).count() + " unused" : "")
            + " · "
            + lines.stream().filter(line -> !line.twins().isEmpty()).count()
            + " much like another");
  }
}
