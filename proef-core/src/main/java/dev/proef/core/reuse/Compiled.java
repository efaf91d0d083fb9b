package dev.proef.core.reuse;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What short texts were lately compiled to, since a run meets the same regexes and paths in many
 * scenarios. The results must be immutable. Any thread may ask.
 */
public final class Compiled<T> {
  private static final int MOST_TEXTS = 1000;
  private static final int LONGEST_TEXT = 1000;

  /** A pure function, which may refuse its text. */
  public interface Compiler<T, E extends Exception> {
    T compile(String text) throws E;
  }

  private final Map<String, SoftReference<T>> results = new ConcurrentHashMap<>();

  public <E extends Exception> T of(String text, Compiler<T, E> compiler) throws E {
    SoftReference<T> known = results.get(text);
    T result = known == null ? null : known.get();
    if (result == null) {
      result = compiler.compile(text);
      if (results.size() >= MOST_TEXTS) {
        results.clear();
      }
      if (text.length() <= LONGEST_TEXT) {
        results.put(text, new SoftReference<>(result));
      }
    }
    return result;
  }
}
