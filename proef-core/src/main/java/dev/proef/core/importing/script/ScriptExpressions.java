package dev.proef.core.importing.script;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.script.Term.ApiName;
import dev.proef.core.importing.script.Term.Closure;
import dev.proef.core.importing.script.Term.Constant;
import dev.proef.core.importing.script.Term.Interpolated;
import dev.proef.core.importing.script.Term.JsonAt;
import dev.proef.core.importing.script.Term.ListTerm;
import dev.proef.core.importing.script.Term.ObjectTerm;
import dev.proef.core.importing.script.Term.Opaque;
import dev.proef.core.importing.script.Term.TypeOf;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.KeywordLiteral;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NewExpression;
import org.mozilla.javascript.ast.NumberLiteral;
import org.mozilla.javascript.ast.ObjectLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.RegExpLiteral;
import org.mozilla.javascript.ast.StringLiteral;
import org.mozilla.javascript.ast.TemplateCharacters;
import org.mozilla.javascript.ast.TemplateLiteral;
import org.mozilla.javascript.ast.UnaryExpression;

/** Works out what a script's expressions stand for. */
final class ScriptExpressions {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_STEPS = 100_000;
  private static final int MAX_TEXT = 100_000;

  private final ScriptApi api;
  private final CheckList checks;
  private final ScriptStatements statements;
  private final Map<String, Term> tests = new HashMap<>();
  private Map<String, Term> names = new HashMap<>();
  private int depth;
  private int steps;

  ScriptExpressions(ScriptApi api, CheckList checks, ScriptStatements statements) {
    this.api = api;
    this.checks = checks;
    this.statements = statements;
  }

  void bind(String name, Term value) {
    names.put(name, value);
  }

  /**
   * Reads statements whose names end with them. A name of the outside that they may have changed
   * has no known value afterwards, unless they only declared one like it.
   */
  void scoped(Set<String> declared, Runnable inside) {
    Map<String, Term> outside = names;
    names = new HashMap<>(outside);
    try {
      inside.run();
    } finally {
      names.forEach(
          (name, value) -> {
            if (!declared.contains(name) && !value.equals(outside.get(name))) {
              outside.put(name, checks.isConditional() ? new Opaque() : value);
            }
          });
      names = outside;
    }
  }

  /** The truth of a condition, in which a variable without a value is undefined. */
  Claim condition(AstNode node) {
    Term term = term(node);
    return api.isUnset(term) ? Claim.FALSE : Claims.truthy(term);
  }

  Term term(AstNode node) {
    Untranslatable.unless(depth < MAX_DEPTH && ++steps <= MAX_STEPS);
    depth++;
    try {
      Term term = evaluate(node);
      Untranslatable.unless(!(term instanceof Opaque) && sizeOf(term) <= MAX_TEXT);
      return term;
    } finally {
      depth--;
    }
  }

  /** A few lines can double a value again and again. */
  private static int sizeOf(Term term) {
    if (term instanceof Claim claim) {
      return Objects.requireNonNullElse(claim.filter(), "").length()
          + 100
              * Stream.of(claim.holds(), claim.fails())
                  .mapToInt(it -> it == null ? 0 : it.size())
                  .sum();
    } else if (term instanceof Interpolated value) {
      return value.text().parts().stream().mapToInt(it -> it.text().length()).sum();
    } else if (term instanceof ListTerm list) {
      return 100 + list.items().stream().mapToInt(ScriptExpressions::sizeOf).sum();
    } else if (term instanceof ObjectTerm object) {
      return 100 + object.members().values().stream().mapToInt(ScriptExpressions::sizeOf).sum();
    }
    return term instanceof Constant constant ? constant.value().asText().length() : 1;
  }

  private Term evaluate(AstNode node) {
    if (node instanceof ParenthesizedExpression inner) {
      return term(inner.getExpression());
    } else if (node instanceof Name name) {
      Term bound = names.get(name.getIdentifier());
      return bound == null ? api.named(name.getIdentifier()) : bound;
    } else if (node instanceof PropertyGet get) {
      return member(target(get, get.getTarget()), get.getProperty().getIdentifier());
    } else if (node instanceof ElementGet get) {
      return element(target(get, get.getTarget()), term(get.getElement()));
    } else if (node instanceof FunctionCall call && !(node instanceof NewExpression)) {
      return call(call);
    } else if (node instanceof Assignment assignment) {
      return assign(assignment);
    } else if (node instanceof InfixExpression infix) {
      return infix(infix);
    } else if (node instanceof UnaryExpression unary) {
      return unary(unary);
    } else if (node instanceof FunctionNode function) {
      return new Closure(function);
    }
    return literal(node);
  }

