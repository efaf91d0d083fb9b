package dev.proef.lsp.ide.outline;

import dev.proef.core.config.Config;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.ConfigCursor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The table headers of {@code proef.toml}, whose places the TOML reader does not keep. */
public final class ConfigHeaders {
  private ConfigHeaders() {}

  /** Each with its dotted name, and its span with the brackets. */
  public static List<Name> in(Source source, Config config) {
    BitSet values = new BitSet();
    config
        .entries()
        .forEach(it -> values.set(it.valueAt().span().start(), it.valueAt().span().end()));
    List<Name> headers = new ArrayList<>();
    for (int i = 0; i < source.lineCount(); i++) {
      Span line = source.trimmedLine(i);
      String text = line.of(source.text());
      if (!values.get(line.start())) {
        ConfigCursor.header(text)
            .map(name -> new Name(name, new Span(0, text.indexOf(']') + 1).shift(line.start())))
            .ifPresent(headers::add);
      }
    }
    return headers;
  }
}
