package dev.proef.lsp.ide.hover;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Arguments;
import dev.proef.core.config.ConfigTable;
import dev.proef.core.config.ConfigVariable;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Pack;
import dev.proef.core.template.Credentials;
import dev.proef.core.template.Namespace;
import dev.proef.core.template.Reference;
import dev.proef.core.template.RunDate;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.markdown.Markdown;
import dev.proef.lsp.ide.markdown.Masking;
import dev.proef.lsp.ide.markdown.Summaries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** On <code>${…}</code>: its value, and where that comes from. */
final class ReferenceHover {
  private static final int VALUE_SHOWN = 500;

  private final Snapshot snapshot;
  private final Location place;
  private final String key;

  private ReferenceHover(Snapshot snapshot, Location place, String key) {
    this.snapshot = snapshot;
    this.place = place;
    this.key = key;
  }

  static Optional<Hover> at(Snapshot snapshot, Source source, int offset) {
    // A fragment is plain Hurl, in which nothing is resolved.
    if (snapshot.fragmentFile(source.id()).isPresent()) {
      return Optional.empty();
    }
    Span line = source.lineAt(offset);
    return Reference.findAll(line.of(source.text())).stream()
        .filter(reference -> reference.span().covers(offset - line.start()))
        .findFirst()
        .flatMap(
            reference -> {
              Span span = reference.span().shift(line.start());
              Reference inner = reference.unwrapped();
              return new ReferenceHover(snapshot, source.at(span), inner.key().text())
                  .describe(source.slice(span), inner)
                  .map(text -> new Hover(span, text + encoding(reference)));
            });
  }

  private static String encoding(Reference reference) {
    return reference
        .namespace()
        .filter(Namespace::wraps)
        .map(it -> "\n\n" + Markdown.code(it.spelling()) + ": " + it.help())
        .orElse("");
  }

  private Optional<String> describe(MappedText written, Reference inner) {
    if (inner.prefix().isEmpty()) {
      return param();
    }

    Markdown page = new Markdown();
    Masking.resolve(snapshot, written, place)
        .ifPresent(value -> page.fence("text", CodePoints.shortened(value, VALUE_SHOWN)));
    return inner.namespace().map(namespace -> page.add(origin(namespace, inner)).toString());
  }

  private Optional<String> param() {
    return snapshot.macrosOn(place.file(), place.span()).stream()
        .filter(macro -> macro.span().contains(place.span()) && macro.declares(key))
        .findFirst()
        .map(this::param);
  }

  private String param(Macro macro) {
    String giver = "given by the step's table or by `with`";
    if (macro.pattern().filter(it -> it.captures().contains(key)).isPresent()) {
      giver = "captured from the sentence";
    } else if (key.equals(Arguments.DOCSTRING)) {
      giver = "the step's docstring";
    }
    String fallback =
        macro.defaults().get(key).map(it -> Hover.byDefault(it.value().text())).orElse("");
    return "A param of " + Markdown.bold(macro.name().text()) + ", " + giver + "." + fallback;
  }

  private String origin(Namespace namespace, Reference reference) {
    Map<String, String> environment = snapshot.values().environment();
    return switch (namespace) {
      case URL -> configured(snapshot.settings().url().get(key), namespace);
      case VARS -> configured(snapshot.settings().vars().get(key), namespace);
      case ENV ->
          environment.containsKey(key)
              ? "From the environment variable " + Markdown.code(key) + "."
              : (reference.fallback().isPresent() ? "The default, since " : "")
                  + Markdown.code(key)
                  + " is not set.";
      case SECRET -> {
        String variable = Credentials.variable(key, environment::containsKey);
        yield environment.containsKey(variable)
            ? "A secret, from the environment variable " + Markdown.code(variable) + "."
            : "A secret, from the secret store, since " + Markdown.code(variable) + " is not set.";
      }
      case GLOBAL -> global();
      case GEN -> GeneratorHover.describe(snapshot, place.file(), key);
      case FAKE -> "A sample. Each run, and each use in a scenario, draws another.";
      case DATE -> "A sample, for a run that starts at " + RunDate.SAMPLE_START + ".";
      case RUN -> "A stand-in. Each run has an id of its own.";
      case BASE64, JSON, URLENCODE, RAW -> namespace.help();
    };
  }

  private String configured(@Nullable ConfigVariable variable, Namespace namespace) {
    if (variable == null) {
      return "`[" + namespace.spelling() + "]` has no such key.";
    }
    String profile =
        variable.profile() == null ? "" : ConfigTable.PROFILES + "." + variable.profile() + ".";
    String written = variable.value().text();
    return "From "
        + Markdown.code("[" + profile + variable.table() + "]")
        + " at "
        + Summaries.place(snapshot, variable.key())
        + (Reference.findAll(written).isEmpty()
            ? "."
            : ", written " + Markdown.code(written) + ".");
  }

  private String global() {
    List<String> savers = new ArrayList<>();
    for (Pack pack : snapshot.packs()) {
      for (Macro macro : pack.macros()) {
        for (MacroStep step : macro.allSteps()) {
          step.saveAs()
              .get(key)
              .map(row -> Summaries.place(snapshot, macro.at(row.key().span())))
              .ifPresent(at -> savers.add(Markdown.bold(macro.name().text()) + " at " + at));
        }
      }
    }
    String state =
        snapshot.values().globals().containsKey(key)
            ? "As the last run saved it."
            : "It has no value yet.";
    return state
        + (savers.isEmpty()
            ? " No step saves it."
            : " Saved by "
                + String.join(", ", savers.subList(0, Math.min(savers.size(), 5)))
                + ".");
  }
}