  private Term literal(AstNode node) {
    if (node instanceof StringLiteral string) {
      return Term.of(ScriptSource.restored(string.getValue()));
    } else if (node instanceof NumberLiteral number) {
      return Term.of(number.getNumber());
    } else if (node instanceof KeywordLiteral keyword && keyword.getType() != Token.THIS) {
      return switch (keyword.getType()) {
        case Token.TRUE, Token.FALSE -> Term.of(keyword.getType() == Token.TRUE);
        case Token.NULL -> Constant.NULL;
        default -> Constant.UNDEFINED;
      };
    } else if (node instanceof RegExpLiteral regex) {
      return ScriptRegex.translate(
          ScriptSource.restored(regex.getValue()),
          Objects.requireNonNullElse(regex.getFlags(), ""));
    } else if (node instanceof TemplateCharacters characters) {
      return Term.of(ScriptSource.restored(characters.getValue()));
    } else if (node instanceof TemplateLiteral template) {
      return joined(terms(template.getElements()));
    } else if (node instanceof ArrayLiteral array) {
      return new ListTerm(terms(array.getElements()));
    } else if (node instanceof ObjectLiteral object) {
      Map<String, Term> members = new LinkedHashMap<>();
      for (AstNode element : object.getElements()) {
        if (!(element instanceof ObjectProperty property)) {
          throw new Untranslatable();
        }
        AstNode key = property.getKey();
        members.put(
            key instanceof Name name ? name.getIdentifier() : Term.string(term(key)),
            term(property.getValue()));
      }
      return new ObjectTerm(members);
    }
    throw new Untranslatable();
  }

  private List<Term> terms(List<AstNode> nodes) {
    return nodes.stream().map(this::term).toList();
  }

  private static Term joined(List<Term> terms) {
    ImportText text = terms.stream().map(Term::text).reduce(ImportText.EMPTY, ImportText::plus);
    return text.asLiteral().map(Term::of).orElse(new Interpolated(text));
  }

  private Term target(AstNode access, AstNode target) {
    Term term = term(target);
    if (term instanceof JsonAt json && access.getType() != Token.QUESTION_DOT) {
      checks.reach(json);
    }
    return term;
  }

  private Term member(Term target, String name) {
    if (target instanceof ApiName global) {
      return global.name().equals("tests")
          ? tests.getOrDefault(name, new Opaque())
          : api.named(global.name() + "." + name);
    } else if (target instanceof ChaiChain chain) {
      return chain.word(name, checks);
    } else if (target instanceof JsonAt json) {
      return name.equals("length") ? checks.lengthOf(json) : checks.member(json, name);
    }
    return target.as(ObjectTerm.class).members().getOrDefault(name, new Opaque());
  }

  private Term element(Term target, Term key) {
    if (target instanceof JsonAt json
        && key instanceof Constant index
        && index.value().isNumber()
        && index.value().canConvertToExactIntegral()
        && index.value().asInt() >= 0) {
      return checks.item(json, index.value().asInt());
    }
    return member(target, Term.string(key));
  }

  private Term call(FunctionCall call) {
    List<AstNode> arguments = call.getArguments();
    if (!(call.getTarget() instanceof PropertyGet get)) {
      statements.invoke(term(call.getTarget()).as(Closure.class).function(), terms(arguments));
      return Constant.UNDEFINED;
    }
    String method = get.getProperty().getIdentifier();
    Term target = target(get, get.getTarget());
    if (target instanceof ApiName global) {
      return callGlobal(global.name() + "." + method, arguments);
    } else if (target instanceof ChaiChain chain) {
      return chain.call(method, terms(arguments), checks);
    } else if (method.equals("forEach")
        && ScriptApi.argument(terms(arguments), 0) instanceof Closure each) {
      forEach(target, item -> statements.invoke(each.function(), List.of(item)));
      return Constant.UNDEFINED;
    }
    return api.method(target, method, terms(arguments));
  }

  void forEach(Term list, Consumer<Term> body) {
    if (list instanceof ListTerm written) {
      written.items().forEach(body);
    } else {
      checks.forEach(list.as(JsonAt.class), () -> body.accept(new JsonAt("@", false)));
    }
  }

