package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import dev.proef.core.text.Hashes;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** Lays TLS over a connected socket, and checks who answered. */
final class Tls {
  private static final String DIGEST_PIN = "sha256//";
  private static final Pattern SERVER_NAME =
      Pattern.compile("(?:[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?(?:\\.(?!$)|$))++");

  private Tls() {}

  static SSLSocket handshake(
      Socket socket,
      Route.Endpoint peer,
      TlsOptions options,
      MachineTrust trust,
      boolean offerHttp2)
      throws IOException {
    SSLSocket secure =
        (SSLSocket)
            TlsContexts.of(options, trust)
                .getSocketFactory()
                .createSocket(socket, peer.host(), peer.port(), true);
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setApplicationProtocols(
        offerHttp2 ? new String[] {"h2", "http/1.1"} : new String[] {"http/1.1"});
    boolean named = !Addresses.isLiteral(peer.host());
    LooseHostName loose =
        named && !SERVER_NAME.matcher(peer.host()).matches()
            ? new LooseHostName(peer.host())
            : null;
    if (!options.insecure() && loose == null) {
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
    }
    // Left alone, the JDK sends no name for a host without a dot, such as a container's.
    if (named) {
      parameters.setServerNames(List.of(loose == null ? new SNIHostName(peer.host()) : loose));
    }
    if (options.oldest().isPresent() || options.newest().isPresent()) {
      parameters.setProtocols(versions(options, List.of(parameters.getProtocols())));
    }
    secure.setSSLParameters(parameters);
    try {
      secure.startHandshake();
      if (!options.insecure()) {
        // The JDK does not check the dates of a certificate that is trusted directly.
        leaf(secure).checkValidity();
        if (loose != null) {
          loose.check(leaf(secure));
        }
      }
      if (options.pinnedKey().isPresent()) {
        checkPin(options.pinnedKey().get(), leaf(secure).getPublicKey().getEncoded(), peer);
      }
    } catch (SSLException | GeneralSecurityException e) {
      throw explain(e, peer);
    }
    return secure;
  }

  private static String[] versions(TlsOptions options, List<String> enabled)
      throws TransportException {
    TlsVersion oldest = options.oldest().orElse(TlsVersion.V1_0);
    TlsVersion newest = options.newest().orElse(TlsVersion.V1_3);
    if (oldest.compareTo(newest) > 0) {
      throw TransportException.setup("`tls-min` is above `tls-max`, so no version of TLS is left");
    }
    String[] names =
        EnumSet.range(oldest, newest).stream()
            .map(TlsVersion::javaName)
            .filter(enabled::contains)
            .toArray(String[]::new);
    if (names.length == 0) {
      throw TransportException.setup(
          "this Java runtime has TLS %s and older turned off; raise `tls-max`"
              .formatted(newest.number()));
    }
    return names;
  }

  static Exchange.Certificate certificate(SSLSocket socket) throws IOException {
    try {
      return Certificates.describe(leaf(socket));
    } catch (CertificateException e) {
      throw TransportException.network("cannot read the server's certificate", e);
    }
  }

  private static X509Certificate leaf(SSLSocket socket) throws SSLException {
    return (X509Certificate) socket.getSession().getPeerCertificates()[0];
  }

  private static void checkPin(String pin, byte[] key, Route.Endpoint peer)
      throws TransportException {
    String actual =
        DIGEST_PIN + Base64.getEncoder().encodeToString(Hashes.digest("SHA-256").digest(key));
    boolean matches =
        pin.startsWith(DIGEST_PIN)
            ? List.of(pin.split(";", -1)).contains(actual)
            : Arrays.equals(Pem.read("pinned key", Path.of(pin)).publicKey(), key);
    if (!matches) {
      throw TransportException.network(
          "the public key of " + peer + " is " + actual + ", which is not the pinned key");
    }
  }

  private static TransportException explain(Exception failure, Route.Endpoint peer) {
    String refused = "the certificate of " + peer;
    boolean aboutCertificate = false;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertPathBuilderException || cause instanceof Authorities.Unknown) {
        return TransportException.network(
            refused
                + " is not signed by a trusted authority; name its authority with `cacert`"
                + (cause instanceof Authorities.Unknown ? cause.getMessage() : ""));
      }
      if (cause instanceof java.security.cert.CertificateExpiredException) {
        return TransportException.network(refused + " has expired");
      }
      aboutCertificate |= cause instanceof CertificateException;
    }
    return TransportException.network(
        aboutCertificate ? refused + " is refused" : "the TLS handshake with " + peer + " failed",
        failure);
  }
}
