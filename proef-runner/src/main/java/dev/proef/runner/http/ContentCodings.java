package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.brotli.dec.BrotliInputStream;

/** Decompresses a response body. */
final class ContentCodings {
  private ContentCodings() {}

  /** The codings that a {@code Content-Encoding} or {@code Transfer-Encoding} lists, in order. */
  static List<String> of(Exchange.Headers headers, String name) {
    List<String> codings = new ArrayList<>();
    for (String value : headers.values(name)) {
      for (String coding : value.toLowerCase(Locale.ROOT).split(",", -1)) {
        if (!coding.isBlank() && !coding.strip().equals("identity")) {
          codings.add(coding.strip());
        }
      }
    }
    return codings;
  }

  /**
   * Undoes the codings.
   *
   * @throws TransportException past a limit; any other IOException says that the body is broken
   */
  static byte[] decode(List<String> codings, byte[] body) throws IOException {
    if (codings.size() > Limits.CONTENT_CODINGS) {
      throw Limits.exceeded("the response body is compressed more than the limit of 5 times");
    }
    byte[] bytes = body;
    for (int i = codings.size() - 1; i >= 0; i--) {
      try (InputStream in = open(codings.get(i), new ByteArrayInputStream(bytes))) {
        bytes = Spool.read(in);
      } catch (TransportException e) {
        throw e.kind() == TransportException.Kind.LIMIT ? Limits.inflatedTooLarge() : e;
      } catch (IOException | RuntimeException | StackOverflowError e) {
        // The JDK recurses once for each empty member of a gzip stream.
        throw new IOException(
            "the response body cannot be decompressed as `%s`: %s"
                .formatted(codings.get(i), TransportException.innermostMessage(e)),
            e);
      }
    }
    return bytes;
  }

  private static InputStream open(String coding, InputStream in) throws IOException {
    return switch (coding) {
      case "gzip" -> new GZIPInputStream(in, 8192);
      case "deflate" -> new InflaterInputStream(in);
      case "br" -> new BrotliInputStream(in);
      default -> throw new IOException("only gzip, deflate and br are supported");
    };
  }
}
