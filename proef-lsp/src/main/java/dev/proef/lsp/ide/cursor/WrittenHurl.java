package dev.proef.lsp.ide.cursor;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Hurl as it stands in a file: all of a .hurl file, or the block of one step of a pack. */
public record WrittenHurl(MappedText text, HurlFile tree) {
  public static Stream<WrittenHurl> in(Snapshot snapshot, FileId file) {
    return in(snapshot, file, macro -> true);
  }

  private static Stream<WrittenHurl> in(Snapshot snapshot, FileId file, Predicate<Macro> wanted) {
    return Stream.concat(
        snapshot.fragmentFile(file).stream()
            .map(it -> new WrittenHurl(it.source().whole(), it.tree())),
        snapshot.macros(file).stream()
            .filter(wanted)
            .flatMap(macro -> macro.bodies(MacroStep.Inline.class).stream())
            .map(block -> new WrittenHurl(block.hurl(), block.tree())));
  }

  /** The one that has a cursor in it. */
  public static Optional<WrittenHurl> at(Snapshot snapshot, FileId file, int cursor) {
    return in(snapshot, file, macro -> macro.span().touches(cursor))
        .filter(it -> it.text.offsetOf(file, cursor).isPresent())
        .findFirst();
  }
}
