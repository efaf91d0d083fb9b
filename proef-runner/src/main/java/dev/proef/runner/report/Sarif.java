package dev.proef.runner.report;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Severity;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.runner.history.Json;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Diagnostics as a SARIF 2.1.0 log. */
public final class Sarif {
  private final Function<FileId, Optional<Source>> sources;
  private final Map<FileId, int[]> lineOffsets = new HashMap<>();

  private Sarif(Function<FileId, Optional<Source>> sources) {
    this.sources = sources;
  }

  /**
   * The log of every error and warning.
   *
   * @param sources the text of a file; without one, a result names just the file
   */
  public static String render(
      List<Diagnostic> diagnostics, Function<FileId, Optional<Source>> sources) {
    List<Diagnostic> shown =
        diagnostics.stream().filter(diagnostic -> diagnostic.severity() != Severity.HINT).toList();
    List<Map<String, String>> rules =
        shown.stream()
            .map(one -> one.code().id())
            .distinct()
            .sorted()
            .map(id -> Map.of("id", id))
            .toList();
    Json run =
        Json.object()
            .put("tool", Map.of("driver", Json.object().put("name", "proef").put("rules", rules)))
            .put("results", shown.stream().map(new Sarif(sources)::result).toList());
    return Json.object()
        .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
        .put("version", "2.1.0")
        .put("runs", List.of(run))
        .pretty();
  }

  private Json result(Diagnostic diagnostic) {
    String help = diagnostic.help() == null ? "" : "\nhelp: " + diagnostic.help();
    Location location = diagnostic.location();
    Json physical =
        Json.object()
            .put(
                "artifactLocation",
                Map.of("uri", Plain.percentEncoded(location.file().path(), "/")));
    sources
        .apply(location.file())
        .ifPresent(source -> physical.put("region", region(source, location.span())));
    return Json.object()
        .put("ruleId", diagnostic.code().id())
        .put("level", diagnostic.isError() ? "error" : "warning")
        .put("message", Map.of("text", diagnostic.message() + help))
        .put("locations", List.of(Map.of("physicalLocation", physical)));
  }

  private Json region(Source source, Span span) {
    int start = byteOffset(source, span.start());
    return Json.object()
        .put("byteOffset", start)
        .put("byteLength", byteOffset(source, span.end()) - start)
        .put("startLine", source.line(span.start()) + 1)
        .put("endLine", source.line(Math.max(span.start(), span.end() - 1)) + 1);
  }

  private int byteOffset(Source source, int offset) {
    int line = source.line(offset);
    return lineOffsets.computeIfAbsent(source.id(), unused -> lineOffsets(source))[line]
        + bytes(source, source.offset(line, 0), offset);
  }

  private static int[] lineOffsets(Source source) {
    int[] offsets = new int[source.lineCount()];
    for (int line = 1; line < offsets.length; line++) {
      offsets[line] =
          offsets[line - 1] + bytes(source, source.offset(line - 1, 0), source.offset(line, 0));
    }
    return offsets;
  }

  private static int bytes(Source source, int start, int end) {
    return source.text().substring(start, end).getBytes(StandardCharsets.UTF_8).length;
  }
}
