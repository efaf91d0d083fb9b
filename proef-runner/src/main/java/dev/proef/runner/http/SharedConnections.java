package dev.proef.runner.http;

import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Verdict;
import dev.proef.runner.project.DaemonThreads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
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

  /** Short, since an idle connection may keep a server from those that a gateway opens to it. */
  private static final Duration LONGEST_IDLE = Duration.ofMillis(500);

  /** One server's new connections without an answer, and for how many of them room was made. */
  private static final class Backlog {
    int waiting;
    int roomMade;
  }

  private final Deque<IdleConnection> idle = new ArrayDeque<>();
  private final Map<String, Backlog> backlogs = new HashMap<>();
  private final StrayAnswers strays = new StrayAnswers();
  private final Duration longestIdle;
  private boolean sweeping;
  private boolean closed;

  public SharedConnections() {
    this(LONGEST_IDLE);
  }

  public SharedConnections(Duration longestIdle) {
    this.longestIdle = longestIdle;
  }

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
      if (found.isYoungerThan(longestIdle) && found.canCarry(resending)) {
        return Optional.of(found.handedOn());
      }
      retire(found);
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
      retire(left);
    } else if (backlog != null && backlog.waiting > backlog.roomMade) {
      backlog.roomMade++;
      retire(left);
    } else {
      idle.addFirst(left);
      if (idle.size() > MOST) {
        retire(idle.removeLast());
      }
      if (!sweeping) {
        sweeping = true;
        DaemonThreads.start("proef-http-sweeper", this::sweep);
      }
    }
  }

  /** Closes a connection. One that went from scenario to scenario must have no answer left. */
  void retire(IdleConnection spent) {
    if (spent.past().inherited()
        && spent.connection() instanceof Http1Connection inOrder
        && !inOrder.isUpgraded()) {
      strays.closeAndListen(inOrder, spent.route());
    } else {
      spent.connection().wire().close();
    }
  }

  private synchronized void sweep() {
    try {
      while (!closed) {
        wait(longestIdle.toMillis() / 5);
        Predicate<IdleConnection> old = it -> !it.isYoungerThan(longestIdle);
        for (IdleConnection found = remove(old); found != null; found = remove(old)) {
          retire(found);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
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
      retire(inTheWay);
    }
    return () -> answered(server, backlog);
  }

  private synchronized void answered(String server, Backlog backlog) {
    backlog.roomMade = Math.max(0, backlog.roomMade - 1);
    if (--backlog.waiting == 0) {
      backlogs.remove(server);
    }
  }

  /**
   * Closes everything, and gives a reason for each server whose replies may have reached the wrong
   * scenario.
   */
  public List<Verdict.Reason> finish() {
    close();
    return strays.finish().stream()
        .map(
            origin ->
                new Verdict.Reason(
                    Verdict.Kind.CONNECTION,
                    ExitCode.TEST_FAILURE,
                    origin
                        + " sent more answers than it got requests, so a scenario may have judged"
                        + " another's reply; `Connection = \"close\"` in `[http.headers]` keeps"
                        + " them apart"))
        .toList();
  }

  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(this::retire);
    idle.clear();
    notifyAll();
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
