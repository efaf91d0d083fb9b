package dev.proef.lsp.ide.markdown;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.template.Values;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Keeps credentials off the screen, by resolving references against masked values. */
public final class Masking {
  public static final String MASK = "***";
  public static final String SECRET_VARIABLE = "PROEF_SECRET_";

  private static final Pattern SENSITIVE =
      Pattern.compile("TOKEN|KEY|SECRET|PASS", Pattern.CASE_INSENSITIVE);

  private Masking() {}

  /**
   * The project's values. What is masked here stays so inside any value or encoding built on it.
   */
  public static Values values(Snapshot snapshot) {
    Values values = snapshot.values();
    List<String> secrets =
        values.environment().entrySet().stream()
            .filter(it -> it.getKey().startsWith(SECRET_VARIABLE) && !it.getValue().isEmpty())
            .map(Map.Entry::getValue)
            .toList();
    return new Values(
        values.url(),
        values.vars(),
        masked(values.environment(), secrets),
        masked(values.globals(), secrets),
        values.runId());
  }

  /** Whether a name suggests that its value is a credential. */
  public static boolean isSensitive(String name) {
    return SENSITIVE.matcher(name).find();
  }

  /** Replaces the placeholders that stand for secrets in resolved text. */
  public static String secrets(String resolved, Collection<String> names) {
    String text = resolved;
    for (String name : names) {
      text = text.replace("{{" + name + "}}", MASK);
    }
    return text;
  }

  private static Map<String, String> masked(Map<String, String> values, List<String> secrets) {
    Map<String, String> masked = new HashMap<>(values);
    masked.replaceAll(
        (name, value) ->
            isSensitive(name) || secrets.stream().anyMatch(value::contains) ? MASK : value);
    return masked;
  }
}
