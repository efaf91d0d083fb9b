package dev.proef.core.gen;

/** These choices give no usable value. The message says why, and reads after "its value". */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Rejection(String why) {
    super(why, null, false, false);
  }

  public String why() {
    return String.valueOf(getMessage());
  }
}
