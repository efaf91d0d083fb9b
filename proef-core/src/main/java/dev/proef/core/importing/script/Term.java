package dev.proef.core.importing.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportedChecks;
import dev.proef.core.jsonpath.JsonPath;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.mozilla.javascript.ast.FunctionNode;

/** What an expression stands for, told without a reply. */
sealed interface Term
    permits Term.Constant,
        Term.Interpolated,
        Term.JsonAt,
        Term.Queried,
        Term.LengthOf,
        Term.TypeOf,
        Term.ListTerm,
        Term.ObjectTerm,
        Term.RegexTerm,
        Term.ApiName,
        Term.Closure,
        Term.Opaque,
        Claim,
        ChaiChain {
  /** A scalar. The missing node is {@code undefined}. */
  record Constant(JsonNode value) implements Term {
    static final Constant UNDEFINED = new Constant(MissingNode.getInstance());
    static final Constant NULL = new Constant(NullNode.getInstance());
  }

  /** Text with references, or the value of one variable. */
  record Interpolated(ImportText text) implements Term {}

  /**
   * A place in the reply's JSON. In a loop, the path starts with {@code @}.
   *
   * @param optional whether the script allows for its absence
   */
  record JsonAt(String path, boolean optional) implements Term {
    static final JsonAt ROOT = new JsonAt("$", false);

    JsonAt member(String name) {
      return new JsonAt(path + JsonPath.member(name), false);
    }

    JsonAt item(int index) {
      return new JsonAt(path + "[" + index + "]", false);
    }
  }

  /** Any other part of the reply, as a Hurl query. */
  record Queried(String query) implements Term {
    static final Queried STATUS = new Queried("status");
    static final Queried BODY = new Queried("body");

    static Queried named(String kind, Term name) {
      return new Queried(ImportedChecks.query(kind, string(name)));
    }
  }

  record LengthOf(JsonAt of) implements Term {}

  record TypeOf(Term of) implements Term {}

  record ListTerm(List<Term> items) implements Term {}

  record ObjectTerm(Map<String, Term> members) implements Term {}

  /** In Hurl's dialect. */
  record RegexTerm(String pattern) implements Term {}

  /** A global, or a member of one, such as {@code pm.response}. */
  record ApiName(String name) implements Term {}

  record Closure(FunctionNode function) implements Term {}

  /** The value of a variable whose expression has no translation. */
  record Opaque() implements Term {}

  /** This term, where only one of a certain kind can be translated. */
  default <T extends Term> T as(Class<T> kind) {
    Untranslatable.unless(kind.isInstance(this));
    return kind.cast(this);
  }

  /** Whether it is a list or an object that the script spells out. */
  default boolean isStructure() {
    return this instanceof ListTerm || this instanceof ObjectTerm;
  }

  static Term of(String text) {
    return new Constant(TextNode.valueOf(text));
  }

  static Term of(boolean value) {
    return new Constant(BooleanNode.valueOf(value));
  }

  static Term of(double number) {
    Untranslatable.unless(Double.isFinite(number));
    return new Constant(DecimalNode.valueOf(BigDecimal.valueOf(number).stripTrailingZeros()));
  }

  static String string(Term term) {
    JsonNode value = term.as(Constant.class).value();
    Untranslatable.unless(value.isTextual());
    return value.asText();
  }

  /** What a term gives when it is joined to a string. */
  static ImportText text(Term term) {
    if (term instanceof Interpolated interpolated) {
      return interpolated.text();
    } else if (term instanceof Constant constant && !constant.value().isMissingNode()) {
      JsonNode value = constant.value();
      return ImportText.literal(
          value.isNumber() ? value.decimalValue().toPlainString() : value.asText());
    }
    throw new Untranslatable();
  }
}
