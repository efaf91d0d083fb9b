package dev.proef.core.diag;

import dev.proef.core.text.Location;
import java.util.List;

/** A repair that an editor can apply as it stands. */
public record Fix(String title, List<Edit> edits) {
  /** New text for a span; an empty span inserts. */
  public record Edit(Location location, String text) {}

  public Fix {
    edits = List.copyOf(edits);
  }

  public static Fix replace(Location location, String text) {
    return new Fix("Change to `" + text + "`", List.of(new Edit(location, text)));
  }
}
