package dev.proef.lsp.server;

/** Fixtures that many tests start from. */
public final class Suites {
  /**
   * A project in {@code suite} and {@code hurl}, whose base URL is {@code ${env:BASE}} or a dummy.
   */
  public static final String CONFIG =
      """
      === proef.toml
      [run]
      suite = "suite"
      fragments = "hurl"

      [url]
      base = "${env:BASE:-http://127.0.0.1}"
      === hurl/empty.hurl
      """;

  /** {@link #CONFIG}, and a pack with the macros {@code ping} and {@code note}. */
  public static final String BASE =
      CONFIG
          + """
          === suite/packs/base.yaml
          macros:
            ping:
              match: the service is pinged
              steps:
                - hurl: |
                    GET ${url:base}/ping
                    HTTP 200
            note:
              match: a note says {text}
              params: [text]
              steps:
                - name: note ${text}
                  hurl: |
                    GET ${url:base}/ping
                    HTTP 200
          """;

  private Suites() {}

  /** {@code suite/a.feature} with one scenario of these steps, which start on line 3. */
  public static String steps(String... steps) {
    return "=== suite/a.feature\nFeature: F\n  Scenario: S\n    "
        + String.join("\n    ", steps)
        + "\n";
  }
}
