package dev.proef.core.lint;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Spelling;
import dev.proef.core.emit.Artifact;
import dev.proef.core.emit.ArtifactStep;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.PredicateKind;
import dev.proef.core.hurl.Query;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.lower.LoweringDiagnostics;
import dev.proef.core.openapi.Deployment;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.Operation;
import dev.proef.core.openapi.Shape;
import dev.proef.core.openapi.WrittenPath;
import dev.proef.core.openapi.WrittenUrl;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Warns of paths and JSONPaths that the API's contract does not have. For one thread. */
public final class ContractLint {
  private static final String ELSEWHERE =
      "if this request is for another service, say where the API is with `url` under [contract]";

  private final Deployment api;
  private final Function<String, Optional<String>> resolve;

  /**
   * @param resolve gives the value of a reference such as {@code ${url:base}}, if it has one
   */
  public ContractLint(Deployment api, Function<String, Optional<String>> resolve) {
    this.api = api;
    Map<String, Optional<String>> resolved = new HashMap<>();
    this.resolve = reference -> resolved.computeIfAbsent(reference, resolve);
  }

  public List<Diagnostic> of(Macro macro) {
    List<Diagnostic> found = new ArrayList<>();
    for (MacroStep.Inline inline : macro.bodies(MacroStep.Inline.class)) {
      inline
          .tree()
          .entries()
          .forEach(entry -> check(entry, inline.hurl(), (span, it) -> found.add(it)));
    }
    return found;
  }

  public List<Diagnostic> of(FragmentFile file) {
    List<Diagnostic> found = new ArrayList<>();
    MappedText text = file.source().whole();
    file.fragments().stream()
        .filter(fragment -> !goesElsewhere(fragment.entry()))
        .forEach(fragment -> check(fragment.entry(), text, (span, it) -> found.add(it)));
    return found;
  }

  /** Whether its URL starts with a variable that is named after another service's address. */
  private boolean goesElsewhere(Entry entry) {
    List<HurlString.Part> url = entry.request().url().parts();
    return !url.isEmpty()
        && url.get(0) instanceof Placeholder first
        && resolve
            .apply("${url:" + first.name().text() + "}")
            .filter(it -> api.baseUrl() != null && !Deployment.sameHost(it, api.baseUrl()))
            .isPresent();
  }

  /**
   * Reports what only a whole scenario shows, on its own sentences: a value of the feature that
   * goes astray, and an {@code expect:} macro that does not suit the request before it.
   */
  public void check(Artifact artifact, LoweringDiagnostics findings) {
    FileId feature = artifact.id().file();
    for (ArtifactStep host : artifact.steps()) {
      for (Entry entry : host.entries()) {
        check(
            entry,
            artifact.hurl(),
            (span, problem) -> {
              ArtifactStep owner =
                  artifact.steps().stream()
                      .filter(it -> it.lowered().isExpect() && it.span().contains(span))
                      .findFirst()
                      .orElse(host);
              Step sentence = owner.lowered().sentence();
              if (problem.location().file().equals(feature)) {
                findings.add(artifact.scenario(), sentence, problem);
              } else if (owner.lowered().isExpect()) {
                Diagnostic moved =
                    new Diagnostic(
                        problem.code(),
                        new Location(feature, sentence.written().sentenceSpan()),
                        problem.message(),
                        problem.help(),
                        problem.related(),
                        List.of());
                findings.add(
                    artifact.scenario(),
                    sentence,
                    moved.withRelated(problem.location(), "the path is written here"));
              }
            });
      }
    }
  }

  private void check(Entry entry, MappedText text, BiConsumer<Span, Diagnostic> report) {
    WrittenUrl url = WrittenUrl.of(api, entry.request().url(), text.text(), resolve).orElse(null);
    if (url == null) {
      return;
    }
    Name method = entry.request().method();
    OptionalInt status = entry.expectedStatus();
    Optional<Operation> operation = url.operation(method.text());
    if (operation.isPresent()) {
      if (!url.hasSeveralUses(method.text())) {
        jsonPaths(entry, operation.get(), status, text, report);
      }
    } else if (status.orElse(0) != 404 && status.orElse(0) != 405 && !url.mayFit(method.text())) {
      unknownPath(url, method, text, report);
    }
  }

  private void unknownPath(
      WrittenUrl url, Name method, MappedText text, BiConsumer<Span, Diagnostic> report) {
    String path = url.span().length() == 0 ? "/" : url.span().of(text.text());
    if (!url.methods().isEmpty()) {
      String message =
          "the contract has "
              + String.join(", ", url.methods())
              + " for `"
              + path
              + "`, but no "
              + method.text();
      text.locate(method.span())
          .filter(at -> !url.mayGoOn())
          .ifPresent(at -> report.accept(method.span(), Code.UNKNOWN_PATH.at(at, message)));
      return;
    }
    WrittenUrl.Stray stray = url.stray().orElse(null);
    Location at = stray == null ? null : text.locate(stray.span()).orElse(null);
    if (stray == null || at == null) {
      return;
    }
    Diagnostic problem = Code.UNKNOWN_PATH.at(at, "the contract has no path `" + path + "`");
    if (Spelling.nearest(stray.span().of(text.text()), stray.known()).isPresent()) {
      problem = problem.suggesting(stray.span().of(text.text()), stray.known());
    } else if (api.baseUrl() == null) {
      problem = problem.withHelp(ELSEWHERE);
    }
    report.accept(stray.span(), problem);
  }

  private static void jsonPaths(
      Entry entry,
      Operation operation,
      OptionalInt status,
      MappedText text,
      BiConsumer<Span, Diagnostic> report) {
    List<Query> queries = new ArrayList<>();
    entry.captures().forEach(capture -> queries.add(capture.query()));
    entry.asserts().stream()
        .filter(it -> !(it.negated() && it.predicate() == PredicateKind.EXISTS))
        .forEach(it -> queries.add(it.query()));
    queries.removeIf(query -> query.kind() != QueryKind.JSONPATH);
    if (queries.isEmpty()) {
      return;
    }
    Shape reply = operation.responseBody(status);
    for (Query query : queries) {
      WrittenPath.Stray stray =
          query.argument() instanceof HurlString path
              ? WrittenPath.stray(reply, path, text.text()).orElse(null)
              : null;
      Location at = stray == null ? null : text.locate(stray.span()).orElse(null);
      if (stray != null && at != null) {
        String which = status.isPresent() ? "the " + status.getAsInt() + " reply" : "any reply";
        Diagnostic problem =
            Code.UNKNOWN_FIELD
                .at(
                    at,
                    "the contract has no `"
                        + stray.name()
                        + "` here in "
                        + which
                        + " of "
                        + operation.name())
                .suggesting(
                    stray.name(),
                    stray.owner().members().keySet(),
                    at.span().length() == stray.name().length() ? at : null);
        Element schema = stray.owner().declaration().orElse(operation.element());
        report.accept(stray.span(), problem.withRelated(schema.location(), "the schema is here"));
      }
    }
  }
}
