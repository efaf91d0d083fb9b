package dev.proef.core.importing.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportedChecks;
import dev.proef.core.importing.script.Term.Constant;
import dev.proef.core.importing.script.Term.Interpolated;
import dev.proef.core.importing.script.Term.JsonAt;
import dev.proef.core.importing.script.Term.LengthOf;
import dev.proef.core.importing.script.Term.ListTerm;
import dev.proef.core.importing.script.Term.ObjectTerm;
import dev.proef.core.importing.script.Term.Queried;
import dev.proef.core.importing.script.Term.RegexTerm;
import dev.proef.core.importing.script.Term.TypeOf;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.lower.Escapes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says JavaScript's comparisons in Hurl. */
final class Claims {
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", ">", "<", "<=", ">=", ">=", "<=");
  private static final Map<String, String> TYPES =
      Map.of(
          "string",
          "isString",
          "number",
          "isNumber",
          "boolean",
          "isBoolean",
          "object",
          "isObject",
          "array",
          "isList",
          "integer",
          "isInteger");

  private Claims() {}

  static String jsonPath(String path) {
    return ImportedChecks.query("jsonpath", path);
  }

  static String query(Term subject) {
    if (subject instanceof JsonAt json) {
      return jsonPath(json.path());
    } else if (subject instanceof LengthOf length) {
      return query(length.of()) + " count";
    }
    return subject.as(Queried.class).query();
  }

  private static Claim says(Term subject, ImportText predicate, @Nullable String filter) {
    ImportText query = ImportText.literal(query(subject) + " ");
    return new Claim(
        List.of(query.plus(predicate)),
        List.of(query.plus("not ").plus(predicate)),
        subject instanceof JsonAt ? filter : null);
  }

  private static Claim says(Term subject, String predicate, @Nullable String filter) {
    return says(subject, ImportText.literal(predicate), filter);
  }

  private static String path(Term subject) {
    return subject instanceof JsonAt json ? json.path() : "";
  }

  static Claim exists(Term subject) {
    if (subject instanceof Constant constant) {
      return Claim.of(!constant.value().isMissingNode());
    }
    return says(subject, "exists", path(subject)).withPresent(path(subject));
  }

  /** Neither null nor undefined. */
  static Claim hasValue(Term subject) {
    if (subject instanceof Constant constant) {
      return Claim.of(!constant.value().isMissingNode() && !constant.value().isNull());
    } else if (subject instanceof JsonAt json) {
      String path = json.path();
      return says(subject, "!= null", path + " && " + path + " != null").withPresent(path);
    }
    return exists(subject);
  }

  static Claim truthy(Term term) {
    if (term instanceof Claim claim) {
      return claim;
    } else if (term instanceof Constant constant) {
      JsonNode value = constant.value();
      return Claim.of(
          value.isTextual()
              ? !value.asText().isEmpty()
              : value.isNumber() ? value.asDouble() != 0 : value.asBoolean());
    } else if (term instanceof LengthOf) {
      return ordered(term, ">", Term.of(0));
    } else if (term instanceof JsonAt json) {
      return hasValue(json)
          .and(equal(json, Term.of(false)).not())
          .and(equal(json, Term.of(0)).not())
          .and(equal(json, Term.of("")).not())
          .withPresent(json.path());
    }
    return says(term, "!= \"\"", null);
  }

  /** Equality without coercion, which for a written list or object is deep. */
  static Claim equal(Term left, Term right) {
    if (left instanceof Constant && right instanceof Constant) {
      return Claim.of(left.equals(right));
    } else if (left instanceof JsonAt a && right instanceof JsonAt b) {
      return a.path().equals(b.path())
          ? Claim.TRUE
          : new Claim(null, null, a.path() + " == " + b.path());
    } else if (left instanceof Queried && left.equals(right)) {
      return Claim.TRUE;
    } else if (isWritten(left) && !isWritten(right)) {
      return equal(right, left);
    } else if (left instanceof Claim claim
        && (right.equals(Term.of(true)) || right.equals(Term.of(false)))) {
      return right.equals(Term.of(true)) ? claim : claim.not();
    } else if (left instanceof TypeOf type) {
      String name = Term.string(right);
      return switch (name) {
        case "object" -> says(type.of(), "isCollection", null);
        case "string", "number", "boolean", "undefined" -> isOfType(type.of(), name);
        default -> throw new Untranslatable();
      };
    } else if (right.equals(Constant.UNDEFINED)
        || (right.equals(Constant.NULL) && left instanceof Queried)) {
      return exists(left).not();
    } else if (left instanceof JsonAt json && right instanceof ListTerm list) {
      Claim all = isOfType(json, "array").and(says(json, "count == " + list.items().size(), null));
      for (int i = 0; i < list.items().size(); i++) {
        all = all.and(equal(json.item(i), list.items().get(i)));
      }
      return all;
    } else if (left instanceof JsonAt json && right instanceof ObjectTerm object) {
      return hasSize(json, object.members().size()).and(includes(json, object));
    }
    return compared(left, "==", right);
  }

