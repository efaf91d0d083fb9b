package dev.proef.core.importing.script;

import dev.proef.core.importing.script.Term.JsonAt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The replies on which a script throws or converts a value, while JSONPath just finds no match.
 * Each must fail the request, so it needs an assert unless a check or a condition rules it out.
 */
final class Hazards {
  /** The loop and the conditions, as filters, under which an expression is evaluated. */
  record Place(@Nullable JsonAt loop, List<String> conditions) {
    boolean covers(Place inner) {
      return (loop == null || loop.equals(inner.loop)) && inner.conditions.containsAll(conditions);
    }
  }

  /**
   * @param fault a filter that is true of such a reply
   * @param ruledOut is given the asserts and the filters that are known to hold at the place
   */
  record Hazard(Place place, String fault, Predicate<List<String>> ruledOut) {}

  private record Fact(Place place, String filter) {}

  private final List<Hazard> hazards = new ArrayList<>();
  private final List<Fact> facts = new ArrayList<>();

  void add(Hazard hazard) {
    hazards.add(hazard);
  }

  /** Notes that the request fails unless a filter is true at a place. */
  void know(Place place, String filter) {
    split(filter, " && ").forEach(it -> facts.add(new Fact(place, it)));
  }

  /** Those that still need an assert, beside the given ones. */
  List<Hazard> open(List<String> asserts) {
    List<Hazard> open = new ArrayList<>();
    for (Hazard hazard : hazards) {
      Place place = hazard.place();
      List<String> known = new ArrayList<>(asserts);
      place.conditions().forEach(it -> known.addAll(split(it, " && ")));
      facts.stream().filter(it -> it.place().covers(place)).forEach(it -> known.add(it.filter()));
      if (!hazard.ruledOut().test(known)
          && open.stream()
              .noneMatch(it -> it.fault().equals(hazard.fault()) && it.place().covers(place))) {
        open.add(hazard);
      }
    }
    return open;
  }

  /** Whether an assert or a filter holds only if there is something below a path. */
  static boolean needsBelow(String known, String path) {
    return needs(known, path, ".[");
  }

  /** Whether an assert or a filter holds only if a path exists. */
  static boolean needs(String known, String path) {
    return known.equals(path) || needs(known, path, ".[ ,)\"");
  }

  private static boolean needs(String known, String path, String followers) {
    if (known.startsWith("jsonpath ")) {
      String query = Claims.jsonPath(path);
      return startsWith(known, query.substring(0, query.length() - 1), followers)
          && !known.contains("\" not ");
    } else if (known.startsWith("(")) {
      return split(known.substring(1, known.length() - 1), " || ").stream()
          .allMatch(
              either -> split(either, " && ").stream().anyMatch(it -> needs(it, path, followers)));
    }
    // Of two paths that are compared, both may be missing.
    String bare = known.replaceAll("'(?:[^'\\\\]++|\\\\.)*+'", "''");
    return Stream.of("!", " $", " @").noneMatch(bare::contains)
        && startsWith(known.replaceFirst("^(search|length)\\(", ""), path, followers);
  }

  private static boolean startsWith(String text, String start, String followers) {
    return text.length() > start.length()
        && text.startsWith(start)
        && followers.indexOf(text.charAt(start.length())) >= 0;
  }

  /** The operands of an operator, where it stands outside brackets and quotes. */
  private static List<String> split(String filter, String operator) {
    List<String> operands = new ArrayList<>();
    int depth = 0;
    int start = 0;
    boolean quoted = false;
    int at = 0;
    while (at < filter.length()) {
      char c = filter.charAt(at);
      quoted ^= c == '\'';
      if (!quoted) {
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        if (depth == 0 && filter.startsWith(operator, at)) {
          operands.add(filter.substring(start, at));
          start = at + operator.length();
        }
      }
      at += c == '\\' ? 2 : 1;
    }
    operands.add(filter.substring(start));
    return operands;
  }
}
