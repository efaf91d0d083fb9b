package dev.proef.runner.hurlengine.call;

import dev.proef.core.event.Exchange;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a request carries.
 *
 * @param impliedType the {@code Content-Type} to send when none is written
 * @param file where the bytes came from, if from a file
 * @param multipart what the bytes encode, if they are a multipart form
 */
record Content(
    Exchange.Body body,
    Optional<String> impliedType,
    Optional<Path> file,
    Optional<Multipart> multipart) {
  static final Content NONE = of(new byte[0], Optional.empty());

  static Content of(byte[] bytes, Optional<String> impliedType) {
    return new Content(Exchange.Body.wrap(bytes), impliedType, Optional.empty(), Optional.empty());
  }
}
