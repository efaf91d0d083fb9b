package dev.proef.runner.project;

import com.google.crypto.tink.subtle.XChaCha20Poly1305;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;

/** The key of the secret store: XChaCha20-Poly1305, with no derivation or associated data. */
public final class SecretKey {
  private static final int BYTES = 32;
  private static final String PREFIX = "enc:v1:";

  private final byte[] key;

  private SecretKey(byte[] key) {
    this.key = key;
  }

  /** Where the key is kept when {@code PROEF_KEY} is not set. */
  public static Path file(Environment environment, Path workingDirectory) {
    String base =
        environment
            .get("PROEF_CONFIG_DIR")
            .or(() -> environment.get("XDG_CONFIG_HOME"))
            .or(() -> environment.get("HOME").map(home -> home + "/.config"))
            .or(() -> environment.get("APPDATA"))
            .or(() -> environment.get("USERPROFILE").map(home -> home + "/.config"))
            .orElse(".");
    return workingDirectory.resolve(base).resolve("proef/keys/default.key");
  }

  /**
   * The key in {@code PROEF_KEY}, else the one in the file, if there is one.
   *
   * @throws ProefException when what is there is not a key
   */
  public static Optional<SecretKey> find(Environment environment, Path file) {
    Optional<String> given = environment.get("PROEF_KEY");
    if (given.isPresent()) {
      return Optional.of(
          parse(given.get())
              .orElseThrow(
                  () -> ProefException.user("PROEF_KEY is not a key: 32 bytes in base64")));
    }
    if (Files.notExists(file)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          parse(Files.readString(file))
              .orElseThrow(
                  () -> ProefException.system(file + " is not a key: 32 bytes in base64")));
    } catch (IOException e) {
      throw ProefException.cannot("read the key", file, e);
    }
  }

  /** Creates the key file, unless another process has just done so, and returns its key. */
  public static SecretKey create(Environment environment, Path file) {
    try {
      return AtomicFile.locked(
          file.resolveSibling(file.getFileName() + ".lock"),
          () -> {
            if (Files.notExists(file)) {
              byte[] fresh = new byte[BYTES];
              new SecureRandom().nextBytes(fresh);
              AtomicFile.writePrivate(file, Base64.getEncoder().encodeToString(fresh));
            }
            return find(environment, file).orElseThrow();
          });
    } catch (IOException e) {
      throw ProefException.cannot("create the key", file, e);
    }
  }

  private static Optional<SecretKey> parse(String text) {
    // People also pipe the key file through `base64`, which encodes it a second time.
    return decode(text.strip())
        .flatMap(
            bytes ->
                bytes.length == BYTES
                    ? Optional.of(bytes)
                    : decode(new String(bytes, StandardCharsets.US_ASCII).strip()))
        .filter(bytes -> bytes.length == BYTES)
        .map(SecretKey::new);
  }

  private static Optional<byte[]> decode(String base64) {
    try {
      return Optional.of(Base64.getDecoder().decode(base64));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  String encrypt(String value) {
    try {
      byte[] plain = value.getBytes(StandardCharsets.UTF_8);
      byte[] sealed = new XChaCha20Poly1305(key).encrypt(plain, new byte[0]);
      return PREFIX + Base64.getEncoder().encodeToString(sealed);
    } catch (GeneralSecurityException e) {
      throw ProefException.system("this Java runtime cannot encrypt: " + e.getMessage());
    }
  }

  /** Empty when another key encrypted the text, or it was changed since. */
  Optional<String> decrypt(String stored) {
    if (!stored.startsWith(PREFIX)) {
      return Optional.empty();
    }
    try {
      byte[] sealed = Base64.getDecoder().decode(stored.substring(PREFIX.length()));
      byte[] plain = new XChaCha20Poly1305(key).decrypt(sealed, new byte[0]);
      return Optional.of(new String(plain, StandardCharsets.UTF_8));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
