package dev.proef.core.importing.write;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.Config;
import dev.proef.core.config.Settings;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.ImportedScenario;
import dev.proef.core.importing.model.ImportedScenario.Call;
import dev.proef.core.importing.model.LeftOut;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Works out the files that give a project all of a source that it lacks. */
public final class SuiteWriter {
  private final ImportDestination target;
  private final Imported source;
  private final CredentialSweep sweep;
  private final MacroPlanner planner;
  private final ProjectValues values;
  private final PackWriter packs;
  private final ActorWriter actors;
  private final FeatureWriter features;
  private final FileAdditions files;
  private final Addresses addresses;
  private final TomlAdditions toml = new TomlAdditions();
  private final List<LeftOut> leftOut;

  /** By the request as it was read. */
  private final Map<ImportedRequest, ImportedMacro> macros = new LinkedHashMap<>();

  /**
   * @throws UnreadableSource when the project's configuration cannot be added to
   */
  public static ImportPlan plan(Imported imported, ImportDestination target)
      throws UnreadableSource {
    return new SuiteWriter(imported, target).write();
  }

  private SuiteWriter(Imported read, ImportDestination target) {
    this.target = target;
    Map<String, ImportText> variables = new LinkedHashMap<>(read.variables());
    Set<String> taken = new HashSet<>();
    read.scopes().forEach(it -> taken.addAll(it.keySet()));
    read.requests().forEach(it -> taken.addAll(RequestTexts.references(it, Kind.VARIABLE)));
    addresses = new Addresses(variables, taken);
    List<ImportedRequest> lifted = read.requests().stream().map(addresses::lifted).toList();
    // An empty value would leave a segment of a path empty, which cannot be sent.
    lifted.stream()
        .flatMap(it -> it.url().beforeQuery().all(Kind.VARIABLE).stream())
        .forEach(it -> variables.remove(it, ImportText.EMPTY));
    sweep = new CredentialSweep(read.with(lifted, variables, read.environments()));
    source = sweep.swept();
    leftOut = new ArrayList<>(read.leftOut());

    Snapshot project = target.project();
    Placeholders placeholders = new Placeholders(source.requests());
    planner = new MacroPlanner(project, source, addresses, placeholders);
    for (int i = 0; i < lifted.size(); i++) {
      ImportedRequest request = source.requests().get(i);
      macros.computeIfAbsent(read.requests().get(i), unused -> planner.plan(request));
    }
    boolean seenBefore =
        macros.values().stream().anyMatch(it -> !it.isNew())
            || target
                .contract()
                .filter(it -> it.equals(project.settings().contract().openapi()))
                .isPresent();
    values = new ProjectValues(project, source, addresses.keys(), seenBefore, placeholders, toml);
    packs = new PackWriter(values, addresses.keys(), macros, source.scenarios());
    actors =
        new ActorWriter(project.catalog(Phase.MAIN).cast(), values, macros.values(), addresses);
    features = new FeatureWriter(values, actors, this::macro);
    files = new FileAdditions(target.files());
  }

  private void leaveOut(SourceLine at, String what) {
    leftOut.add(new LeftOut(at, what));
  }

  /** The source's environments that got a profile, which takes a value of their own. */
  private List<String> profiles() {
    FileId config = target.config().id();
    Config written =
        Config.parse(new Source(config, files.texts().getOrDefault(config.path(), "")));
    return source.environments().keySet().stream()
        .map(Naming::slug)
        .filter(written.profiles()::contains)
        .toList();
  }

  private ImportedMacro macro(Call call) {
    return Objects.requireNonNull(macros.get(call.request()));
  }

  private ImportPlan write() throws UnreadableSource {
    List<ImportedMacro> added = macros.values().stream().filter(ImportedMacro::isNew).toList();
    grouped(added, ImportedMacro::stem).forEach(this::writeRequests);
    List<ImportedScenario> scenarios = newScenarios();
    grouped(scenarios, ImportedScenario::folder)
        .forEach(
            (folder, own) ->
                features.write(
                    files,
                    inside(target.suite(), planner.stem(folder)),
                    folder.isEmpty() ? source.name() : String.join(" / ", folder),
                    own));
    String packDirectory = inside(target.suite(), "packs/");
    if (!actors.declared().isEmpty()) {
      files.addToPack(packDirectory + "actors", "actors:\n", String.join("\n", actors.declared()));
    }
    if (!values.generators().isEmpty()) {
      files.addToPack(
          packDirectory + "generators",
          "generators:\n",
          values.generators().entrySet().stream()
              .map(it -> "  " + it.getKey() + ": " + it.getValue() + "\n")
              .collect(Collectors.joining()));
    }
    if (!added.isEmpty()) {
      writeConfig();
      listEnvironmentVariables(added);
    }
    Map<String, Integer> skipped = new TreeMap<>();
    List<Part> sent = new ArrayList<>();
    for (ImportedScenario scenario : scenarios) {
      scenario.tags().stream()
          .filter(it -> it.startsWith("skip"))
          .findFirst()
          .ifPresentOrElse(
              tag -> skipped.merge("@" + tag, 1, Integer::sum),
              () -> scenario.calls().forEach(it -> sent.addAll(references(it))));
    }
    Set<String> needed = values.secretsOf(sent);
    return new ImportPlan(
        files.texts(),
        added.size(),
        macros.size() - added.size(),
        scenarios.size(),
        skipped,
        List.copyOf(needed),
        values.secrets().stream().filter(it -> !needed.contains(it)).toList(),
        values.unset(),
        profiles(),
        leftOut.stream().map(it -> new LeftOut(it.at(), sweep.masked(it.what()))).toList(),
        this::maskedDocument);
  }

