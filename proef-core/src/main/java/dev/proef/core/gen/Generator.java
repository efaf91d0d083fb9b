package dev.proef.core.gen;

/** A function from choices to a value. Smaller choices give simpler values. */
interface Generator {
  /**
   * Takes its choices in the part that is open.
   *
   * @throws Rejection when they give no value
   */
  Datum draw(Choices choices);
}
