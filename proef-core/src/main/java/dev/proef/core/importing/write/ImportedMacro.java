package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedAuth;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.pattern.SentencePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The fragment and the macro for one request.
 *
 * @param request without the auth that its actor gives
 * @param stem the name of its files
 * @param pattern absent when the project has the fragment, and no sentence for it
 * @param isNew whether the project lacks it
 */
record ImportedMacro(
    ImportedRequest request,
    ImportedAuth actor,
    String stem,
    String fragment,
    String entry,
    Map<String, Part> binds,
    String name,
    Optional<SentencePattern> pattern,
    boolean isNew) {
  /** What its binds and its actor read. */
  List<Part> references() {
    List<Part> all = new ArrayList<>(binds.values());
    ActorWriter.texts(actor).forEach(it -> all.addAll(it.parts()));
    return all;
  }
}
