package dev.proef.core.emit;

import dev.proef.core.diag.Code;
import dev.proef.core.feature.Scenario;
import dev.proef.core.hurl.HurlError;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.lower.LoweredScenario;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.lower.LoweringDiagnostics;
import dev.proef.core.lower.Sender;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Values;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.ShellWords;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Joins a scenario's steps into one Hurl file, and parses the result: that verdict is final. */
public final class Emitter {
  private record Placed(PlannedStep planned, Span span, List<String> captures) {}

  private final Scenario scenario;
  private final MappedText.Builder out = new MappedText.Builder();
  private final List<Placed> placed = new ArrayList<>();

  /** Whose cookies stock hurl holds; absent before the first request. */
  private @Nullable String cookiesOf;

  private Emitter(Scenario scenario) {
    this.scenario = scenario;
  }

  /** The artifact; absent after an error, which has been reported. */
  public static Optional<Artifact> emit(
      ArtifactPlan whole, String slug, Values values, LoweringDiagnostics findings) {
    LoweredScenario lowered = whole.lowered();
    List<PlannedStep> plan = whole.steps();
    SortedMap<String, HiddenValue> secrets = whole.secrets();
    List<Artifact.Asset> assets = whole.assets();
    ReplayGlobals globals = ReplayGlobals.of(whole, values);

    Emitter emitter = new Emitter(lowered.scenario());
    emitter.header(slug, !assets.isEmpty(), secrets, globals);
    for (int start = 0, end = 1; start < plan.size(); start = end++) {
      while (end < plan.size() && plan.get(end).step.isExpect()) {
        end++;
      }
      emitter.request(plan.get(start), plan.subList(start + 1, end));
    }
    MappedText hurl = emitter.out.build();
    HurlFile tree = HurlParser.parse(hurl.text(), HurlParser.Mode.EMITTED);
    if (!tree.ok()) {
      emitter.blame(tree.errors().get(0), hurl, findings);
      return Optional.empty();
    }
    return Optional.of(
        new Artifact(
            lowered.scenario().id(),
            lowered.scenario().key(),
            Optional.of(lowered.scenario()),
            slug,
            hurl,
            tree,
            emitter.steps(tree),
            secrets,
            globals,
            assets,
            lowered.trace()));
  }

  private void header(
      String slug, boolean hasAssets, Map<String, HiddenValue> secrets, ReplayGlobals globals) {
    out.append("# proef artifact — ").append(oneLine(scenario.name()));
    out.append("\n# source: ").append(place(scenario.line()));
    out.append("\n# replay: hurl --test ").append(slug).append(".hurl");
    out.append(globals.needFileBeside(secrets) ? " --variables-file " + slug + ".vars" : "");
    out.append(hasAssets ? " --file-root assets/" + slug : "");
    secrets.forEach(this::secret);
    globals.options().forEach(option -> out.append(" " + option));
    out.append("\n");
  }

  private void secret(String variable, HiddenValue value) {
    String word = HiddenShellWords.of(value);
    // A comment cannot hold a line break, so the shell is asked for the whole of such a value.
    if (!word.equals(oneLine(word))) {
      word = HiddenShellWords.of(HiddenValue.of(HiddenValue.Source.SECRET, variable));
    }
    out.append(" --secret " + ShellWords.join(List.of(oneLine(variable) + "=")) + word);
  }

  private void request(PlannedStep request, List<PlannedStep> expects) {
    LoweredStep step = request.step;

    out.append("\n# ")
        .append(place(step.sentence().line()))
        .append(" — ")
        .append(oneLine(step.sentence().text()));
    out.append(step.fullLabel().map(label -> " (" + oneLine(label) + ")\n").orElse("\n"));
    out.append(request.cleanup != null ? "# cleanup\n" : step.optional() ? "# optional\n" : "");
    actor(request);
    int start = out.length();
    List<Span> merged = StepText.append(request, expects, out);
    List<String> captures = step.payload().captures();
    expects.forEach(expect -> captures.addAll(expect.step.payload().captures()));
    placed.add(new Placed(request, new Span(start, out.length()), captures));
    for (int i = 0; i < expects.size(); i++) {
      placed.add(new Placed(expects.get(i), merged.get(i), List.of()));
    }
  }

  private void actor(PlannedStep request) {
    Sender sender = request.step.sender();
    if (sender.actor() != null) {
      out.append("# actor: " + sender.name() + "\n");
    }
    if (!request.skipped) {
      if (cookiesOf != null && !cookiesOf.equals(sender.name())) {
        // Stock hurl obeys this comment. Our engine keeps a store for each actor.
        out.append("# @cookie_storage_clear\n");
      }
      cookiesOf = sender.name();
    }
  }

  private List<ArtifactStep> steps(HurlFile tree) {
    Source lines = new Source(scenario.id().file(), tree.text());
    List<ArtifactStep> steps = new ArrayList<>();
    int entry = 0;
    for (Placed step : placed) {
      int first = entry;
      while (!step.planned.step.isExpect()
          && entry < tree.entries().size()
          && tree.entries().get(entry).span().start() < step.span.end()) {
        entry++;
      }
      LoweredScenario.Cleanup cleanup = step.planned.cleanup;
      steps.add(
          new ArtifactStep(
              step.planned.step,
              step.planned.batch,
              step.planned.index,
              step.span,
              lines.line(step.span.start()) + 1,
              lines.line(step.span.end()),
              tree.entries().subList(first, entry),
              step.captures,
              cleanup == null
                  ? null
                  : new ArtifactStep.Cleanup(cleanup.from(), cleanup.to(), step.planned.needs)));
    }
    return steps;
  }

  private void blame(HurlError error, MappedText hurl, LoweringDiagnostics findings) {
    LoweredStep step = placed.get(0).planned.step;
    for (Placed candidate : placed) {
      if (candidate.span.touches(error.span().start())) {
        step = candidate.planned.step;
      }
    }
    Location written = hurl.locate(error.span()).orElse(step.location());
    findings.add(
        scenario,
        step.sentence(),
        Code.INVALID_ARTIFACT.at(written, "this gives invalid Hurl: " + error.message()));
  }

  private String place(int line) {
    return oneLine(scenario.id().file().path()) + ":" + line;
  }

  /** A comment ends at a line break, and what followed would be read as Hurl. */
  private static String oneLine(String text) {
    return text.replace('\n', ' ').replace('\r', ' ');
  }
}
