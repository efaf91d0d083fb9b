package dev.proef.core.importing.httpfile;

import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.model.UnreadableSource;
import java.util.List;

/** Reads a file of requests with {@code ###} between them. */
public final class HttpFileReader {
  private HttpFileReader() {}

  public static Imported read(ImportInput input) throws UnreadableSource {
    String file = input.source().name();
    List<String> lines = input.source().normalized().lines().toList();
    SuiteDraft suite = new SuiteDraft();
    HttpEnvironments.read(input, suite);
    // A variable may be declared below its use.
    for (int i = lines.size() - 1; i >= 0; i--) {
      HttpBlock.declares(lines.get(i), suite);
    }
    NamedReplies replies = new NamedReplies(suite);
    suite.dialect(replies::read);
    int start = 0;
    for (int i = 1; i <= lines.size(); i++) {
      if (i == lines.size() || lines.get(i).startsWith("###")) {
        new HttpBlock(input, lines.subList(start, i), start + 1, suite)
            .read()
            .ifPresent(replies::add);
        start = i;
      }
    }
    Imported imported = suite.finish(input.source().title());
    if (imported.requests().isEmpty()) {
      throw new UnreadableSource(
          imported.leftOut().isEmpty() ? new SourceLine(file, 1) : imported.leftOut().get(0).at(),
          "there is no request here, such as `GET https://example.com`");
    }
    return imported;
  }
}
