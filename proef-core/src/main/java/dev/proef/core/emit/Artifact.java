package dev.proef.core.emit;

import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.lower.DrawTrace;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The Hurl file of one scenario. Spans of its steps and tree are offsets into {@code hurl}.
 *
 * @param loweredFrom absent for entries that were taken from a .hurl file as they stand
 * @param steps in running order, cleanups last
 * @param secrets what each secret variable holds, by variable
 */
public record Artifact(
    ScenarioId id,
    ScenarioKey key,
    Optional<Scenario> loweredFrom,
    String slug,
    MappedText hurl,
    HurlFile tree,
    List<ArtifactStep> steps,
    SortedMap<String, HiddenValue> secrets,
    ReplayGlobals globals,
    List<Asset> assets,
    DrawTrace trace) {
  /**
   * A file that the scenario reads.
   *
   * @param name as the Hurl names it, which is also its path under the asset root
   * @param file where it lies: beside the feature, or beside the fragment that names it
   */
  public record Asset(String name, FileId file) {}

  /** Only for an artifact that is known to come from a scenario. */
  public Scenario scenario() {
    return loweredFrom.orElseThrow();
  }

  /** The steps by batch. An optional step has one of its own, and so has each cleanup step. */
  public List<List<ArtifactStep>> batches() {
    List<List<ArtifactStep>> batches = new ArrayList<>();
    for (ArtifactStep step : steps) {
      if (step.batch() == batches.size()) {
        batches.add(new ArrayList<>());
      }
      batches.get(step.batch()).add(step);
    }
    return batches;
  }

  public boolean hasVariablesFile() {
    return globals.needFileBeside(secrets);
  }

  /** The files to write, by name: the Hurl, its line map and, if it needs any, its variables. */
  public Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    files.put(slug + ".hurl", hurl.text());
    files.put(slug + ".map.json", Sidecars.map(this));
    if (hasVariablesFile()) {
      files.put(slug + ".vars", Sidecars.vars(this));
    }
    return files;
  }
}