  /** An object with so many members. */
  static Claim hasSize(JsonAt json, int size) {
    return isOfType(json, "object")
        .and(size == 0 ? isEmpty(json) : filtered("length(" + json.path() + ") == " + size));
  }

  /** For a filter that is false in an empty reply, where it would have nothing to look at. */
  private static Claim filtered(String filter) {
    return new Claim(
        List.of(ImportText.literal(jsonPath("$[?" + filter + "]") + " exists")), null, filter);
  }

  static Claim looselyEqual(Term left, Term right) {
    if (right.equals(Constant.NULL) || right.equals(Constant.UNDEFINED)) {
      return hasValue(left).not();
    } else if (left.equals(Queried.STATUS)
        && right instanceof Constant code
        && code.value().asInt() > 0) {
      return equal(left, Term.of(code.value().asInt()));
    } else if (left instanceof JsonAt && right instanceof Interpolated) {
      return equal(new Queried(query(left) + " toString"), new Interpolated(Term.text(right)));
    } else if (isWritten(left) && !isWritten(right)) {
      return looselyEqual(right, left);
    } else if (right instanceof Constant constant
        && constant.value().asText().matches("0|-?[1-9]\\d{0,8}")) {
      // JavaScript takes a number and its digits for the same.
      String digits = constant.value().asText();
      if (left instanceof JsonAt) {
        return equal(left, Term.of(Integer.parseInt(digits))).or(equal(left, Term.of(digits)));
      } else if (left instanceof Queried text && text.query().matches("(header|cookie) .*|body")) {
        return equal(left, Term.of(digits));
      }
    }
    return equal(left, right);
  }

  static Claim ordered(Term left, String operator, Term right) {
    if (isWritten(left) && !isWritten(right)) {
      return ordered(right, Objects.requireNonNull(MIRRORED.get(operator)), left);
    } else if (left instanceof JsonAt a && right instanceof JsonAt b) {
      return new Claim(null, null, a.path() + " " + operator + " " + b.path());
    }
    return compared(left, operator, right);
  }

  private static Claim compared(Term subject, String operator, Term value) {
    String written = inFilter(value);
    if (subject instanceof LengthOf length && written != null) {
      // In a loop, nothing tells an empty list from an empty object, which has no length.
      Untranslatable.unless(length.of().path().startsWith("$") || excludesZero(operator, value));
      return lengthIs(length, operator + " " + written);
    }
    return says(
        subject,
        ImportText.literal(operator + " ").plus(inAssert(value, subject)),
        written == null ? null : path(subject) + " " + operator + " " + written);
  }

  private static boolean excludesZero(String operator, Term value) {
    double bound = value.as(Constant.class).value().asDouble();
    return operator.equals(">") ? bound >= 0 : !operator.startsWith("<") && bound > 0;
  }

  private static Claim lengthIs(LengthOf length, String comparison) {
    String path = length.of().path();
    String filter = "length(" + path + ") " + comparison;
    if (comparison.equals("== 0")) {
      Claim empty = isEmpty(length.of());
      return new Claim(empty.holds(), empty.fails(), filter);
    } else if (comparison.equals("> 0") || comparison.equals(">= 1")) {
      return isEmpty(length.of()).not().withPresent(path + "[0]");
    }
    // `count` reads best but refuses a string, so it is kept for what is named like a list.
    if (!path.matches("(?i)\\$|.*([^su]s|data|list|result)")) {
      return filtered(filter);
    }
    Claim counted = says(length, comparison, null);
    return new Claim(counted.holds(), counted.fails(), filter);
  }

