package dev.proef.core.openapi;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A contract and the address at which its API is under test.
 *
 * @param baseUrl without a final slash; when absent, every request is taken to be for the API
 */
public record Deployment(Contract contract, @Nullable String baseUrl) {
  public Deployment {
    baseUrl = baseUrl == null ? null : baseUrl.replaceFirst("/+$", "");
  }

  public boolean covers(String url) {
    return baseUrl == null
        || (sameHost(url, baseUrl) && (pathOf(url) + "/").startsWith(pathOf(baseUrl) + "/"));
  }

  /**
   * The operation for a URL that is covered, and the others that differ from it only by a fragment
   * or query in their path. Where the request has the query of some, only those. The address's own
   * path counts as a base path.
   */
  public List<Operation> uses(String method, String url) {
    List<Operation> uses = usesAmong(at(url), method);
    if (uses.size() < 2 || !url.contains("?")) {
      return uses;
    }
    List<Operation> asked =
        uses.stream()
            .filter(it -> it.path().contains("?") && query(url).containsAll(query(it.path())))
            .toList();
    return asked.isEmpty() ? uses : asked;
  }

  static List<Operation> usesAmong(List<Operation> candidates, String method) {
    List<Operation> found =
        candidates.stream().filter(it -> it.method().equals(method)).distinct().toList();
    return found.size() < 2
        ? found
        : found.stream().filter(it -> it.route().equals(found.get(0).route())).toList();
  }

  private static List<String> query(String url) {
    return List.of(url.substring(url.indexOf('?') + 1).split("&", -1));
  }

  List<Operation> at(String url) {
    List<Operation> found = contract.routes().at(pathOf(url), false);
    if (baseUrl != null) {
      found.addAll(contract.routes().at(pathOf(url).substring(pathOf(baseUrl).length()), true));
    }
    return found;
  }

  /** Empty, or from the first slash to the query. */
  public static String pathOf(String url) {
    int start = endOfOrigin(url);
    int query = url.indexOf('?', start);
    return url.substring(start, query < 0 ? url.length() : query);
  }

  /** Whether two URLs name one host and port. */
  public static boolean sameHost(String url, String other) {
    return hostOf(url).equals(hostOf(other));
  }

  static int endOfOrigin(String url) {
    int end = url.contains("://") ? url.indexOf("://") + 3 : 0;
    while (end < url.length() && url.charAt(end) != '/' && url.charAt(end) != '?') {
      end++;
    }
    return end;
  }

  private static String hostOf(String url) {
    String origin = url.substring(0, endOfOrigin(url)).toLowerCase(Locale.ROOT);
    String host = origin.substring(Math.max(origin.lastIndexOf('@'), origin.lastIndexOf('/')) + 1);
    String standard = origin.startsWith("https") ? ":443" : ":80";
    return host.endsWith(standard) ? host.substring(0, host.length() - standard.length()) : host;
  }
}
