package dev.proef.core.event;

import org.jspecify.annotations.Nullable;

/**
 * The result of one assert, written or implicit, or an error that stopped an entry.
 *
 * @param step the {@link StepInfo#index} that owns the line: a merged {@code expect:} step owns its
 *     own asserts
 * @param source the Hurl line as it ran, trimmed
 * @param artifactLine that line in the artifact, counted from 1
 * @param place where that line was written, in a pack or a fragment
 * @param failure absent when it passed
 */
public record Check(
    int step, String source, int artifactLine, @Nullable Place place, @Nullable Failure failure) {
  /** What went wrong, with both sides where two things were compared. */
  public record Failure(
      Fault fault, String message, @Nullable String expected, @Nullable String actual) {}

  public boolean passed() {
    return failure == null;
  }
}
