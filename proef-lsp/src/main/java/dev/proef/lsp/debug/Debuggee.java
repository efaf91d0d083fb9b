package dev.proef.lsp.debug;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Spelling;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.pack.Builtins;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.results.RunTarget;
import dev.proef.lsp.server.protocol.Uris;
import dev.proef.lsp.server.run.EditorRun;
import dev.proef.lsp.server.workspace.OpenProject;
import dev.proef.lsp.server.workspace.ProjectSite;
import dev.proef.lsp.server.workspace.Startup;
import dev.proef.runner.history.Runs;
import dev.proef.runner.launch.Launch;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.EnvFile;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Project;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.run.Selection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The project as it was on disk at the launch, and the scenarios to run in it. */
final class Debuggee {
  private final ProjectFiles files;
  private final Snapshot snapshot;
  private final Map<Path, FileId> byRealPath = new HashMap<>();
  private final Map<FileId, Path> spellings = new ConcurrentHashMap<>();
  private final List<Scenario> scenarios;
  private final @Nullable String token;

  private Debuggee(ProjectFiles files, Path feature, LaunchArguments arguments) {
    this.files = files;
    this.snapshot = Snapshot.of(files.inputs(Runs.newId()));
    files.texts().keySet().forEach(id -> byRealPath.put(Uris.real(files.names().path(id)), id));
    this.scenarios = select(featureAt(feature), arguments, snapshot);
    this.token = arguments.token();
  }

  /**
   * @throws ProefException when the arguments name nothing that can run
   */
  static Debuggee load(LaunchArguments arguments, Path directory, Startup startup) {
    Path feature = resolve(directory, arguments.file());
    if (!Files.isRegularFile(feature)) {
      throw ProefException.user("there is no file " + feature);
    }
    Path folder = Objects.requireNonNull(feature.getParent());
    Optional<Path> config =
        Optional.ofNullable(startup.config()).or(() -> ProjectSite.configAbove(folder));
    Path root = config.map(Path::getParent).orElse(directory);
    Path envFile =
        arguments.envFile() == null ? startup.envFile() : resolve(root, arguments.envFile());
    Map<String, String> variables =
        new HashMap<>(envFile == null ? Map.of() : EnvFile.read(envFile));
    variables.putAll(startup.environment());
    variables.putAll(arguments.variables());
    String profile = arguments.profile() == null ? startup.profile() : arguments.profile();
    if (arguments.noProfile()) {
      profile = null;
      variables.remove("PROEF_ENV");
    }
    Project project =
        Project.open(
            new Project.Request(
                root, config.orElse(null), profile, new Environment(variables), Map.of(), envFile));
    return new Debuggee(project.checked().load(), feature, arguments);
  }

  ProjectFiles files() {
    return files;
  }

  Snapshot snapshot() {
    return snapshot;
  }

  /** The run, which goes through its scenarios one by one. */
  Launch launch() {
    return Launch.of(files, snapshot)
        .select(Selection.of(scenarios.stream().map(Scenario::id).toList()))
        .forEditor()
        .jobs(1);
  }

  String featureUri() {
    return uri(scenarios.get(0).id().file());
  }

  /** The same run, as a language server knows it. */
  EditorRun.Order order(OpenProject project) {
    return new EditorRun.Order(project, snapshot, scenarios, token);
  }

  /** The loaded file at a path. That spelling is then the file's, so an editor opens it once. */
  Optional<FileId> fileAt(Path path) {
    Optional<FileId> file = Optional.ofNullable(byRealPath.get(Uris.real(path)));
    file.ifPresent(id -> spellings.put(id, path));
    return file;
  }

  /** Absent for the built-in pack. */
  Optional<Path> path(FileId file) {
    return file.equals(Builtins.ID)
        ? Optional.empty()
        : Optional.of(spellings.getOrDefault(file, files.names().path(file)));
  }

  String uri(FileId file) {
    return path(file).map(Uris::uri).orElse(file.path());
  }

  Source source(FileId file) {
    return snapshot.source(file).orElseThrow();
  }

  private FeatureFile featureAt(Path path) {
    FeatureFile feature =
        fileAt(path)
            .flatMap(snapshot::feature)
            .orElseThrow(() -> ProefException.user(path + " is no feature of a proef suite"));
    if (snapshot.phaseOf(feature.id()) != Phase.MAIN) {
      throw ProefException.user(
          feature.id() + " runs around the suite: set a breakpoint in it, and debug any scenario");
    }
    return feature;
  }

  static List<Scenario> select(FeatureFile feature, LaunchArguments arguments, Snapshot snapshot) {
    if (feature.scenarios().isEmpty()) {
      throw feature.diagnostics().stream().anyMatch(Diagnostic::isError)
          ? new DiagnosticsException(feature.diagnostics(), snapshot::source)
          : ProefException.user(feature.id() + " has no scenario");
    }
    if (!arguments.scenarios().isEmpty()) {
      return arguments.scenarios().stream().flatMap(name -> named(feature, name).stream()).toList();
    }
    return arguments.line() == null
        ? feature.scenarios()
        : RunTarget.around(feature, feature.source().offset(arguments.line() - 1, 0))
            .get(0)
            .scenarios();
  }

  private static List<Scenario> named(FeatureFile feature, String name) {
    List<Scenario> found =
        feature
            .scenario(name)
            .map(List::of)
            .orElseGet(
                () ->
                    feature.scenarios().stream()
                        .filter(it -> it.block().heading().name().text().equals(name))
                        .toList());
    if (found.isEmpty()) {
      List<String> known = feature.scenarios().stream().map(Scenario::name).toList();
      throw ProefException.user(
          feature.id()
              + " has no scenario `"
              + name
              + "`"
              + Spelling.nearest(name, known).map(Spelling::didYouMean).orElse(""));
    }
    return found;
  }

  private static Path resolve(Path base, String written) {
    return base.resolve(
            DebugClient.path(written)
                .orElseThrow(() -> ProefException.user("`" + written + "` is not a path")))
        .normalize();
  }
}
