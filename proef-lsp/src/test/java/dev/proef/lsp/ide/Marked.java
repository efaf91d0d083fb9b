package dev.proef.lsp.ide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.testing.Fixture;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.symbol.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Fixture} in which {@code «…»} marks the places that a test expects. */
public record Marked(Symbols symbols, @Nullable Location cursor, List<Location> marks) {
  public static Marked of(String fixture) {
    List<Location> marks = new ArrayList<>();
    Fixture.of(fixture)
        .files()
        .forEach(
            (file, text) -> {
              int removed = 0;
              for (int at = text.indexOf('«'); at >= 0; at = text.indexOf('«', at + 1)) {
                marks.add(
                    new Location(
                        file, new Span(at - removed, text.indexOf('»', at) - removed - 1)));
                removed += 2;
              }
            });
    Fixture plain = Fixture.of(fixture.replaceAll("[«»]", ""));
    return new Marked(Symbols.of(plain.snapshot()), plain.cursor(), marks);
  }

  /** A fixture as it is, and as some editors save it: with byte order marks and CRLF. */
  public static List<String> asSaved(String fixture) {
    return List.of(
        fixture,
        fixture.replaceAll("(?m)^(?!===)(.*)\n", "$1\r\n").replaceAll("(?m)^===.*\n", "$0\uFEFF"));
  }

  public Snapshot snapshot() {
    return symbols.snapshot();
  }

  public FileId file() {
    return Objects.requireNonNull(cursor).file();
  }

  public int offset() {
    return Objects.requireNonNull(cursor).span().start();
  }

  public Source source() {
    return snapshot().source(file()).orElseThrow();
  }

  /** Asserts that some places are the marked ones, in order. */
  public void assertMarks(Stream<Location> found) {
    assertThat(found.map(this::describe))
        .containsExactlyElementsOf(marks.stream().map(this::describe).toList());
  }

  /** The texts of the edited files. */
  public static Map<FileId, String> applied(Snapshot snapshot, List<Fix.Edit> edits) {
    Map<FileId, String> texts = new TreeMap<>();
    for (int i = edits.size() - 1; i >= 0; i--) {
      Location at = edits.get(i).location();
      String text = texts.getOrDefault(at.file(), snapshot.source(at.file()).orElseThrow().text());
      texts.put(
          at.file(),
          text.substring(0, at.span().start())
              + edits.get(i).text()
              + text.substring(at.span().end()));
    }
    return texts;
  }

  private String describe(Location place) {
    Source source = snapshot().source(place.file()).orElseThrow();
    int start = place.span().start();
    return "%s:%d:%d %s"
        .formatted(
            place.file(),
            source.line(start) + 1,
            source.column(start),
            place.span().of(source.text()));
  }
}
