package dev.proef.cli.command;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Fragments;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.report.SafeText;
import dev.proef.runner.report.Style;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "fragments",
    description = "List the requests in .hurl files, and how many scenarios send each.")
final class FragmentsCommand implements Action {
  @Mixin final SuiteArgument suite = new SuiteArgument();
  @Mixin final JsonOption json = new JsonOption();

  @Option(names = "--check", description = "Exit 1 if no scenario reaches some fragment.")
  boolean check;

  @Option(
      names = "--require-annotated",
      description = "With --check: also if a request has no `# @proef` name.")
  boolean requireAnnotated;

  /**
   * @param scenarios null while some step does not bind
   */
  private record Named(Fragment fragment, Set<String> referrers, @Nullable Long scenarios) {
    int line() {
      return fragment.source().line(fragment.span().start()) + 1;
    }

    boolean unused() {
      return scenarios != null && scenarios == 0;
    }

    JsonBuilder json() {
      return JsonBuilder.object()
          .put("annotated", true)
          .put("name", fragment.name().text())
          .put("file", fragment.file())
          .put("qualified", fragment.qualifiedName())
          .put("line", line())
          .put("kind", "hurl")
          .put("reads", fragment.reads().stream().map(Name::text))
          .put("supplies", fragment.supplies().stream().map(Name::text).distinct())
          .put("referencedBy", referrers)
          .put("scenarios", scenarios)
          .put("unused", scenarios == null ? null : unused());
    }

    List<String> cells() {
      String users =
          referrers.isEmpty()
              ? "in no macro of the main suite"
              : "in " + String.join(", ", referrers);
      return List.of(
          SafeText.line(fragment.name().text()),
          scenarios == null ? "—" : scenarios + "×",
          Style.DIM.paint(fragment.file() + ":" + line()),
          unused() ? Style.YELLOW.paint("unused: " + users) : SafeText.line(users));
    }
  }

  private record Unnamed(FileId file, int line) {
    JsonBuilder json() {
      return JsonBuilder.object()
          .put("name", null)
          .put("file", file)
          .put("line", line)
          .put("annotated", false);
    }

    List<String> cells() {
      return List.of(
          "", "", Style.DIM.paint(file + ":" + line), Style.YELLOW.paint("no `# @proef` name"));
    }
  }

  @Override
  public ExitCode run(Invocation invocation) {
    if (requireAnnotated && !check) {
      throw ProefException.user("--require-annotated needs --check");
    }
    SuiteInventory inventory = new SuiteInventory(suite.load(invocation));
    Fragments fragments = inventory.snapshot().fragments();
    if (!fragments.configured()) {
      String why = "proef.toml names no directory under `[run] fragments`";
      if (check) {
        throw ProefException.user("there is nothing to check: " + why);
      }
      invocation.warn(why);
    }
    List<Named> named = named(inventory);
    List<Unnamed> unnamed = unnamed(fragments);
    List<String> unused =
        named.stream().filter(Named::unused).map(one -> one.fragment().name().text()).toList();
    if (json.wanted()) {
      Stream.concat(named.stream().map(Named::json), unnamed.stream().map(Unnamed::json))
          .forEach(row -> invocation.out().println(row.compact()));
    } else {
      TextPrinter out = new TextPrinter(invocation);
      out.table(
          "",
          Stream.concat(named.stream().map(Named::cells), unnamed.stream().map(Unnamed::cells))
              .toList(),
          Set.of(1));
      out.line(
          "\n"
              + Labels.count(named.size(), "fragment")
              + (inventory.counts() ? " · " + unused.size() + " unused" : "")
              + " · "
              + Labels.count(unnamed.size(), "request")
              + " without a name");
    }
    inventory.finish();
    invocation.show(
        SuiteInventory.fragmentProblems(inventory.snapshot()), inventory.snapshot()::source);
    if (check && !unused.isEmpty()) {
      throw new ProefException(
          ExitCode.TEST_FAILURE, "no scenario reaches " + String.join(", ", unused));
    } else if (requireAnnotated && !unnamed.isEmpty()) {
      throw new ProefException(
          ExitCode.TEST_FAILURE,
          Labels.count(unnamed.size(), "request") + " without a `# @proef` name");
    }
    return ExitCode.OK;
  }

  private static List<Named> named(SuiteInventory inventory) {
    Snapshot snapshot = inventory.snapshot();
    Map<String, Set<String>> referrers = new HashMap<>();
    for (Pack pack : snapshot.catalog(Phase.MAIN).packs()) {
      for (Macro macro : pack.macros()) {
        for (MacroStep.Ref ref : macro.bodies(MacroStep.Ref.class)) {
          referrers
              .computeIfAbsent(ref.target().name(), unused -> new TreeSet<>(CodePoints.ORDER))
              .add(macro.name().text());
        }
      }
    }
    return snapshot.fragments().all().stream()
        .map(
            fragment ->
                new Named(
                    fragment,
                    referrers.getOrDefault(fragment.name().text(), Set.of()),
                    inventory.scenariosSending(fragment)))
        .toList();
  }

  private static List<Unnamed> unnamed(Fragments fragments) {
    return fragments.files().stream()
        .flatMap(
            file ->
                file.unannotated().stream()
                    .map(entry -> new Unnamed(file.id(), file.source().line(entry.start()) + 1)))
        .toList();
  }
}
