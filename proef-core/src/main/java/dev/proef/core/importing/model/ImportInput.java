package dev.proef.core.importing.model;

import java.util.Optional;
import java.util.function.Function;

/**
 * What a reader is given. Texts are as they were saved, with any BOM and CRLF.
 *
 * @param environment the file of {@code --environment}
 * @param neighbours finds a file by its path from the source's directory
 */
public record ImportInput(
    InputFile source,
    Optional<InputFile> environment,
    Function<String, Optional<InputFile>> neighbours) {

  /** {@code name} is for messages. */
  public record InputFile(String name, String text) {
    /** Its name without the directory and the extension. */
    public String title() {
      return name.replaceFirst(".*[/\\\\]", "").replaceFirst("\\.\\w+$", "");
    }

    /** Its text without a BOM, and with one kind of line break. */
    public String normalized() {
      return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\r\n", "\n");
    }
  }
}
