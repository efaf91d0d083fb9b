package dev.proef.core.hurl;

import dev.proef.core.text.Hashes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes Hurl files from a seed: valid ones that use the whole grammar, and mutations of them. */
public final class HurlGenerator {
  private static final String[] NOISE =
      ("{|}|{{|}}|[|]|\"|`|```|'|\\|\\u|\\u{|#|:|;|,|/|-|.|*|=|<|>|&|$|${|${x}|(|)|?|+|0|1|e|E|a|A|é|😀|\u00a0| | |\t"
              + "|\n|\n|\r|\r\n|\b|\f|\0|not |HTTP|GET |true|null|file,|hex|redact|count|variables|[Options]\n|[Asserts]\n|~")
          .split("\\|", -1);
  private static final String[] REGEX =
      ("a b é . ^ $ | * + ? *? {2} {1,} {1,3} {3,1} { } ( ) (a) (?:b) (?i) (?x) (?-u) (?<n>a) (?P<m>b) (?s-m:a) (?= [ ] [a-c] [^ - && -- ~~"
              + " [[:alpha:]] [:x:] \\d \\W \\s \\b \\B \\< \\b{end} \\A \\z \\pL \\p{Greek} \\P{Lu} \\p{sc=Han} \\p{Nope} \\x41 \\xff \\x{e9} \\u00e9 \\1 \\. \\/ \\q \\n # ,")
          .split(" ", -1);

  private final Random random;

  public HurlGenerator(long seed) {
    // Neighbouring seeds would otherwise start with nearly the same draws.
    random = new Random(Hashes.splitMix(seed, 0));
  }

  public String valid() {
    String text = some(1, 2, this::entry) + filler();
    return pick("", "", "", "\uFEFF") + (oneIn(8) ? text.replace("\n", "\r\n") : text);
  }

  /** An assert with a random regex, which may be invalid. */
  String regexFile() {
    return "GET x\nHTTP *\n[Asserts]\nbody matches /"
        + some(1, 6, () -> oneIn(12) ? " " : pick(REGEX))
        + "/\n";
  }

  String mutate(String text) {
    StringBuilder mutated = new StringBuilder(text);
    for (int i = random.nextInt(2); i >= 0; i--) {
      int at =
          mutated.offsetByCodePoints(
              0, random.nextInt(mutated.codePointCount(0, mutated.length()) + 1));
      int next = at < mutated.length() ? mutated.offsetByCodePoints(at, 1) : at;
      int lineStart = mutated.lastIndexOf("\n", at - 1) + 1;
      int nextLine =
          mutated.indexOf("\n", at) < 0 ? mutated.length() : mutated.indexOf("\n", at) + 1;
      switch (random.nextInt(12)) {
        case 0, 1, 2 -> mutated.delete(at, next);
        case 3, 4 -> mutated.replace(at, next, pick(NOISE));
        case 5 -> mutated.delete(lineStart, nextLine);
        case 6 -> mutated.insert(lineStart, pick(text.split("\n", -1)) + "\n");
        case 7 -> mutated.setLength(at);
        default -> mutated.insert(at, pick(NOISE));
      }
    }
    return mutated.toString();
  }

  private String entry() {
    String request =
        line(
                pick("GET", "POST", "PURGE")
                    + gap()
                    + pick("{{base}}", "x")
                    + some(0, 2, this::valuePart))
            + some(0, 2, this::pair)
            + sections(false)
            + (oneIn(2) ? line(body()) : "");
    if (oneIn(4)) {
      return request;
    }
    return request
        + line(pick(HurlVersion.values()).spelling() + gap() + pick("200", "*", "404"))
        + some(0, 1, this::pair)
        + sections(true)
        + (oneIn(4) ? line(body()) : "");
  }

