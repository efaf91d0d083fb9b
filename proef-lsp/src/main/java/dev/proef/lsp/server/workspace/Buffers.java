package dev.proef.lsp.server.workspace;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.lsp.server.protocol.Uris;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.TextDocumentItem;

/** The open documents. Where one file is open under two names, the one last touched counts. */
final class Buffers {
  private final Map<String, Buffer> byUri = new HashMap<>();
  private final Map<Path, Buffer> byFile = new LinkedHashMap<>();
  private final Set<Path> seenOnDisk = new HashSet<>();

  /** Empty for a document that is no file, such as an untitled one or an old revision. */
  Optional<Buffer> open(TextDocumentItem item) {
    Optional<Buffer> opened =
        Uris.path(item.getUri())
            .map(
                p ->
                    put(
                        new Buffer(
                            item.getUri(),
                            p,
                            Uris.real(p),
                            item.getVersion(),
                            new Source(new FileId(item.getUri()), item.getText()))));
    opened.ifPresent(buffer -> noteDisk(buffer.real()));
    return opened;
  }

  Optional<Buffer> change(DidChangeTextDocumentParams params) {
    Integer version = params.getTextDocument().getVersion();
    return named(params.getTextDocument().getUri())
        .map(old -> put(old.changed(version == null ? 0 : version, params.getContentChanges())));
  }

  Optional<Buffer> close(String uri) {
    Optional<Buffer> closed = named(uri);
    closed.ifPresent(
        buffer -> {
          byUri.remove(buffer.uri());
          byFile.remove(buffer.real());
          seenOnDisk.remove(buffer.real());
          byUri.values().stream()
              .filter(twin -> twin.real().equals(buffer.real()))
              .forEach(twin -> byFile.put(twin.real(), twin));
        });
    return closed;
  }

  /** Notes whether the file of an open buffer is on disk by now. */
  void noteDisk(Path real) {
    if (byFile.containsKey(real) && Files.exists(real)) {
      seenOnDisk.add(real);
    }
  }

  /** Whether a buffer's file was on disk and is no longer, unlike one that was never saved. */
  boolean wasDeleted(Buffer buffer) {
    return seenOnDisk.contains(buffer.real()) && !Files.exists(buffer.real());
  }

  /** The file that a URI names, in any spelling. */
  Optional<Path> file(String uri) {
    Buffer exact = byUri.get(uri);
    return exact != null ? Optional.of(exact.real()) : Uris.path(uri).map(Uris::real);
  }

  Optional<Buffer> of(Path real) {
    return Optional.ofNullable(byFile.get(real));
  }

  Collection<Buffer> all() {
    return Collections.unmodifiableCollection(byFile.values());
  }

  private Optional<Buffer> named(String uri) {
    return Optional.ofNullable(byUri.get(uri)).or(() -> file(uri).flatMap(this::of));
  }

  private Buffer put(Buffer buffer) {
    byUri.put(buffer.uri(), buffer);
    byFile.put(buffer.real(), buffer);
    return buffer;
  }
}
