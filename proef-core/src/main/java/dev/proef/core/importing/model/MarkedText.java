package dev.proef.core.importing.model;

import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.text.FreeName;
import java.util.ArrayList;
import java.util.List;

/** A text with a plain word for each reference, so that it can be searched or escaped whole. */
public final class MarkedText {
  private final List<Part> references = new ArrayList<>();
  private final String mark;
  private final String text;

  public MarkedText(ImportText source) {
    mark =
        FreeName.like(
                "QzRef", it -> source.parts().stream().anyMatch(part -> part.text().contains(it)))
            + "N";
    text = source.withReferences(this::word);
  }

  public String text() {
    return text;
  }

  /** How every such word starts. */
  public String mark() {
    return mark;
  }

  /** The word that stands for one more reference. */
  public String word(Part reference) {
    references.add(reference);
    return mark + (references.size() - 1) + "Z";
  }

  /** Reads the words of a changed or partial text as their references again. */
  public ImportText restored(String changed) {
    List<Part> parts = new ArrayList<>();
    int copied = 0;
    for (int at = changed.indexOf(mark); at >= 0; at = changed.indexOf(mark, copied)) {
      int end = changed.indexOf('Z', at);
      parts.add(new Part(Kind.LITERAL, changed.substring(copied, at)));
      parts.add(references.get(Integer.parseInt(changed.substring(at + mark.length(), end))));
      copied = end + 1;
    }
    parts.add(new Part(Kind.LITERAL, changed.substring(copied)));
    return new ImportText(parts);
  }
}
