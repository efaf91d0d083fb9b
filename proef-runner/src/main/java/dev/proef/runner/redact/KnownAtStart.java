package dev.proef.runner.redact;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.template.CredentialText;
import dev.proef.core.template.Credentials;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.HiddenValue.Source;
import dev.proef.core.template.Values;
import dev.proef.runner.project.Globals;
import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells a redactor what must be masked from a run's first event on. */
public final class KnownAtStart {
  private static final Pattern VARIABLE = Pattern.compile("env:([^\\s:}]+)");

  private KnownAtStart() {}

  /** Adds the secrets, the credentials in the environment, and those among the globals. */
  public static void mask(
      Redactor redactor,
      Snapshot snapshot,
      Collection<String> secrets,
      Globals globals,
      String runId) {
    redactor.spareRunId(runId);
    secrets.forEach(redactor::addSecret);
    Values values = snapshot.values();
    for (String name : variablesRead(snapshot)) {
      String value = values.environment().get(name);
      if (value == null) {
        continue;
      }
      redactor.addInsideUrl(value);
      if (Credentials.isCredentialVariable(name)
          || values.isSentAsCredential(Source.ENVIRONMENT, name, value)) {
        redactor.addVariable(name, value);
      }
    }
    globals
        .view()
        .texts()
        .forEach(
            (name, global) -> {
              redactor.addInsideUrl(global.text());
              redactor.addNamedIn(global.text());
              if (global.masked()) {
                redactor.add(global.text());
                redactor.addCredential(global.text());
              } else if (values.isSentAsCredential(Source.GLOBAL, name, global.text())) {
                redactor.addCredential(global.text());
              }
            });
    globals.knowCredentials(
        name -> values.sentAsCredential().test(HiddenValue.of(Source.GLOBAL, name)),
        text -> needsMark(text, redactor));
  }

  /**
   * A marked global is masked whole. What it holds under a credential's name is found again without
   * a mark, and then the rest stays readable, for people and for a contract.
   */
  private static boolean needsMark(String text, Redactor redactor) {
    return redactor.finds(text)
        && (redactor.mask(text).equals(Credentials.MASK)
            || redactor.finds(CredentialText.withoutNamed(text)));
  }

  /** A CI job holds many tokens that are none of the suite's business. */
  private static Set<String> variablesRead(Snapshot snapshot) {
    return snapshot.inputs().texts().values().stream()
        .filter(text -> text.contains("env:"))
        .flatMap(text -> VARIABLE.matcher(text).results())
        .map(read -> read.group(1))
        .collect(Collectors.toSet());
  }
}
