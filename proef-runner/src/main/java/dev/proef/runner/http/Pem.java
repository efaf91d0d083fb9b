package dev.proef.runner.http;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * A file of certificates and keys.
 *
 * @param role what the file is for, as messages call it
 * @param text a character for each byte
 */
record Pem(String role, Path path, String text) {
  private static final int MAX_BYTES = 8 << 20;
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END ", Pattern.DOTALL);

  private record Block(String label, String body) {
    byte[] bytes() {
      return Base64.getMimeDecoder().decode(body);
    }
  }

  static Pem read(String role, Path path) throws TransportException {
    try (var in = Files.newInputStream(path)) {
      return new Pem(role, path, new String(in.readNBytes(MAX_BYTES), StandardCharsets.ISO_8859_1));
    } catch (IOException e) {
      throw new Pem(role, path, "")
          .unusable(e instanceof NoSuchFileException ? "does not exist" : "cannot be read");
    }
  }

  /** One or more, in the file's order. */
  List<X509Certificate> certificates() throws TransportException {
    return certificates(false);
  }

  /** Those that can be read, since a bundle of hundreds may hold one that cannot. */
  List<X509Certificate> soundCertificates() throws TransportException {
    return certificates(true);
  }

  private List<X509Certificate> certificates(boolean skipBroken) throws TransportException {
    List<X509Certificate> certificates = new ArrayList<>();
    for (Block block : blocks("CERTIFICATE")) {
      try {
        certificates.add(
            (X509Certificate)
                CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(block.bytes())));
      } catch (GeneralSecurityException | IllegalArgumentException e) {
        if (!skipBroken) {
          throw unusable("holds a broken certificate");
        }
      }
    }
    if (certificates.isEmpty()) {
      throw unusable("holds no PEM certificate");
    }
    return certificates;
  }

  /** The encoded public key. A file without a PEM block is taken for DER. */
  byte[] publicKey() throws TransportException {
    List<Block> blocks = blocks("PUBLIC KEY");
    try {
      return blocks.isEmpty() ? text.getBytes(StandardCharsets.ISO_8859_1) : blocks.get(0).bytes();
    } catch (IllegalArgumentException e) {
      throw unusable("holds a broken key");
    }
  }

  /** The private half of {@code pair}, from PKCS#8, PKCS#1 or SEC 1. */
  PrivateKey privateKey(PublicKey pair, Optional<String> password) throws TransportException {
    Block block =
        blocks("PRIVATE KEY").stream()
            .findFirst()
            .orElseThrow(() -> unusable("holds no PEM private key"));
    if (block.body().contains("DEK-Info:")) {
      throw unusable("has OpenSSL's legacy encryption; convert it with `openssl pkcs8 -topk8`");
    }
    try {
      PKCS8EncodedKeySpec key =
          switch (block.label()) {
            case "PRIVATE KEY" -> new PKCS8EncodedKeySpec(block.bytes());
            case "ENCRYPTED PRIVATE KEY" -> decrypt(block.bytes(), password);
            default -> wrap(block.bytes(), pair);
          };
      return KeyFactory.getInstance(pair.getAlgorithm()).generatePrivate(key);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw unusable("holds no " + pair.getAlgorithm() + " key, which the certificate needs");
    }
  }

  /** The JDK reads only PKCS#8, which is the bare key behind its certificate's algorithm. */
  private static PKCS8EncodedKeySpec wrap(byte[] bareKey, PublicKey pair) {
    Der algorithm = Der.parse(pair.getEncoded()).children().get(0);
    Der version = new Der(Der.INTEGER, new byte[1]);
    return new PKCS8EncodedKeySpec(
        Der.sequence(version, algorithm, new Der(Der.OCTETS, bareKey)).encode());
  }

  private PKCS8EncodedKeySpec decrypt(byte[] encrypted, Optional<String> password)
      throws TransportException {
    char[] secret =
        password
            .orElseThrow(() -> unusable("is encrypted; write `cert: FILE:PASSWORD`"))
            .toCharArray();
    try {
      EncryptedPrivateKeyInfo info = new EncryptedPrivateKeyInfo(encrypted);
      // For PBES2, only the parameters name the cipher.
      String algorithm =
          info.getAlgName().startsWith("PBEWith")
              ? info.getAlgName()
              : String.valueOf(info.getAlgParameters());
      Cipher cipher = Cipher.getInstance(algorithm);
      cipher.init(
          Cipher.DECRYPT_MODE,
          SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(secret)),
          info.getAlgParameters());
      return info.getKeySpec(cipher);
    } catch (IOException | GeneralSecurityException e) {
      throw unusable("cannot be decrypted: the password is wrong, or its cipher is unsupported");
    }
  }

  private List<Block> blocks(String labelEnd) {
    List<Block> blocks = new ArrayList<>();
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      if (block.group(1).endsWith(labelEnd)) {
        blocks.add(new Block(block.group(1), block.group(2)));
      }
    }
    return blocks;
  }

  private TransportException unusable(String why) {
    return TransportException.setup("the " + role + " file " + path + " " + why);
  }
}