  private String sections(boolean inResponse) {
    List<SectionKind> kinds = new ArrayList<>(List.of(SectionKind.values()));
    Collections.shuffle(kinds, random);
    StringBuilder out = new StringBuilder();
    for (SectionKind kind : kinds) {
      if (kind.inResponse() == inResponse
          && oneIn(inResponse || kind == SectionKind.OPTIONS ? 2 : 8)) {
        out.append(line("[" + pick(kind.spelling(), kind.longSpelling()) + "]"));
        out.append(
            switch (kind) {
              case BASIC_AUTH -> some(0, 1, this::pair);
              case MULTIPART ->
                  some(
                      0,
                      2,
                      () ->
                          oneIn(2)
                              ? pair()
                              : line(key() + ": " + file() + pick("", " text/plain")));
              case OPTIONS -> some(0, 4, this::option);
              case CAPTURES ->
                  some(
                      0,
                      3,
                      () -> line(key() + ":" + space() + filtered() + pick("", "", " redact")));
              case ASSERTS ->
                  some(1, 5, () -> line(filtered() + gap() + pick("", "", "not ") + predicate()));
              default -> some(0, 2, this::pair);
            });
      }
    }
    return out.toString();
  }

  private String option() {
    OptionKind kind = oneIn(6) ? OptionKind.VARIABLE : pick(OptionKind.values());
    String value =
        switch (kind.takes()) {
          case BOOLEAN -> pick("true", "false", placeholder());
          case NATURAL -> pick("0", "1000", placeholder());
          case COUNT -> pick("-1", "3", placeholder());
          case DURATION -> pick("5", "10ms", "2s", "1m", "1h", placeholder());
          case TEXT -> some(0, 2, this::valuePart);
          case FILE -> fileName();
          case CERTIFICATE -> fileName() + pick("", ":pw", ":p\\:w");
          case VARIABLE ->
              pick("a", "b_1", "é-x")
                  + space()
                  + "="
                  + space()
                  + pick("null", "true", number(), quoted(), "text " + valuePart());
          case VERBOSITY -> pick("brief", "verbose", "debug");
        };
    return line(kind.spelling() + space() + ":" + space() + value);
  }

  private String filtered() {
    QueryKind kind = pick(QueryKind.values());
    String argument =
        switch (kind) {
          case HEADER, JSONPATH, XPATH, VARIABLE -> gap() + quoted();
          case REGEX -> gap() + pattern();
          case CERTIFICATE -> gap() + '"' + pick(CertificateField.values()).spelling() + '"';
          case COOKIE ->
              gap()
                  + '"'
                  + pick("sid", placeholder())
                  + pick("", "[" + pick(CookieAttribute.values()).spelling() + "]")
                  + '"';
          default -> "";
        };
    return kind.spelling() + argument + some(0, 2, () -> gap() + filter());
  }

  private String filter() {
    FilterKind kind = pick(FilterKind.values());
    return kind.spelling()
        + switch (kind) {
          case CHARSET_DECODE,
              DECODE,
              DATE_FORMAT,
              FORMAT,
              JSONPATH,
              SPLIT,
              TO_DATE,
              URL_QUERY_PARAM,
              XPATH ->
              gap() + quoted();
          case REGEX -> gap() + pattern();
          case REPLACE -> gap() + quoted() + gap() + quoted();
          case REPLACE_REGEX -> gap() + pattern() + gap() + quoted();
          case NTH -> gap() + pick("0", "-1", placeholder());
          default -> "";
        };
  }

  private String predicate() {
    PredicateKind kind = oneIn(3) ? PredicateKind.EQUAL : pick(PredicateKind.values());
    String value =
        switch (kind) {
          case EQUAL, NOT_EQUAL, CONTAINS, INCLUDES ->
              pick(
                  "null",
                  "false",
                  number(),
                  quoted(),
                  placeholder(),
                  bytes(),
                  file(),
                  backticks(),
                  fenced());
          case GREATER, GREATER_OR_EQUAL, LESS, LESS_OR_EQUAL ->
              pick(number(), quoted(), placeholder());
          case STARTS_WITH, ENDS_WITH -> pick(quoted(), bytes());
          case MATCHES -> pattern();
          default -> "";
        };
    return kind.spelling() + (value.isEmpty() ? "" : gap() + value);
  }

  private String body() {
    return pick(
        "{" + members(2) + "}",
        "[ " + json(2) + "]",
        json(0),
        xml(),
        fenced(),
        backticks(),
        bytes(),
        file());
  }

