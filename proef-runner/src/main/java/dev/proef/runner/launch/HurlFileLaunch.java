package dev.proef.runner.launch;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.Settings;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.PlainHurl;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.Place;
import dev.proef.core.event.RunEvent;
import dev.proef.core.event.RunListener;
import dev.proef.core.event.RunSummary;
import dev.proef.core.event.ScenarioInfo;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.lower.BoundEntries;
import dev.proef.core.lower.LoweringDiagnostics;
import dev.proef.core.lower.LoweringInputs;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.HurlRequests;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.runner.history.Runs;
import dev.proef.runner.hurlengine.HurlEngine;
import dev.proef.runner.project.DiagnosticsException;
import dev.proef.runner.project.Globals;
import dev.proef.runner.project.ProjectFiles;
import dev.proef.runner.property.LastFailures;
import dev.proef.runner.property.PropertyPlan;
import dev.proef.runner.redact.KnownAtStart;
import dev.proef.runner.run.ArtifactFiles;
import dev.proef.runner.run.EventQueue;
import dev.proef.runner.run.Job;
import dev.proef.runner.run.Logins;
import dev.proef.runner.run.Run;
import dev.proef.runner.run.RunContext;
import dev.proef.runner.run.RunPlan;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One run of requests as they stand in a .hurl file, for an editor. It has no setup or teardown,
 * and leaves no record.
 */
public final class HurlFileLaunch {
  private final ProjectFiles files;
  private final Snapshot snapshot;
  private final FragmentFile file;
  private final SendMemory memory;
  private final String runId = Runs.newId();

  public HurlFileLaunch(
      ProjectFiles files, Snapshot snapshot, FragmentFile file, SendMemory memory) {
    this.files = files;
    this.snapshot = snapshot.startingAt(Instant.now());
    this.file = file;
    this.memory = memory;
  }

  /**
   * Runs, once the file's earlier runs have ended.
   *
   * @param requests one of the file's {@link HurlRequests}; the whole file starts from nothing
   * @throws ProefException when the run is refused: nothing was sent
   */
  public RunSummary run(Scenario requests, RunListener listener, Cancellation cancellation) {
    Launch.refuseBrokenConfiguration(files, snapshot);
    HurlRequests all = HurlRequests.of(file).orElseThrow();
    boolean whole = requests.id().equals(all.whole().id());
    refuseErrors(whole ? new Span(0, file.source().text().length()) : upToNext(requests, all));
    memory.turn.lock();
    try (EventQueue events = new EventQueue(memory.redactor, false, List.of(listener))) {
      if (whole) {
        memory.clear();
      }
      Globals globals = files.globals();
      KnownAtStart.mask(memory.redactor, snapshot, List.of(), globals, runId);
      SendVariables variables = new SendVariables(files, snapshot, file, globals, memory, runId);
      Artifact artifact = artifact(requests, whole, variables);
      RunContext context = context(artifact, variables, globals, events);
      RunPlan plan = plan(requests, artifact);
      events.publish(plan.head());
      Launch.insecureCaution(snapshot.settings()).ifPresent(events::warnOnce);
      RunSummary summary = Run.execute(context, plan, cancellation);
      events.publish(new RunEvent.RunFinished(summary));
      return summary;
    } finally {
      memory.turn.unlock();
    }
  }

  /** A broken line is in no entry, so a request's errors may lie past its end. */
  private Span upToNext(Scenario request, HurlRequests all) {
    int start = request.span().start();
    int next =
        all.each().stream()
            .mapToInt(it -> it.span().start())
            .filter(it -> it > start)
            .findFirst()
            .orElse(Integer.MAX_VALUE);
    return new Span(start, next - 1);
  }

  private void refuseErrors(Span part) {
    List<Diagnostic> errors =
        file.problems().stream()
            .filter(it -> it.isError() && part.touches(it.location().span().start()))
            .toList();
    if (!errors.isEmpty()) {
      throw new DiagnosticsException(errors, snapshot::source);
    }
  }

  /** The entries, with what a macro binds for them written as in a scenario. */
  private Artifact artifact(Scenario requests, boolean whole, SendVariables variables) {
    Source source = file.source();
    List<Entry> entries = file.tree().entries();
    LoweringDiagnostics findings = new LoweringDiagnostics(source);
    BoundEntries bound =
        new BoundEntries(
            requests,
            snapshot.preparer().inputs(requests, snapshot.values(), LoweringInputs.Purpose.RUN),
            findings,
            entries.stream()
                .flatMap(it -> VariableAccess.in(it).stream())
                .map(it -> it.name().text())
                .collect(Collectors.toSet()));
    MappedText.Builder text = new MappedText.Builder();
    int copied = requests.span().start();
    for (Entry entry : entries) {
      Span span = entry.span();
      if (requests.span().contains(span)) {
        Step line = Step.ofLine(source, source.firstLineOf(span));
        text.append(source.slice(new Span(copied, span.start())))
            .append(bound.write(line, source.slice(span), variables.bindsOf(entry, whole)));
        copied = span.end();
      }
    }
    if (findings.errors() > 0) {
      throw new DiagnosticsException(snapshot.preparer().masked(findings), snapshot::source);
    }
    return PlainHurl.artifact(
        requests.id(), file.id().name(), source, text.build(), bound.hidden());
  }

  private RunContext context(
      Artifact artifact, SendVariables variables, Globals globals, EventQueue events) {
    HurlEngine engine = new HurlEngine(snapshot.inputs().environment());
    Path runs = files.project().runsDirectory();
    return new RunContext(
        runId,
        snapshot,
        (http, assetRoot) ->
            new SendSession(engine.open(http, assetRoot, memory.cookies), variables, artifact),
        snapshot.settings().http().withPaths(path -> files.project().resolve(path).toString()),
        variables.secrets(),
        globals,
        new ArtifactFiles(runs, files.names()),
        memory.redactor,
        events,
        new PropertyPlan(
            0,
            0,
            Duration.ZERO,
            Optional.empty(),
            token -> "",
            new LastFailures(runs, events::warnOnce)),
        Optional.empty(),
        null,
        new Logins());
  }

  private RunPlan plan(Scenario requests, Artifact artifact) {
    ScenarioInfo info =
        new ScenarioInfo(
            requests.id(),
            ScenarioKey.ofName(requests.id()),
            Phase.MAIN,
            new Place(requests.location(), requests.line()),
            List.of(),
            artifact.slug(),
            false);
    Job job =
        new Job(
            info,
            (globals, id) -> new PreparedScenario(Optional.of(artifact), List.of()),
            null,
            false);
    return new RunPlan(
        new RunEvent.RunStarted(
            runId,
            snapshot.settings().profile(),
            new TreeMap<>(),
            false,
            null,
            System.currentTimeMillis()),
        List.of(),
        List.of(job),
        List.of(),
        Optional.empty(),
        List.of(),
        1,
        Long.MAX_VALUE,
        new Settings.Sla(null, null));
  }
}
