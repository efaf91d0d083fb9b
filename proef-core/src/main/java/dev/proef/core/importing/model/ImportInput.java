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
  public record InputFile(String name, String text) {}
}
