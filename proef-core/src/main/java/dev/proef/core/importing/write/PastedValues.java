package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.reuse.Reachable;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the references that a source's tool pastes into a query, and that proef would encode. */
final class PastedValues {
  private static final Pattern QUERY_SYNTAX = Pattern.compile("[+&]");

  /** The source's tool encodes these too, since no URL can hold them. */
  private static final Pattern UNSENDABLE = Pattern.compile("[^!-~]|[#\"<>]");

  private final Imported source;

  private PastedValues(Imported source) {
    this.source = source;
  }

  static Set<Part> of(Imported source) {
    PastedValues values = new PastedValues(source);
    List<Part> inQueries =
        source.requests().stream().flatMap(it -> query(it.url()).stream()).toList();
    return Reachable.from(inQueries, values::partsOf).stream()
        .filter(values::isPasted)
        .collect(Collectors.toSet());
  }

  private static List<Part> query(ImportText url) {
    return url.parts().stream()
        .dropWhile(it -> it.kind() != Kind.LITERAL || !it.text().contains("?"))
        .toList();
  }

  /** Those of a variable's values in all environments. */
  private List<Part> partsOf(Part variable) {
    return source.scopes().stream()
        .filter(any -> variable.kind() == Kind.VARIABLE)
        .flatMap(it -> it.getOrDefault(variable.text(), ImportText.EMPTY).parts().stream())
        .toList();
  }

  /** A variable's escapes are kept anyway. What a secret or the environment holds is not known. */
  private boolean isPasted(Part part) {
    String known =
        partsOf(part).stream()
            .filter(it -> it.kind() == Kind.LITERAL)
            .map(Part::text)
            .collect(Collectors.joining());
    return part.kind() == Kind.SECRET
        || part.kind() == Kind.ENV
        || (QUERY_SYNTAX.matcher(known).find() && !UNSENDABLE.matcher(known).find());
  }
}
