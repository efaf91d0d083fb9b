package dev.proef.core.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A parsed RFC 9535 query. Immutable. */
@SuppressWarnings("DoNotCallSuggester")
public final class JsonPath {
  /** A path that is malformed, ill-typed or nested too deeply. */
  public static final class Invalid extends Exception {
    private static final long serialVersionUID = 1;
    private final int offset;

    Invalid(String message, int offset) {
      super(message, null, false, false);
      this.offset = offset;
    }

    /** Where in the path the mistake is, in UTF-16 units. */
    public int offset() {
      return offset;
    }
  }

  private JsonPath() {}

  public static JsonPath parse(String path) throws Invalid {
    throw new UnsupportedOperationException();
  }

  /** The selected nodes, in order. */
  public List<JsonNode> select(JsonNode root) {
    throw new UnsupportedOperationException();
  }
}
