package dev.proef.core.importing.script;

import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportedChecks.Taken;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.importing.script.Term.ApiName;
import dev.proef.core.importing.script.Term.Constant;
import dev.proef.core.importing.script.Term.Interpolated;
import dev.proef.core.importing.script.Term.JsonAt;
import dev.proef.core.importing.script.Term.ObjectTerm;
import dev.proef.core.importing.script.Term.Queried;
import dev.proef.core.importing.script.Term.RegexTerm;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The globals that Postman and JetBrains give to scripts, and the methods of values. */
final class ScriptApi {
  private static final Pattern STORE =
      Pattern.compile(
          "(?:pm\\.(?:environment|globals|collectionVariables|variables)|client\\.global"
              + "|request\\.(?:variables|environment))\\.(\\w+)"
              + "|postman\\.(get|set|clear)(?:Environment|Global)Variable");

  private final SuiteDraft suite;
  private final CheckList checks;
  private final boolean hasReply;
  private final Map<String, Term> stored = new HashMap<>();
  private final Set<String> read = new HashSet<>();

  ScriptApi(SuiteDraft suite, CheckList checks, boolean hasReply) {
    this.suite = suite;
    this.checks = checks;
    this.hasReply = hasReply;
  }

  static Term argument(List<Term> arguments, int index) {
    Untranslatable.unless(index < arguments.size());
    return arguments.get(index);
  }

  /** What a global, or a chain of its members, stands for. */
  Term named(String name) {
    if (!hasReply && name.matches("(pm\\.)?response.*|tests|pm\\.(test|expect|cookies)")) {
      throw new Untranslatable();
    } else if (name.matches("(environment|globals)\\.[^.]+")) {
      return get(name.substring(name.indexOf('.') + 1));
    }
    return switch (name) {
      case "undefined" -> Constant.UNDEFINED;
      case "pm.response.code", "responseCode.code", "response.status" -> Queried.STATUS;
      case "pm.response.responseTime", "responseTime" -> new Queried("duration");
      case "responseBody" -> Queried.BODY;
      case "response.body" -> JsonAt.ROOT;
      case "response.contentType.mimeType" ->
          new Queried("header \"Content-Type\" split \";\" nth 0");
      case "pm.response.to" -> new ChaiChain(ChaiChain.RESPONSE, Set.of());
      default -> new ApiName(name);
    };
  }

  Term call(String name, List<Term> arguments) {
    Matcher store = STORE.matcher(name);
    if (store.matches()) {
      return stored(store.group(1) == null ? store.group(2) : store.group(1), arguments);
    } else if (arguments.isEmpty()) {
      return switch (name) {
        case "pm.response.json" -> parsedBody();
        case "pm.response.text" -> Queried.BODY;
        case "Date.now" -> new Interpolated(ImportText.of(Kind.DATE, "now:%s%3f"));
        default -> throw new Untranslatable();
      };
    }
    Term first = arguments.get(0);
    return switch (name) {
      case "pm.expect" -> new ChaiChain(first, Set.of());
      case "pm.response.headers.get", "postman.getResponseHeader", "response.headers.valueOf" ->
          Queried.named("header", first);
      case "pm.response.headers.has" ->
          arguments.size() == 1
              ? Claims.exists(Queried.named("header", first))
              : Claims.equal(Queried.named("header", first), arguments.get(1));
      case "pm.cookies.get" -> Queried.named("cookie", first);
      case "Array.isArray" -> Claims.isOfType(first, "array");
      case "Number.isInteger" -> Claims.isOfType(first, "integer");
      case "JSON.parse" -> {
        Untranslatable.unless(first.equals(Queried.BODY));
        yield parsedBody();
      }
      case "pm.request.headers.add", "pm.request.headers.upsert", "pm.request.addHeader" ->
          addHeader(first, name.endsWith("upsert"));
      default -> throw new Untranslatable();
    };
  }

  private Term parsedBody() {
    checks.reach(JsonAt.ROOT);
    return JsonAt.ROOT;
  }

  Term method(Term target, String name, List<Term> arguments) {
    Term first = argument(arguments, 0);
    if (target instanceof RegexTerm && name.equals("test")) {
      return Claims.matches(first, target);
    } else if (target instanceof JsonAt json && name.equals("hasOwnProperty")) {
      return Claims.exists(checks.member(json, Term.string(first)));
    }
    Untranslatable.unless(arguments.size() == 1);
    // JetBrains gives a body that is not JSON as a string.
    Term text = target.equals(JsonAt.ROOT) && name.endsWith("With") ? Queried.BODY : target;
    return switch (name) {
      case "includes", "has" -> Claims.includes(target, first);
      case "startsWith", "endsWith" -> Claims.sequence(text, name, first);
      default -> throw new Untranslatable();
    };
  }

  private Term addHeader(Term header, boolean replaces) {
    Untranslatable.unless(!hasReply && !checks.isConditional());
    Map<String, Term> members = header.as(ObjectTerm.class).members();
    String name = Term.string(members.getOrDefault("key", Constant.UNDEFINED));
    ImportText value = expanded(members.getOrDefault("value", Constant.UNDEFINED));
    RequestDraft request = suite.current();
    if (replaces) {
      request.removeHeader(name);
    }
    request.headers.add(new ImportedField(name, value));
    return Constant.UNDEFINED;
  }

  private Term stored(String action, List<Term> arguments) {
    String name = Term.string(argument(arguments, 0));
    return switch (action) {
      case "get" -> get(name);
      case "replaceIn" -> new Interpolated(suite.text(name));
      case "set" -> set(name, argument(arguments, 1));
      case "unset", "clear" -> {
        stored.remove(name);
        suite.clear(name);
        yield Constant.UNDEFINED;
      }
      default -> throw new Untranslatable();
    };
  }

  private Term get(String name) {
    Term known = stored.get(name);
    if (known != null) {
      return known;
    }
    read.add(name);
    return new Interpolated(suite.read(name));
  }

  /** Whether a term is a variable to which nothing gives a value. */
  boolean isUnset(Term term) {
    return term instanceof Interpolated value
        && value
            .text()
            .only(Kind.VARIABLE)
            .filter(it -> read.contains(it) && !suite.isDefined(it))
            .isPresent();
  }

  private Term set(String name, Term value) {
    RequestDraft request = suite.current();
    ImportText variable = ImportText.of(Kind.CAPTURE, name);
    if (value instanceof Constant || value instanceof Interpolated) {
      Untranslatable.unless(!checks.isConditional());
      ImportText text = expanded(value);
      if (!text.has(Kind.FAKE)) {
        if (text.has(Kind.CAPTURE)) {
          suite.supply(name, text);
        } else {
          suite.define(name, text);
        }
        stored.put(name, value);
        return Constant.UNDEFINED;
      }
      // Every use of a fake gives another value, so a Hurl variable keeps this one.
      request.option("variable", variable.plus("=").plus(text));
      request.captures.add(new Taken(name, "variable"));
      stored.put(name, new Interpolated(variable));
    } else {
      // Hurl captures before it asserts, so an assert cannot read the value that this replaces.
      Untranslatable.unless(checks.isOnSuccess() && !read.contains(name));
      Taken capture = new Taken(name, Claims.query(value));
      request.captures.removeIf(it -> it.name().equals(name));
      request.captures.add(capture);
      stored.put(name, value);
    }
    suite.supply(name, variable);
    return Constant.UNDEFINED;
  }

  private ImportText expanded(Term value) {
    ImportText text = Term.text(value);
    return text.asLiteral().map(suite::text).orElse(text);
  }
}
