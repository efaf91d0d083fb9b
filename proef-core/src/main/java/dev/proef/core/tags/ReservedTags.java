package dev.proef.core.tags;

import dev.proef.core.diag.Spelling;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The two tags that change how a scenario runs. */
public final class ReservedTags {
  public static final String SKIP = "skip";
  public static final String QUARANTINE = "quarantine";

  private static final Set<String> NEAR_SKIP =
      Set.of("skip", "skips", "skipd", "skiped", "skipped", "skippped", "skipping");

  private ReservedTags() {}

  /** The first {@code @skip} or {@code @skip:reason}, with its {@code @}, as reports show it. */
  public static Optional<String> skipReason(Collection<String> tags) {
    for (String tag : tags) {
      if (isSkip(tag)) {
        return Optional.of("@" + tag);
      }
    }
    return Optional.empty();
  }

  public static boolean isQuarantined(Collection<String> tags) {
    return tags.contains(QUARANTINE);
  }

  /** The reserved tag that an ordinary one was probably meant to be. */
  public static Optional<String> meantBy(String tag) {
    if (isSkip(tag) || tag.equals(QUARANTINE)) {
      return Optional.empty();
    }
    String lower = tag.toLowerCase(Locale.ROOT);
    if (NEAR_SKIP.contains(lower)) {
      return Optional.of(SKIP);
    }
    return Spelling.distance(lower, QUARANTINE, 2) <= 2
        ? Optional.of(QUARANTINE)
        : Optional.empty();
  }

  private static boolean isSkip(String tag) {
    return tag.equals(SKIP) || tag.startsWith(SKIP + ":");
  }
}
