package dev.proef.runner.redact;

import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.Slugs;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.feature.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a secret that a scenario's name or sentence spells out of its artifact's names and
 * comments. The requests stay as they are, since they must replay.
 *
 * @param artifact under the name that it is written by
 * @param files their texts by name
 */
public record ArtifactRedaction(Artifact artifact, Map<String, String> files) {
  /** The lines of the Hurl, and of its map, that quote the feature. */
  private static final Pattern QUOTING =
      Pattern.compile("(?m)(?<=^# ).* — .*|(?<=^ {8}\"text\": ).*");

  public static ArtifactRedaction of(Artifact plain, Redactor redactor) {
    boolean spelt = redactor.findsSecret(plain.id().name());
    for (Step step : plain.loweredFrom().map(Scenario::steps).orElse(List.of())) {
      spelt |= redactor.findsSecret(step.text());
    }
    if (!spelt) {
      return new ArtifactRedaction(plain, plain.files());
    }
    String slug = slug(plain.id(), plain.key(), plain.slug(), redactor);
    Map<String, String> files = new LinkedHashMap<>();
    plain
        .files()
        .forEach(
            (name, text) ->
                files.put(
                    name.replace(plain.slug(), slug),
                    QUOTING
                        .matcher(text.replace(plain.slug(), slug))
                        .replaceAll(
                            it -> Matcher.quoteReplacement(redactor.maskName(it.group())))));
    return new ArtifactRedaction(
        new Artifact(
            plain.id(),
            plain.key(),
            plain.loweredFrom(),
            slug,
            plain.hurl(),
            plain.tree(),
            plain.steps(),
            plain.secrets(),
            plain.globals(),
            plain.assets(),
            plain.trace()),
        files);
  }

  /** The key keeps apart the scenarios whose names differ only in a secret. */
  static String slug(ScenarioId id, ScenarioKey key, String plain, Redactor redactor) {
    String name = redactor.maskName(id.name());
    return name.equals(id.name())
        ? plain
        : Slugs.of(new ScenarioId(id.file(), name)) + "--" + key.digest();
  }
}
