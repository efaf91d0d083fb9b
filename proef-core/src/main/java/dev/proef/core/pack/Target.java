package dev.proef.core.pack;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;

/** What a {@code use:} or {@code ref:} names: {@code name}, or {@code file#name}. */
public record Target(Name written) {
  public String name() {
    return written.text().substring(written.text().lastIndexOf('#') + 1);
  }

  /** The span of {@link #name()} alone. */
  public Span nameSpan() {
    Span span = written.span();
    return new Span(Math.max(span.start(), span.end() - name().length()), span.end());
  }

  /** Whether the qualifier, if any, fits a file: either path may be the end of the other. */
  public boolean accepts(FileId file) {
    int hash = written.text().lastIndexOf('#');
    if (hash < 0) {
      return true;
    }
    String qualifier = "/" + written.text().substring(0, hash);
    String path = "/" + file.path();
    return path.endsWith(qualifier) || qualifier.endsWith(path);
  }
}
