package dev.proef.core.pack;

import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The trees of Hurl texts that many steps share word for word, as they do fragments and assert
 * lines. Any thread may ask. Once it is full, further texts are parsed each time.
 */
public final class SharedTrees {
  private static final int MOST_TEXTS = 3000;
  private static final int LONGEST_TEXT = 1000;

  private final Map<String, HurlFile> trees = new ConcurrentHashMap<>();

  SharedTrees() {}

  public HurlFile parse(String text) {
    HurlFile tree = trees.get(text);
    if (tree == null) {
      tree = HurlParser.parse(text);
      if (text.length() <= LONGEST_TEXT && trees.size() < MOST_TEXTS) {
        trees.put(text, tree);
      }
    }
    return tree;
  }
}
