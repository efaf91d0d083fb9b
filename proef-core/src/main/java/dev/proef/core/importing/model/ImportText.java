package dev.proef.core.importing.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Text made of literals and references. A literal is data, which the writer escapes for its place.
 * Names are the source's own, and the writer finds legal ones.
 */
public record ImportText(List<Part> parts) {
  public static final ImportText EMPTY = new ImportText(List.of());

  /** What a part's text means. */
  public enum Kind {
    LITERAL,
    /** One of {@link Imported#variables}, or of an environment's. An unset one is reported. */
    VARIABLE,
    SECRET,
    /** What an earlier request of the scenario captured. */
    CAPTURE,
    /** A kind of {@code ${fake:…}}. */
    FAKE,
    /** What follows the colon in {@code ${date:…}}. */
    DATE,
    /** An environment variable. */
    ENV,
    /** A value that the sentence gives. */
    ARGUMENT,
    /** A value from the contract: an operation, and after a line break any parameter of it. */
    GENERATED
  }

  public record Part(Kind kind, String text) {}

  /** Joins neighbouring literals and drops empty ones, so that equal texts are equal. */
  public ImportText {
    List<Part> joined = new ArrayList<>();
    for (Part part : parts) {
      int last = joined.size() - 1;
      if (part.kind() != Kind.LITERAL) {
        joined.add(part);
      } else if (last >= 0 && joined.get(last).kind() == Kind.LITERAL) {
        joined.set(last, new Part(Kind.LITERAL, joined.get(last).text() + part.text()));
      } else if (!part.text().isEmpty()) {
        joined.add(part);
      }
    }
    parts = List.copyOf(joined);
  }

  public static ImportText literal(String text) {
    return of(Kind.LITERAL, text);
  }

  public static ImportText of(Kind kind, String text) {
    return new ImportText(List.of(new Part(kind, text)));
  }

  public ImportText plus(ImportText more) {
    List<Part> all = new ArrayList<>(parts);
    all.addAll(more.parts);
    return new ImportText(all);
  }

  public ImportText plus(String literal) {
    return plus(literal(literal));
  }

  /** The text, unless it holds a reference. */
  public Optional<String> asLiteral() {
    return parts.isEmpty() ? Optional.of("") : only(Kind.LITERAL);
  }

  /** The text of its one part, if it has no other and that is of this kind. */
  public Optional<String> only(Kind kind) {
    return parts.size() == 1 && has(kind) ? Optional.of(parts.get(0).text()) : Optional.empty();
  }

  /** The texts of its parts of one kind. */
  public List<String> all(Kind kind) {
    return parts.stream().filter(it -> it.kind() == kind).map(Part::text).toList();
  }

  /** As one string, with what a function gives for each part. */
  public String spelt(Function<Part, String> spelling) {
    return parts.stream().map(spelling).collect(Collectors.joining());
  }

  /** As one string, in which the literals stand as they are. */
  public String withReferences(Function<Part, String> spelling) {
    return spelt(it -> it.kind() == Kind.LITERAL ? it.text() : spelling.apply(it));
  }

  public ImportText withLiterals(UnaryOperator<String> change) {
    return new ImportText(
        parts.stream()
            .map(
                it -> it.kind() == Kind.LITERAL ? new Part(it.kind(), change.apply(it.text())) : it)
            .toList());
  }

  /** Of a URL, the address and the path. */
  public ImportText beforeQuery() {
    List<Part> kept = new ArrayList<>();
    for (Part part : parts) {
      int query = part.kind() == Kind.LITERAL ? part.text().indexOf('?') : -1;
      if (query >= 0) {
        kept.add(new Part(Kind.LITERAL, part.text().substring(0, query)));
        break;
      }
      kept.add(part);
    }
    return new ImportText(kept);
  }

  public boolean has(Kind kind) {
    return parts.stream().anyMatch(part -> part.kind() == kind);
  }
}
