package dev.proef.runner.http;

import java.time.Duration;

/**
 * How a request travels.
 *
 * @param timeout for the whole exchange; zero sets none
 * @param connectTimeout for name lookup, connecting, a tunnel and TLS together; zero sets none
 * @param bytesPerSecond in each direction; zero sets no limit
 */
public record Transfer(
    Route route, Duration timeout, Duration connectTimeout, long bytesPerSecond) {}
