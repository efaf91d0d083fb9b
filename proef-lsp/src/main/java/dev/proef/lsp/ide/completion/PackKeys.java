package dev.proef.lsp.ide.completion;

import dev.proef.core.pack.PackKey;
import dev.proef.lsp.ide.cursor.PackCursor;
import java.util.List;
import java.util.Set;

/** Which of the format's keys are worth offering, and what to type for each. */
final class PackKeys {
  private static final List<String> BODIES = List.of("hurl", "ref", "use", "repeat", "note");

  private PackKeys() {}

  /** Those that are absent, and that go with the ones that are present. */
  static List<PackKey> fitting(PackKey.Level level, Set<String> present) {
    return level.keys().stream()
        .filter(key -> !present.contains(key.spelling()) && fits(key, present))
        .toList();
  }

  /** The key with its colon, and the start of its value. */
  static String opened(PackKey key, PackCursor cursor, Line line) {
    String start = key.spelling() + ":";
    if (cursor.innermost().flow()) {
      return start + " ";
    }
    // A key after a dash stands further in than its line does.
    String below =
        "\n" + " ".repeat(Math.max(0, line.before().length() - cursor.before().length()) + 2);
    return switch (key) {
      case HURL, ASSERTS -> start + " |" + below;
      case STEPS, CLEANUP, EXPECT, REPEATED, URLS -> start + below + "- ";
      case MACROS,
          GENERATORS,
          ACTORS,
          LOGIN,
          LOGIN_WITH,
          HEADERS,
          REPEAT,
          PACK_BIND,
          MACRO_BIND,
          STEP_BIND,
          DEFAULTS,
          WITH,
          RETRY,
          SAVE_AS ->
          start + below;
      default -> start + " ";
    };
  }

  /** Whether what follows {@link #opened} is picked from a list, and not made up. */
  static boolean takesChoices(PackKey key) {
    return switch (key) {
      case REF,
          USE,
          LOGIN,
          LOGIN_USE,
          LOGIN_WITH,
          URLS,
          PACK_BIND,
          MACRO_BIND,
          STEP_BIND,
          WITH,
          DEFAULTS,
          SAVE_AS,
          STEPS,
          CLEANUP,
          EXPECT,
          REPEAT,
          REPEATED,
          RETRY,
          OPTIONAL,
          TABLE,
          RESPONSE ->
          true;
      default -> false;
    };
  }

  private static boolean fits(PackKey key, Set<String> present) {
    boolean hasBody = BODIES.stream().anyMatch(present::contains);
    if (present.contains("repeat") || present.contains("note")) {
      return false;
    }
    return switch (key) {
      case HURL, REF, USE -> !hasBody;
      case REPEAT, NOTE ->
          PackKey.Level.STEP.keys().stream().map(PackKey::spelling).noneMatch(present::contains);
      case WITH -> !hasBody || present.contains("use");
      case STEP_BIND, RESPONSE -> !hasBody || present.contains("ref");
      case OPTIONAL, WHEN, RETRY, DELAY, SAVE_AS -> !present.contains("use");
      case STEPS, CLEANUP, MACRO_BIND -> !present.contains("expect");
      case EXPECT -> !present.contains("steps");
      default -> true;
    };
  }
}
