package dev.proef.runner.project;

/** This release of proef. */
public final class Version {
  public static final String NUMBER = "0.1.0";

  private Version() {}
}
