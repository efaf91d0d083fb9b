package dev.proef.core.emit;

import dev.proef.core.feature.ScenarioId;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Hashes;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;

/** File names for artifacts. */
public final class Slugs {
  private static final int MAX_BYTES = 120;
  private static final int KEPT_BYTES = 103;

  private Slugs() {}

  /** The slug of a scenario that shares it with no other. */
  public static String of(ScenarioId id) {
    return capped(uncapped(id));
  }

  /** The slug of a scenario whose plain one is taken by an earlier scenario. */
  public static String distinct(ScenarioId id) {
    String identity = HexFormat.of().toHexDigits(Hashes.fnv1a(id.file().path() + "\0" + id.name()));
    return capped(uncapped(id) + "--" + identity.substring(8));
  }

  /** The part of a slug that names its feature. */
  public static String stem(FileId feature) {
    int dot = feature.name().lastIndexOf('.');
    String path = feature.path();
    String stem =
        slugify(dot > 0 ? path.substring(0, path.length() - feature.name().length() + dot) : path);
    return stem.isEmpty() ? "feature" : stem;
  }

  private static String uncapped(ScenarioId id) {
    return stem(id.file()) + "--" + slugify(id.name());
  }

  /** A text as it would stand in a slug. */
  public static String slugify(String text) {
    StringBuilder slug = new StringBuilder();
    boolean gap = false;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      int c = text.codePointAt(i);
      int type = Character.getType(c);
      if (Character.isAlphabetic(c)
          || type == Character.DECIMAL_DIGIT_NUMBER
          || type == Character.OTHER_NUMBER) {
        slug.append(gap && !slug.isEmpty() ? "-" : "");
        if (c < 0x80) {
          slug.append(Character.toLowerCase((char) c));
        } else {
          slug.append(Character.toString(c).toLowerCase(Locale.ROOT));
        }
        gap = false;
      } else {
        gap = true;
      }
    }
    return slug.toString();
  }

  private static String capped(String slug) {
    byte[] bytes = slug.getBytes(StandardCharsets.UTF_8);
    if (bytes.length <= MAX_BYTES) {
      return slug;
    }
    int kept = KEPT_BYTES;
    while ((bytes[kept] & 0xc0) == 0x80) {
      kept--;
    }
    return new String(bytes, 0, kept, StandardCharsets.UTF_8)
        + "-"
        + HexFormat.of().toHexDigits(Hashes.fnv1a(slug));
  }
}
