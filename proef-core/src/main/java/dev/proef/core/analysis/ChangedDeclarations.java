package dev.proef.core.analysis;

import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.yaml.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which declarations an edit changed. One that only moved is unchanged. */
final class ChangedDeclarations {
  private ChangedDeclarations() {}

  static void inPacks(
      Set<FileId> files, Map<FileId, Pack> before, Map<FileId, Pack> after, Set<String> changed) {
    for (FileId file : files) {
      Pack old = before.get(file);
      Pack now = after.get(file);
      if (!Objects.equals(old, now)) {
        compare(macroTexts(old, now), macroTexts(now, old), changed);
        if (old != null && now != null && !sharedText(old).equals(sharedText(now))) {
          now.unplacedMacros().stream()
              .filter(Macro::hasRef)
              .forEach(it -> changed.add(it.name().text()));
        }
      }
    }
  }

  static void inFragments(
      Set<FileId> files,
      Map<FileId, FragmentFile> before,
      Map<FileId, FragmentFile> after,
      Set<String> changed) {
    for (FileId file : files) {
      FragmentFile old = before.get(file);
      FragmentFile now = after.get(file);
      if (old == null || now == null || !old.source().equals(now.source())) {
        compare(
            old == null ? Map.of() : fragmentTexts(old),
            now == null ? Map.of() : fragmentTexts(now),
            changed);
      }
    }
  }

  private static void compare(
      Map<String, String> old, Map<String, String> now, Set<String> changed) {
    Stream.concat(old.keySet().stream(), now.keySet().stream())
        .filter(name -> !Objects.equals(old.get(name), now.get(name)))
        .forEach(changed::add);
  }

  /**
   * For each macro that another version does not share, text that differs whenever its meaning
   * does.
   */
  private static Map<String, String> macroTexts(@Nullable Pack pack, @Nullable Pack other) {
    Map<String, String> texts = new HashMap<>();
    if (pack != null) {
      for (Macro macro : pack.macrosNotIn(other)) {
        // A broken macro may be cut short anywhere.
        String own = macro.malformed() ? pack.source().text() : textOf(macro.pair(), pack);
        texts.merge(macro.name().text(), own, String::concat);
      }
    }
    return texts;
  }

  /** What each macro with a {@code ref} reads of its pack. */
  private static String sharedText(Pack pack) {
    Node.Pair bind = pack.bind().pair();
    return (bind == null ? "" : textOf(bind, pack)) + pack.problems().isEmpty();
  }

  private static String textOf(Node.Pair pair, Pack pack) {
    String text = pack.source().text();
    String own = pair.span().of(text);
    // An alias reads text from elsewhere.
    return pack.usesAliases() && own.contains("*")
        ? text
        : pack.source().column(pair.span().start()) + own + trailingBreaks(text, pair.span().end());
  }

  /** A block scalar's value includes the white space after its last word. */
  private static String trailingBreaks(String text, int from) {
    return text.substring(from, CodePoints.trimmed(text, from, text.length()).start());
  }

  private static Map<String, String> fragmentTexts(FragmentFile file) {
    Map<String, String> texts = new HashMap<>();
    for (Fragment fragment : file.fragments()) {
      texts.merge(
          fragment.name().text(),
          fragment.text(false).text() + fragment.problems().size(),
          String::concat);
    }
    return texts;
  }
}
