package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.Row;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.JsonCheck;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.match.ItemField;
import dev.proef.core.match.Wanted;
import dev.proef.core.match.WantedSyntax;
import dev.proef.core.pack.BodyExpectation;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.HurlBlockCheck;
import dev.proef.core.pack.PackKey;
import dev.proef.core.pack.SharedTrees;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.template.Resolved;
import dev.proef.core.text.JsonString;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns a {@link BodyExpectation} into a {@link JsonCheck} and the asserts under it. */
final class BodyChecks {
  private static final MappedText ROOT = MappedText.generated("$");

  private final LoweringContext context;
  private final MacroRun call;
  private final BodyExpectation item;
  private final Location owner;
  private final DocumentFilling document;
  private boolean sound = true;

  private BodyChecks(LoweringContext context, MacroRun call, BodyExpectation item) {
    this.context = context;
    this.call = call;
    this.item = item;
    this.document = new DocumentFilling(context);
    this.owner =
        Builtins.has(call.macro())
            ? context.sentence().location()
            : call.macro().at(item.pair().key().span());
  }

  /** The lines, each ending in a line break; null after an error, which has been reported. */
  static @Nullable MappedText lower(LoweringContext context, MacroRun call, BodyExpectation item) {
    return new BodyChecks(context, call, item).lower();
  }

  private @Nullable MappedText lower() {
    Payload query = query();
    gather();
    DocumentFilling.Filled filled = sound ? document.fill(owner) : null;
    if (query == null || filled == null) {
      return null;
    }
    HurlString path =
        (HurlString)
            Objects.requireNonNull(
                query.tree().entries().get(0).asserts().get(0).query().argument());
    boolean markers = item.isDocument() || item.readsTable();
    try {
      Wanted wanted =
          WantedSyntax.read(filled.text().text(), at -> markers && !filled.supplied().get(at));
      Optional<StockPath> known = StockPath.of(path);
      return suits(wanted, filled.text())
          ? written(query.text().slice(path.span()), known, wanted, filled.text())
          : null;
    } catch (WantedSyntax.Mistake mistake) {
      context.report(mistake.in(filled.text(), owner));
    } catch (JsonPath.Invalid invalid) {
      Span inside = new Span(path.span().start() + 1, path.span().end() - 1);
      fail(
          query.text().locate(inside).orElse(owner),
          "this is not a JSONPath, such as `$.items`: " + invalid.getMessage());
    }
    return null;
  }

  private MappedText written(
      MappedText path, Optional<StockPath> known, Wanted wanted, MappedText source) {
    // Nobody replays what is lowered only for its diagnostics.
    Optional<StockAsserts> stock =
        known
            .filter(it -> !context.mayCutCorners())
            .map(it -> new StockAsserts(item.kind(), it, wanted));
    String lead =
        stock.filter(StockAsserts::saysAll).isPresent() ? JsonCheck.SAID : JsonCheck.UNSAID;
    MappedText.Builder out = new MappedText.Builder();
    out.append(MappedText.replaced(lead + "jsonpath ", owner)).append(path.via(owner));
    out.append(" " + item.kind().spelling() + " ");
    write(wanted, source, out);
    out.append("\n");
    stock.ifPresent(it -> out.append(MappedText.replaced(it.lines(), owner)));
    return out.build();
  }

  /** On one line, and so that reading it again finds just the same markers and placeholders. */
  private void write(Wanted wanted, MappedText source, MappedText.Builder out) {
    if (wanted instanceof Wanted.Members object) {
      out.append("{");
      for (int i = 0; i < object.members().size(); i++) {
        string(i == 0 ? "\"" : ", \"", object.members().get(i).key(), source, out);
        write(object.members().get(i).value(), source, out.append(": "));
      }
      out.append("}");
    } else if (wanted instanceof Wanted.Items list) {
      out.append("[");
      for (int i = 0; i < list.items().size(); i++) {
        write(list.items().get(i), source, out.append(i == 0 ? "" : ", "));
      }
      out.append("]");
    } else if (wanted instanceof Wanted.Marked marked) {
      string("\"" + marked.lead(), marked.regex(), source, out);
    } else if (wanted instanceof Wanted.Text text) {
      string("\"", text, source, out);
    } else if (wanted instanceof Wanted.Scalar scalar) {
      out.append(scalar.span().of(source.text()));
    } else {
      out.append(source.slice(wanted.span()), owner);
    }
  }

  private void string(String lead, Wanted.Text text, MappedText source, MappedText.Builder out) {
    out.append(lead);
    for (int i = 0; i < text.literals().size(); i++) {
      boolean last = i == text.variables().size();
      String inside =
          Escapes.JSON
              .of(MappedText.generated(text.literals().get(i)), "\"", last ? '"' : '{', false)
              .text();
      out.append(i == 0 ? WantedSyntax.unmarked(inside) : inside);
      if (!last) {
        write(text.variables().get(i), source, out);
      }
    }
    out.append("\"");
  }

  /** An assert that has the path, filled as any other is. */
  private @Nullable Payload query() {
    Resolved path = context.resolve(item.at() == null ? ROOT : item.at(), call.arguments(), owner);
    if (path == null) {
      return null;
    }
    SharedTrees trees = context.trees();
    List<Resolved.Part> line =
        List.of(
            new Resolved.Written(MappedText.generated(HurlBlockCheck.ASSERTS_HOST + "jsonpath \"")),
            new Resolved.Spliced(path.asValue(), owner),
            new Resolved.Written(MappedText.generated("\" exists\n")));
    Payload payload = Filling.fill(context, trees, line, 0, trees::parse, owner);
    return payload != null && context.parses(payload, owner) ? payload : null;
  }

