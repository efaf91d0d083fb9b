package dev.proef.runner.testing;

/** The pack of the tests that are about runs, and not about what is sent. */
public final class SamplePack {
  /** The start of a fixture. More macros may follow it. */
  public static final String GET =
      """
      === suite/packs/api.yaml
      macros:
        get:
          match: I get {path}
          params: [path]
          steps:
            - hurl: |
                GET ${url:base}/${path}
                HTTP 200
      """;

  private SamplePack() {}
}
