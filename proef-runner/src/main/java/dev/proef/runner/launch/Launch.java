package dev.proef.runner.launch;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.analysis.StateFile;
import dev.proef.core.config.Settings;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.feature.Scenario;
import dev.proef.core.tags.TagExpression;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.runner.checkpoint.DebugGate;
import dev.proef.runner.history.ContractOutcome;
import dev.proef.runner.history.RecordWriter;
import dev.proef.runner.history.Runs;
import dev.proef.runner.http.SharedConnections;
import dev.proef.runner.hurlengine.HurlEngine;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.Globals;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.project.Secrets;
import dev.proef.runner.property.CaseToken;
import dev.proef.runner.property.LastFailures;
import dev.proef.runner.property.PropertyPlan;
import dev.proef.runner.redact.KnownAtStart;
import dev.proef.runner.redact.Redactor;
import dev.proef.runner.run.ArtifactFiles;
import dev.proef.runner.run.EventQueue;
import dev.proef.runner.run.Logins;
import dev.proef.runner.run.Run;
import dev.proef.runner.run.RunContext;
import dev.proef.runner.run.RunPlan;
import dev.proef.runner.run.Selection;
import dev.proef.runner.run.Shard;
import dev.proef.runner.run.Shuffle;
import dev.proef.runner.store.StoreWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run, to be set up through its methods and then started with {@link #run}. */
public final class Launch {
  /**
   * What came of a run. Like the events, it holds no secret.
   *
   * @param directory holds the record
   * @param summary with a reason for each record or report that could not be written, even at the
   *     very end
   * @param contract what the oracles found, if the project has a contract
   */
  public record Outcome(
      RunEvent.RunStarted head,
      RunSummary summary,
      Path directory,
      Optional<ContractOutcome> contract,
      Optional<StoreWriter.Written> stored) {
    public ExitCode exitCode() {
      return summary.exitCode();
    }
  }

  private final ProjectFiles files;
  private final Snapshot snapshot;
  private final Settings settings;
  private final CheckedScenarios checked;
  private final @Nullable Set<String> everySecret;
  private final List<Function<Path, List<RunListener>>> listeners = new ArrayList<>();
  private final SortedMap<String, String> metadata = new TreeMap<>(CodePoints::compare);
  private final Redactor redactor = new Redactor();
  private Selection selection = Selection.ALL;
  private Cancellation cancellation = new Cancellation();
  private Consumer<String> warnings = unused -> {};
  private @Nullable String runId;
  private @Nullable Shard shard;
  private @Nullable Rerun rerun;
  private @Nullable DebugGate gate;
  private @Nullable CaseToken reproduce;
  private int cases;
  private int jobs;
  private long maxFail = Long.MAX_VALUE;
  private boolean shuffle;
  private boolean forEditor;
  private boolean store;

  private Launch(
      ProjectFiles files,
      Snapshot snapshot,
      @Nullable Set<String> everySecret,
      CheckedScenarios checked) {
    this.checked = checked;
    this.files = files;
    this.snapshot = snapshot.startingAt(Instant.now());
    this.settings = snapshot.settings();
    this.everySecret = everySecret;
    this.jobs =
        Objects.requireNonNullElse(
            settings.run().jobs(), Runtime.getRuntime().availableProcessors());
    this.cases = settings.property().cases();
    metadata.putAll(settings.meta());
  }

  /**
   * A run that needs the whole project free of errors, and every secret that it uses.
   *
   * @throws DiagnosticsException when the validation found an error
   */
  public static Launch of(Validation validation) {
    return new Launch(
        validation.checked().files(),
        validation.snapshot(),
        validation.secrets(),
        validation.lowered());
  }

  /**
   * A run that minds only the errors and secrets that its selection, setup and teardown reach.
   * Texts, profile and environment are the snapshot's; {@code files} says where things lie.
   */
  public static Launch of(ProjectFiles files, Snapshot snapshot) {
    return new Launch(files, snapshot, null, CheckedScenarios.none());
  }

  public Launch select(Selection selection) {
    this.selection = selection;
    return this;
  }

  /**
   * Records under {@code <runs-dir>/editor}, where no command takes it for the latest run. Events
   * keep scenario names as written, even where one spells a secret, since an editor goes by them.
   */
  public Launch forEditor() {
    forEditor = true;
    return this;
  }

  public Launch listener(RunListener listener) {
    return listeners(directory -> List.of(listener));
  }

  /** Adds listeners that need the run's directory. */
  public Launch listeners(Function<Path, List<RunListener>> factory) {
    listeners.add(factory);
    return this;
  }

  /** Cancelling stops requests and delays at once. Cleanup steps and teardown still run. */
  public Launch cancellation(Cancellation cancellation) {
    this.cancellation = cancellation;
    return this;
  }

  /** Hears, on the listeners' thread, of side files that the record had to do without. */
  public Launch warnings(Consumer<String> warnings) {
    this.warnings = warnings;
    return this;
  }

  /** Lets a debugger hold each scenario between its requests. */
  public Launch gate(DebugGate gate) {
    this.gate = gate;
    return this;
  }

  public Launch runId(String runId) {
    this.runId = runId;
    return this;
  }

  public Launch jobs(int jobs) {
    this.jobs = Math.max(jobs, 1);
    return this;
  }

  /** How many cases each property runs. */
  public Launch cases(int cases) {
    this.cases = cases;
    return this;
  }

  /** Narrows the selection to one case of one property. */
  public Launch reproduce(CaseToken token) {
    this.reproduce = token;
    return this;
  }

  public Launch maxFail(long maxFail) {
    this.maxFail = maxFail;
    return this;
  }

  public Launch shuffle(boolean shuffle) {
    this.shuffle = shuffle;
    return this;
  }

  /** Keeps every exchange in the run's directory. */
  public Launch store(boolean store) {
    this.store = store;
    return this;
  }

  public Launch shard(Shard shard) {
    this.shard = shard;
    return this;
  }

  /** Narrows the selection to what an earlier run left. */
  public Launch rerun(Rerun rerun) {
    this.rerun = rerun;
    return this;
  }

  /** Adds to the configured metadata. */
  public Launch metadata(Map<String, String> pairs) {
    metadata.putAll(pairs);
    return this;
  }

  /**
   * Runs, and returns once every listener has had the last event.
   *
   * @throws ProefException when the run is refused: nothing was sent, and no listener was called
   */
  public Outcome run() {
    refuseBrokenConfiguration(files, snapshot);
    String id = runId != null ? runId : Runs.newId();
    List<Scenario> setup = Scenarios.of(snapshot, Phase.SETUP);
    List<Scenario> all = Scenarios.of(snapshot, Phase.MAIN);
    List<Scenario> teardown = Scenarios.of(snapshot, Phase.TEARDOWN);
    List<Scenario> chosen =
        all.stream().filter(selection::selects).filter(this::isToReproduce).toList();
    if (reproduce != null
        && Stream.of(setup, all, teardown).flatMap(List::stream).noneMatch(this::isToReproduce)) {
      throw ProefException.user(
          "the token is of no scenario here; has its name or its file changed?");
    }
    Environment environment = new Environment(snapshot.inputs().environment());
    Path root = files.project().root();
    Map<String, String> secrets =
        Secrets.resolve(
            everySecret != null
                ? everySecret
                : Scenarios.secretsOf(
                    snapshot, Stream.of(setup, chosen, teardown).flatMap(List::stream).toList()),
            environment,
            root);
    Globals globals = files.globals();
    KnownAtStart.mask(redactor, snapshot, secrets.values(), globals, id);
    RunScope scope = new RunScope(all, chosen, shard, rerun);
    RunPlan plan = plan(id, setup, scope, teardown);

    Path runs = files.project().resolve(settings.run().runsDir());
    // A run that selects nothing deletes no old runs, since --rerun may still need them.
    int keep = scope.selectsNothing() ? Integer.MAX_VALUE : settings.run().keepRuns();
    RunDirectory directory =
        RunDirectory.create(forEditor ? runs.resolve("editor") : runs, id, keep);
    List<RunListener> audience =
        new ArrayList<>(List.of(new RecordWriter(directory.path(), warnings)));
    listeners.forEach(factory -> audience.addAll(factory.apply(directory.path())));
    ExchangeSinks sinks = new ExchangeSinks(snapshot, directory.path(), id, redactor, store);
    sinks.listener().ifPresent(audience::add);
    EventQueue events = new EventQueue(redactor, !forEditor, audience);
    RunEvent.RunStarted head;
    RunSummary summary;
    try (sinks;
        events;
        SharedConnections connections = new SharedConnections()) {
      head = (RunEvent.RunStarted) events.publish(plan.head());
      directory.writeSidecars(
          InputsDigest.of(snapshot),
          shard,
          scope.selected(),
          forEditor ? null : scope.agenda(settings.sla().p95Ms()),
          events::warnOnce);
      if (rerun != null) {
        rerun.notices().forEach(events::publish);
      }
      cautions(all).forEach(events::warnOnce);
      RunContext context =
          new RunContext(
              id,
              snapshot,
              new HurlEngine(environment.asMap(), connections),
              settings.http().withPaths(path -> files.project().resolve(path).toString()),
              secrets,
              globals,
              new ArtifactFiles(directory.artifacts(), files.names()),
              redactor,
              events,
              propertyPlan(runs, events),
              Optional.ofNullable(gate),
              sinks.judging(),
              new Logins());
      boolean filtered = chosen.size() < all.size() || isPartOfTheSuite();
      summary =
          sinks.conclude(
              Run.execute(context, plan, cancellation)
                  .with(scope.leftOut())
                  .with(connections.finish()),
              filtered,
              shard != null,
              rerun,
              events);
      save(globals, runs, events);
      events.publish(new RunEvent.RunFinished(summary));
    }
    return new Outcome(
        head, events.withFailures(summary), directory.path(), sinks.report(), sinks.written());
  }

  /** Whether the path that was named lies inside the configured suite. */
  private boolean isPartOfTheSuite() {
    Path named = files.suitePath().map(Path::normalize).orElse(null);
    Path whole = files.project().suite().map(Path::normalize).orElse(null);
    return named != null && whole != null && named.startsWith(whole) && !named.equals(whole);
  }

  static void refuseBrokenConfiguration(ProjectFiles files, Snapshot snapshot) {
    FileId config = files.project().source().id();
    List<Diagnostic> errors =
        Stream.concat(
                snapshot.inputs().problems().stream(), snapshot.config().diagnostics().stream())
            .filter(it -> it.isError() && it.location().file().equals(config))
            .distinct()
            .toList();
    if (!errors.isEmpty()) {
      throw new DiagnosticsException(errors, snapshot::source);
    }
  }

  private boolean isToReproduce(Scenario scenario) {
    return reproduce == null || reproduce.names(scenario.id());
  }

  private PropertyPlan propertyPlan(Path runs, EventQueue events) {
    return new PropertyPlan(
        cases,
        settings.property().shrinkRequests(),
        Duration.ofMillis(settings.property().shrinkMs()),
        Optional.ofNullable(reproduce),
        token -> redactor.mask(files.commands().line("test", List.of("--reproduce", token.text()))),
        new LastFailures(runs.resolve(".properties"), events::warnOnce));
  }

  private RunPlan plan(String id, List<Scenario> setup, RunScope scope, List<Scenario> teardown) {
    List<Scenario> ours = scope.scenarios();
    return new RunPlan(
        new RunEvent.RunStarted(
            id,
            settings.profile(),
            metadata,
            shuffle,
            rerun == null ? null : rerun.baseId(),
            System.currentTimeMillis()),
        Scenarios.queue(snapshot, checked, Phase.SETUP, setup),
        Scenarios.queue(snapshot, checked, Phase.MAIN, shuffle ? Shuffle.of(ours, id) : ours),
        Scenarios.queue(snapshot, checked, Phase.TEARDOWN, teardown),
        scope.whyEmpty(selection),
        rerun == null ? List.of() : rerun.earlier(),
        jobs,
        maxFail,
        shard != null && shard.mergeFollows()
            ? new Settings.Sla(null, settings.sla().maxMs())
            : settings.sla());
  }

  private List<String> cautions(List<Scenario> all) {
    List<String> cautions = new ArrayList<>(selection.unknownTags(all));
    insecureCaution(settings).ifPresent(cautions::add);
    TagExpression exclusive = settings.run().exclusiveTags();
    if (exclusive != null
        && all.stream().noneMatch(scenario -> exclusive.matches(scenario.tags()))) {
      cautions.add("`exclusive-tags` matches no scenario: " + exclusive.text());
    }
    return cautions;
  }

  static Optional<String> insecureCaution(Settings settings) {
    String where =
        settings.profile() == null ? "" : " under the profile `" + settings.profile() + "`";
    return Optional.of("TLS certificates are not verified: `insecure` is set" + where)
        .filter(any -> settings.http().insecure());
  }

  private void save(Globals globals, Path runs, EventQueue events) {
    try {
      // The lock lies among the records, which version control already ignores.
      globals.save(runs.resolve(".state.lock"));
    } catch (IOException e) {
      events.warnOnce(
          ProefException.cannot("save", StateFile.of(settings.profile()), e).getMessage());
    }
  }
}
