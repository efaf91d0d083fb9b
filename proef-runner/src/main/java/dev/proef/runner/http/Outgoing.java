package dev.proef.runner.http;

import dev.proef.core.event.Exchange;

/** A request to send. Its headers are complete, {@code Host} and {@code Content-Length} too. */
public record Outgoing(String method, Url url, Exchange.Headers headers, Exchange.Body body) {}
