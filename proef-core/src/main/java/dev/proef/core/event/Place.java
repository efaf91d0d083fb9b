package dev.proef.core.event;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;

/**
 * A location in the text that the run saw, which an editor may have changed since.
 *
 * @param line the first line, counted from 1
 */
public record Place(Location location, int line) {
  public FileId file() {
    return location.file();
  }
}
