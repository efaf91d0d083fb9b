package dev.proef.runner.http;

import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.Exchange;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries a scenario's exchanges, one at a time and under time-outs, and keeps their connections.
 */
public final class Transport implements AutoCloseable {
  /** An exchange, which has either a response or a failure. */
  public record Outcome(Exchange exchange, Optional<TransportException> failure) {}

  private static final int IDLE_CONNECTIONS = 8;

  private final Deque<IdleConnection> idle = new ArrayDeque<>();
  private final SharedConnections shared;

  /** It takes idle connections from {@code shared}, and leaves its own there. */
  public Transport(SharedConnections shared) {
    this.shared = shared;
  }

  /** Sends one request. Cancellation closes its socket and ends it at once. */
  @SuppressWarnings("try")
  public Outcome send(Outgoing request, Transfer transfer, Cancellation cancellation) {
    Trip trip = new Trip(request, transfer);
    try (var cancel = cancellation.onCancel(trip.guard::cancel);
        var timeout = trip.abortAfter(transfer.timeout())) {
      return trip.outcome(Optional.of(trip.run()), Optional.empty());
    } catch (IOException e) {
      TransportException failure =
          trip.guard.cause().orElseGet(() -> TransportException.network(trip.failedWhile(), e));
      return trip.outcome(Optional.empty(), Optional.of(failure));
    }
  }

  @Override
  public void close() {
    while (!idle.isEmpty()) {
      shared.offer(idle.removeLast());
    }
  }

  private Optional<IdleConnection> take(Route route, Resending resending) {
    for (Iterator<IdleConnection> each = idle.iterator(); each.hasNext(); ) {
      IdleConnection candidate = each.next();
      if (candidate.route().equals(route)) {
        each.remove();
        if (candidate.canCarry(resending)) {
          return Optional.of(candidate);
        }
        shared.retire(candidate);
      }
    }
    return shared.take(route, resending);
  }

  private void keep(Route route, Connection connection, IdleConnection.Past past) {
    idle.addFirst(new IdleConnection(route, connection, System.nanoTime(), past));
    if (idle.size() > IDLE_CONNECTIONS) {
      shared.retire(idle.removeLast());
    }
  }

  /** One exchange under way. */
  private final class Trip {
    private final Outgoing request;
    private final Transfer transfer;
    private final ExchangeAborter guard = new ExchangeAborter();
    private final PhaseTimer progress = new PhaseTimer();
    private Exchange.@Nullable Request sent;

    Trip(Outgoing request, Transfer transfer) {
      this.request = request;
      this.transfer = transfer;
    }

    @SuppressWarnings("try")
    Exchange.Response run() throws IOException {
      Optional<IdleConnection> kept = take(transfer.route(), Resending.of(request.method()));
      if (kept.isPresent()) {
        return sendOn(kept.get().connection(), kept.get().past());
      }
      try (var waiting = shared.dialing(transfer.route())) {
        return sendOn(dial(transfer.route()), IdleConnection.Past.NONE);
      }
    }

    /** Sends once more where the server has not acted on the request, or may act on it twice. */
    @SuppressWarnings("try")
    private Exchange.Response sendOn(Connection first, IdleConnection.Past past)
        throws IOException {
      try {
        return exchange(first, past);
      } catch (IOException e) {
        guard.check();
        Connection.Fate fate = first.fate();
        // A server may close an idle connection at any moment.
        if (fate == Connection.Fate.TAKEN
            || (fate == Connection.Fate.UNANSWERED && past.exchanges() == 0)) {
          throw e;
        }
        if (fate == Connection.Fate.UNANSWERED
            && Resending.of(request.method()) == Resending.FORBIDDEN) {
          throw TransportException.network(
              "%s; the server may have acted on this %s, so it is not sent again"
                  .formatted(
                      TransportException.network(failedWhile(), e).reason(), request.method()));
        }
        Route route = transfer.route();
        try (var waiting = shared.dialing(route)) {
          return exchange(
              dial(fate == Connection.Fate.NEEDS_HTTP_1_1 ? route.overHttp11() : route),
              IdleConnection.Past.NONE);
        }
      }
    }

    @SuppressWarnings("try")
    private Connection dial(Route route) throws IOException {
      try (var timeout = abortAfter(transfer.connectTimeout())) {
        return new Dialer(route, guard, progress).dial();
      }
    }

    private Exchange.Response exchange(Connection connection, IdleConnection.Past past)
        throws IOException {
      Connection.Incoming incoming;
      try {
        progress.enter(PhaseTimer.Phase.SEND);
        connection.wire().begin(guard, progress, transfer.bytesPerSecond());
        sent = connection.prepare(request);
        incoming = connection.exchange(request.url(), sent, progress);
        // An abort half closes the socket first, and a server may answer that, or end its body.
        guard.check();
      } catch (IOException e) {
        connection.wire().close();
        throw e;
      } catch (RuntimeException e) {
        // The protocol parsers throw these on frames and numbers that make no sense.
        connection.wire().close();
        throw TransportException.network("the server's answer is malformed", e);
      }
      keep(transfer.route(), connection, past.after(request, incoming));
      progress.enter(PhaseTimer.Phase.RECEIVE);
      return decode(incoming, connection.wire());
    }

    Cancellation.Registration abortAfter(Duration limit) {
      return guard.abortAfter(
          limit, () -> "timed out after " + limit.toMillis() + " ms " + activity());
    }

    String failedWhile() {
      return "the connection failed while " + activity();
    }

    private String activity() {
      return progress.activity() + " " + transfer.route().origin();
    }

    Outcome outcome(Optional<Exchange.Response> response, Optional<TransportException> failure) {
      Exchange.Request shown =
          sent != null ? sent : Http1Connection.prepare(request, transfer.route());
      return new Outcome(new Exchange(shown, response, progress.timings()), failure);
    }
  }

  /** A broken compressed body is no failure yet: it matters only to a query that reads it. */
  private static Exchange.Response decode(Connection.Incoming incoming, Wire wire)
      throws TransportException {
    Exchange.Body body = Exchange.Body.wrap(incoming.body());
    Optional<Exchange.Body> compressed = Optional.empty();
    Optional<String> error = Optional.empty();
    List<String> codings = ContentCodings.of(incoming.headers(), "Content-Encoding");
    if (!codings.isEmpty() && !body.isEmpty()) {
      compressed = Optional.of(body);
      try {
        body = Exchange.Body.wrap(ContentCodings.decode(codings, incoming.body()));
      } catch (TransportException e) {
        throw e;
      } catch (IOException e) {
        body = Exchange.Body.EMPTY;
        error = Optional.ofNullable(e.getMessage());
      }
    }
    return new Exchange.Response(
        incoming.version(),
        incoming.status(),
        incoming.reason(),
        incoming.headers(),
        body,
        compressed,
        error,
        wire.ip(),
        wire.certificate());
  }
}