  /**
   * A sample password may be a word such as {@code string}, which the document also needs
   * elsewhere.
   */
  private String maskedDocument(String text) {
    return Pattern.compile("[^\\s\"',]{8,}+")
        .matcher(text)
        .replaceAll(
            it -> {
              String word = it.group();
              String masked = word.matches("[A-Za-z_:-]{1,20}") ? word : sweep.masked(word);
              // YAML would read stars as an alias.
              return Matcher.quoteReplacement(
                  masked.equals(word) ? word : masked.replace(Credentials.MASK, "REDACTED"));
            });
  }

  private List<Part> references(Call call) {
    List<Part> all = macro(call).references();
    call.arguments().values().forEach(it -> all.addAll(it.parts()));
    return all;
  }

  private void writeRequests(String stem, List<ImportedMacro> own) {
    own.forEach(it -> actors.name(it.actor()));
    files.add(
        inside(target.fragments(), stem),
        ".hurl",
        "",
        own.stream()
            .map(it -> "# @proef " + it.fragment() + "\n" + it.entry())
            .collect(Collectors.joining("\n")),
        rest -> true);
    files.addToPack(
        inside(target.suite(), "packs/" + stem),
        packs.head(own),
        own.stream().map(packs::text).collect(Collectors.joining("\n")));
  }

  /** Only a new request makes a scenario new, so one that a person deleted stays away. */
  private List<ImportedScenario> newScenarios() {
    List<ImportedScenario> found = new ArrayList<>();
    for (ImportedScenario scenario : source.scenarios()) {
      if (scenario.calls().stream().noneMatch(it -> macro(it).isNew())) {
        continue;
      } else if (!features.canSay(scenario)) {
        leaveOut(
            scenario.calls().get(0).request().at(),
            "the scenario `"
                + scenario.name()
                + "`: the project has changed or removed a sentence that it needs");
        continue;
      }
      Set<String> tags = new LinkedHashSet<>(scenario.tags());
      for (Call call : scenario.calls()) {
        if (!call.request().checks().unported().isEmpty()) {
          tags.add("skip:unported");
        }
        if (lacksFile(call.request())) {
          tags.add("skip:needs-file");
        }
      }
      found.add(
          new ImportedScenario(
              scenario.folder(),
              sweep.masked(scenario.name()),
              List.copyOf(tags),
              scenario.calls()));
    }
    return found;
  }

  /** A source may name any file of the machine, so none is copied: an empty one keeps its place. */
  private boolean lacksFile(ImportedRequest request) {
    List<String> missing =
        EntryText.files(request).stream()
            .map(it -> inside(target.fragments(), it))
            .filter(it -> !files.exists(it))
            .toList();
    for (String path : missing) {
      files.put(path, "");
      leaveOut(
          request.at(),
          "a file that it sends: put it at " + path + ", and remove @skip:needs-file");
    }
    return !missing.isEmpty();
  }

  private void listEnvironmentVariables(List<ImportedMacro> added) {
    Set<Part> seen = new HashSet<>();
    for (ImportedMacro macro : added) {
      for (Part part : macro.references()) {
        if (part.kind() == Kind.ENV && seen.add(part)) {
          leaveOut(
              macro.request().at(),
              "the value of the environment variable "
                  + part.text()
                  + ": set it, or it is sent "
                  + (values.mayBeEmpty(part) ? "empty" : "as " + ImportPlan.UNSET));
        }
      }
    }
  }

  private boolean hasOwnRequests() {
    Snapshot project = target.project();
    return project.inputs().texts().keySet().stream().anyMatch(it -> it.path().endsWith(".hurl"))
        || project.packs().stream()
            .flatMap(it -> it.macros().stream())
            .anyMatch(it -> !it.bodies(MacroStep.Inline.class).isEmpty());
  }

  private void writeConfig() throws UnreadableSource {
    Config config = Config.parse(target.config());
    Settings settings = config.settings(null);
    if (settings.run().suite() == null) {
      toml.add("run", "suite", target.suite());
    }
    if (settings.run().fragments() == null) {
      toml.add("run", "fragments", target.fragments());
    }
    String contract = settings.contract().openapi();
    SourceLine top = new SourceLine(source.requests().get(0).at().file(), 1);
    if (target.contract().isPresent() && contract == null) {
      toml.add("contract", "openapi", target.contract().get());
      if (hasOwnRequests()) {
        leaveOut(
            top,
            "paths that the document lacks: it is the contract now, so the project's own requests"
                + " to this host may get contract::unknown_path warnings");
      }
      if (settings.contract().url() == null) {
        Set<String> keys = addresses.keys();
        String address = keys.contains("base") ? "base" : keys.iterator().next();
        toml.add("contract", "url", values.key(new Part(Kind.VARIABLE, address)));
      }
    } else if (target.contract().filter(it -> !it.equals(contract)).isPresent()) {
      leaveOut(top, "the document as the contract: [contract] names " + contract + " already");
    }
    String text = toml.addedTo(target.config());
    if (!text.equals(target.config().text())) {
      files.put(target.config().id().path(), text);
    }
  }

  private static String inside(String directory, String name) {
    return directory.isEmpty() || directory.equals(".") ? name : directory + "/" + name;
  }

  private static <K, V> Map<K, List<V>> grouped(List<V> items, Function<V, K> key) {
    return items.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }
}
