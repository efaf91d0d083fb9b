package dev.proef.core.lint;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.match.WantedSyntax;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.BodyExpectation;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Expectation;
import dev.proef.core.pack.HurlBlockCheck;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Table;
import dev.proef.core.template.Reference;
import dev.proef.core.template.ReferenceSyntax;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.yaml.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The errors that any call of a macro would meet. A suite is valid as long as nothing calls it, so
 * until then they are warnings.
 */
public final class LatentErrors {
  private final Macro macro;
  private final Catalog catalog;
  private final List<Diagnostic> found = new ArrayList<>();

  private LatentErrors(Macro macro, Catalog catalog) {
    this.catalog = catalog;
    this.macro = macro;
  }

  static List<Diagnostic> of(Macro macro, Catalog catalog) {
    LatentErrors errors = new LatentErrors(macro, catalog);
    if (!macro.malformed() && macro.problems().isEmpty()) {
      errors.references(macro.bind());
      macro.allSteps().forEach(errors::step);
      macro.expectations().forEach(errors::item);
      errors.found.addAll(HurlBlockCheck.assertErrors(macro));
    }
    return errors.asWarnings();
  }

  /** The same for any use of an actor. */
  public static List<Diagnostic> of(Actor actor, Catalog catalog) {
    LatentErrors errors = new LatentErrors(actor.login(), catalog);
    if (actor.problems().isEmpty()) {
      actor.login().steps().forEach(errors::step);
      errors.references(actor.headers());
    }
    return errors.asWarnings();
  }

  private List<Diagnostic> asWarnings() {
    return found.stream().map(it -> it.withCode(Code.FAILS_WHEN_CALLED)).toList();
  }

  /** The diagnostics of one file, less the warnings that a call has turned into errors. */
  public static List<Diagnostic> withoutMet(Collection<Diagnostic> all) {
    Set<Location> errors =
        all.stream()
            .filter(Diagnostic::isError)
            .map(Diagnostic::location)
            .collect(Collectors.toSet());
    return all.stream()
        .filter(it -> it.code() != Code.FAILS_WHEN_CALLED || !errors.contains(it.location()))
        .toList();
  }

  private void step(MacroStep step) {
    step.texts().forEach(this::references);
    references(step.bind());
    references(step.with());
  }

  private void item(Expectation item) {
    MappedText status = item.status();
    references(status);
    references(item.hurl());
    item.bodyTexts().forEach(this::references);
    item.body().stream().filter(BodyExpectation::isDocument).forEach(this::document);
    if (status != null && !status.text().contains("${") && !Expectation.isStatus(status.text())) {
      found.add(Expectation.badStatus(status.text(), status.location().orElse(macro.location())));
    }
  }

  private void document(BodyExpectation check) {
    for (MappedText text : check.values()) {
      boolean json = check.pair().value() instanceof Node.Scalar && !text.text().startsWith("#");
      MappedText whole =
          json ? text : new MappedText.Builder().append("\"").append(text).append("\"").build();
      try {
        WantedSyntax.readUnresolved(whole.text());
      } catch (WantedSyntax.Mistake mistake) {
        // A reference may bring any syntax, and YAML's strings need no escapes.
        Diagnostic problem = mistake.in(whole, macro.location());
        if (problem.code() == Code.UNKNOWN_MARKER || (json && !text.text().contains("${"))) {
          found.add(problem);
        }
      }
    }
  }

  private void references(Table table) {
    table.rows().forEach(row -> references(row.value()));
  }

  private void references(@Nullable MappedText text) {
    if (text != null) {
      for (Reference reference : Reference.findAll(text.text())) {
        ReferenceSyntax.problem(text, reference, macro.location())
            .or(
                () ->
                    ReferenceSyntax.unknownArgument(
                        text, reference, macro.paramNames(), macro.location()))
            .or(() -> unknownGenerator(text, reference))
            .ifPresent(found::add);
      }
    }
  }

  private Optional<Diagnostic> unknownGenerator(MappedText text, Reference reference) {
    return catalog.incomplete()
        ? Optional.empty()
        : ReferenceSyntax.unknownGenerator(
            text, reference, catalog.generators().names(), macro.location());
  }
}
