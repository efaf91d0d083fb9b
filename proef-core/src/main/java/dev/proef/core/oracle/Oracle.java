package dev.proef.core.oracle;

import java.util.Set;

/** Judges one reply at a time. Without {@link Evidence#HISTORY}, any thread may call it. */
interface Oracle {
  Set<Evidence> consumes();

  /** Adds its findings to the reply, or the reason why it could not tell. */
  void judge(Reply reply);
}
