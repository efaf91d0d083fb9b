package dev.proef.core.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proef.core.hurl.HurlRegex;
import dev.proef.core.json.JsonComparison;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.regex.InvalidRegex;
import dev.proef.core.regex.LinearRegex;
import dev.proef.core.text.JsonString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Holds values against what is wanted of them, and notes each difference. */
public final class ValueMatch {
  /** How many differences are put into words. */
  public static final int MAX_LISTED = 10_000;

  /** Ends a difference between two numbers that stock hurl takes for one. */
  public static final String SAME_FLOAT = " (the same 64-bit float)";

  /** How much comparing one check may take, in values and in characters given to a regex. */
  public static final long MAX_WORK = 50_000_000;

  private static final int LONGEST_QUOTED = 200;
  private static final JsonNode NOTHING = MissingNode.getInstance();

  /** The values of placeholders. */
  public interface Captures {
    /** For what has none. */
    Captures NONE =
        new Captures() {
          @Override
          public JsonNode value(String name) {
            throw new Undecided("`" + name + "` has no value here");
          }

          @Override
          public String text(String name) {
            return value(name).asText();
          }
        };

    JsonNode value(String name);

    /** As it is written inside a string. */
    String text(String name);
  }

  /** A check that cannot be decided. */
  public static final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    Undecided(String message) {
      super(message, null, false, false);
    }
  }

  private final Captures captures;
  private final boolean moreKeys;
  private final Map<String, HurlRegex> regexes = new HashMap<>();
  private final List<String> listed = new ArrayList<>();
  private int differences;
  private long work;
  private boolean quiet;

  /**
   * @param moreKeys whether objects may have keys that are not asked for
   */
  public ValueMatch(Captures captures, boolean moreKeys) {
    this.captures = captures;
    this.moreKeys = moreKeys;
  }

  /** Whether a value fits, which notes nothing. */
  public boolean fits(Wanted wanted, JsonNode actual) {
    quiet = true;
    boolean fits = compare(wanted, actual, () -> "") instanceof Compared.Alike;
    quiet = false;
    return fits;
  }

  List<String> listed() {
    return listed;
  }

  int differences() {
    return differences;
  }

  void note(Supplier<String> difference) {
    if (!quiet && ++differences <= MAX_LISTED) {
      listed.add(difference.get());
    }
  }

  void spend(int amount) {
    work += amount;
    if (work > MAX_WORK) {
      throw new Undecided("this check takes more than the limit of " + MAX_WORK + " comparisons");
    }
  }

  Compared compare(Wanted wanted, JsonNode actual, Supplier<String> path) {
    spend(1);
    if (wanted instanceof Wanted.Members object && actual.isObject()) {
      return members(object, actual, path);
    } else if (wanted instanceof Wanted.Items list && actual.isArray()) {
      return items(list.items(), actual, path);
    }
    boolean fits =
        wanted instanceof Wanted.Marked marked
            ? accepts(marked, actual)
            : !(wanted instanceof Wanted.Members || wanted instanceof Wanted.Items)
                && same(shown(wanted), actual);
    if (fits) {
      return new Compared.Alike(actual);
    } else if (quiet) {
      return new Compared.Unlike(NOTHING, actual);
    }
    boolean absent = wanted instanceof Wanted.Marked it && it.marker() == Marker.NOTPRESENT;
    return differ(absent ? NOTHING : shown(wanted), actual, path);
  }

  Compared differ(JsonNode expected, JsonNode actual, Supplier<String> path) {
    boolean close =
        expected.isNumber()
            && actual.isNumber()
            && Double.isFinite(expected.doubleValue())
            && Double.isFinite(actual.doubleValue())
            && (expected.decimalValue().scale() > 0 || actual.decimalValue().scale() > 0)
            && expected.doubleValue() == actual.doubleValue();
    note(
        () ->
            path.get()
                + ": expected "
                + described(expected)
                + ", got "
                + described(actual)
                + (close ? SAME_FLOAT : ""));
    return new Compared.Unlike(expected, actual);
  }

  private Compared members(Wanted.Members wanted, JsonNode actual, Supplier<String> path) {
    List<Compared.Child> children = new ArrayList<>();
    Set<String> asked = new HashSet<>();
    for (Wanted.Member member : wanted.members()) {
      String key = member.key().filled(captures::text);
      asked.add(key);
      Compared child =
          compare(member.value(), actual.path(key), () -> path.get() + JsonPath.member(key));
      children.add(new Compared.Child(key, child));
    }
    if (!moreKeys) {
      for (Map.Entry<String, JsonNode> member : actual.properties()) {
        String key = member.getKey();
        if (!asked.contains(key)) {
          Compared more =
              differ(NOTHING, member.getValue(), () -> path.get() + JsonPath.member(key));
          children.add(new Compared.Child(key, more));
        }
      }
    }
    return held(true, children, actual);
  }

  private Compared items(List<Wanted> wanted, JsonNode actual, Supplier<String> path) {
    List<Compared.Child> children = new ArrayList<>();
    spend(actual.size());
    for (int i = 0; i < Math.max(wanted.size(), actual.size()); i++) {
      int index = i;
      Supplier<String> place = () -> path.get() + "[" + index + "]";
      children.add(
          new Compared.Child(
              null,
              i < wanted.size() && i < actual.size()
                  ? compare(wanted.get(i), actual.get(i), place)
                  : differ(
                      i < wanted.size() ? shown(wanted.get(i)) : NOTHING, actual.path(i), place)));
    }
    return held(false, children, actual);
  }

  static Compared held(boolean object, List<Compared.Child> children, JsonNode actual) {
    for (Compared.Child child : children) {
      if (!(child.value() instanceof Compared.Alike)) {
        return new Compared.Holder(object, children);
      }
    }
    return new Compared.Alike(actual);
  }

  private boolean accepts(Wanted.Marked wanted, JsonNode actual) {
    if (wanted.optional() && (actual.isNull() || actual.isMissingNode())) {
      return true;
    } else if (wanted.marker() != Marker.REGEX || !actual.isTextual()) {
      return wanted.marker().accepts(actual);
    }
    spend(actual.textValue().length());
    String regex = wanted.regex().filled(name -> LinearRegex.literal(captures.text(name)));
    return regexes.computeIfAbsent(regex, ValueMatch::compiled).find(actual.textValue());
  }

  private static HurlRegex compiled(String regex) {
    try {
      return HurlRegex.compile(Wanted.Marked.anchored(regex));
    } catch (InvalidRegex e) {
      throw new Undecided("the regex is not valid: " + e.getMessage());
    }
  }

  private boolean same(JsonNode expected, JsonNode actual) {
    spend(expected.size());
    return JsonComparison.equal(expected, actual);
  }

  /** As JSON, with the values of its placeholders, and its markers as strings. */
  JsonNode shown(Wanted wanted) {
    if (wanted instanceof Wanted.Scalar scalar) {
      return scalar.value();
    } else if (wanted instanceof Wanted.Text text) {
      return TextNode.valueOf(text.filled(captures::text));
    } else if (wanted instanceof Wanted.Variable variable) {
      return captures.value(variable.name());
    } else if (wanted instanceof Wanted.Marked marked) {
      return TextNode.valueOf(marked.lead() + marked.regex().filled(captures::text));
    } else if (wanted instanceof Wanted.Items list) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      list.items().forEach(item -> array.add(shown(item)));
      return array;
    }
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    for (Wanted.Member member : ((Wanted.Members) wanted).members()) {
      object.set(member.key().filled(captures::text), shown(member.value()));
    }
    return object;
  }

  /** A value is never quoted in part, because half a secret cannot be masked. */
  static String described(JsonNode value) {
    if (value.isTextual()) {
      String text = value.textValue();
      return text.length() <= LONGEST_QUOTED
          ? JsonString.quoted(text)
          : "a string of " + text.codePointCount(0, text.length()) + " characters";
    } else if (value.isContainerNode()) {
      return value.isArray() ? "a list of " + items(value.size()) : "an object";
    }
    return value.isMissingNode() ? "nothing" : value.asText();
  }

  static String items(int count) {
    return count + (count == 1 ? " item" : " items");
  }
}
