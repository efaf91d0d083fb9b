package dev.proef.bench.app;

/** Does nothing, so that its time is that of starting a JVM. */
public final class BareJvm {
  private BareJvm() {}

  public static void main(String[] arguments) {}
}
