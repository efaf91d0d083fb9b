package dev.proef.lsp.ide.rename;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small suites whose names come from so few words that they meet in every way. */
final class RandomSuite {
  static final List<String> NAMES = List.of("a", "b", "id", "key", "n");
  static final List<String> WORDS = List.of("the", "to", "and", "task", "it's", "#1", "go:", "é🚀");

  private final Random random;
  private final List<List<String>> reads = new ArrayList<>();
  private final List<List<String>> params = new ArrayList<>();
  private final List<String> patterns = new ArrayList<>();

  private RandomSuite(Random random) {
    this.random = random;
  }

  static String fixture(Random random) {
    RandomSuite suite = new RandomSuite(random);
    return suite.config()
        + suite.fragments()
        + suite.pack("one")
        + suite.pack("two")
        + suite.feature();
  }

  private String config() {
    StringBuilder text =
        new StringBuilder("=== proef.toml\n[url]\nbase = \"http://h/${vars:a}\"\n[vars]\n");
    NAMES.forEach(name -> text.append(name).append(" = \"var-").append(name).append("\"\n"));
    return text.toString();
  }

  private String fragments() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 3; i++) {
      reads.add(some());
      text.append("=== f%d.hurl\n# @proef f%d\nGET http://h/f%d".formatted(i, i, i));
      reads.get(i).forEach(name -> text.append("/{{").append(name).append("}}"));
      text.append("\nHTTP 200\n[Captures]\n").append(pick(NAMES)).append(": body\n");
    }
    return text.toString();
  }

  private String pack(String name) {
    StringBuilder text = new StringBuilder("=== packs/" + name + ".yaml\nmacros:\n");
    for (int count = 0; count < 3; count++) {
      int i = params.size();
      List<String> own = some();
      params.add(own);
      patterns.add(
          "m"
              + i
              + own.stream().map(it -> " with {" + it + "}").collect(Collectors.joining())
              + " ends");
      text.append(
          "  m%d:\n    match: %s\n    params: %s\n    steps:\n".formatted(i, patterns.get(i), own));
      text.append(step(i)).append(random.nextBoolean() ? step(i) : "");
      text.append(random.nextInt(5) == 0 ? "    cleanup:\n" + step(i) : "");
    }
    return text.toString();
  }

  private String step(int macro) {
    int kind = random.nextInt(macro == 0 ? 2 : 3);
    if (kind == 0) {
      String capture = pick(NAMES);
      return "      - hurl: |\n          GET ${url:base}/%s/%s\n          HTTP 200\n          [Captures]\n          %s: body\n%s"
          .formatted(
              value(macro),
              value(macro),
              capture,
              random.nextInt(3) == 0 ? "        saveAs: { " + capture + ": global }\n" : "");
    }
    int target = random.nextInt(kind == 1 ? reads.size() : macro);
    String table =
        (kind == 1 ? reads : params)
            .get(target).stream()
                .filter(key -> kind == 2 || random.nextInt(8) > 0)
                .map(key -> key + ": \"" + value(macro) + "\"")
                .collect(Collectors.joining(", ", "{ ", " }\n"));
    return (kind == 1 ? "      - ref: f%d\n        bind: " : "      - use: m%d\n        with: ")
            .formatted(target)
        + table;
  }

  private String value(int macro) {
    return switch (random.nextInt(12)) {
      case 0, 1 -> "{{" + pick(NAMES) + "}}";
      case 2 -> "${secret:" + pick(NAMES) + "}";
      case 3 -> "${global:" + pick(NAMES) + "}";
      case 4, 5 -> "${vars:" + pick(NAMES) + "}";
      case 6 -> "${urlencode:" + pick(params.get(macro)) + "}";
      default -> "${" + pick(params.get(macro)) + "}";
    };
  }

  private String feature() {
    StringBuilder text = new StringBuilder("=== a.feature\nFeature: F\n");
    for (int i = 0; i < 4; i++) {
      boolean outline = random.nextInt(3) == 0;
      text.append("  Scenario: S").append(i).append('\n');
      for (int steps = 1 + random.nextInt(3); steps > 0; steps--) {
        String sentence = pick(patterns);
        for (String name : NAMES) {
          String argument =
              pick(
                  List.of(
                      "x",
                      "\"to\"",
                      "and",
                      "{{id}}",
                      "${vars:b}",
                      outline ? "<a>" : "y",
                      outline ? "<id>" : "z"));
          sentence = sentence.replace(" {" + name + "}", " " + argument);
        }
        text.append("    * ").append(sentence).append('\n');
      }
      text.append(
          outline
              ? "    Examples:\n      | a | id |\n      | 1 | to |\n      | ${vars:n} | 4 |\n"
              : "");
    }
    return text.toString();
  }

  private List<String> some() {
    return Stream.of(pick(NAMES), pick(NAMES)).distinct().toList();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
