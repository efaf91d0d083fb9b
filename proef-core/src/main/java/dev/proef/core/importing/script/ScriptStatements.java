package dev.proef.core.importing.script;

import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.script.Term.Closure;
import dev.proef.core.importing.script.Term.Constant;
import dev.proef.core.importing.script.Term.JsonAt;
import dev.proef.core.importing.script.Term.Opaque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Node;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.Block;
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.EmptyStatement;
import org.mozilla.javascript.ast.ExpressionStatement;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.IfStatement;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NumberLiteral;
import org.mozilla.javascript.ast.ObjectLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.ReturnStatement;
import org.mozilla.javascript.ast.Scope;
import org.mozilla.javascript.ast.StringLiteral;
import org.mozilla.javascript.ast.ThrowStatement;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/** Walks a script. Each statement is either translated whole, or kept as a comment. */
final class ScriptStatements {
  private static final Pattern SETS =
      Pattern.compile("\\.set(?:\\w+Variable)?\\(\\s*[\"'`]([^\"'`]+)[\"'`]");

  private final ScriptSource script;
  private final SuiteDraft suite;
  private final RequestDraft request;
  private final CheckList checks;
  private final ScriptExpressions expressions;

  /** Above zero where a statement would make no sense as a comment by itself. */
  private int enclosed;

  ScriptStatements(ScriptSource script, SuiteDraft suite, boolean hasReply) {
    this.script = script;
    this.suite = suite;
    this.request = suite.current();
    this.checks = new CheckList(request.asserts);
    this.expressions = new ScriptExpressions(new ScriptApi(suite, checks, hasReply), checks, this);
  }

  void translate() {
    if (script.text().isBlank()) {
      return;
    }
    CompilerEnvirons settings = new CompilerEnvirons();
    settings.setLanguageVersion(Context.VERSION_ES6);
    AstRoot root;
    try {
      root = new Parser(settings).parse(script.forParser(), "script", 1);
    } catch (EvaluatorException | IllegalStateException unparsed) {
      keep(0, script.text().length());
      return;
    }
    block(root);
    checks.finish(request.captures);
  }

  private void block(AstNode block) {
    for (Node child : block) {
      if (child instanceof FunctionNode function && function.getFunctionName() != null) {
        expressions.bind(function.getName(), new Closure(function));
      }
    }
    for (Node child : block) {
      AstNode statement = (AstNode) child;
      int asserts = request.asserts.size();
      try {
        statement(statement);
      } catch (Untranslatable e) {
        if (enclosed > 0 || checks.isConditional()) {
          throw e;
        }
        request.asserts.subList(asserts, request.asserts.size()).clear();
        AstNode shown =
            statement instanceof ReturnStatement last && last.getReturnValue() != null
                ? last.getReturnValue()
                : statement;
        keep(shown.getAbsolutePosition(), end(shown));
      }
    }
  }

  /** Rhino's length of a {@code throw} stops short of what is thrown. */
  private static int end(AstNode code) {
    int[] end = {code.getAbsolutePosition() + code.getLength()};
    code.visit(
        node -> {
          if (node instanceof ThrowStatement thrown) {
            end[0] = Math.max(end[0], end(thrown.getExpression()));
          } else if (node instanceof CatchClause handler) {
            // Rhino's own walk fails on a `catch` that names no variable.
            end[0] = Math.max(end[0], end(handler.getBody()));
          }
          return !(node instanceof ThrowStatement || node instanceof CatchClause);
        });
    return end[0];
  }

  /** Requests that read what the code would have set are skipped with this one. */
  private void keep(int from, int to) {
    String text = script.text();
    int start = Math.max(0, Math.min(from, text.length()));
    int end = Math.max(start, Math.min(to, text.length()));
    String indent = text.substring(text.lastIndexOf('\n', start - 1) + 1, start);
    String code = ((indent.isBlank() ? indent : "") + text.substring(start, end)).stripTrailing();
    request.unportedCode(script.lineAt(start), code.stripIndent().strip());
    SETS.matcher(code)
        .results()
        .forEach(it -> suite.supply(it.group(1), ImportText.of(Kind.VARIABLE, it.group(1))));
  }

  private void statement(AstNode node) {
    if (node instanceof ExpressionStatement statement) {
      effect(statement.getExpression());
    } else if (node instanceof VariableDeclaration declaration) {
      declaration.getVariables().forEach(this::declare);
    } else if (node instanceof IfStatement branch) {
      branch(branch);
    } else if (node instanceof ForInLoop loop && loop.isForOf()) {
      forOf(loop);
    } else if (node instanceof ReturnStatement last && isTheCheckOfAnArrow(last)) {
      effect(last.getReturnValue());
    } else if (node instanceof Block || node.getClass() == Scope.class) {
      expressions.scoped(declaredIn(node, false), () -> block(node));
    } else if (!(node instanceof EmptyStatement || node instanceof FunctionNode)) {
      throw new Untranslatable();
    }
  }

  private static boolean isTheCheckOfAnArrow(ReturnStatement statement) {
    FunctionNode function = statement.getEnclosingFunction();
    return function != null && function.isExpressionClosure() && statement.getReturnValue() != null;
  }

