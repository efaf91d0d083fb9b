package dev.proef.lsp.ide.fix;

import dev.proef.core.pack.Macro;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.JsonString;
import dev.proef.core.text.Source;
import dev.proef.core.yaml.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes strings, lists and maps as YAML. A list of strings is written on one line.
 *
 * @param unit one level of indentation
 * @param dash how far a list's dashes stand in from its key
 */
record YamlText(String unit, String dash) {
  static final YamlText DEFAULT = new YamlText("  ", "  ");

  private static final Pattern PLAIN_IN_FLOW = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]*");
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_$][^:#\\p{C}\\p{Zl}\\p{Zp}]*(?<! )|\\$\\{[\\w:.-]+}");
  private static final Pattern KEYWORD = Pattern.compile("(?i)null|true|false");

  /** The style of a pack's first macro that shows one. */
  static YamlText of(Pack pack) {
    Source source = pack.source();
    for (Macro macro : pack.macros()) {
      if (macro.pair().value() instanceof Node.Mapping body && !body.flow()) {
        int outer = source.column(macro.pair().span().start());
        for (Node.Pair pair : body.pairs()) {
          int key = source.column(pair.span().start());
          if (key > outer
              && pair.value() instanceof Node.Sequence list
              && !list.flow()
              && !list.items().isEmpty()) {
            int dash =
                source.column(source.trimmedLineAt(list.items().get(0).span().start()).start());
            return new YamlText(" ".repeat(key - outer), " ".repeat(Math.max(0, dash - key)));
          }
        }
      }
    }
    return DEFAULT;
  }

  /** The lines of {@code key: value}, the first of them not indented. */
  List<String> block(String key, Object value) {
    String lead = scalar(key, PLAIN_IN_FLOW) + ":";
    List<String> lines = new ArrayList<>(List.of(lead));
    if (value instanceof Map<?, ?> map) {
      pairs(map).forEach(line -> lines.add(unit + line));
    } else if (value instanceof List<?> list && list.get(0) instanceof Map) {
      for (Object item : list) {
        List<String> own = pairs((Map<?, ?>) item);
        for (int i = 0; i < own.size(); i++) {
          lines.add(dash + (i == 0 ? "- " : "  ") + own.get(i));
        }
      }
    } else if (value instanceof String text && text.endsWith("\n")) {
      lines.set(0, lead + " |");
      text.lines().forEach(line -> lines.add(unit + line));
    } else {
      lines.set(0, lead + " " + (value instanceof String text ? scalar(text, PLAIN) : flow(value)));
    }
    return lines;
  }

  static String flow(String key, Object value) {
    return flow(key) + ": " + flow(value);
  }

  static String flow(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(pair -> flow(pair.getKey().toString(), pair.getValue()))
          .collect(Collectors.joining(", ", "{ ", " }"));
    }
    return value instanceof List<?> list
        ? list.stream().map(YamlText::flow).collect(Collectors.joining(", ", "[", "]"))
        : scalar(value.toString(), PLAIN_IN_FLOW);
  }

  private List<String> pairs(Map<?, ?> map) {
    List<String> lines = new ArrayList<>();
    map.forEach((key, value) -> lines.addAll(block(key.toString(), value)));
    return lines;
  }

  /** A JSON string is a YAML string too. */
  private static String scalar(String text, Pattern plain) {
    return plain.matcher(text).matches() && !KEYWORD.matcher(text).matches()
        ? text
        : JsonString.quoted(text);
  }
}
