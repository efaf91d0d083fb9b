package dev.proef.lsp.ide.expectation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.feature.Cell;
import dev.proef.core.feature.Row;
import dev.proef.core.format.FeatureFormatter;
import dev.proef.core.match.ItemField;
import dev.proef.core.match.Marker;
import dev.proef.core.match.Wanted;
import dev.proef.core.match.WantedSyntax;
import dev.proef.core.text.JsonString;
import dev.proef.core.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Brings the table of a list into line with a reply, and keeps each cell that still fits. */
final class TableUpdate {
  private final Source source;
  private final ReplyDocument writer;
  private final Function<String, DocumentUpdate> documents;

  /**
   * @param documents gives the update of a cell, from its JSON
   */
  TableUpdate(Source source, ReplyDocument writer, Function<String, DocumentUpdate> documents) {
    this.source = source;
    this.writer = writer;
    this.documents = documents;
  }

  /** The new lines, the header's too, without a margin. */
  Optional<String> of(List<Row> table, JsonNode list, String path) throws WantedSyntax.Mistake {
    List<Cell> header = table.get(0).cells();
    List<ItemField> fields =
        header.stream().flatMap(it -> ItemField.named(it.text()).stream()).toList();
    if (!list.isArray() || table.stream().anyMatch(it -> it.cells().size() != fields.size())) {
      return Optional.empty();
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(header.stream().map(this::written).toList());
    for (int i = 0; i < list.size(); i++) {
      List<String> row = new ArrayList<>();
      for (int column = 0; column < fields.size(); column++) {
        ItemField field = fields.get(column);
        JsonNode actual = field.of(list.get(i));
        String name = header.get(column).text();
        String key = name.substring(name.lastIndexOf('.') + 1);
        row.add(
            i + 1 < table.size()
                ? updated(
                    table.get(i + 1).cells().get(column),
                    actual,
                    path + "[" + i + "]" + field.segments())
                : fresh(key, actual));
      }
      rows.add(row);
    }
    return Optional.of(String.join("\n", FeatureFormatter.aligned(rows)));
  }

  private String updated(Cell cell, JsonNode actual, String path) throws WantedSyntax.Mistake {
    String json = WantedSyntax.isJson(cell.text()) ? cell.text() : JsonString.quoted(cell.text());
    Wanted wanted = WantedSyntax.readUnresolved(json);
    DocumentUpdate update = documents.apply(json);
    if (actual.isMissingNode()) {
      return update.fits(wanted, actual, path) ? written(cell) : fresh("", actual);
    }
    String now = update.of(wanted, actual, path);
    return now.equals(json) ? written(cell) : asCell(now);
  }

  private String fresh(String key, JsonNode actual) {
    return asCell(
        actual.isMissingNode()
            ? ReplyDocument.quoted(Marker.NOTPRESENT)
            : writer.write(key, actual, ""));
  }

  private String written(Cell cell) {
    return cell.span().of(source.text());
  }

  /** A string keeps its quotes only where it would read otherwise without them. */
  private static String asCell(String json) {
    String inside = json.startsWith("\"") ? json.substring(1, json.length() - 1) : "";
    boolean plain =
        inside.matches("(?U)\\S(.*\\S)?") && !inside.contains("\\") && !WantedSyntax.isJson(inside);
    return Cell.escaped(plain ? inside : json.replaceAll("\n *", " "));
  }
}
