package dev.proef.bench.suite;

/**
 * The size and proportions of a suite: a macro for every five scenarios, half of the macros with a
 * fragment, and twenty of either to a file.
 *
 * @param awkward whether it also has one huge feature, one huge pack, and a macro in every scenario
 */
public record Shape(int scenarios, boolean awkward) {
  static final int PER_FILE = 20;

  public int macros() {
    return Math.max(scenarios / 5, 4);
  }

  /** How many scenarios the first feature holds. */
  public int firstFeature() {
    return awkward ? Math.min(2000, scenarios / 2) : Math.min(PER_FILE, scenarios);
  }

  /** How many macros the first pack holds; 530 of them take 5,000 lines. */
  public int firstPack() {
    return awkward ? Math.min(530, macros() / 2) : Math.min(PER_FILE, macros());
  }
}
