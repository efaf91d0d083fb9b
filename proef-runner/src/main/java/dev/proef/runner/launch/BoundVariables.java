package dev.proef.runner.launch;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.lower.BoundEntries;
import dev.proef.core.pack.BindScope;
import dev.proef.core.pack.FragmentCall;
import dev.proef.core.template.Filler;
import dev.proef.core.template.Namespace;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Resolver;
import dev.proef.core.template.Scope;
import dev.proef.core.template.Values;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.Secrets;
import dev.proef.runner.redact.Redactor;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The values that a suite's macros bind for the fragments of one file, outside any scenario. */
final class BoundVariables {
  /** A bind, and what it comes to. */
  record Found(BoundEntries.Given bind, String text) {}

  /** A bind resolves once for each fragment, so that all reads of it get the same fake. */
  private record Use(Location key, int fragment, String macro) {}

  private final Map<Use, Optional<Filler>> resolved = new HashMap<>();
  private final Map<String, String> secrets = new HashMap<>();
  private final List<FragmentCall> calls;
  private final Resolver resolver;
  private final Environment environment;
  private final Path root;
  private final Redactor redactor;

  BoundVariables(Snapshot snapshot, FileId file, Values values, Path root, Redactor redactor) {
    this.calls =
        FragmentCall.into(file, snapshot.packs(snapshot.usersOf(file)), snapshot.fragments());
    this.resolver = new Resolver(values, (name, at) -> Optional.empty(), unresolved -> {});
    this.environment = new Environment(values.environment());
    this.root = root;
    this.redactor = redactor;
  }

  /**
   * What the first macro that can tell binds for the fragment at an offset. No sentence calls it,
   * so a param counts only with its default.
   *
   * @throws ProefException when the value needs a secret that is not set
   */
  Optional<Found> find(String name, int offset, Function<String, Optional<String>> variables) {
    for (FragmentCall call : calls) {
      for (BindScope.Key key : call.binds()) {
        if (key.name().equals(name) && call.fragment().span().touches(offset)) {
          Location at = call.macro().at(key.row().key().span());
          Optional<Filler> value =
              resolved.computeIfAbsent(
                  new Use(at, call.fragment().span().start(), call.macro().name().text()),
                  any -> resolve(call, key));
          Optional<String> text = value.flatMap(it -> text(it, variables));
          if (text.isPresent()) {
            return Optional.of(
                new Found(new BoundEntries.Given(key.row(), at, value.orElseThrow()), text.get()));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** The secrets that the values so far have read, by name. */
  Map<String, String> secrets() {
    return Map.copyOf(secrets);
  }

  private Optional<Filler> resolve(FragmentCall call, BindScope.Key key) {
    Map<String, MappedText> defaults = new HashMap<>();
    call.macro().defaults().rows().forEach(it -> defaults.put(it.key().text(), it.value()));
    return resolver
        .resolve(key.row().value(), new Scope(defaults, Map.of()), call.macro().location())
        .map(Resolved::asValue);
  }

  private Optional<String> text(Filler value, Function<String, Optional<String>> variables) {
    if (value instanceof Filler.Supplied supplied) {
      return Optional.of(masked(supplied));
    } else if (value instanceof Filler.Wrapped wrapped) {
      return text(wrapped.operand(), variables).map(it -> encoded(wrapped.wrapper(), it));
    } else if (value instanceof Filler.Bound bound) {
      return text(bound.value(), variables);
    }
    return joined(
        ((Filler.Authored) value).text().parts(),
        part ->
            part instanceof Resolved.Spliced spliced
                ? text(spliced.value(), variables)
                : filled(
                    HurlParser.template(
                            ((Resolved.Written) part).text().text(), HurlParser.Mode.PLAIN)
                        .tree(),
                    variables));
  }

  private String masked(Filler.Supplied value) {
    String text = value.datum().text();
    if (value.origin() == Filler.Origin.SECRET) {
      text =
          secrets.computeIfAbsent(
              value.name(),
              name ->
                  Objects.requireNonNull(
                      Secrets.resolve(List.of(name), environment, root).get(name)));
      redactor.addSecret(text);
    } else if (value.masked()) {
      redactor.addCredential(text);
    }
    return text;
  }

  private String encoded(Namespace wrapper, String plain) {
    String text = wrapper == Namespace.RAW ? plain : wrapper.transform().apply(plain);
    if (redactor.finds(plain)) {
      redactor.add(text);
    }
    return text;
  }

  /** Absent when a placeholder has no value, as a function never has. */
  static Optional<String> filled(HurlString string, Function<String, Optional<String>> variables) {
    return joined(
        string.parts(),
        part ->
            part instanceof HurlString.Text text
                ? Optional.of(text.value())
                : part instanceof Placeholder read
                    ? variables.apply(read.name().text())
                    : Optional.empty());
  }

  private static <T> Optional<String> joined(List<T> parts, Function<T, Optional<String>> text) {
    StringBuilder all = new StringBuilder();
    for (T part : parts) {
      Optional<String> next = text.apply(part);
      if (next.isEmpty()) {
        return next;
      }
      all.append(next.get());
    }
    return Optional.of(all.toString());
  }
}
