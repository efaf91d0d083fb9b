package dev.proef.core.bind;

import dev.proef.core.pack.PackKey;
import dev.proef.core.yaml.YamlText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The macro that an unbound sentence asks for, with a param for each quoted run. */
public record MacroStub(String name, String match, List<String> params) {
  /** The request that a new macro starts with. */
  public static final String REQUEST = "GET ${url:base}/\nHTTP 200\n";

  private static final String VALUE =
      "\"[^\"]*\"|(?<!\\S)'[^']*'(?!\\S)|(?:\\G|(?<!\\S))\\S*[{}]\\S*";
  private static final Pattern PLAIN_VALUE = Pattern.compile(VALUE);
  private static final Pattern AROUND_COLUMN = Pattern.compile("^[\"']?<|>[\"']?$");
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final int WORDS_IN_NAME = 5;

  public MacroStub {
    params = List.copyOf(params);
  }

  public static MacroStub forSentence(String sentence) {
    return of(sentence, PLAIN_VALUE, List.of());
  }

  /** The same, where each {@code <column>} is a param too, and lends it its name. */
  public static MacroStub forOutline(String sentence, List<String> columns) {
    StringBuilder values = new StringBuilder(VALUE);
    columns.forEach(column -> values.append('|').append(Pattern.quote("<" + column + ">")));
    return of(sentence, Pattern.compile(values.toString()), columns);
  }

  private static MacroStub of(String sentence, Pattern pattern, List<String> columns) {
    List<String> params = new ArrayList<>();
    Matcher values = pattern.matcher(sentence);
    String match =
        values.replaceAll(
            value -> {
              String column = AROUND_COLUMN.matcher(value.group()).replaceAll("");
              boolean named =
                  columns.contains(column)
                      && column.matches("[\\p{L}\\p{N}_-]+")
                      && !params.contains(column);
              params.add(named ? column : "arg" + (params.size() + 1));
              return "{" + params.get(params.size() - 1) + "}";
            });
    StringBuilder name = new StringBuilder();
    Arrays.stream(BETWEEN_WORDS.split(values.replaceAll(" ").toLowerCase(Locale.ROOT)))
        .filter(word -> !List.of("", "a", "an", "the", "is", "are").contains(word))
        .limit(WORDS_IN_NAME)
        .forEach(
            word ->
                name.append(
                    name.isEmpty()
                        ? word
                        : Character.toUpperCase(word.charAt(0)) + word.substring(1)));
    return new MacroStub(name.isEmpty() ? "newMacro" : name.toString(), match, params);
  }

  /** The macro as an entry of {@code macros}. */
  public String yaml() {
    Map<String, Object> body = new LinkedHashMap<>();
    body.put(PackKey.MATCH.spelling(), match);
    if (!params.isEmpty()) {
      body.put(PackKey.PARAMS.spelling(), params);
    }
    body.put(PackKey.STEPS.spelling(), List.of(Map.of(PackKey.HURL.spelling(), REQUEST)));
    return "  " + String.join("\n  ", YamlText.DEFAULT.block(name, body));
  }
}
