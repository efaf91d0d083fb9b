package dev.proef.core.importing.script;

import dev.proef.core.importing.script.Term.ApiName;
import dev.proef.core.importing.script.Term.Constant;
import dev.proef.core.importing.script.Term.JsonAt;
import dev.proef.core.importing.script.Term.LengthOf;
import dev.proef.core.importing.script.Term.ListTerm;
import dev.proef.core.importing.script.Term.ObjectTerm;
import dev.proef.core.importing.script.Term.Queried;
import dev.proef.core.importing.script.Term.RegexTerm;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A chain that starts at {@code pm.expect(…)} or {@code pm.response.to}, as far as it is read. */
record ChaiChain(Term subject, Set<String> flags) implements Term {
  static final Term RESPONSE = new ApiName("pm.response");

  private static final Set<String> FILLERS =
      Set.of(
          "to", "be", "been", "is", "that", "which", "and", "has", "have", "with", "at", "of",
          "same", "but", "does", "still", "also", "a", "an", "own", "all");
  private static final Map<String, Integer> STATUSES =
      Map.of(
          "ok",
          200,
          "created",
          201,
          "accepted",
          202,
          "nocontent",
          204,
          "badrequest",
          400,
          "unauthorized",
          401,
          "forbidden",
          403,
          "notfound",
          404,
          "ratelimited",
          429);
  private static final Map<String, String> CLASSES =
      Map.of(
          "info",
          "1..",
          "success",
          "2..",
          "redirection",
          "3..",
          "clientError",
          "4..",
          "serverError",
          "5..",
          "error",
          "[45]..");

  /** Reads a word that is not called, which may be a check by itself. */
  ChaiChain word(String word, CheckList checks) {
    if (FILLERS.contains(word)) {
      return this;
    }
    return switch (word) {
      case "not", "deep", "nested", "any" -> flagged(word);
      case "include", "includes", "contain", "contains" -> flagged("include");
      case "length", "lengthOf" -> new ChaiChain(length(checks), flags);
      default -> check(subject.equals(RESPONSE) ? ofResponse(word) : ofValue(word), checks);
    };
  }

  private Claim ofValue(String word) {
    return switch (word) {
      case "ok" -> Claims.truthy(subject);
      case "true", "false" -> Claims.equal(subject, Term.of(word.equals("true")));
      case "null", "undefined" -> Claims.isOfType(subject, word);
      case "exist" -> Claims.hasValue(subject);
      case "empty" -> empty();
      default -> throw new Untranslatable();
    };
  }

  /** Chai throws on a value that has no size. */
  private Claim empty() {
    Claim empty = Claims.isEmpty(subject);
    return subject instanceof JsonAt json && !flags.contains("not")
        ? new Claim(empty.holds(), empty.fails(), "length(" + json.path() + ") == 0")
        : empty;
  }

  private static Claim ofResponse(String word) {
    String codes = CLASSES.get(word);
    if (codes != null) {
      return Claims.statusMatches(codes);
    }
    return switch (word) {
      case "json" -> new Claim(Claims.exists(JsonAt.ROOT).holds(), null, null);
      case "withBody" -> Claims.truthy(Queried.BODY);
      default -> statusNamed(word);
    };
  }

  private static Claim statusNamed(String reason) {
    Integer code = STATUSES.get(reason.replace(" ", "").toLowerCase(Locale.ROOT));
    if (code == null) {
      throw new Untranslatable();
    }
    return Claims.equal(Queried.STATUS, Term.of(code));
  }

  ChaiChain call(String method, List<Term> arguments, CheckList checks) {
    if (subject.equals(RESPONSE)) {
      return check(ofResponse(method, arguments, checks), checks);
    }
    Term first = ScriptApi.argument(arguments, 0);
    if (Set.of("property", "ownProperty", "haveOwnProperty").contains(method)) {
      JsonAt member = member(json(), Term.string(first), checks);
      if (flags.contains("not")) {
        checks.require(Claims.hasValue(subject));
      }
      check(arguments.size() > 1 ? equal(member, arguments.get(1)) : Claims.exists(member), checks);
      return new ChaiChain(member, flags);
    }
    Claim claim =
        switch (method) {
          case "eql", "eqls" -> Claims.equal(subject, first);
          case "equal", "equals", "eq" -> equal(subject, first);
          case "a", "an" -> Claims.isOfType(subject, Term.string(first).toLowerCase(Locale.ROOT));
          case "above", "gt", "greaterThan" -> ordered(">", first, checks);
          case "below", "lt", "lessThan" -> ordered("<", first, checks);
          case "least", "gte", "greaterThanOrEqual" -> ordered(">=", first, checks);
          case "most", "lte", "lessThanOrEqual" -> ordered("<=", first, checks);
          case "within" ->
              ordered(">=", first, checks)
                  .and(ordered("<=", ScriptApi.argument(arguments, 1), checks));
          case "length", "lengthOf" -> Claims.equal(length(checks), first);
          case "include", "includes", "contain", "contains", "string" -> includes(first);
          case "match", "matches" -> Claims.matches(subject, first);
          case "oneOf" -> Claims.isOneOf(subject, first.as(ListTerm.class));
          case "keys", "key" ->
              keys(first instanceof ListTerm list ? list.items() : arguments, checks);
          default -> throw new Untranslatable();
        };
    return check(claim, checks);
  }

