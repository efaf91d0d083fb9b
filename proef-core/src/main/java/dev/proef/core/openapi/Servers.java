package dev.proef.core.openapi;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads base paths from a {@code servers} list. Hosts do not count: tests call other ones. */
final class Servers {
  private static final Pattern ORIGIN = Pattern.compile("^[^/]*//[^/]*");

  private Servers() {}

  /** At least one, each empty or from a slash. A variable stays where it is one segment. */
  static Set<String> basePaths(Element servers) {
    Set<String> paths = new LinkedHashSet<>();
    for (Element server : servers.items()) {
      String url = server.text("url");
      for (Map.Entry<String, Element> variable : server.get("variables").members().entrySet()) {
        String name = "{" + variable.getKey() + "}";
        String fallback = variable.getValue().text("default");
        if (fallback.isEmpty() || fallback.contains("/") || url.startsWith(name)) {
          url = url.replace(name, fallback);
        }
      }
      // Without a scheme, what comes before the first slash is meant as a host, or is a dot.
      String path =
          ORIGIN.matcher(url).replaceFirst("").replaceFirst("^[^/]*[.:}][^/]*|^localhost", "");
      path = path.replaceFirst("/+$", "");
      paths.add(path.isEmpty() || path.startsWith("/") ? path : "/" + path);
    }
    return paths.isEmpty() ? Set.of("") : paths;
  }
}
