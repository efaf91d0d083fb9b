package dev.proef.runner.http;

import dev.proef.core.engine.Cancellation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The connections that finished scenarios leave to later ones. Any thread may use it.
 *
 * <p>A server may serve only so many connections at once, and leave the next waiting until one
 * closes. So for each new connection that has no answer yet, an idle one to that server is closed.
 */
public final class SharedConnections implements AutoCloseable {
  private static final int MOST = 64;

  /** A gateway may forget an older one without a word, and a request on it would time out. */
  private static final Duration LONGEST_IDLE = Duration.ofSeconds(5);

  /** One server's new connections without an answer, and for how many of them room was made. */
  private static final class Backlog {
    int waiting;
    int roomMade;
  }

  private final Deque<IdleConnection> idle = new ArrayDeque<>();
  private final Map<String, Backlog> backlogs = new HashMap<>();
  private boolean closed;

  /** Closes whatever it is offered. */
  public static SharedConnections none() {
    SharedConnections none = new SharedConnections();
    none.close();
    return none;
  }

  Optional<IdleConnection> take(Route route, Resending resending) {
    // Only a second exchange shows that the server does not hang up after each.
    Predicate<IdleConnection> fits =
        it ->
            it.route().equals(route)
                && (resending != Resending.FORBIDDEN || it.past().exchanges() > 1);
    for (IdleConnection found = remove(fits); found != null; found = remove(fits)) {
      if (found.isYoungerThan(LONGEST_IDLE) && found.canCarry(resending)) {
        return Optional.of(found);
      }
      found.close();
    }
    return Optional.empty();
  }

  /** Keeps or closes a connection that its scenario is done with. */
  synchronized void offer(IdleConnection left) {
    Backlog backlog = backlogs.isEmpty() ? null : backlogs.get(server(left.route()));
    if (closed
        || left.past().personal()
        || !left.past().settled()
        || !left.connection()
            .isReusable(backlog == null ? Resending.HARMLESS : Resending.TOLERABLE)) {
      left.close();
    } else if (backlog != null && backlog.waiting > backlog.roomMade) {
      backlog.roomMade++;
      left.close();
    } else {
      idle.addFirst(left);
      if (idle.size() > MOST) {
        idle.removeLast().close();
      }
    }
  }

  /** Announces a new connection. Close the result once its first exchange has ended. */
  synchronized Cancellation.Registration dialing(Route route) {
    String server = server(route);
    Backlog backlog = backlogs.computeIfAbsent(server, any -> new Backlog());
    backlog.waiting++;
    IdleConnection inTheWay = remove(it -> server(it.route()).equals(server));
    if (inTheWay != null) {
      // Closing one that the server has hung up on makes no room.
      backlog.roomMade += inTheWay.connection().isReusable(Resending.TOLERABLE) ? 1 : 0;
      inTheWay.close();
    }
    return () -> answered(server, backlog);
  }

  private synchronized void answered(String server, Backlog backlog) {
    backlog.roomMade = Math.max(0, backlog.roomMade - 1);
    if (--backlog.waiting == 0) {
      backlogs.remove(server);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(IdleConnection::close);
    idle.clear();
  }

  private synchronized @Nullable IdleConnection remove(Predicate<IdleConnection> wanted) {
    for (Iterator<IdleConnection> each = idle.iterator(); each.hasNext(); ) {
      IdleConnection candidate = each.next();
      if (wanted.test(candidate)) {
        each.remove();
        return candidate;
      }
    }
    return null;
  }

  /** The same for all the usual names of this machine. */
  private static String server(Route route) {
    Route.Endpoint hop = route.firstHop();
    String host = route.addresses().isEmpty() ? hop.host() : route.addresses().get(0);
    boolean local = Addresses.isLoopback(host);
    return route.unixSocket().map(Object::toString).orElse((local ? "" : host) + ":" + hop.port());
  }
}
