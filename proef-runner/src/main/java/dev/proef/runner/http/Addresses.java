package dev.proef.runner.http;

import dev.proef.runner.project.DaemonThreads;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;

/** Finds the addresses of a route's first hop. */
public final class Addresses {
  private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";
  private static final Pattern IPV4 = Pattern.compile(OCTET + "(?:\\." + OCTET + "){3}");

  private static final Pattern IPV6 = Pattern.compile("[0-9A-Fa-f:][0-9A-Fa-f:.]++");

  private Addresses() {}

  /** Whether a host is written as an IP address. */
  public static boolean isLiteral(String host) {
    return (host.contains(":") ? IPV6 : IPV4).matcher(host).matches();
  }

  /** Whether a host is this machine by definition, without asking a name server. */
  public static boolean isLoopback(String host) {
    return isLocalName(host) || host.equals("::1") || (host.startsWith("127.") && isLiteral(host));
  }

  static List<InetAddress> of(Route route, ExchangeAborter guard, PhaseTimer progress)
      throws IOException {
    String host = route.firstHop().host();
    List<InetAddress> found = new ArrayList<>();
    try {
      for (String name : names(route, host)) {
        found.addAll(
            List.of(isLiteral(name) ? InetAddress.getAllByName(name) : ask(name, guard, progress)));
      }
    } catch (UnknownHostException e) {
      throw TransportException.network("cannot find the host `" + host + "`");
    }
    if (route.family() != Route.Family.ANY) {
      boolean four = route.family() == Route.Family.IPV4;
      found.removeIf(address -> address instanceof Inet4Address != four);
      if (found.isEmpty()) {
        throw TransportException.network(
            "the host `" + host + "` has no " + (four ? "IPv4" : "IPv6") + " address");
      }
    }
    return found;
  }

  /** The usual short spelling; Java writes out every zero of an IPv6 address. */
  static String spell(InetAddress address) {
    if (address instanceof Inet4Address) {
      return address.getHostAddress();
    }
    String full = address.getHostAddress().replaceFirst("%.*", "");
    String padded = ":" + full + ":";
    for (int zeros = 8; zeros > 1; zeros--) {
      String run = ":0".repeat(zeros) + ":";
      int at = padded.indexOf(run);
      if (at >= 0) {
        int after = Math.min(at + run.length() - 1, full.length());
        return full.substring(0, Math.max(at - 1, 0)) + "::" + full.substring(after);
      }
    }
    return full;
  }

  private static List<String> names(Route route, String host) {
    if (!route.addresses().isEmpty()) {
      return route.addresses();
    }
    return isLocalName(host) ? List.of("127.0.0.1", "::1") : List.of(host);
  }

  private static boolean isLocalName(String host) {
    String name = host.toLowerCase(Locale.ROOT);
    return name.equals("localhost") || name.endsWith(".localhost");
  }

  /** The resolver cannot be interrupted, so it runs on a thread that an abort leaves behind. */
  private static InetAddress[] ask(String name, ExchangeAborter guard, PhaseTimer progress)
      throws IOException {
    FutureTask<InetAddress[]> lookup = new FutureTask<>(() -> InetAddress.getAllByName(name));
    guard.watch(() -> lookup.cancel(false));
    Thread resolver = DaemonThreads.named("proef-dns").newThread(lookup);
    // The JVM loads its network library with the first address, which is no part of the look-up.
    var unused = InetAddress.getLoopbackAddress();
    long began = progress.now();
    resolver.start();
    try {
      return lookup.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      guard.cancel();
      throw new IOException(e);
    } catch (ExecutionException | CancellationException e) {
      throw (UnknownHostException) new UnknownHostException(name).initCause(e);
    } finally {
      progress.count(progress.now() - began);
    }
  }
}
