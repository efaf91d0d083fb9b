package dev.proef.lsp.ide.symbol;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Span;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One place where a symbol is written. A place can stand for several: a {@code saveAs} key names a
 * capture and a global, and a step of an outline may call another macro in each row.
 */
public record Occurrence(Symbol symbol, Location location, Role role) {
  /** What an occurrence does with its symbol. */
  public enum Role {
    /** Brings it into being; for a variable, a capture or a {@code variable:} option. */
    DECLARATION,
    /** A {@code bind} key. */
    BIND,
    /** Gives a param its value: in a pattern, {@code defaults}, {@code with} or a step's table. */
    ARGUMENT,
    USE,
    /** A macro's {@code match} text. */
    PATTERN,
    /** A step's sentence, which calls a macro. */
    SENTENCE;

    public boolean declares() {
      return this == DECLARATION || this == BIND;
    }

    /** Whether the text at the occurrence is the symbol's name. */
    public boolean spellsName() {
      return this != PATTERN && this != SENTENCE;
    }
  }

  /** By file, then by position. */
  public static final Comparator<Occurrence> ORDER =
      Comparator.comparing(Occurrence::file).thenComparingInt(it -> it.span().start());

  public Symbol.Kind kind() {
    return symbol.kind();
  }

  public String name() {
    return symbol.name();
  }

  public FileId file() {
    return location.file();
  }

  public Span span() {
    return location.span();
  }

  /** The first occurrence at each place, in {@link #ORDER}. */
  public static List<Occurrence> onePerPlace(Collection<Occurrence> occurrences) {
    Map<Location, Occurrence> first = new LinkedHashMap<>();
    occurrences.forEach(it -> first.putIfAbsent(it.location, it));
    return first.values().stream().sorted(ORDER).toList();
  }
}
