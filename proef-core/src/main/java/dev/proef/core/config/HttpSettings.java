package dev.proef.core.config;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The {@code [http]} table: defaults for every request. Paths are as written, and relative to the
 * directory of the file. What is absent is left to the engine.
 */
public record HttpSettings(
    long timeoutMs,
    boolean followLocation,
    @Nullable Integer maxRedirs,
    boolean insecure,
    @Nullable String cacert,
    @Nullable String clientCert,
    @Nullable String clientKey,
    @Nullable String proxy,
    @Nullable String noProxy,
    @Nullable String userAgent,
    boolean cookieStore) {
  public static final HttpSettings DEFAULTS =
      new HttpSettings(30_000, false, null, false, null, null, null, null, null, null, true);

  public long connectTimeoutMs() {
    return Math.min(timeoutMs, 10_000);
  }

  /** These settings with each path passed through {@code resolve}. */
  public HttpSettings withPaths(UnaryOperator<String> resolve) {
    return new HttpSettings(
        timeoutMs,
        followLocation,
        maxRedirs,
        insecure,
        cacert == null ? null : resolve.apply(cacert),
        clientCert == null ? null : resolve.apply(clientCert),
        clientKey == null ? null : resolve.apply(clientKey),
        proxy,
        noProxy,
        userAgent,
        cookieStore);
  }
}
