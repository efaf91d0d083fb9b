package dev.proef.core.gen;

import dev.proef.core.regex.CodePointSet;
import dev.proef.core.yaml.Node;
import java.util.Locale;
import java.util.Optional;

/** Reads the options that {@code text} and {@code characters} share. */
final class AlphabetOptions {
  private AlphabetOptions() {}

  static Alphabet read(GeneratorOptions options) {
    if (options.has(GeneratorOption.ALPHABET)) {
      for (GeneratorOption other : GeneratorKind.CHARACTERS.options()) {
        if (options.has(other)) {
          throw options.wrong(other, "cannot go with `alphabet`, which lists the characters");
        }
      }
      return new Alphabet(CodePointSet.of(options.scalar(GeneratorOption.ALPHABET).text()));
    }
    int top = Character.MAX_CODE_POINT;
    int min = options.count(GeneratorOption.MIN_CODEPOINT, 0, top, 0);
    int max = options.count(GeneratorOption.MAX_CODEPOINT, 0, top, top);
    options.requireOrder(GeneratorOption.MIN_CODEPOINT, min, GeneratorOption.MAX_CODEPOINT, max);
    CodePointSet set = CodePointSet.range(min, max).and(codec(options));
    if (options.has(GeneratorOption.CATEGORIES)) {
      set = set.and(categories(options, GeneratorOption.CATEGORIES));
    } else if (options.has(GeneratorOption.EXCLUDE_CATEGORIES)) {
      set = set.minus(categories(options, GeneratorOption.EXCLUDE_CATEGORIES));
    }
    CodePointSet included = CodePointSet.of(options.text(GeneratorOption.INCLUDE_CHARACTERS, ""));
    CodePointSet excluded = CodePointSet.of(options.text(GeneratorOption.EXCLUDE_CHARACTERS, ""));
    if (included.and(excluded).size() > 0) {
      throw options.wrong(
          GeneratorOption.EXCLUDE_CHARACTERS, "shares a character with `include_characters`");
    }
    return new Alphabet(set.or(included).minus(excluded));
  }

  private static CodePointSet codec(GeneratorOptions options) {
    return switch (options.text(GeneratorOption.CODEC, "utf-8").toLowerCase(Locale.ROOT)) {
      case "ascii" -> CodePointSet.range(0, 0x7F);
      case "latin-1", "iso-8859-1" -> CodePointSet.range(0, 0xFF);
      case "utf-8" -> Alphabet.UNICODE;
      default ->
          throw options.wrong(GeneratorOption.CODEC, "must be `ascii`, `latin-1` or `utf-8`");
    };
  }

  private static CodePointSet categories(GeneratorOptions options, GeneratorOption option) {
    CodePointSet set = CodePointSet.EMPTY;
    for (Node.Scalar name : options.names(option)) {
      boolean surrogates = name.text().equals("Cs") || name.text().equals("C");
      if (surrogates && option == GeneratorOption.CATEGORIES) {
        throw InvalidGenerator.at(
            options.source(),
            name,
            "`" + name.text() + "` holds surrogates, which are no characters");
      }
      Optional<CodePointSet> category =
          name.text().equals("Cs")
              ? Optional.of(CodePointSet.EMPTY)
              : CodePointSet.category(name.text());
      if (category.isEmpty() || !name.text().matches("[A-Z][a-z]?")) {
        throw InvalidGenerator.at(
            options.source(),
            name,
            "`" + name.text() + "` is not a general category, such as `L` or `Nd`");
      }
      set = set.or(category.get());
    }
    return set;
  }
}
