package dev.proef.bench.suite;

import java.io.IOException;
import java.nio.file.Path;

/** A suite's requests and checks in the languages of other tools. Each method gives its folder. */
public final class PeerSuites {
  private PeerSuites() {}

  /** A plain Hurl file for each scenario. */
  public static Path hurl(Suite suite, String url) throws IOException {
    Path folder = suite.root().resolve("stock");
    for (int i = 0; i < suite.calls().size(); i++) {
      StringBuilder hurl = new StringBuilder();
      for (int macro : suite.calls().get(i)) {
        hurl.append("GET " + url + "/items/" + macro + "\n");
        hurl.append(
            macro % 2 == 0
                ? "X-Value: v" + i + "\nHTTP 200\n[Asserts]\njsonpath \"$.id\" == 1\n"
                : "[Query]\nq: v" + i + "\nHTTP 200\n");
      }
      Suite.write(folder.resolve("case-" + i + ".hurl"), hurl.toString());
    }
    return folder;
  }

  /** Karate's features, with as many scenarios in each as ours have. */
  public static Path karate(Suite suite, String url) throws IOException {
    Path folder = suite.root().resolve("karate");
    for (int first = 0; first < suite.calls().size(); first += Shape.PER_FILE) {
      StringBuilder feature = new StringBuilder("Feature: From " + first + "\n");
      for (int i = first; i < Math.min(first + Shape.PER_FILE, suite.calls().size()); i++) {
        feature.append("\nScenario: Case " + i + "\n* url '" + url + "'\n");
        for (int macro : suite.calls().get(i)) {
          boolean inline = macro % 2 == 0;
          feature.append("* path 'items/" + macro + "'\n");
          feature.append((inline ? "* header X-Value" : "* param q") + " = 'v" + i + "'\n");
          feature.append("* method get\n* status 200\n" + (inline ? "* match $.id == 1\n" : ""));
        }
      }
      Suite.write(folder.resolve("from-" + first + ".feature"), feature.toString());
    }
    return folder;
  }
}