  private void gather() {
    Node value = item.pair().value();
    if (item.readsTable()) {
      table();
    } else if (!(value instanceof Node.Scalar scalar)) {
      yaml(value);
    } else if (item.isDocument()) {
      add(scalar.value(), scalar.text().startsWith("#") ? document::string : document::json);
    } else {
      boolean text = item.key() == PackKey.EQUALS ? isQuoted(scalar) : item.key() != PackKey.SIZE;
      add(scalar.value(), text ? document::string : document::cell);
    }
  }

  /** Whether a value has quotes: in the pack, or in the sentence if it only passes that on. */
  private boolean isQuoted(Node.Scalar value) {
    SentencePattern pattern = call.macro().pattern().orElse(null);
    String sentence = context.sentence().sentence().text();
    if (pattern != null && call.callers().isEmpty()) {
      List<Span> spans = pattern.match(sentence).orElse(List.of());
      for (int i = 0; i < spans.size(); i++) {
        if (value.text().equals("${" + pattern.captures().get(i) + "}")
            && !SentencePattern.withQuotes(sentence, spans.get(i)).equals(spans.get(i))) {
          return true;
        }
      }
    }
    return value.style() != Node.Style.PLAIN;
  }

  private void yaml(Node node) {
    if (node instanceof Node.Mapping object) {
      document.syntax("{");
      for (int i = 0; i < object.pairs().size(); i++) {
        document.syntax(i == 0 ? "" : ",");
        add(object.pairs().get(i).key().value(), document::string);
        document.syntax(":");
        yaml(object.pairs().get(i).value());
      }
      document.syntax("}");
    } else if (node instanceof Node.Sequence list) {
      document.syntax("[ ");
      for (int i = 0; i < list.items().size(); i++) {
        document.syntax(i == 0 ? "" : ",");
        yaml(list.items().get(i));
      }
      document.syntax("]");
    } else if (node.isNull() && node.span().isEmpty()) {
      // Otherwise `id: #number` would quietly ask for null.
      fail(
          call.macro().at(node.span()),
          "this has no value; write `null`, or put quotes around a marker, which YAML takes for a comment");
    } else if (node.isNull()) {
      document.syntax("null");
    } else {
      Node.Scalar scalar = (Node.Scalar) node;
      add(scalar.value(), isQuoted(scalar) ? document::string : document::cell);
    }
  }

  private void table() {
    List<Row> rows = call.callers().isEmpty() ? context.sentence().table() : List.of();
    if (rows.size() < (item.key() == PackKey.INCLUDES ? 2 : 1)) {
      sound = false;
      context.report(
          Code.BAD_TABLE.at(
              context.sentence().location(),
              call.callers().isEmpty()
                  ? "this step needs a table: a header that names fields, and a row for each item"
                  : "a macro that reads its sentence's table cannot be called by `use`"));
      return;
    }
    List<Cell> header = rows.get(0).cells();
    Set<String> named = new HashSet<>();
    for (Cell cell : header) {
      Location place = new Location(context.sentence().location().file(), cell.span());
      Optional<ItemField> field = field(cell.text(), place);
      if (field.isPresent() && !named.add(field.get().segments())) {
        fail(place, "this field has a column already");
      }
    }
    document.syntax("[ ");
    for (int row = 1; row < rows.size(); row++) {
      document.syntax(row == 1 ? "{" : ",{");
      List<Cell> cells = rows.get(row).cells();
      for (int i = 0; i < Math.min(cells.size(), header.size()); i++) {
        document.syntax(
            (i == 0 ? "" : ",")
                + JsonString.quoted(header.get(i).text()).replace("{", "\\u007b")
                + ":");
        add(cells.get(i).value(), document::cell);
      }
      document.syntax("}");
    }
    document.syntax("]");
  }

  private Optional<ItemField> field(String name, Location place) {
    Optional<ItemField> field = ItemField.named(name);
    if (field.isEmpty()) {
      fail(place, "this must name one field of an item, such as `name` or `owner.login`");
    }
    return field;
  }

  private boolean suits(Wanted wanted, MappedText source) {
    Location place = source.location().orElse(owner);
    if (item.key() == PackKey.SIZE && !isCount(wanted)) {
      fail(place, "a count is a whole number, or a `{{capture}}` of one");
    } else if (item.key() == PackKey.ASCENDING || item.key() == PackKey.DESCENDING) {
      field(((Wanted.Text) wanted).filled(name -> "x"), place);
    }
    return sound;
  }

  private static boolean isCount(Wanted wanted) {
    return wanted instanceof Wanted.Variable
        || (wanted instanceof Wanted.Text text && text.literals().equals(List.of("", "")))
        || (wanted instanceof Wanted.Scalar it && it.value().asText().matches("[0-9]{1,9}"));
  }

  private void add(MappedText text, Consumer<Resolved> how) {
    Resolved resolved =
        text.text().contains("${")
            ? context.resolve(text, call.arguments(), owner)
            : Resolved.of(text);
    if (resolved == null) {
      sound = false;
    } else {
      how.accept(resolved);
    }
  }

  private void fail(Location place, String message) {
    sound = false;
    context.report(Code.BAD_EXPECTATION.at(place, message));
  }
}
