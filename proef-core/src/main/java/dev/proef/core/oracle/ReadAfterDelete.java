package dev.proef.core.oracle;

import dev.proef.core.event.Finding;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.openapi.Deployment;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Finds a resource that can still be read after it was deleted.
 *
 * <p>Scenarios run side by side and may sign in as different users, to whom one URL means different
 * things. So another scenario's DELETE counts only for a scenario that began after it, sends the
 * same credentials and has written nothing. A write at, above or below a URL may bring it back.
 */
final class ReadAfterDelete {
  /** How many deletions, and how many scenarios, are remembered. */
  static final int REMEMBERED = 10_000;

  private static final Pattern ONE_RESOURCE = Pattern.compile(".*}[^/]*/?");
  private static final Pattern OF_THE_CALLER = Pattern.compile("(?i)auth|cookie|key|token|tenant");

  private record Deletion(String key, String scenario, int credentials, Instant done) {}

  private record Reader(Instant began, boolean wrote) {}

  /** By scope and URL. The scope is a scenario, or empty for the whole run. */
  private final NavigableMap<String, Deletion> deleted = new TreeMap<>();

  private final Deque<Deletion> oldestFirst = new ArrayDeque<>();
  private final Map<ScenarioId, Reader> readers = new LinkedHashMap<>(16, 0.75f, true);

  void judge(Reply reply) {
    String method = reply.request.method();
    boolean writes = !List.of("GET", "HEAD", "OPTIONS", "DELETE").contains(method);
    Reader reader =
        readers.merge(
            reply.scenario,
            new Reader(reply.timings.start(), writes),
            (old, now) -> new Reader(old.began, old.wrote || now.wrote));
    if (readers.size() > REMEMBERED) {
      readers.remove(readers.keySet().iterator().next());
    }
    String url = reply.request.url();
    String own = reply.scenario.file() + "\n" + reply.scenario.name() + "\n";
    if (reply.status() >= 400 || url.contains(Reply.MASK)) {
      return;
    } else if (writes) {
      forgetAround(own, url);
      forgetAround("", url);
    } else if (method.equals("DELETE") && namesOneResource(reply)) {
      remember(own + url, reply);
      remember(url, reply);
    } else if (method.equals("GET") && reply.status() == 200) {
      Deletion other = deleted.get(url);
      if (deleted.containsKey(own + url)) {
        report(reply, "this scenario");
      } else if (other != null
          && !reader.wrote
          && reader.began.isAfter(other.done)
          && other.credentials == credentials(reply)) {
        report(reply, "`" + other.scenario + "`");
      }
    }
  }

  /** A collection is still there once emptied, and 202 only promises to delete. */
  private static boolean namesOneResource(Reply reply) {
    String path = reply.hasOperation() ? reply.operation().path() : reply.subject;
    return (reply.status() == 200 || reply.status() == 204) && ONE_RESOURCE.matcher(path).matches();
  }

  private void remember(String key, Reply reply) {

    Deletion deletion =
        new Deletion(
            key,
            reply.scenario.name(),
            credentials(reply),
            reply.timings.start().plus(reply.timings.total()));
    deleted.put(key, deletion);
    oldestFirst.add(deletion);
    if (oldestFirst.size() > 2 * REMEMBERED) {
      Deletion oldest = oldestFirst.remove();
      deleted.remove(oldest.key, oldest);
    }
  }

  private void forgetAround(String scope, String url) {
    String first = deleted.ceilingKey(scope);
    if (first == null || !first.startsWith(scope)) {
      return;
    }
    int query = url.contains("?") ? url.indexOf('?') : url.length();
    String path = scope + url.substring(0, url.startsWith("/", query - 1) ? query - 1 : query);
    forgetUnder(path + "/");
    for (int end = path.length(); end > scope.length(); end = path.lastIndexOf('/', end - 1)) {
      deleted.remove(path.substring(0, end));
      deleted.remove(path.substring(0, end) + "/");
      forgetUnder(path.substring(0, end) + "?");
    }
  }

  private void forgetUnder(String prefix) {
    deleted.subMap(prefix, prefix + Character.MAX_VALUE).clear();
  }

  private static int credentials(Reply reply) {
    List<String> headers =
        reply.request.headers().all().stream()
            .filter(it -> OF_THE_CALLER.matcher(it.name()).find())
            .map(header -> header.value())
            .toList();
    return Objects.hash(headers, reply.caller);
  }

  private static void report(Reply reply, String who) {
    reply.find(
        Finding.Kind.READABLE_AFTER_DELETE,
        "",
        Deployment.pathOf(reply.request.url()) + " still answers 200 after " + who + " deleted it",
        reply.operationElement());
  }
}
