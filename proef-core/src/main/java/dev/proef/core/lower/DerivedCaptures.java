package dev.proef.core.lower;

import dev.proef.core.hurl.Capture;
import dev.proef.core.hurl.Entry;
import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.TextRewriter;
import dev.proef.core.template.Transform;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Variables that Hurl's own filters make from a capture: its encoded forms, and the value that a
 * step saved as a global. Each is captured on the line below its source, so the artifact stays
 * plain Hurl.
 */
final class DerivedCaptures {
  /**
   * What keeps a saved value one value in its place. Hurl has no way to refuse one, so these put a
   * space in it, which no URL may hold, or quotes around it.
   */
  enum Shape {
    ANY(""),
    JSON_VALUE(
        " replaceRegex /(?s)^(.*)$/ \"\\\"$1\\\"\" replaceRegex /^\"(true|false|null|-?(0|[1-9][0-9]*)(\\.[0-9]+)?)\"$/ \"$1\""),
    HOST(" replaceRegex /[^A-Za-z0-9.:_-]/ \" (no part of a host) \""),
    AFTER_ADDRESS(" replaceRegex /^[^\\/?]/ \" (no path) \""),
    /** The boolean for the option {@code skip}, which only {@code jsonpath} can make. */
    SKIPS(
        " replaceRegex /(?i)^\\s*("
            + String.join("|", WhenGuard.FALSE)
            + ")\\s*$/ \"\" replaceRegex /(?s)^.+$/ \"false\" replaceRegex /^$/ \"true\" jsonpath \"$\"");

    private final String filters;

    Shape(String filters) {
      this.filters = filters;
    }

    String suffix() {
      return this == ANY ? "" : DerivedCaptures.suffix(this);
    }
  }

  private record Derived(String capture, boolean saved, String filters) {}

  private final Map<String, Derived> derived = new LinkedHashMap<>();

  /** The texts that a capture is encoded along with, each with its placeholder. */
  private final List<String> joins = new ArrayList<>();

  /** The variable that holds a piece which is captured as the scenario runs. */
  String variable(Piece piece, Shape shape) {
    String capture = Objects.requireNonNull(piece.variable());
    boolean saved = piece.is(Origin.SAVED);
    StringBuilder name = new StringBuilder(capture).append(saved ? SavedReads.SAVED : "");
    StringBuilder filters = new StringBuilder();
    String text = piece.text().text();
    if (!Pieces.PLACEHOLDER.matcher(text).matches()) {
      if (!joins.contains(text)) {
        joins.add(text);
      }
      name.append("_joined").append(joins.indexOf(text) + 1);
      filters.append(becomes(text));
    }
    for (Transform transform : piece.transforms()) {
      name.append(suffixOf(transform));
      filters.append(filters(transform));
    }
    name.append(shape.suffix());
    filters.append(shape.filters);
    derived.put(
        name.toString(),
        new Derived(capture, saved, filters.isEmpty() ? "" : " toString" + filters));
    return name.toString();
  }

  /** Only {@code replace} takes its replacement as it is. */
  private static String becomes(String template) {
    return " replaceRegex /(?s)^.*$/ \"x\" replace \"x\" \"" + template + "\"";
  }

  boolean has(String variable) {
    return derived.containsKey(variable);
  }

  /** The variable that holds a capture, or one derived from it, as the inside of a JSON string. */
  String inJsonString(String variable) {
    return further(variable, suffixOf(Transform.JSON), filters(Transform.JSON));
  }

  /**
   * Has the request that captures a variable fail unless a text made of it matches a regex.
   *
   * @param template the inside of a Hurl string, which reads the variable
   * @param regex with one group
   */
  void require(String variable, String purpose, String template, String regex) {
    String filters = becomes(template) + " regex /" + regex + "/";
    if (!joins.contains(filters)) {
      joins.add(filters);
    }
    further(variable, "_" + purpose + (joins.indexOf(filters) + 1), filters);
  }

  private String further(String variable, String suffix, String filters) {
    Derived source = derived.getOrDefault(variable, new Derived(variable, false, ""));
    String before = source.filters.isEmpty() ? " toString" : source.filters;
    derived.put(variable + suffix, new Derived(source.capture, source.saved, before + filters));
    return variable + suffix;
  }

  private static String suffixOf(Transform transform) {
    return transform.suffix().isEmpty() ? suffix(transform) : transform.suffix();
  }

  private static String suffix(Enum<?> constant) {
    return "_" + constant.name().toLowerCase(Locale.ROOT);
  }

  private static String filters(Transform transform) {
    return switch (transform) {
      case PERCENT -> " urlEncode replace \"/\" \"%2F\"";
      case PATH -> " urlEncode";
      case JSON -> replacing("\\\"\n\r\t\b\f", transform);
      case JSONPATH -> replacing("\\'\n\r\t\b\f", transform);
      case XPATH -> replacing("'", transform);
      case XPATH_QUOTED -> replacing("\"", transform);
      case XML -> replacing("&<>\"'\n\r\t", transform);
      case BASE64 -> " utf8Encode base64Encode";
      case SEGMENT ->
          " replaceRegex /^\\/*$|(^|\\/)\\.\\.?(\\/|$)/ \" (empty, or a dot segment) \"";
      case COOKIE -> " replace \";\" \"\\n\"";
    };
  }

  private static String replacing(String characters, Transform transform) {
    StringBuilder filters = new StringBuilder();
    for (int i = 0; i < characters.length(); i++) {
      String c = characters.substring(i, i + 1);
      filters.append(
          " replace \"%s\" \"%s\""
              .formatted(Escapes.QUOTED.of(c), Escapes.QUOTED.of(transform.apply(c))));
    }
    return filters.toString();
  }

  /** The steps with the lines that capture what was asked for. */
  List<LoweredStep> addTo(List<LoweredStep> steps) {
    return derived.isEmpty() ? steps : steps.stream().map(this::addTo).toList();
  }

  private LoweredStep addTo(LoweredStep step) {
    TextRewriter out = new TextRewriter(step.payload().text());
    for (Entry entry : step.payload().tree().entries()) {
      for (Capture capture : entry.captures()) {
        String lines = lines(capture, step);
        if (!lines.isEmpty()) {
          out.insertBelow(capture.span().end() - 1).append(lines);
        }
      }
    }
    return step.with(step.payload().with(out));
  }

  private String lines(Capture capture, LoweredStep step) {
    String name = capture.name().constant().orElse("");
    StringBuilder lines = new StringBuilder();
    derived.forEach(
        (variable, how) -> {
          if (how.capture.equals(name) && (!how.saved || step.saveAs().contains(name))) {
            lines.append(variable + ": variable \"" + name + "\"" + how.filters);
            lines.append(capture.redact() && !SavedReads.isSkip(variable) ? " redact\n" : "\n");
          }
        });
    return lines.toString();
  }
}