  static Claim isEmpty(Term subject) {
    Claim empty = says(subject, "isEmpty", "length(" + path(subject) + ") == 0");
    Claim filled = exists(subject).and(empty.not());
    String filter = subject instanceof JsonAt json ? "length(" + json.path() + ") > 0" : null;
    // No value is neither empty nor filled.
    return new Claim(empty.holds(), filled.holds(), filter == null ? null : Claim.negated(filter));
  }

  static Claim isOfType(Term subject, String type) {
    String path = path(subject);
    String number = "(" + path + " >= 0 || " + path + " < 0)";
    String predicate = TYPES.get(type);
    if (type.equals("null") || type.equals("undefined")) {
      return equal(subject, type.equals("null") ? Constant.NULL : Constant.UNDEFINED);
    } else if (predicate == null) {
      throw new Untranslatable();
    }
    return switch (type) {
      case "string" -> says(subject, predicate, path + " >= ''");
      case "number" -> says(subject, predicate, number);
      case "boolean" -> says(subject, predicate, "(" + path + " == true || " + path + " == false)");
      case "integer" -> typed(subject, predicate, number, "isFloat");
      default ->
          typed(
              subject,
              predicate,
              "length(" + path + ") >= 0",
              "isString",
              type.equals("array") ? "isObject" : "isList");
    };
  }

  private static Claim typed(Term subject, String predicate, String filter, String... others) {
    Claim plain = says(subject, predicate, null);
    List<ImportText> rest =
        Stream.of(others).map(it -> ImportText.literal(query(subject) + " not " + it)).toList();
    return new Claim(
        plain.holds(),
        plain.fails(),
        null,
        null,
        subject instanceof JsonAt json ? new Claim.TypeCheck(json.path(), filter, rest) : null);
  }

  static Claim includes(Term subject, Term part) {
    if (subject instanceof ListTerm list) {
      return isOneOf(part, list);
    } else if (subject instanceof JsonAt json && part instanceof ObjectTerm object) {
      Claim all = Claim.TRUE;
      for (Map.Entry<String, Term> member : object.members().entrySet()) {
        all = all.and(equal(json.member(member.getKey()), member.getValue()));
      }
      // Of a list, the script asks whether an item equals the object.
      return new Claim(all.holds(), null, null);
    }
    return sequence(subject, "contains", part);
  }

  /** A predicate on a text or list, which has no answer either way for a missing value. */
  static Claim sequence(Term subject, String predicate, Term part) {
    Claim claim =
        says(subject, ImportText.literal(predicate + " ").plus(inAssert(part, subject)), null);
    return subject.equals(Queried.BODY)
        ? claim
        : new Claim(claim.holds(), exists(subject).and(claim.not()).holds(), null);
  }

  static Claim isOneOf(Term subject, ListTerm options) {
    if (subject.equals(Queried.STATUS)) {
      String codes =
          options.items().stream()
              .map(it -> Objects.requireNonNullElse(inFilter(it), ""))
              .collect(Collectors.joining("|"));
      Untranslatable.unless(codes.matches("[\\d|]+"));
      return statusMatches("(" + codes + ")");
    }
    return options.items().stream().map(it -> equal(subject, it)).reduce(Claim.FALSE, Claim::or);
  }

  static Claim statusMatches(String codes) {
    return matches(new Queried("status toString"), new RegexTerm("^" + codes + "$"));
  }

  static Claim matches(Term subject, Term regex) {
    String pattern = regex.as(RegexTerm.class).pattern();
    return says(
        subject,
        "matches /" + pattern.replace("/", "\\/") + "/",
        "search(" + path(subject) + ", " + JsonPath.quoted(pattern) + ")");
  }

  private static boolean isWritten(Term term) {
    return term instanceof Constant || term instanceof Interpolated || term.isStructure();
  }

  private static @Nullable String inFilter(Term value) {
    if (!(value instanceof Constant constant)) {
      return null;
    }
    String text = Term.text(value).asLiteral().orElseThrow();
    return constant.value().isTextual() ? JsonPath.quoted(text) : text;
  }

  /** A capture by itself keeps its type, unless the subject is text. Any variable is text. */
  private static ImportText inAssert(Term value, Term subject) {
    ImportText text = Term.text(value);
    boolean bare =
        value instanceof Constant constant
            ? !constant.value().isTextual()
            : text.only(Kind.CAPTURE).isPresent() && !query(subject).endsWith("toString");
    if (bare) {
      return text;
    }
    return ImportText.literal("\"").plus(text.withLiterals(Escapes.QUOTED::of)).plus("\"");
  }
}
