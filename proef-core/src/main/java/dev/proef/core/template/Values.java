package dev.proef.core.template;

import dev.proef.core.config.ConfigVariable;
import dev.proef.core.text.MappedText;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What references resolve to, besides a macro's arguments.
 *
 * @param url the merged {@code [url]} table
 * @param vars the merged {@code [vars]} table
 * @param headers the merged {@code [http.headers]} table
 * @param start when the run began
 * @param sentAsCredential whether any scenario sends an environment variable or a global as a
 *     credential; the first answer takes a look at the whole project
 */
public record Values(
    Map<String, MappedText> url,
    Map<String, MappedText> vars,
    List<ConfigVariable> headers,
    Map<String, String> environment,
    Map<String, SavedGlobal> globals,
    String runId,
    Instant start,
    Predicate<HiddenValue> sentAsCredential) {
  private static final Predicate<HiddenValue> BLIND = Set.of()::contains;

  /** The same, blind to what other scenarios send, for text that nobody sees. */
  public Values unshared() {
    return new Values(url, vars, headers, environment, globals, runId, start, BLIND);
  }

  /** Whether a value is a credential whatever its name: it holds one, or is sent as one. */
  public boolean isCredential(HiddenValue.Source source, String name, String value) {
    return CredentialText.loginOf(value).isPresent()
        || !CredentialText.inQueryOf(value).isEmpty()
        || (source == HiddenValue.Source.GLOBAL && CredentialText.hasMember(value))
        || isSentAsCredential(source, name, value);
  }

  /** Whether some scenario sends a value as a credential, and it is no ordinary one. */
  public boolean isSentAsCredential(HiddenValue.Source source, String name, String value) {
    return !sentAsCredential.equals(BLIND)
        && !Credentials.isOrdinary(value)
        && sentAsCredential.test(HiddenValue.of(source, name));
  }

  /** The same, as one scenario of one run sees it. */
  public Values forRun(String id, Map<String, SavedGlobal> currentGlobals) {
    return new Values(url, vars, headers, environment, currentGlobals, id, start, sentAsCredential);
  }

  public Values startingAt(Instant moment) {
    return new Values(url, vars, headers, environment, globals, runId, moment, sentAsCredential);
  }
}
