package dev.proef.core.hurl;

import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to send.
 *
 * @param span from the method to the end of the request's last line, without the line break
 * @param headEnd the end of the last header's line, or of the request line, before the line break
 * @param multipart each value is a {@link HurlString} or an {@link Operand.Upload}
 * @param body an {@link Operand.Json}, {@link Operand.Xml}, {@link Operand.Multiline}, {@link
 *     Operand.Binary}, {@link Operand.File} or, between backticks, a {@link HurlString}
 */
public record Request(
    Span span,
    Name method,
    HurlString url,
    List<KeyValue> headers,
    int headEnd,
    List<Section> sections,
    List<KeyValue> query,
    List<KeyValue> form,
    List<Request.Field> multipart,
    List<KeyValue> cookies,
    @Nullable KeyValue basicAuth,
    List<Option> options,
    @Nullable Operand body) {

  /** A line of a multipart form. */
  public record Field(HurlString key, Operand value, Span span) {}
}
