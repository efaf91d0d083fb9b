package dev.proef.lsp.ide.cursor;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import java.util.Optional;
import java.util.stream.Stream;

/** Hurl as it stands in a file: all of a .hurl file, or the block of one step of a pack. */
public record WrittenHurl(MappedText text, HurlFile tree) {
  /** What is written in a span of a file, and perhaps more. */
  public static Stream<WrittenHurl> in(Snapshot snapshot, FileId file, Span span) {
    return Stream.concat(
        snapshot.fragmentFile(file).stream()
            .map(it -> new WrittenHurl(it.source().whole(), it.tree())),
        snapshot.macrosOn(file, span).stream().flatMap(WrittenHurl::in));
  }

  public static Stream<WrittenHurl> in(Macro macro) {
    return macro.bodies(MacroStep.Inline.class).stream()
        .map(block -> new WrittenHurl(block.hurl(), block.tree()));
  }

  /** The one that has a cursor in it. */
  public static Optional<WrittenHurl> at(Snapshot snapshot, FileId file, int cursor) {
    return in(snapshot, file, Span.at(cursor))
        .filter(it -> it.text.offsetOf(file, cursor).isPresent())
        .findFirst();
  }
}
