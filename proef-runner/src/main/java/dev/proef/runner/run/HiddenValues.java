package dev.proef.runner.run;

import dev.proef.core.emit.Artifact;
import dev.proef.core.template.CredentialText;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.SavedGlobal;
import dev.proef.runner.project.Globals;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.redact.Redactor;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Works out the values that an artifact reads from secret variables, and has them masked. */
final class HiddenValues {
  private final RunContext context;
  private final Globals.View globals;

  private HiddenValues(RunContext context, Globals.View globals) {
    this.context = context;
    this.globals = globals;
  }

  /**
   * The values by variable.
   *
   * @throws ProefException when one is missing, or its place cannot hold it
   */
  static Map<String, String> of(Artifact artifact, RunContext context, Globals.View globals) {
    HiddenValues hidden = new HiddenValues(context, globals);
    Map<String, String> values = new HashMap<>();
    artifact.secrets().forEach((variable, recipe) -> values.put(variable, hidden.masked(recipe)));
    return values;
  }

  private String masked(HiddenValue recipe) {
    Redactor redactor = context.redactor();
    boolean everywhere = false;
    for (HiddenValue origin : recipe.origins().toList()) {
      String plain = lookUp(origin);
      mask(origin, plain);
      everywhere |= !recipe.equals(origin) && redactor.finds(plain);
    }
    try {
      String value = recipe.value(this::lookUp);
      if (recipe.source() == HiddenValue.Source.STRETCH) {
        recipe.origins().forEach(origin -> mask(origin, value));
      } else if (everywhere) {
        redactor.add(value);
      }
      return value;
    } catch (HiddenValue.Unsendable e) {
      throw ProefException.user(String.valueOf(e.getMessage()));
    }
  }

  private void mask(HiddenValue origin, String value) {
    if (onlyHoldsCredentials(origin)) {
      context.redactor().addNamedIn(lookUp(origin));
      return;
    }
    if (context.redactor().addInsideUrl(value)) {
      // Where the whole of it is a credential, its name or its use has had it masked.
      return;
    }
    if (origin.source() == HiddenValue.Source.ENVIRONMENT) {
      context.redactor().addVariable(origin.name(), value);
    } else if (origin.source() == HiddenValue.Source.GLOBAL) {
      context.redactor().addCredential(value);
    }
  }

  private boolean onlyHoldsCredentials(HiddenValue origin) {
    SavedGlobal saved =
        origin.source() == HiddenValue.Source.GLOBAL ? globals.texts().get(origin.name()) : null;
    return saved != null
        && !saved.masked()
        && CredentialText.hasMember(saved.text())
        && !context.globals().isCredential(origin.name());
  }

  private String lookUp(HiddenValue origin) {
    String name = origin.name();
    Optional<String> value =
        switch (origin.source()) {
          case ENVIRONMENT ->
              Optional.ofNullable(context.snapshot().inputs().environment().get(name));
          case GLOBAL -> Optional.ofNullable(globals.texts().get(name)).map(SavedGlobal::text);
          default -> Optional.ofNullable(context.secrets().get(name));
        };
    // A value is missing only when a global supplied part of its name. That is refused, since an
    // API's reply must not choose which secret is sent.
    return value.orElseThrow(
        () ->
            ProefException.user(
                "a global asks for the " + origin.described() + ", which the suite does not use"));
  }
}
