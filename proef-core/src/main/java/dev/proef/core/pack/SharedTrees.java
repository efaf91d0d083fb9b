package dev.proef.core.pack;

import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.Sites;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The trees of Hurl texts that many steps share word for word, as they do fragments and assert
 * lines. Any thread may ask. Once it is full, further texts are parsed each time.
 */
public final class SharedTrees {
  private static final int MOST_TEXTS = 3000;
  private static final int LONGEST_TEXT = 1000;

  /** In characters, of all such texts together. */
  private static final int MOST_WITH_HOLES = 2 << 20;

  private final Map<String, HurlFile> trees = new ConcurrentHashMap<>();

  private final Map<String, Sites> sites = new ConcurrentHashMap<>();
  private final AtomicInteger sitesLength = new AtomicInteger();

  SharedTrees() {}

  /**
   * For the catalog after an edit: these, unless texts that are no longer written may have filled
   * them.
   */
  SharedTrees handedOn() {
    return trees.size() < MOST_TEXTS && sitesLength.get() < MOST_WITH_HOLES
        ? this
        : new SharedTrees();
  }

  /** Where the holes of a text stand. A macro gives the same text whatever its values are. */
  public Sites sites(String text) {
    Sites found = sites.get(text);
    if (found == null) {
      found = Sites.in(text);
      if (sitesLength.get() < MOST_WITH_HOLES) {
        sitesLength.addAndGet(text.length());
        sites.put(text, found);
      }
    }
    return found;
  }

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
