package dev.proef.core.analysis;

import dev.proef.core.bind.Binding;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.CredentialFlow;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.core.template.Credentials;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.template.Values;
import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the environment variables and globals that some scenario sends as a credential, which makes
 * them one in all the others. That scenario need not be selected, since a later run may send what
 * this one saves or shows.
 */
final class SharedCredentials {
  /** Fits wherever a global may stand: it is a text, a number and a status. */
  private static final SavedGlobal STAND_IN = new SavedGlobal("200", true, true);

  private final Snapshot snapshot;
  private final Set<String> globals = new HashSet<>();
  private final Set<String> actors = new HashSet<>();
  private final Set<HiddenValue> found = new HashSet<>();

  private SharedCredentials(Snapshot snapshot) {
    this.snapshot = snapshot;
    globals.addAll(snapshot.inputs().globals().keySet());
    globals.addAll(snapshot.savedNames());
    snapshot.packs().forEach(pack -> pack.actors().forEach(it -> actors.add(it.name().text())));
  }

  static Set<HiddenValue> of(Snapshot snapshot) {
    return new SharedCredentials(snapshot).find();
  }

  private Set<HiddenValue> find() {
    Map<String, SavedGlobal> standIns = new HashMap<>();
    globals.forEach(name -> standIns.put(name, STAND_IN));
    Values values = snapshot.values().unshared().forRun(snapshot.values().runId(), standIns);
    // For each shape, whether its values name headers, so that any of them may tell.
    Map<List<String>, Boolean> shapes = new HashMap<>();
    for (Phase phase : Phase.values()) {
      for (FeatureFile feature : snapshot.features(phase)) {
        for (Scenario scenario : feature.scenarios()) {
          List<String> shape = shapeOf(scenario, phase);
          if (shapes.getOrDefault(shape, true)) {
            Optional<Artifact> artifact = snapshot.preparer().emit(scenario, values).artifact();
            artifact.ifPresent(this::collect);
            shapes.put(shape, artifact.filter(SharedCredentials::fillsHeaderName).isPresent());
          }
        }
      }
    }
    return Set.copyOf(found);
  }

  private void collect(Artifact artifact) {
    for (String variable : CredentialFlow.of(artifact.tree()).variables()) {
      // A variable that nothing else supplies reads the global of its name.
      artifact
          .secrets()
          .getOrDefault(variable, HiddenValue.of(HiddenValue.Source.GLOBAL, variable))
          .origins()
          .forEach(found::add);
    }
  }

  private static boolean fillsHeaderName(Artifact artifact) {
    return artifact.tree().entries().stream()
        .flatMap(entry -> entry.request().headers().stream())
        .flatMap(header -> artifact.hurl().segmentsIn(header.key().span()).stream())
        .anyMatch(part -> part.via() != null && part.origin().file().equals(artifact.id().file()));
  }

  /** What decides where a scenario sends values. Most of a large suite shares a few shapes. */
  private List<String> shapeOf(Scenario scenario, Phase phase) {
    List<String> shape = new ArrayList<>(List.of(phase.name()));
    for (Step step : scenario.steps()) {
      if (snapshot.bind(step) instanceof Binding.Bound bound) {
        shape.add(bound.macro().name().text());
        bound.captures().forEach(argument -> shape.add(ifTelling(argument.value())));
        List<MappedText> texts = step.texts();
        texts.subList(1, texts.size()).forEach(text -> shape.add(ifTelling(text)));
      } else {
        shape.add(step.text());
      }
    }
    return shape;
  }

  /**
   * A value tells if it holds a reference, names a credential header or an actor, or could be part
   * of a global's name.
   */
  private String ifTelling(MappedText value) {
    String text = value.text();
    return text.contains("{")
            || Credentials.isCredentialHeader(text)
            || actors.contains(text)
            || globals.stream().anyMatch(name -> name.contains(text))
        ? text
        : "";
  }
}
