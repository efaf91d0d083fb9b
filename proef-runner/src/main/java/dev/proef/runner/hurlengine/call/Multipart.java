package dev.proef.runner.hurlengine.call;

import dev.proef.core.event.Exchange;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** A multipart form, laid out as curl lays it out. */
record Multipart(String boundary, List<Part> parts) {
  static final String TYPE = "multipart/form-data";

  private static final Map<String, String> TYPES =
      Map.of(
          "gif", "image/gif",
          "jpg", "image/jpeg",
          "jpeg", "image/jpeg",
          "png", "image/png",
          "svg", "image/svg+xml",
          "txt", "text/plain",
          "htm", "text/html",
          "html", "text/html",
          "pdf", "application/pdf",
          "xml", "application/xml");

  /** A field, which is either text or an upload. */
  record Part(String name, Exchange.Body value, Optional<Upload> upload) {}

  /** A file, which is sent under its name as written, directories included. */
  record Upload(String name, Path file, String type) {}

  static Multipart of(List<Part> parts) {
    String random = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    return new Multipart("-".repeat(24) + random, parts);
  }

  static String typeOf(String fileName) {
    int dot = fileName.lastIndexOf('.');
    String extension = dot < 0 ? "" : fileName.substring(dot + 1);
    return TYPES.getOrDefault(extension, "application/octet-stream");
  }

  /** The body to send under this media type. */
  byte[] encode(String type) {
    String disposition =
        type.regionMatches(true, 0, TYPE, 0, TYPE.length()) ? "form-data" : "attachment";
    int size = parts.stream().mapToInt(part -> part.value().size() + 256).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream(size);
    for (Part part : parts) {
      String head =
          "--"
              + boundary
              + "\r\nContent-Disposition: "
              + disposition
              + "; name="
              + quote(part.name());
      if (part.upload().isPresent()) {
        Upload upload = part.upload().get();
        head += "; filename=" + quote(upload.name());
        head += "\r\nContent-Type: " + upload.type();
      }
      out.writeBytes((head + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
      out.writeBytes(part.value().bytes());
      out.writeBytes(new byte[] {'\r', '\n'});
    }
    out.writeBytes(("--" + boundary + "--\r\n").getBytes(StandardCharsets.UTF_8));
    return out.toByteArray();
  }

  private static String quote(String text) {
    return "\"" + text.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A") + "\"";
  }
}
