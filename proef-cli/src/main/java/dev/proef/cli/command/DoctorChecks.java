package dev.proef.cli.command;

import dev.proef.core.analysis.Layout;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.event.Labels;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.text.FileId;
import dev.proef.core.text.ShellWords;
import dev.proef.runner.project.ProefCommand;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Project;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.project.SecretKey;
import dev.proef.runner.project.SecretStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** The checks of {@code proef doctor}. None touches the network, and none leaves a file behind. */
final class DoctorChecks {
  private static final String ENGINE = "engine:hurl";
  private static final String PROJECT = "project";
  private static final String AUTHORING = "authoring";
  private static final String SECRETS = "secrets";

  enum Health {
    PASS,
    WARN,
    FAIL
  }

  record Finding(String section, String name, Health health, String detail) {}

  private record Result(Health health, String detail) {}

  private final Project project;
  private final ProefCommand commands;
  private final List<Finding> findings = new ArrayList<>();

  private DoctorChecks(Project project, ProefCommand commands) {
    this.project = project;
    this.commands = commands;
  }

  static List<Finding> of(Project project, ProefCommand commands) {
    DoctorChecks checkup = new DoctorChecks(project, commands);
    checkup.checkAll();
    return checkup.findings;
  }

  private void checkAll() {
    check(
        ENGINE,
        "embedded hurl",
        () -> pass("proef's own Hurl 8 engine, on Java " + Runtime.version()));
    check(ENGINE, "hurl parser", DoctorChecks::parser);
    check(ENGINE, "tls", DoctorChecks::tls);
    if (project.problems().stream().anyMatch(Diagnostic::isError)) {
      check(PROJECT, Project.CONFIG_NAME, () -> pass(project.checked().root().toString()));
    }
    ProjectFiles files = project.load();
    check(PROJECT, "suite", () -> suite(files));
    check(PROJECT, "hurl on PATH", this::stockHurl);
    check(PROJECT, "runs dir", this::runsDirectory);
    List<String> garbled =
        project.environment().garbledNames().stream()
            .filter(name -> name.startsWith("PROEF_"))
            .toList();
    if (!garbled.isEmpty()) {
      check(
          PROJECT,
          "environment",
          () -> new Result(Health.FAIL, "not valid UTF-8: " + String.join(", ", garbled)));
    }
    check(AUTHORING, "pack schema", () -> packSchema(files));
    project
        .fragments()
        .ifPresent(directory -> check(AUTHORING, "fragments", () -> fragments(directory, files)));
    check(SECRETS, "secret key", this::secretKey);
    check(SECRETS, "secret store", this::secretStore);
  }

  /** A refusal is that check's failure. */
  private void check(String section, String name, Supplier<Result> check) {
    Result result;
    try {
      result = check.get();
    } catch (ProefException refusal) {
      result = new Result(Health.FAIL, refusal.getMessage());
    }
    findings.add(
        new Finding(section, name, result.health(), commands.completeHints(result.detail())));
  }

  private static Result parser() {
    HurlFile probe =
        HurlParser.parse(
            "GET http://localhost\nHTTP 200\n[Asserts]\njsonpath \"$.a\" matches /a/\n");
    return probe.errors().isEmpty() && probe.entries().size() == 1
        ? pass("reads a sample request")
        : new Result(Health.FAIL, "cannot read a sample request");
  }

  private static Result tls() {
    try {
      return pass(
          String.join(", ", SSLContext.getDefault().getDefaultSSLParameters().getProtocols()));
    } catch (GeneralSecurityException e) {
      return new Result(Health.FAIL, "this Java cannot set up TLS: " + e.getMessage());
    }
  }

  private Result suite(ProjectFiles files) {
    Optional<Path> suite = project.suite();
    if (suite.isEmpty()) {
      return pass("none is configured");
    } else if (!Files.exists(suite.get())) {
      return new Result(Health.FAIL, suite.get() + " is not there");
    }
    int features = main(files).features().size();
    return new Result(
        features == 0 ? Health.WARN : Health.PASS,
        Labels.count(features, "feature file") + " in " + suite.get());
  }

  private Result stockHurl() {
    return project
        .environment()
        .onPath("hurl")
        .or(() -> project.environment().onPath("hurl.exe"))
        .map(program -> pass(program.toString()))
        .orElse(warn("not found; only replaying an artifact by hand needs it"));
  }

  private Result runsDirectory() {
    Path runs = project.runsDirectory();
    Path existing =
        Stream.iterate(runs, Objects::nonNull, Path::getParent)
            .filter(Files::exists)
            .findFirst()
            .orElse(runs);
    try {
      Files.delete(Files.createTempFile(existing, ".proef-doctor", ""));
      return pass(runs + " can be written");
    } catch (IOException e) {
      throw ProefException.cannot("write in", existing, e);
    }
  }

  private static Result packSchema(ProjectFiles files) {
    List<FileId> packs = main(files).packs();
    for (FileId pack : packs) {
      Path file = files.names().path(pack);
      if (!Files.exists(file.resolveSibling(PackSchema.FILE_NAME))) {
        String command = "proef schema --add-to " + ShellWords.path(files.project().asTyped(file));
        return warn("none beside " + pack + "; for a YAML editor, run `" + command + "`");
      }
    }
    return pass(packs.isEmpty() ? "there are no packs" : "beside every pack");
  }

  private static Result fragments(Path directory, ProjectFiles files) {
    if (!Files.isDirectory(directory)) {
      return warn(directory + " is not a directory");
    }
    Snapshot snapshot = Snapshot.of(files.inputs("doctor"));
    int problems = SuiteInventory.fragmentProblems(snapshot).size();
    int count = snapshot.fragments().all().size();
    String detail = Labels.count(count, "fragment") + " in " + directory;
    if (problems > 0) {
      return warn(
          detail + ", and " + Labels.count(problems, "mistake") + " that `proef fragments` shows");
    }
    return count == 0 ? warn(detail) : pass(detail);
  }

  private Result secretKey() {
    Path file = SecretKey.file(project.environment(), project.workingDirectory());
    if (SecretKey.find(project.environment(), file).isEmpty()) {
      return pass("none yet; the first secret that is stored makes " + file);
    }
    return project.environment().isSet("PROEF_KEY")
        ? pass("from PROEF_KEY")
        : ownersOnly(file, file.toString());
  }

  private Result secretStore() {
    SecretStore store = new SecretStore(project.root());
    return Files.exists(store.file())
        ? ownersOnly(
            store.file(), Labels.count(store.names().size(), "secret") + " in " + store.file())
        : pass("none yet; the first secret that is stored makes " + store.file());
  }

  private static Result ownersOnly(Path file, String detail) {
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      boolean open =
          view != null
              && !PosixFilePermissions.toString(view.readAttributes().permissions())
                  .endsWith("------");
      return open
          ? warn(detail + ", which is open to others; run `chmod 600` on it")
          : pass(detail);
    } catch (IOException e) {
      throw ProefException.cannot("read", file, e);
    }
  }

  private static Layout.Suite main(ProjectFiles files) {
    return files.layout().suite(Phase.MAIN);
  }

  private static Result pass(String detail) {
    return new Result(Health.PASS, detail);
  }

  private static Result warn(String detail) {
    return new Result(Health.WARN, detail);
  }
}
