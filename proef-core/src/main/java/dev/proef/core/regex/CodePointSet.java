package dev.proef.core.regex;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** An immutable set of code points, as the sorted points at which membership changes. */
public final class CodePointSet {
  public static final CodePointSet EMPTY = new CodePointSet(new int[0]);
  static final CodePointSet ALL = range(0, Character.MAX_CODE_POINT);

  private final int[] edges;

  private CodePointSet(int[] edges) {
    this.edges = edges;
  }

  public static CodePointSet range(int first, int last) {
    return new CodePointSet(new int[] {first, last + 1});
  }

  /** The ranges given by pairs of characters: {@code "09az"} holds digits and small letters. */
  static CodePointSet ranges(String pairs) {
    CodePointSet set = EMPTY;
    for (int i = 0; i < pairs.length(); i += 2) {
      set = set.or(range(pairs.charAt(i), pairs.charAt(i + 1)));
    }
    return set;
  }

  static CodePointSet where(IntPredicate test) {
    IntStream.Builder edges = IntStream.builder();
    boolean inside = false;
    // Planes 4 to 13 are unassigned, so their first code point speaks for them all.
    for (int c = 0; c <= Character.MAX_CODE_POINT + 1; c = c == 0x40000 ? 0xE0000 : c + 1) {
      if (inside != (c <= Character.MAX_CODE_POINT && test.test(c))) {
        edges.add(c);
        inside = !inside;
      }
    }
    return new CodePointSet(edges.build().toArray());
  }

  /** The union of many sets, halved so that a long list takes no quadratic time. */
  static CodePointSet union(List<CodePointSet> sets) {
    int half = sets.size() / 2;
    return switch (sets.size()) {
      case 0 -> EMPTY;
      case 1 -> sets.get(0);
      default -> union(sets.subList(0, half)).or(union(sets.subList(half, sets.size())));
    };
  }

  public boolean contains(int c) {
    int found = Arrays.binarySearch(edges, c);
    return (found >= 0 ? found : -found) % 2 == 0;
  }

  /** The characters of a text. */
  public static CodePointSet of(String text) {
    return union(text.codePoints().mapToObj(c -> range(c, c)).toList());
  }

  /** A general category by its short name, such as {@code L} or {@code Nd}. */
  public static Optional<CodePointSet> category(String name) {
    String key = "gc=" + UnicodeClasses.normalized(name);
    return UnicodeClasses.property(key).map(test -> UnicodeClasses.computed(key, test));
  }

  public int size() {
    int size = 0;
    for (int i = 0; i < edges.length; i += 2) {
      size += edges[i + 1] - edges[i];
    }
    return size;
  }

  /** The member that has {@code index} smaller ones. */
  public int get(int index) {
    int left = index;
    int i = 0;
    for (; left >= edges[i + 1] - edges[i]; i += 2) {
      left -= edges[i + 1] - edges[i];
    }
    return edges[i] + left;
  }

  int rangeCount() {
    return edges.length / 2;
  }

  boolean isAscii() {
    return edges.length == 0 || edges[edges.length - 1] <= 0x80;
  }

  public CodePointSet or(CodePointSet other) {
    return combine(other, 0b1110);
  }

  public CodePointSet and(CodePointSet other) {
    return combine(other, 0b1000);
  }

  public CodePointSet minus(CodePointSet other) {
    return combine(other, 0b0010);
  }

  CodePointSet xor(CodePointSet other) {
    return combine(other, 0b0110);
  }

  CodePointSet not() {
    return ALL.minus(this);
  }

  /** Bit 1 of the truth table keeps what only this set holds, 2 what only the other, 3 both. */
  private CodePointSet combine(CodePointSet other, int truthTable) {
    int[] merged = new int[edges.length + other.edges.length];
    int count = 0;
    int i = 0;
    int j = 0;
    while (i < edges.length || j < other.edges.length) {
      int mine = i < edges.length ? edges[i] : Integer.MAX_VALUE;
      int theirs = j < other.edges.length ? other.edges[j] : Integer.MAX_VALUE;
      i += mine <= theirs ? 1 : 0;
      j += theirs <= mine ? 1 : 0;
      if ((truthTable >> (i % 2 + 2 * (j % 2)) & 1) != count % 2) {
        merged[count++] = Math.min(mine, theirs);
      }
    }
    return new CodePointSet(Arrays.copyOf(merged, count));
  }

  /** This set as a class in RE2's syntax. */
  String toRe2() {
    if (edges.length == 0) {
      return "[^\\x{0}-\\x{10ffff}]";
    }
    StringBuilder out = new StringBuilder("[");
    for (int i = 0; i < edges.length; i += 2) {
      out.append("\\x{").append(Integer.toHexString(edges[i])).append("}-\\x{");
      out.append(Integer.toHexString(edges[i + 1] - 1)).append('}');
    }
    return out.append(']').toString();
  }
}
