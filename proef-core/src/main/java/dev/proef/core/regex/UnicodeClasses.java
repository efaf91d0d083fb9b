package dev.proef.core.regex;

import dev.proef.core.text.CodePoints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The named classes, from the JDK's Unicode tables. Each is computed when first needed. */
final class UnicodeClasses {
  /** Each general category's short and long name, at the index of the JDK's constant for it. */
  private static final List<String> CATEGORIES =
      List.of(
          ("cn:unassigned lu:uppercaseletter ll:lowercaseletter lt:titlecaseletter lm:modifierletter lo:otherletter"
                  + " mn:nonspacingmark me:enclosingmark mc:spacingmark nd:decimalnumber nl:letternumber no:othernumber"
                  + " zs:spaceseparator zl:lineseparator zp:paragraphseparator cc:control cf:format ?:? co:privateuse"
                  + " ?:? pd:dashpunctuation ps:openpunctuation pe:closepunctuation pc:connectorpunctuation"
                  + " po:otherpunctuation sm:mathsymbol sc:currencysymbol sk:modifiersymbol so:othersymbol"
                  + " pi:initialpunctuation pf:finalpunctuation")
              .split(" ", -1));

  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          Map.entry("letter", "l"),
          Map.entry("mark", "m"),
          Map.entry("combiningmark", "m"),
          Map.entry("number", "n"),
          Map.entry("punctuation", "p"),
          Map.entry("punct", "p"),
          Map.entry("symbol", "s"),
          Map.entry("separator", "z"),
          Map.entry("other", "c"),
          Map.entry("digit", "nd"),
          Map.entry("cntrl", "cc"),
          Map.entry("casedletter", "lc"));

  /** Properties of the dialect for which Java 17 has no table. */
  private static final String WITHOUT_TABLE =
      "emoji.*|extendedpictographic|extpict|x?id(start|continue|s|c)|math|dash|diacritic|cased|caseignorable"
          + "|changeswhen.*|grapheme.*|pattern.*|quotationmark|regionalindicator|.*terminal.*|unifiedideograph"
          + "|variationselector|defaultignorablecodepoint|bidi.*|(age|gcb|wb|sb|.*break|scx|scriptextensions)=.*";

  private static final Map<String, CodePointSet> COMPUTED = new ConcurrentHashMap<>();

  private UnicodeClasses() {}

  static boolean isWord(int c) {
    int type = Character.getType(c);
    return Character.isAlphabetic(c)
        || c == 0x200C
        || c == 0x200D
        || type == Character.CONNECTOR_PUNCTUATION
        || (type >= Character.NON_SPACING_MARK && type <= Character.DECIMAL_DIGIT_NUMBER);
  }

  static boolean isSpace(int c) {
    return c <= Character.MAX_VALUE && CodePoints.isSpace((char) c);
  }

  /** The class of {@code \d}, {@code \s} or {@code \w}. */
  static CodePointSet perl(int letter) {
    return switch (letter) {
      case 'd' -> computed("nd", Character::isDigit);
      case 's' -> computed("space", UnicodeClasses::isSpace);
      default -> computed("\\w", UnicodeClasses::isWord);
    };
  }

  static CodePointSet computed(String key, IntPredicate test) {
    return COMPUTED.computeIfAbsent(key, unused -> CodePointSet.where(test));
  }

  /** The class of a name such as {@code alpha} in {@code [[:alpha:]]}. */
  static @Nullable CodePointSet ascii(String name) {
    String pairs =
        switch (name) {
          case "alnum" -> "09AZaz";
          case "alpha" -> "AZaz";
          case "ascii" -> "\0\177";
          case "blank" -> "\t\t  ";
          case "cntrl" -> "\0\37\177\177";
          case "digit" -> "09";
          case "graph" -> "!~";
          case "lower" -> "az";
          case "print" -> " ~";
          case "punct" -> "!/:@[`{~";
          case "space" -> "\t\r  ";
          case "upper" -> "AZ";
          case "word" -> "09AZ__az";
          case "xdigit" -> "09AFaf";
          default -> null;
        };
    return pairs == null ? null : CodePointSet.ranges(pairs);
  }

  /** A property's name as it is compared: case, spaces, hyphens and underscores do not count. */
  static String normalized(String written) {
    return written
        .toLowerCase(Locale.ROOT)
        .replaceAll("[ _-]", "")
        .replace(':', '=')
        .replaceAll("(^|=)is", "$1");
  }

  static boolean lacksTable(String name) {
    return name.matches(WITHOUT_TABLE);
  }

  /** The test behind {@code \p{name}}, given the normalized name. */
  static Optional<IntPredicate> property(String name) {
    String value = name.substring(name.indexOf('=') + 1);
    return switch (name.substring(0, name.indexOf('=') + 1)) {
      case "" -> category(value).or(() -> binary(value)).or(() -> script(value));
      case "gc=", "generalcategory=" -> category(value);
      case "sc=", "script=" -> script(value);
      default -> Optional.empty();
    };
  }

  private static Optional<IntPredicate> category(String written) {
    String name = ALIASES.getOrDefault(written, written);
    BitSet types = new BitSet();
    for (int type = 0; type < CATEGORIES.size(); type++) {
      String both = CATEGORIES.get(type);
      boolean cased = type >= Character.UPPERCASE_LETTER && type <= Character.TITLECASE_LETTER;
      boolean named = name.length() <= 2 ? both.startsWith(name) : both.endsWith(":" + name);
      types.set(type, name.equals("lc") ? cased : named && name.matches("[a-z]+"));
    }
    return types.isEmpty() ? Optional.empty() : Optional.of(c -> types.get(Character.getType(c)));
  }

  private static Optional<IntPredicate> binary(String name) {
    return switch (name) {
      case "any" -> Optional.of(c -> true);
      case "ascii" -> Optional.of(c -> c < 0x80);
      case "assigned" -> Optional.of(Character::isDefined);
      case "alphabetic", "alpha" -> Optional.of(Character::isAlphabetic);
      case "lowercase", "lower" -> Optional.of(Character::isLowerCase);
      case "uppercase", "upper" -> Optional.of(Character::isUpperCase);
      case "ideographic", "ideo" -> Optional.of(Character::isIdeographic);
      case "whitespace", "wspace", "space" -> Optional.of(UnicodeClasses::isSpace);
      case "asciihexdigit", "ahex" -> Optional.of(HexFormat::isHexDigit);
      case "hexdigit", "hex" -> Optional.of(c -> HexFormat.isHexDigit(c < 0xFF10 ? c : c - 0xFEE0));
      case "joincontrol", "joinc" -> Optional.of(c -> c == 0x200C || c == 0x200D);
      default -> Optional.empty();
    };
  }

  private static Optional<IntPredicate> script(String name) {
    Character.UnicodeScript script;
    try {
      script = Character.UnicodeScript.forName(name);
    } catch (IllegalArgumentException notASingleWord) {
      script =
          Arrays.stream(Character.UnicodeScript.values())
              .filter(s -> normalized(s.name()).equals(name))
              .findFirst()
              .orElse(null);
    }
    return Optional.ofNullable(script)
        .filter(found -> found != Character.UnicodeScript.UNKNOWN)
        .map(found -> c -> Character.UnicodeScript.of(c) == found);
  }

  /** A set with every other case of its members. */
  static CodePointSet caseless(CodePointSet set, boolean unicode) {
    List<CodePointSet> all = new ArrayList<>(List.of(set));
    for (List<Integer> cases : Cases.GROUPS) {
      boolean held = false;
      for (int c : cases) {
        held |= (unicode || c < 0x80) && set.contains(c);
      }
      for (int i = 0; held && i < cases.size(); i++) {
        if (unicode || cases.get(i) < 0x80) {
          all.add(CodePointSet.range(cases.get(i), cases.get(i)));
        }
      }
    }
    return CodePointSet.union(all);
  }

  private static final class Cases {
    static final Collection<List<Integer>> GROUPS = groups();

    private static Collection<List<Integer>> groups() {
      Map<Integer, List<Integer>> byFold = new HashMap<>();
      for (int c = 0; c < 0x20000; c++) {
        int fold = Character.toLowerCase(Character.toUpperCase(c));
        // Unicode's simple folding leaves the two Turkish letters alone.
        if (fold != c && c != 'İ' && c != 'ı') {
          byFold.computeIfAbsent(fold, first -> new ArrayList<>(List.of(first))).add(c);
        }
      }
      return byFold.values();
    }
  }
}
