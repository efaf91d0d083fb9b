package dev.proef.runner.fuzz;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A reader of what users bring, with texts to start mutating from. It throws on a finding. */
@SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
public enum Target {
  HURL(Syntaxes::hurl, Seeds::hurl),
  HURL_HOLES(Syntaxes::hurlWithHoles, Seeds::hurlWithHoles),
  JSONPATH(Syntaxes::jsonPath, () -> Seeds.lines("jsonpath")),
  REGEX(Syntaxes::regex, () -> Seeds.lines("regex")),
  PATTERN(Syntaxes::pattern, () -> Seeds.lines("pattern")),
  TAGS(Syntaxes::tags, () -> Seeds.lines("tags")),
  PACK(Projects::pack, () -> Seeds.files(".yaml", "pack")),
  FEATURE(Projects::feature, () -> Seeds.files(".feature", "feature")),
  CONFIG(Projects::config, () -> Seeds.files(".toml", "config")),
  SUITE(Projects::suite, Seeds::suites),
  OPENAPI(Descriptions::openApi, () -> Seeds.parts("openapi")),
  GRAMMAR(Descriptions::grammar, () -> Seeds.parts("grammar")),
  RECORD(Records::read, () -> Seeds.parts("record"));

  private final Consumer<String> reader;
  private final Supplier<List<String>> seeds;

  Target(Consumer<String> reader, Supplier<List<String>> seeds) {
    this.reader = reader;
    this.seeds = seeds;
  }

  /** Jazzer's entry point. */
  public static void fuzzerTestOneInput(byte[] input) {
    named(System.getProperty("fuzz")).read(new String(input, StandardCharsets.UTF_8));
  }

  static Target named(String word) {
    return valueOf(word.toUpperCase(Locale.ROOT));
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  void read(String text) {
    reader.accept(text);
  }

  List<String> seeds() {
    return seeds.get();
  }
}
