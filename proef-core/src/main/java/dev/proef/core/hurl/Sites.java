package dev.proef.core.hurl;

import dev.proef.core.hurl.Site.Kind;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where each hole of a text stands.
 *
 * @param all in order
 * @param reads the names in the text's placeholders
 * @param captures the names that it captures
 * @param sound whether it has no mistake that is sure to stay whatever fills the holes
 */
public record Sites(List<Site> all, Set<String> reads, Set<String> captures, boolean sound) {
  /** How each hole is spelt. The text has no other <code>${</code>. */
  public static final String HOLE = "${_}";

  public static Sites in(String text) {
    HurlFile tree = HurlParser.parse(text, HurlParser.Mode.HOLES);
    Set<String> reads = new HashSet<>();
    tree.marks().placeholders().forEach(read -> reads.add(read.name().text()));
    Set<String> captures = new HashSet<>();
    tree.entries().forEach(it -> it.captureNames().forEach(name -> captures.add(name.text())));
    return new Sites(new Finder(tree).sites(), Set.copyOf(reads), Set.copyOf(captures), tree.ok());
  }

  /** A part of the tree that decides the kind of the holes in it. */
  private record Region(Span span, Kind kind, String header, boolean option, boolean templated) {}

  private static final class Finder {
    /** How far back on its line the text can matter to a hole. */
    private static final int NEARBY = 200;

    private static final Pattern IN_PLACEHOLDER =
        Pattern.compile("\\{\\{ *(?:[\\w-]|\\$\\{_})*\\z");
    private static final Pattern IN_BYTES = Pattern.compile("\\b(?:hex|base64),\\s*[^\\s;]*\\z");
    private static final Pattern IN_COOKIE = Pattern.compile("=[^;]*\\z");

    private final String text;
    private final TreeMap<Integer, Region> regions = new TreeMap<>();
    private final TreeMap<Integer, Span> requests = new TreeMap<>();
    private final Map<Integer, Slot> slots = new HashMap<>();

    // Where the last hole left the fenced text or XML that holds it.
    private @Nullable Region open;
    private @Nullable XmlPosition xml;
    private int scanned;
    private String quote = "";

    Finder(HurlFile tree) {
      text = tree.text();
      tree.marks().holes().forEach(hole -> slots.put(hole.span().start(), hole.place()));
      tree.entries().forEach(this::entry);
      tree.marks().comments().forEach(comment -> add(comment, Kind.COMMENT, ""));
    }

    List<Site> sites() {
      List<Site> sites = new ArrayList<>();
      for (int at = text.indexOf(HOLE); at >= 0; at = text.indexOf(HOLE, at + 1)) {
        Span span = new Span(at, at + HOLE.length());
        Map.Entry<Integer, Region> before = regions.floorEntry(at);
        Region region =
            before != null && before.getValue().span.contains(span)
                ? before.getValue()
                : new Region(span, Kind.LINE, "", false, true);
        sites.add(
            new Site(
                kind(span, region),
                span,
                region.span,
                region.header,
                isSent(span) ? FieldNames.at(text, at) : "",
                region.option,
                region.templated));
      }
      return List.copyOf(sites);
    }

    private boolean isSent(Span hole) {
      Map.Entry<Integer, Span> request = requests.floorEntry(hole.start());
      return request != null && request.getValue().contains(hole);
    }

    private Kind kind(Span span, Region region) {
      if (region.kind == Kind.COMMENT) {
        return Kind.COMMENT;
      }
      String nearby = text.substring(Math.max(0, span.start() - NEARBY), span.start());
      String line = nearby.substring(nearby.lastIndexOf('\n') + 1);
      Slot slot = slots.getOrDefault(span.start(), Slot.UNREAD);
      if (region.templated && line.contains("{{") && IN_PLACEHOLDER.matcher(line).find()) {
        return Kind.VARIABLE_NAME;
      }
      if (slot == Slot.UNREAD || region.kind == Kind.METHOD) {
        int end = text.indexOf('\n', span.end());
        boolean alone =
            line.isBlank() && text.substring(span.end(), end < 0 ? text.length() : end).isBlank();
        return alone ? Kind.WHOLE_LINE : slot == Slot.UNREAD ? Kind.UNREAD : Kind.METHOD;
      }
      Kind kind =
          switch (slot) {
            case URL -> Kind.URL;
            case KEY -> region.kind == Kind.LINE ? Kind.KEY : region.kind;
            case LINE ->
                region.kind == Kind.HEADER
                        && region.header.equalsIgnoreCase("Cookie")
                        && IN_COOKIE.matcher(line).find()
                    ? Kind.COOKIE_IN_HEADER
                    : region.kind;
            case QUOTED -> Kind.QUOTED;
            case BACKTICKS -> Kind.BACKTICKS;
            case FENCED -> inBody(span.start(), region);
            case FILE_NAME -> Kind.FILE_NAME;
            case REGEX -> Kind.REGEX;
            case JSON_STRING -> Kind.JSON_STRING;
            case JSON_VALUE -> Kind.JSON_VALUE;
            case BARE, UNREAD -> IN_BYTES.matcher(line).find() ? Kind.BYTES : Kind.OPERAND;
          };
      int backslashes = 0;
      while (backslashes < line.length() && line.charAt(line.length() - 1 - backslashes) == '\\') {
        backslashes++;
      }
      boolean hasEscapes = slot != Slot.FENCED || kind == Kind.FENCED_STRING;
      return hasEscapes && backslashes % 2 == 1 ? Kind.ESCAPE : kind;
    }

