package dev.proef.bench.drive;

/** Who takes part, in the order of a table's columns. */
public enum Tool {
  OURS("Here"),
  ORIGINAL("Original"),
  HURL("Stock hurl"),
  KARATE("Karate");

  private final String heading;

  Tool(String heading) {
    this.heading = heading;
  }

  public String heading() {
    return heading;
  }
}