  /** The names of tests and the messages of checks are not read, since any text will do there. */
  private Term callGlobal(String name, List<AstNode> arguments) {
    if (name.startsWith("console.") || name.equals("client.log")) {
      return Constant.UNDEFINED;
    } else if (name.matches("(pm|client)\\.test")
        && arguments.size() == 2
        && term(arguments.get(1)) instanceof Closure test) {
      api.named("pm.test");
      statements.invoke(test.function(), List.of());
      return Constant.UNDEFINED;
    } else if (name.equals("client.assert") && !arguments.isEmpty()) {
      checks.require(Claims.truthy(term(arguments.get(0))));
      return Constant.UNDEFINED;
    }
    boolean hasMessage = name.equals("pm.expect") && arguments.size() > 1;
    return api.call(name, terms(hasMessage ? arguments.subList(0, 1) : arguments));
  }

  private Term assign(Assignment assignment) {
    AstNode left = assignment.getLeft();
    boolean plain = assignment.getType() == Token.ASSIGN;
    if (left instanceof Name name) {
      Term value = new Opaque();
      try {
        value = plain ? term(assignment.getRight()) : value;
      } finally {
        bind(name.getIdentifier(), value);
      }
      return value;
    }
    AstNode target =
        left instanceof ElementGet get
            ? get.getTarget()
            : left instanceof PropertyGet get ? get.getTarget() : left;
    Untranslatable.unless(plain && term(target).equals(new ApiName("tests")));
    Claim claim = Claims.truthy(term(assignment.getRight()));
    checks.require(claim);
    if (left instanceof ElementGet get && get.getElement() instanceof StringLiteral title) {
      tests.put(title.getValue(), claim);
    }
    return claim;
  }

  private Term unary(UnaryExpression unary) {
    if (unary.getType() == Token.NOT) {
      return condition(unary.getOperand()).not();
    }
    Term operand = term(unary.getOperand());
    if (unary.getType() == Token.TYPEOF) {
      return new TypeOf(operand);
    } else if (unary.getType() == Token.NEG
        && operand instanceof Constant it
        && it.value().isNumber()) {
      return Term.of(-it.value().asDouble());
    }
    throw new Untranslatable();
  }

  private Term infix(InfixExpression infix) {
    int operator = infix.getType();
    Term left = term(infix.getLeft());
    if (operator == Token.AND || operator == Token.OR) {
      return logical(left, operator == Token.AND, infix.getRight());
    }
    Term right = term(infix.getRight());
    return switch (operator) {
      case Token.SHEQ -> Claims.equal(left, scalar(right));
      case Token.SHNE -> Claims.equal(left, scalar(right)).not();
      case Token.EQ, Token.NE -> {
        Claim equal = Claims.looselyEqual(left, scalar(right));
        Coercions.ofEquality(left, right).ifPresent(it -> checks.coerces(equal, it));
        yield operator == Token.EQ ? equal : equal.not();
      }
      case Token.LT, Token.LE, Token.GT, Token.GE -> {
        Claim ordered = Claims.ordered(left, AstNode.operatorToString(operator), right);
        Coercions.ofOrder(left, right).ifPresent(it -> checks.coerces(ordered, it));
        yield ordered;
      }
      case Token.IN -> api.method(right, "hasOwnProperty", List.of(left));
      case Token.ADD -> {
        // Without a string on one side, this may be a sum.
        Untranslatable.unless(isString(left) || isString(right));
        yield joined(List.of(left, right));
      }
      default -> throw new Untranslatable();
    };
  }

  private static boolean isString(Term term) {
    return term instanceof Constant constant
        ? constant.value().isTextual()
        : term instanceof Interpolated value && value.text().has(Kind.LITERAL);
  }

  private static Term scalar(Term term) {
    Untranslatable.unless(!term.isStructure());
    return term;
  }

  private Term logical(Term left, boolean both, AstNode second) {
    int before = checks.size();
    Claim first = Claims.truthy(left);
    Term right = checks.assuming(both ? first : first.not(), () -> term(second));
    Untranslatable.unless(checks.size() == before && !right.equals(Constant.UNDEFINED));
    if (!both && left instanceof JsonAt json && right.equals(new ObjectTerm(Map.of()))) {
      return new JsonAt(json.path(), true);
    }
    return both ? first.and(Claims.truthy(right)) : first.or(Claims.truthy(right));
  }
}
