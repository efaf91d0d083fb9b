package dev.proef.core.yaml;

import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What could be read of a YAML file.
 *
 * @param root absent when the file holds no value
 */
public record YamlDocument(@Nullable Node root, List<Problem> problems, boolean usesAliases) {
  /** How deep collections may nest. */
  public static final int MAX_DEPTH = 64;

  /** How many nodes aliases may add to a document. */
  public static final int MAX_ALIASED_NODES = 1_000_000;

  /** How much text they may add. */
  public static final int MAX_ALIASED_CHARACTERS = 8 << 20;

  /** How many syntax errors are reported. */
  public static final int MAX_PROBLEMS = 100;

  /** A syntax error, or input past a limit. */
  public record Problem(Span span, String message, boolean limit) {}

  public YamlDocument {
    problems = List.copyOf(problems);
  }

  private static final int MAX_VALUES = 500_000;

  /** Reads a file. After a syntax error, every block that is sound by itself is still there. */
  public static YamlDocument parse(Source source) {
    return parse(source, MAX_VALUES);
  }

  /**
   * The same, with another limit on keys and values, each of which costs far more than its text.
   */
  public static YamlDocument parse(Source source, int maxValues) {
    return parse(source, maxValues, List.of());
  }

  /**
   * The same, passing over some gaps. Each is whole lines that hold pairs of a block mapping, sound
   * and without anchors or aliases, before one more key at their indentation. The result is the
   * whole document less those pairs if that key comes out in the expected mapping, after a pair
   * from before the gap.
   */
  public static YamlDocument parse(Source source, int maxValues, List<Span> gaps) {
    return new YamlRecovery(source, maxValues, gaps).read();
  }
}