  private static Claim ofResponse(String method, List<Term> arguments, CheckList checks) {
    Term first = arguments.isEmpty() ? Constant.UNDEFINED : arguments.get(0);
    Term subject;
    switch (method) {
      case "status" -> {
        return first instanceof Constant code && code.value().isTextual()
            ? statusNamed(code.value().asText())
            : Claims.equal(Queried.STATUS, first);
      }
      case "body" -> {
        if (first instanceof RegexTerm) {
          return Claims.matches(Queried.BODY, first);
        }
        return arguments.isEmpty() ? ofResponse("withBody") : Claims.equal(Queried.BODY, first);
      }
      case "header" -> subject = Queried.named("header", first);
      case "jsonBody" -> {
        if (arguments.isEmpty()) {
          return ofResponse("json");
        } else if (first instanceof ObjectTerm) {
          return Claims.equal(JsonAt.ROOT, first);
        }
        subject = nested(JsonAt.ROOT, Term.string(first), checks);
      }
      default -> throw new Untranslatable();
    }
    return arguments.size() > 1 ? Claims.equal(subject, arguments.get(1)) : Claims.exists(subject);
  }

  /** Without {@code deep}, chai compares lists and objects by identity. */
  private Claim equal(Term actual, Term expected) {
    Untranslatable.unless(flags.contains("deep") || !expected.isStructure());
    return Claims.equal(actual, expected);
  }

  private Claim includes(Term part) {
    if (part instanceof ObjectTerm object) {
      Untranslatable.unless(!flags.contains("nested"));
      object.members().values().forEach(value -> equal(subject, value));
    }
    return Claims.includes(subject, part);
  }

  /** Chai orders only numbers, and throws on anything else, also after {@code not}. */
  private Claim ordered(String operator, Term bound, CheckList checks) {
    Untranslatable.unless(!(bound instanceof Constant it) || it.value().isNumber());
    if (flags.contains("not") || bound instanceof JsonAt) {
      for (Term side : List.of(subject, bound)) {
        if (side instanceof JsonAt) {
          checks.require(Claims.isOfType(side, "number"));
        } else if (side instanceof LengthOf) {
          checks.require(Claims.ordered(side, ">=", Term.of(0)));
        }
      }
    }
    return Claims.ordered(subject, operator, bound);
  }

  private Claim keys(List<Term> names, CheckList checks) {
    if (flags.contains("not")) {
      checks.reach(json());
    }
    Stream<Claim> each =
        names.stream().map(it -> Claims.exists(checks.member(json(), Term.string(it))));
    if (flags.contains("any")) {
      return each.reduce(Claim.FALSE, Claim::or);
    }
    Claim all = each.reduce(Claim.TRUE, Claim::and);
    return flags.contains("include") ? all : all.and(Claims.hasSize(json(), names.size()));
  }

  private JsonAt member(JsonAt of, String name, CheckList checks) {
    Untranslatable.unless(!name.equals("length"));
    return flags.contains("nested") ? nested(of, name, checks) : checks.member(of, name);
  }

  private static JsonAt nested(JsonAt of, String path, CheckList checks) {
    JsonAt at = of;
    for (String step : path.split("[.\\[\\]]+", 0)) {
      if (!step.isEmpty()) {
        at = step.matches("\\d{1,9}") ? checks.item(at, Integer.parseInt(step)) : at.member(step);
      }
    }
    return at;
  }

  private JsonAt json() {
    return subject.as(JsonAt.class);
  }

  /** Chai throws on a value without a length, also after {@code not}. */
  private Term length(CheckList checks) {
    Term length = checks.lengthOf(json());
    if (flags.contains("not")) {
      checks.require(Claims.ordered(length, ">=", Term.of(0)));
    }
    return length;
  }

  private ChaiChain flagged(String flag) {
    Set<String> more = new HashSet<>(flags);
    more.add(flag);
    return new ChaiChain(subject, more);
  }

  private ChaiChain check(Claim claim, CheckList checks) {
    checks.require(flags.contains("not") ? claim.not() : claim);
    return this;
  }
}
