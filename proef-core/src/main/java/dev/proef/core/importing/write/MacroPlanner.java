package dev.proef.core.importing.write;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.ImportedAuth;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedAuth.HeaderAuth;
import dev.proef.core.importing.model.ImportedAuth.NoAuth;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.FreeName;
import dev.proef.core.text.TakenNames;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names the fragment, macro and sentence of each request, or finds them in the project. */
final class MacroPlanner {
  private final Snapshot project;
  private final Imported source;
  private final Addresses addresses;
  private final Placeholders placeholders;
  private final Catalog catalog;
  private final SentenceBook sentences;
  private final Map<String, Macro> senders = new HashMap<>();
  private final Map<List<String>, String> stems = new HashMap<>();
  private final TakenNames fragments = new TakenNames();
  private final TakenNames macros = new TakenNames();

  MacroPlanner(Snapshot project, Imported source, Addresses addresses, Placeholders placeholders) {
    this.project = project;
    this.source = source;
    this.addresses = addresses;
    this.placeholders = placeholders;
    catalog = project.catalog(Phase.MAIN);
    sentences =
        new SentenceBook(catalog.macros().stream().flatMap(it -> it.pattern().stream()).toList());
    for (Macro macro : catalog.macros()) {
      macros.add(macro.name().text());
      if (macro.steps().size() == 1 && macro.steps().get(0).body() instanceof MacroStep.Ref ref) {
        senders.putIfAbsent(ref.target().name(), macro);
      }
    }
  }

  /** The name of a folder's files. */
  String stem(List<String> folder) {
    return stems.computeIfAbsent(
        folder,
        it ->
            FreeName.like(
                Naming.slug(it.isEmpty() ? source.name() : String.join(" ", it)),
                stems::containsValue));
  }

  ImportedMacro plan(ImportedRequest whole) {
    ImportedAuth actor = actorOf(whole);
    ImportedRequest request =
        actor instanceof NoAuth ? whole : whole.with(whole.url(), whole.headers(), new NoAuth());
    Map<String, Part> binds = new LinkedHashMap<>();
    String entry = placeholders.entry(request, binds);
    String stem = stem(request.folder());
    String wanted =
        Naming.camel(request.id().isEmpty() ? RequestPhrase.of(request) : request.id(), "request");
    String fragment =
        fragments.take(
            stem + "." + wanted,
            it ->
                catalog
                    .fragments()
                    .named(it)
                    .filter(other -> !isSame(other, request, entry))
                    .isPresent());
    if (catalog.fragments().named(fragment).isPresent()) {
      Optional<Macro> sender = Optional.ofNullable(senders.get(fragment));
      String known = sender.map(it -> it.name().text()).orElse("");
      Optional<SentencePattern> pattern = sender.flatMap(Macro::pattern);
      return new ImportedMacro(request, actor, stem, fragment, entry, binds, known, pattern, false);
    }
    String name = macros.take(wanted);
    List<String> params =
        binds.values().stream()
            .filter(it -> it.kind() == Kind.ARGUMENT)
            .map(it -> Naming.camel(it.text(), "value"))
            .distinct()
            .toList();
    return new ImportedMacro(
        request,
        actor,
        stem,
        fragment,
        entry,
        binds,
        name,
        Optional.of(sentences.sentence(request, name, params)),
        true);
  }

  /**
   * An actor's headers go only to an address of the project, and cannot read a scenario's captures.
   */
  private ImportedAuth actorOf(ImportedRequest request) {
    boolean fits =
        addresses.of(request).isPresent()
            && (request.auth() instanceof HeaderAuth || request.auth() instanceof BasicLogin)
            && ActorWriter.texts(request.auth()).stream()
                .noneMatch(it -> it.has(Kind.CAPTURE) || it.has(Kind.ARGUMENT))
            && !(request.auth() instanceof HeaderAuth given
                && given.headers().stream().anyMatch(it -> it.name().asLiteral().isEmpty()));
    return fits ? request.auth() : new NoAuth();
  }

  /** A request with a name is known by it, however it was edited. One without has only its text. */
  private boolean isSame(Fragment other, ImportedRequest request, String entry) {
    if (!request.id().isEmpty() || !request.name().isEmpty()) {
      return other.entry().request().method().text().equals(request.method());
    }
    Optional<String> address =
        addresses.of(request).map(source.variables()::get).flatMap(ImportText::asLiteral);
    return other
            .source()
            .text()
            .replace("\r\n", "\n")
            .concat("\n\n")
            .contains(other.name().text() + "\n" + entry + "\n")
        && address
            .map(
                it ->
                    project.settings().url().values().stream()
                        .anyMatch(url -> url.value().text().equals(it)))
            .orElse(true);
  }
}
