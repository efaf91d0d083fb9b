package dev.proef.runner.run;

import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.ArtifactStep;
import dev.proef.core.emit.CredentialFlow;
import dev.proef.core.engine.Captured;
import dev.proef.core.engine.Value;
import dev.proef.core.engine.World;
import dev.proef.core.template.Credentials;
import dev.proef.runner.project.Globals;
import dev.proef.runner.redact.Redactor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** One scenario's variables, and those of its captures that become globals. */
final class RunVariables {
  private final Redactor redactor;
  private final Map<String, Value> globals;
  private final Map<String, String> hidden;
  private final World world;
  private final Map<String, Captured> captures = new HashMap<>();
  private final Map<String, Value> promotions = new HashMap<>();

  /** The names whose value may not be the one that a batch starts with. */
  private final Set<String> unsettled = new HashSet<>();

  /** From here on, whatever the artifact will send as a credential is masked once it is known. */
  RunVariables(RunContext context, Artifact artifact, Globals.View saved) {
    this.redactor = context.redactor();
    this.globals = saved.values();
    this.hidden = HiddenValues.of(artifact, context, saved);
    this.world = new World(globals, redactor::add);
    unsettled.addAll(hidden.keySet());
    world.watchChanges(unsettled::add);
    world.adviseWith(
        name ->
            globals.containsKey(name)
                ? Optional.of("; its capture failed, and an old global does not take its place")
                : context.globals().adviceOn(name));

    CredentialFlow flow = CredentialFlow.of(artifact.tree());
    flow.literals().forEach(redactor::addCredential);
    Set<String> credentials = new HashSet<>(flow.variables());
    for (ArtifactStep step : artifact.steps()) {
      for (String name : step.captures()) {
        // The scenario that sends a login may not be one that sends its token.
        if (Credentials.isCredentialName(name) || step.lowered().sender().isCredential(name)) {
          credentials.add(name);
        }
      }
      for (String name : step.lowered().saveAs()) {
        if (!credentials.contains(name) && context.globals().isCredential(name)) {
          credentials.add(name);
        }
      }
    }
    world.watchCredentials(credentials::contains, redactor::addCredential);
    credentials.forEach(name -> world.get(name).ifPresent(world::noteCredential));
  }

  World world() {
    return world;
  }

  /** Each batch starts from what the last one left, under captures, then secrets. */
  void startBatch() {
    for (String name : List.copyOf(unsettled)) {
      Optional.ofNullable(captures.get(name)).ifPresent(it -> world.put(name, it.value()));
      Optional.ofNullable(hidden.get(name)).ifPresent(it -> world.put(name, Value.of(it)));
    }
    unsettled.clear();
  }

  boolean wasCaptured(String name) {
    return captures.containsKey(name);
  }

  /** Notes that a step failed or did not run, so that no old global stands in for its captures. */
  @SuppressWarnings("ReferenceEquality")
  void missed(ArtifactStep step) {
    for (String name : step.captures()) {
      // Compared by identity: only the global's own value goes, not an equal one set by this
      // scenario.
      if (!wasCaptured(name) && world.get(name).orElse(null) == globals.get(name)) {
        world.remove(name);
      }
    }
  }

  /**
   * Takes in what one step captured.
   *
   * @return why some of {@code saveAs} will not be saved
   */
  Optional<String> keep(List<Captured> captured, List<String> saveAs) {
    Set<String> refused = new TreeSet<>();
    for (Captured capture : captured) {
      captures.put(capture.name(), capture);
      unsettled.add(capture.name());
      if (saveAs.contains(capture.name())) {
        // The secret store is encrypted, and the state file is not.
        String text = Globals.textOf(capture.value());
        if (redactor.findsSecret(text)) {
          refused.add(capture.name());
        } else {
          // Later scenarios may send it on, though nothing else has searched this reply.
          redactor.addNamedIn(text);
          promotions.put(capture.name(), capture.value());
        }
      }
    }
    return refused.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "`"
                + String.join("`, `", refused)
                + "` holds a secret, so it is not saved as a global");
  }

  /** The globals, with what this scenario has saved so far. */
  Map<String, Value> globals() {
    Map<String, Value> all = new HashMap<>(globals);
    all.putAll(promotions);
    return all;
  }

  Map<String, Value> promotions() {
    return promotions;
  }
}
