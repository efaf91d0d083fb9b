package dev.proef.core.importing;

import dev.proef.core.importing.curl.CurlReader;
import dev.proef.core.importing.httpfile.HttpFileReader;
import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.importing.openapi.OpenApiReader;
import dev.proef.core.importing.postman.PostmanReader;
import java.util.Locale;

/** The kinds of source that can be imported. */
public enum ImportFormat {
  OPENAPI,
  POSTMAN,
  HTTP,
  CURL;

  /** As it is typed. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Reading sends nothing and runs no script. */
  public Imported read(ImportInput input, OpenApiReader.Choices choices) throws UnreadableSource {
    return switch (this) {
      case OPENAPI -> OpenApiReader.read(input, choices);
      case POSTMAN -> PostmanReader.read(input);
      case HTTP -> HttpFileReader.read(input);
      case CURL -> CurlReader.read(input);
    };
  }
}