    private Kind inBody(int offset, Region region) {
      if (!region.equals(open)) {
        open = region;
        scanned = region.span.start();
        quote = "";
        xml = region.kind == Kind.XML_TEXT ? new XmlPosition(text, scanned) : null;
      }
      if (xml != null) {
        return xml.at(offset);
      } else if (region.kind != Kind.FENCED_VALUE && region.kind != Kind.GRAPHQL_VALUE) {
        return Kind.FENCED;
      }
      while (scanned < offset) {
        scanned += passInJsonOrGraphQl();
      }
      return switch (quote) {
        case "" -> region.kind;
        case "\"" -> Kind.FENCED_STRING;
        case "#" -> Kind.COMMENT;
        default -> Kind.GRAPHQL_BLOCK;
      };
    }

    /** Notes what the next characters open or close, and says how many they are. */
    private int passInJsonOrGraphQl() {
      char c = text.charAt(scanned);
      if (quote.isEmpty() && (c == '"' || c == '#')) {
        quote = text.startsWith("\"\"\"", scanned) ? "\"\"\"" : String.valueOf(c);
        return quote.length();
      } else if (c == '\n' && quote.length() == 1) {
        quote = "";
      } else if (c == '\\' && quote.equals("\"")) {
        return 2;
      } else if (c == '"' && text.startsWith(quote, scanned)) {
        int length = quote.length();
        quote = "";
        return length;
      }
      return 1;
    }

    private void entry(Entry entry) {
      Request request = entry.request();
      requests.put(request.span().start(), request.span());
      add(request.method().span(), Kind.METHOD, "");
      add(request.url().span(), Kind.URL, "");
      for (KeyValue header : request.headers()) {
        add(header.key().span(), Kind.HEADER_NAME, "");
        add(header.value().span(), Kind.HEADER, header.key().constant().orElse(""));
      }
      request.query().forEach(pair -> pair(pair, Kind.PARAMETER_NAME, Kind.PARAMETER, ""));
      request.form().forEach(pair -> pair(pair, Kind.PARAMETER_NAME, Kind.PARAMETER, ""));
      for (KeyValue cookie : request.cookies()) {
        add(cookie.key().span(), Kind.HEADER_NAME, "");
        add(cookie.value().span(), Kind.COOKIE, "Cookie");
      }
      if (request.basicAuth() != null) {
        pair(request.basicAuth(), Kind.USER_NAME, Kind.LINE, "Authorization");
      }
      request.options().forEach(option -> option(option, request));
      entry.captures().forEach(capture -> add(capture.name().span(), Kind.CAPTURE_NAME, ""));
      body(request.body());
      body(entry.response() == null ? null : entry.response().body());
      entry.asserts().forEach(check -> body(check.value()));
    }

    private void option(Option option, Request request) {
      if (option.value() instanceof Operand.Definition definition) {
        add(definition.value().span(), Kind.DEFINITION, reader(definition.name().text(), request));
        return;
      }
      Span span = option.value().span();
      String written = span.of(text);
      String header =
          switch (option.kind()) {
            case USER -> "Authorization";
            case PROXY -> written.contains("@") ? "Proxy-Authorization" : "";
            case HEADER -> written.substring(0, Math.max(0, written.indexOf(':'))).strip();
            default -> "";
          };
      regions.put(span.start(), new Region(span, Kind.LINE, header, true, true));
    }

    /** The first header that reads a variable. */
    private static String reader(String variable, Request request) {
      for (KeyValue header : request.headers()) {
        for (HurlString.Part part : header.value().parts()) {
          if (part instanceof Placeholder read && read.name().text().equals(variable)) {
            return header.key().constant().orElse("");
          }
        }
      }
      return "";
    }

    private void body(@Nullable Operand body) {
      if (body instanceof Operand.Multiline fenced) {
        Kind kind =
            switch (fenced.language()) {
              case JSON -> Kind.FENCED_VALUE;
              case GRAPHQL -> Kind.GRAPHQL_VALUE;
              case XML -> Kind.XML_TEXT;
              case NONE, RAW -> Kind.FENCED;
            };
        Span span = fenced.text().span();
        boolean templated = fenced.language() != Operand.Language.RAW;
        regions.put(span.start(), new Region(span, kind, "", false, templated));
      } else if (body instanceof Operand.Unknown && text.startsWith("<", body.span().start())) {
        regions.put(body.span().start(), new Region(body.span(), Kind.XML_TEXT, "", false, false));
      }
    }

    private void pair(KeyValue pair, Kind key, Kind value, String header) {
      add(pair.key().span(), key, header);
      add(pair.value().span(), value, header);
    }

    private void add(Span span, Kind kind, String header) {
      if (!span.isEmpty()) {
        regions.put(span.start(), new Region(span, kind, header, false, true));
      }
    }
  }
}