  private String json(int depth) {
    return switch (random.nextInt(depth > 0 ? 5 : 3)) {
      case 0 -> jsonString();
      case 1 -> pick("0", "-12", "1.5", "2e10", "1.0E-2");
      case 2 -> pick("true", "false", "null", placeholder());
      case 3 ->
          "["
              + pick(
                  "", json(depth - 1) + some(0, 2, () -> "," + pick(" ", "\n") + json(depth - 1)))
              + "]";
      default -> "{" + pick("", members(depth - 1)) + "}";
    };
  }

  private String members(int depth) {
    Supplier<String> member =
        () -> pick("", " ", "\n  ") + jsonString() + space() + ":" + space() + json(depth);
    return member.get() + some(0, 2, () -> "," + member.get()) + pick("", "\n");
  }

  private String jsonString() {
    return '"'
        + some(
            0, 2, () -> pick("a", "é #", "\\\"", "\\n", "\\u00e9", "\\ud83d\\ude00", placeholder()))
        + '"';
  }

  private String xml() {
    return pick(
            "",
            "<?xml version=\"1.0\"?>\n",
            "<?xml version='1.0' encoding='UTF-8'?>",
            "<!-- c -->\n",
            "<!DOCTYPE a>\n")
        + "<a"
        + pick("", " b=\"1\"", " xmlns:n='u' c='&lt;'")
        + ">"
        + some(
            0,
            3,
            () ->
                pick(
                    "text",
                    "\n",
                    "<b/>",
                    "<n:c>é</n:c>",
                    "&amp;",
                    "&#x41;",
                    "<![CDATA[<]]>",
                    "<?p q?>",
                    "<!-- c -->"))
        + "</a>";
  }

  private String fenced() {
    String language = pick("", "json", "xml", "raw", "graphql");
    String variables =
        language.equals("graphql") && oneIn(2) ? "variables {" + members(0) + "}\n" : "";
    return "```"
        + language
        + "\n"
        + some(0, 2, () -> pick("{a {b} }", "\\d #", "HTTP 200", placeholder()) + "\n")
        + variables
        + "```";
  }

  private String pair() {
    return line(key() + space() + ":" + space() + some(0, 3, this::valuePart));
  }

  private String key() {
    return pick("Accept", "x-id", "é", "a[0]", "$f.g@", placeholder())
        + pick("", "", "\\:", "\\u{41}", placeholder());
  }

  private String valuePart() {
    return pick("a", "/b?c=d", "é😀", " x", "\"q\"", "\\#", "\\n", "\\u{e9}", "{c}", placeholder());
  }

  private String quoted() {
    return '"'
        + some(0, 2, () -> pick("$.a[0]", "é #", "\\\"", "\\\\d", "\\u{41}", placeholder()))
        + '"';
  }

  private String backticks() {
    return "`" + some(0, 2, () -> pick("a b", "\\`", "#\"", placeholder())) + "`";
  }

  private String pattern() {
    return pick(quoted(), "/^\\d+$/", "/(?i)a\\/[b-d]{2}/");
  }

  private String bytes() {
    return pick(
            "hex," + space() + pick("", "0aFF"),
            "base64," + space() + pick("QUJD", "QQ==", "QU JD"))
        + space()
        + ";";
  }

  private String file() {
    return "file," + space() + fileName() + space() + ";";
  }

  private String fileName() {
    return some(1, 2, () -> pick("a.txt", "../é", "\\ b", "\\;", placeholder()));
  }

  private String number() {
    return pick("0", "42", "-7", "1.50", "123456789012345678901234567890");
  }

  private String placeholder() {
    return "{{" + pick("a", "user_id", " x-1 ", "newUuid", "newDate") + "}}";
  }

  private String line(String content) {
    return filler() + space() + content + pick("", "", "", " ", " # c") + "\n";
  }

  private String filler() {
    return oneIn(6) ? pick("\n", "  \n", "# comment\n") : "";
  }

  private String space() {
    return oneIn(4) ? gap() : "";
  }

  private String gap() {
    return pick(" ", " ", " ", " ", "  ", "\t");
  }

  private String some(int least, int most, Supplier<String> part) {
    return Stream.generate(part)
        .limit(least + (long) random.nextInt(most - least + 1))
        .collect(Collectors.joining());
  }

  private boolean oneIn(int n) {
    return random.nextInt(n) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
