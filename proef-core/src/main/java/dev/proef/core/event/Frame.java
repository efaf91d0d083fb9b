package dev.proef.core.event;

/**
 * One level of the way from a sentence to a request.
 *
 * @param name the sentence's text, or the name of the macro or fragment
 * @param place where this level stands: the sentence, the macro's step, or the fragment
 */
public record Frame(Kind kind, String name, Place place) {
  public enum Kind {
    SENTENCE,
    MACRO,
    FRAGMENT
  }
}
