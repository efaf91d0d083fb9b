package dev.proef.lsp.ide.hover;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.Assertion;
import dev.proef.core.hurl.Capture;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.hurl.Request;
import dev.proef.core.openapi.Deployment;
import dev.proef.core.openapi.Operation;
import dev.proef.core.openapi.Shape;
import dev.proef.core.openapi.WrittenPath;
import dev.proef.core.openapi.WrittenUrl;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.contract.ContractDescriptions;
import dev.proef.lsp.ide.cursor.CursorInHurl;
import dev.proef.lsp.ide.markdown.Markdown;
import java.util.Optional;
import java.util.stream.Stream;

/** On a request line: its operation. On a JSONPath: its field. */
final class ContractHover {
  private ContractHover() {}

  /** The offset and the answer's span are in the tree's own text. */
  static Optional<Hover> at(Snapshot snapshot, Deployment api, HurlFile tree, int offset) {
    Entry entry = CursorInHurl.inFile(tree, offset).entry().orElse(null);
    if (entry == null
        || tree.marks().placeholders().stream().anyMatch(it -> it.span().covers(offset))) {
      return Optional.empty();
    }
    Request request = entry.request();
    Optional<Operation> operation =
        WrittenUrl.of(api, request.url(), tree.text(), snapshot::resolve)
            .flatMap(url -> url.operation(request.method().text()));
    Span line = request.method().span().union(request.url().span());
    if (line.covers(offset)) {
      return operation.map(it -> new Hover(line, ContractDescriptions.of(it)));
    }
    return Stream.concat(
            entry.captures().stream().map(Capture::query),
            entry.asserts().stream().map(Assertion::query))
        .filter(query -> query.kind() == QueryKind.JSONPATH)
        .flatMap(
            query ->
                query.argument() instanceof HurlString path && path.span().covers(offset)
                    ? Stream.of(path)
                    : Stream.empty())
        .findFirst()
        .flatMap(
            path -> operation.flatMap(it -> field(it.responseBody(entry.expectedStatus()), path)));
  }

  private static Optional<Hover> field(Shape reply, HurlString path) {
    String written = path.constant().orElse("");
    Shape shape = WrittenPath.follow(reply, written).orElse(null);
    if (shape == null || shape.declaration().isEmpty()) {
      return Optional.empty();
    }
    Markdown page =
        new Markdown()
            .add(Markdown.code(written) + " " + Markdown.text(ContractDescriptions.type(shape)))
            .add(ContractDescriptions.of(shape, ""))
            .add(ContractDescriptions.place(shape.declaration().get()));
    return Optional.of(new Hover(path.span(), page.toString()));
  }
}
