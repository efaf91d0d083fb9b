package dev.proef.lsp.ide.markdown;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.template.Credentials;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Resolver;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.template.Scope;
import dev.proef.core.template.Values;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Keeps credentials off the screen, by resolving references against masked values. */
public final class Masking {
  private Masking() {}

  /**
   * The project's values. What is masked here stays so inside any value or encoding built on it.
   */
  public static Values values(Snapshot snapshot) {
    return masked(snapshot.values(), Credentials::isSensitive);
  }

  /** The project's values, in which only secrets are masked. */
  public static Values withoutSecrets(Snapshot snapshot) {
    return masked(snapshot.values(), name -> false);
  }

  /** What a text comes to outside any macro, with a mask for each secret. */
  public static Optional<String> resolve(Snapshot snapshot, MappedText written, Location place) {
    Resolver resolver =
        new Resolver(values(snapshot), (name, site) -> Optional.empty(), problem -> {});
    Optional<String> text =
        resolver
            .resolve(written, Scope.EMPTY, place)
            .map(it -> it.shown(Filler.Supplied::masked).text());
    for (String name : resolver.secrets()) {
      text = text.map(it -> it.replace("{{" + name + "}}", Credentials.MASK));
    }
    return text;
  }

  private static Values masked(Values values, Predicate<String> hidden) {
    List<String> secrets = Credentials.secrets(values.environment());
    BiPredicate<String, String> masks =
        (name, value) -> hidden.test(name) || secrets.stream().anyMatch(value::contains);
    Map<String, String> environment = new HashMap<>(values.environment());
    environment.replaceAll((name, value) -> masks.test(name, value) ? Credentials.MASK : value);
    Map<String, SavedGlobal> globals = new HashMap<>(values.globals());
    globals.replaceAll(
        (name, saved) ->
            saved.masked() || masks.test(name, saved.text())
                ? new SavedGlobal(Credentials.MASK, false, saved.masked())
                : saved);
    return new Values(
        values.url(),
        values.vars(),
        values.headers(),
        environment,
        globals,
        values.runId(),
        values.start(),
        values.sentAsCredential());
  }
}
