package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.security.auth.x500.X500Principal;

/** Spells a certificate's fields as OpenSSL prints them, which is what Hurl's asserts compare. */
final class Certificates {
  private static final int BMP_STRING = 0x1e;
  private static final int TELETEX_STRING = 0x14;

  /** By the hex of their encoded object identifiers. */
  private static final Map<String, String> ATTRIBUTES =
      Map.ofEntries(
          Map.entry("550403", "CN"),
          Map.entry("550404", "SN"),
          Map.entry("550405", "serialNumber"),
          Map.entry("550406", "C"),
          Map.entry("550407", "L"),
          Map.entry("550408", "ST"),
          Map.entry("550409", "street"),
          Map.entry("55040a", "O"),
          Map.entry("55040b", "OU"),
          Map.entry("55040c", "title"),
          Map.entry("55040f", "businessCategory"),
          Map.entry("550411", "postalCode"),
          Map.entry("55042a", "GN"),
          Map.entry("550461", "organizationIdentifier"),
          Map.entry("2a864886f70d010901", "emailAddress"),
          Map.entry("0992268993f22c640101", "UID"),
          Map.entry("0992268993f22c640119", "DC"),
          Map.entry("2b0601040182373c020101", "jurisdictionL"),
          Map.entry("2b0601040182373c020102", "jurisdictionST"),
          Map.entry("2b0601040182373c020103", "jurisdictionC"));

  private static final Map<Integer, String> NAME_KINDS =
      Map.of(1, "email:", 2, "DNS:", 6, "URI:", 7, "IP Address:");

  private Certificates() {}

  static Exchange.Certificate describe(X509Certificate certificate) throws CertificateException {
    Base64.Encoder lines = Base64.getMimeEncoder(64, new byte[] {'\n'});
    return new Exchange.Certificate(
        name(certificate.getSubjectX500Principal()),
        name(certificate.getIssuerX500Principal()),
        certificate.getNotBefore().toInstant(),
        certificate.getNotAfter().toInstant(),
        serial(certificate.getSerialNumber()),
        Optional.ofNullable(certificate.getSubjectAlternativeNames())
            .map(Certificates::alternativeNames),
        "-----BEGIN CERTIFICATE-----\n"
            + lines.encodeToString(certificate.getEncoded())
            + "\n-----END CERTIFICATE-----");
  }

  private static String serial(BigInteger number) {
    byte[] bytes = number.abs().toByteArray();
    int signByte = bytes.length > 1 && bytes[0] == 0 ? 1 : 0;
    return HexFormat.ofDelimiter(":").formatHex(bytes, signByte, bytes.length);
  }

  private static String alternativeNames(Collection<List<?>> names) {
    List<String> spelled = new ArrayList<>();
    for (List<?> name : names) {
      String kind = NAME_KINDS.get((Integer) name.get(0));
      if (kind != null) {
        String value = name.get(1).toString();
        spelled.add(kind + (kind.startsWith("IP") ? value.toUpperCase(Locale.ROOT) : value));
      }
    }
    return String.join(", ", spelled);
  }

  private static String name(X500Principal principal) {
    return Der.parse(principal.getEncoded()).children().stream()
        .map(
            set ->
                set.children().stream()
                    .map(Certificates::attribute)
                    .collect(Collectors.joining(" + ")))
        .collect(Collectors.joining(", "));
  }

  private static String attribute(Der pair) {
    List<Der> parts = pair.children();
    String type = HexFormat.of().formatHex(parts.get(0).content());
    Charset charset =
        switch (parts.get(1).tag()) {
          case BMP_STRING -> StandardCharsets.UTF_16BE;
          case TELETEX_STRING -> StandardCharsets.ISO_8859_1;
          default -> StandardCharsets.UTF_8;
        };
    String value = new String(parts.get(1).content(), charset);
    return ATTRIBUTES.getOrDefault(type, type) + " = " + escape(value);
  }

  private static String escape(String value) {
    StringBuilder out = new StringBuilder();
    for (byte b : value.getBytes(StandardCharsets.UTF_8)) {
      if (b < ' ' || b == 0x7f) {
        out.append('\\').append(HexFormat.of().withUpperCase().toHexDigits(b));
      } else {
        out.append(b == '"' || b == '\\' ? "\\" : "").append((char) b);
      }
    }
    boolean quoted = value.matches("(?s)[# ].*|.* |.*[,+<>;].*");
    return quoted ? "\"" + out + "\"" : out.toString();
  }
}
