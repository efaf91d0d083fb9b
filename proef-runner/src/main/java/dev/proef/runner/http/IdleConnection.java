package dev.proef.runner.http;

import dev.proef.core.event.Exchange;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** A connection between two exchanges, with what its past says of its future. */
record IdleConnection(Route route, Connection connection, long sinceNanos, Past past) {
  /**
   * Servers close an idle connection after two seconds or more, and a request may cross that on its
   * way. One that cannot go again keeps clear of the moment.
   */
  private static final Duration SURELY_OPEN = Duration.ofSeconds(1);

  /**
   * What a connection has carried.
   *
   * @param inherited whether some of those exchanges were an earlier scenario's
   * @param personal whether the server may treat later requests otherwise for one of these
   * @param settled whether the last exchange surely left no bytes behind, and no cause to hang up
   */
  record Past(int exchanges, boolean inherited, boolean personal, boolean settled) {
    static final Past NONE = new Past(0, false, false, true);

    /** These sign in the connection, not the request. */
    private static final Pattern CONNECTION_LOGIN =
        Pattern.compile("(?i)\\s*(NTLM|Negotiate|Kerberos)\\b");

    private static final List<String> FRAMING =
        List.of("Connection", "Upgrade", "Expect", "Transfer-Encoding");

    Past after(Outgoing request, Connection.Incoming response) {
      boolean signedIn = personal;
      for (Exchange.Header header : request.headers().all()) {
        signedIn |= signsIn(header);
      }
      return new Past(
          exchanges + 1,
          inherited,
          signedIn,
          response.version().equals("HTTP/2") || endsCleanly(request, response));
    }

    private static boolean signsIn(Exchange.Header header) {
      return (header.isNamed("Authorization") || header.isNamed("Proxy-Authorization"))
          && CONNECTION_LOGIN.matcher(header.value()).lookingAt();
    }

    /**
     * Over HTTP/1.1, a body that one side did not read becomes the start of the next message, and
     * many servers hang up unannounced after an error.
     */
    private static boolean endsCleanly(Outgoing request, Connection.Incoming response) {
      boolean bodiless =
          request.method().equals("HEAD") || response.status() == 204 || response.status() == 304;
      for (String name : FRAMING) {
        if (request.headers().first(name).isPresent()) {
          return false;
        }
      }
      return response.status() < 400
          && request.body().isEmpty()
          && !request.method().equals("CONNECT")
          && !announcesBody(request.headers())
          && !(bodiless && hintsAtBody(response.headers()));
    }

    private static boolean hintsAtBody(Exchange.Headers headers) {
      return announcesBody(headers)
          || (headers.first("Content-Type").isPresent()
              && headers.first("Content-Length").isEmpty());
    }

    private static boolean announcesBody(Exchange.Headers headers) {
      List<String> lengths = headers.values("Content-Length");
      return headers.first("Transfer-Encoding").isPresent()
          || Collections.frequency(lengths, "0") < lengths.size();
    }
  }

  IdleConnection handedOn() {
    return new IdleConnection(
        route, connection, sinceNanos, new Past(past.exchanges, true, past.personal, past.settled));
  }

  boolean canCarry(Resending resending) {
    return (resending != Resending.FORBIDDEN || isYoungerThan(SURELY_OPEN))
        && connection.isReusable(resending);
  }

  boolean isYoungerThan(Duration age) {
    return System.nanoTime() - sinceNanos < age.toNanos();
  }
}
