package dev.proef.core.gen;

/** These choices give no usable value. The message says why, and reads after "its value". */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean inevitable;

  Rejection(String why) {
    this(why, false);
  }

  Rejection(String why, boolean inevitable) {
    super(why, null, false, false);
    this.inevitable = inevitable;
  }

  /** Whether even the simplest value is past a limit, so that trying others only takes time. */
  public boolean isInevitable() {
    return inevitable;
  }

  public String why() {
    return String.valueOf(getMessage());
  }
}
