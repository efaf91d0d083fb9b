package dev.proef.core.template;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Some endings of names, in small letters. Every header of every exchange is tried on them. */
final class Endings {
  private final String[] endings;
  private final String lastLetters;

  Endings(String... endings) {
    this.endings = endings.clone();
    this.lastLetters =
        Arrays.stream(endings)
            .map(it -> it.substring(it.length() - 1))
            .collect(Collectors.joining());
  }

  /** One for each ending. */
  String lastLetters() {
    return lastLetters;
  }

  /** The first that a name has, in any case. */
  @Nullable String of(String name) {
    char last = name.isEmpty() ? ' ' : Character.toLowerCase(name.charAt(name.length() - 1));
    for (int i = lastLetters.indexOf(last); i >= 0; i = lastLetters.indexOf(last, i + 1)) {
      int length = endings[i].length();
      if (name.regionMatches(true, name.length() - length, endings[i], 0, length)) {
        return endings[i];
      }
    }
    return null;
  }
}