  /** An expression that only gives a value is a call that was not understood, or a slip. */
  private void effect(AstNode expression) {
    Term result = expressions.term(expression);
    Untranslatable.unless(
        expression instanceof Assignment
            || result instanceof ChaiChain
            || result instanceof Constant);
  }

  private void declare(VariableInitializer variable) {
    AstNode initializer = variable.getInitializer();
    if (!(variable.getTarget() instanceof Name name)) {
      destructure(variable);
      return;
    }
    Term value = new Opaque();
    try {
      value = initializer == null ? Constant.UNDEFINED : expressions.term(initializer);
    } finally {
      expressions.bind(name.getIdentifier(), value);
    }
  }

  private void destructure(VariableInitializer variable) {
    if (!(variable.getTarget() instanceof ObjectLiteral pattern)
        || variable.getInitializer() == null
        || !(expressions.term(variable.getInitializer()) instanceof JsonAt json)) {
      throw new Untranslatable();
    }
    checks.reach(json);
    for (AstNode element : pattern.getElements()) {
      if (!(element instanceof ObjectProperty property
          && property.getKey() instanceof Name key
          && property.getValue() instanceof Name name)) {
        throw new Untranslatable();
      }
      expressions.bind(name.getIdentifier(), json.member(key.getIdentifier()));
    }
  }

  /**
   * A branch is passed over only where the request fails anyway. One that today's variables rule
   * out may hold checks for other values, and so is not translated.
   */
  private void branch(IfStatement branch) {
    if (!hasEffect(branch)) {
      return;
    }
    Claim condition = expressions.condition(branch.getCondition());
    AstNode otherwise = branch.getElsePart();
    if (condition.equals(Claim.TRUE) || condition.equals(Claim.FALSE)) {
      Untranslatable.unless(
          condition.equals(Claim.TRUE) && (otherwise == null || !hasEffect(otherwise)));
      enclosed(() -> statement(branch.getThenPart()));
    } else if (checks.isAsserted(condition)) {
      statement(branch.getThenPart());
    } else {
      checks.under(condition, () -> guarded(branch.getThenPart()));
      if (otherwise != null) {
        checks.under(condition.not(), () -> guarded(otherwise));
      }
    }
  }

  private void guarded(AstNode statement) {
    expressions.scoped(Set.of(), () -> statement(statement));
  }

  /** Whether code does more than log. */
  private static boolean hasEffect(AstNode code) {
    boolean[] found = {false};
    code.visit(
        node -> {
          if (node instanceof FunctionCall call
              && call.getTarget() instanceof PropertyGet get
              && get.getTarget() instanceof Name object
              && object.getIdentifier().equals("console")) {
            return false;
          }
          found[0] |=
              node instanceof FunctionCall
                  || node instanceof Assignment
                  || !(node instanceof IfStatement
                      || node instanceof Block
                      || node.getClass() == Scope.class
                      || node instanceof ExpressionStatement
                      || node instanceof InfixExpression
                      || node instanceof Name
                      || node instanceof NumberLiteral
                      || node instanceof StringLiteral);
          return !found[0];
        });
    return found[0];
  }

  private void forOf(ForInLoop loop) {
    if (!(loop.getIterator() instanceof VariableDeclaration declaration
        && declaration.getVariables().get(0).getTarget() instanceof Name name)) {
      throw new Untranslatable();
    }
    expressions.forEach(
        expressions.term(loop.getIteratedObject()),
        item ->
            expressions.scoped(
                Set.of(name.getIdentifier()),
                () -> {
                  expressions.bind(name.getIdentifier(), item);
                  enclosed(() -> statement(loop.getBody()));
                }));
  }

  /** Reads the body of a function that returns nothing. */
  void invoke(FunctionNode function, List<Term> arguments) {
    Set<String> declared = declaredIn(function.getBody(), true);
    List<String> parameters = new ArrayList<>();
    for (AstNode parameter : function.getParams()) {
      if (!(parameter instanceof Name name)) {
        throw new Untranslatable();
      }
      parameters.add(name.getIdentifier());
    }
    declared.addAll(parameters);
    expressions.scoped(
        declared,
        () -> {
          for (int i = 0; i < parameters.size(); i++) {
            expressions.bind(
                parameters.get(i), i < arguments.size() ? arguments.get(i) : new Opaque());
          }
          if (function.getParent() instanceof FunctionCall && arguments.isEmpty()) {
            block(function.getBody());
          } else {
            enclosed(() -> block(function.getBody()));
          }
        });
  }

  private void enclosed(Runnable statements) {
    enclosed++;
    try {
      statements.run();
    } finally {
      enclosed--;
    }
  }

  private static Set<String> declaredIn(AstNode block, boolean withVar) {
    Set<String> names = new HashSet<>();
    for (Node child : block) {
      if (child instanceof VariableDeclaration declaration && (withVar || !declaration.isVar())) {
        for (VariableInitializer variable : declaration.getVariables()) {
          if (variable.getTarget() instanceof Name name) {
            names.add(name.getIdentifier());
          }
        }
      }
    }
    return names;
  }
}
