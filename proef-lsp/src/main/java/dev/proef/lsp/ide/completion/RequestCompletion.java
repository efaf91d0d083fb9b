package dev.proef.lsp.ide.completion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.Request;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.openapi.Operation;
import dev.proef.core.openapi.Shape;
import dev.proef.core.openapi.WrittenUrl;
import dev.proef.lsp.ide.contract.ContractDescriptions;
import dev.proef.lsp.ide.cursor.BodyCursor;
import dev.proef.lsp.ide.cursor.CursorInHurl;
import dev.proef.lsp.ide.cursor.HurlPlace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Completes the path, parameters and body of one request from the contract. */
final class RequestCompletion {
  private record Field(String name, boolean required, String description, Shape shape) {}

  private final Snapshot snapshot;
  private final RequestAtCursor written;
  private final Request request;
  private final CursorInHurl cursor;
  private final Line line;

  RequestCompletion(Snapshot snapshot, RequestAtCursor written, CursorInHurl cursor, Line line) {
    this.snapshot = snapshot;
    this.written = written;
    this.request = written.entry().request();
    this.cursor = cursor;
    this.line = line;
  }

  List<Proposal> proposals(HurlPlace place) {
    Optional<List<Proposal>> found = Optional.empty();
    if (place instanceof HurlPlace.Url) {
      int at = cursor.offset();
      found =
          written
              .url(snapshot)
              .filter(url -> url.span().start() < at && at <= url.span().end())
              .map(url -> paths(url, cursor.text().substring(url.span().start() + 1, at)));
    } else if (place instanceof HurlPlace.Parameter pair) {
      found = written.operation(snapshot).map(it -> pairs(fieldsOf(pair.section(), it), pair));
    } else if (place instanceof BodyCursor at) {
      found = written.operation(snapshot).map(it -> inBody(it, at));
    }
    return found.orElse(List.of());
  }

  /** Offers the rest of each path that the finished segments lead into. */
  private List<Proposal> paths(WrittenUrl url, String typed) {
    List<String> segments = List.of(typed.split("/", -1));
    int done = segments.size() - 1;
    if (segments.get(done).contains("{")) {
      return List.of();
    }
    List<Proposal> found = new ArrayList<>();
    for (WrittenUrl.Continuation way : url.continuations(request.method().text())) {
      List<String> own = List.of(way.path().substring(1).split("/", -1));
      if (own.size() > done
          && IntStream.range(0, done)
              .allMatch(i -> own.get(i).contains("{") || own.get(i).equals(segments.get(i)))) {
        String rest = String.join("/", own.subList(done, own.size()));
        Element element = way.operation().element();
        found.add(
            line.proposal(way.path(), Proposal.Kind.VALUE, segments.get(done).length(), rest)
                .inserting(withSlots(rest))
                .detailed(element.text("summary"))
                .documented(ContractDescriptions.place(element)));
      }
    }
    return found;
  }

  /** Each parameter of a path becomes a variable, whose name is to be typed over. */
  private static Snippet withSlots(String path) {
    String[] pieces = path.replace("{", "{{\0").replace("}", "\0}}").split("\0", -1);
    Snippet text = Snippet.of("");
    for (int i = 0; i < pieces.length; i++) {
      text = i % 2 == 0 ? text.text(pieces[i]) : text.slot(i / 2 + 1, pieces[i]);
    }
    return text;
  }

  private List<Field> fieldsOf(SectionKind section, Operation operation) {
    return switch (section) {
      case QUERY -> query(operation);
      case FORM -> fields(operation.requestBody("application/x-www-form-urlencoded"::equals));
      case MULTIPART -> fields(operation.requestBody(it -> it.startsWith("multipart/")));
      default -> List.of();
    };
  }

  private static List<Field> query(Operation operation) {
    return operation.parameters().stream()
        .filter(it -> it.in().equals("query"))
        .map(it -> new Field(it.name(), it.required(), it.description(), it.shape()))
        .toList();
  }

  private static List<Field> fields(Shape object) {
    return object.members().keySet().stream()
        .map(name -> new Field(name, object.requires(name), "", object.member(name)))
        .filter(it -> !it.shape.is("readOnly"))
        .toList();
  }

  private List<Proposal> pairs(List<Field> fields, HurlPlace.Parameter typed) {
    String value = typed.value();
    if (value == null) {
      return keys(fields, typed.name().length(), name -> name + typed.separator());
    }
    return fields.stream()
        .filter(it -> it.name.equals(typed.name()))
        .flatMap(it -> it.shape.values().stream())
        .map(it -> line.proposal(it, Proposal.Kind.VALUE, value.length(), it))
        .toList();
  }

  private List<Proposal> inBody(Operation operation, BodyCursor at) {
    Shape shape = operation.requestBody(MediaTypes::isJson);
    for (Optional<String> step : at.path()) {
      shape = step.isPresent() ? shape.member(step.get()) : shape.items();
    }
    boolean quoted = at.typed().startsWith("\"");
    boolean closed = quoted && cursor.quoteFollows();
    String open = quoted ? "" : "\"";
    int typed = at.typed().length() - (quoted ? 1 : 0);
    if (at.valueOf().isEmpty()) {
      List<Field> unused =
          fields(shape).stream().filter(it -> !at.keys().contains(it.name)).toList();
      return keys(unused, typed, name -> open + name + (closed ? "" : "\": "));
    }
    Shape value = shape.member(at.valueOf().get());
    boolean text = quoted || value.types().contains("string");
    return value.values().stream()
        .map(
            it ->
                line.proposal(
                    it, Proposal.Kind.VALUE, typed, text ? open + it + (closed ? "" : "\"") : it))
        .toList();
  }

  private List<Proposal> keys(List<Field> fields, int typed, UnaryOperator<String> spelled) {
    return fields.stream()
        .sorted(Comparator.comparing(it -> !it.required))
        .map(
            it ->
                line.proposal(it.name, Proposal.Kind.KEY, typed, spelled.apply(it.name))
                    .detailed(
                        (ContractDescriptions.type(it.shape) + (it.required ? " (required)" : ""))
                            .strip())
                    .documented(ContractDescriptions.of(it.shape, it.description)))
        .toList();
  }
}
