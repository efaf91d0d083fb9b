package dev.proef.core.testing;

/** A valid suite that uses every part of the pack language, for tests that mutate one. */
public final class SampleSuite {
  public static final String TEXT =
      """
      === proef.toml
      [run]
      setup = "boot/setup.feature"
      [url]
      base = "http://localhost:${env:PORT:-80}"
      [vars]
      user = "ada"
      === api.hurl
      # @proef login
      POST {{base}}/login
      {"user": "{{user}}", "password": "{{password}}"}
      HTTP 200
      [Captures]
      token: jsonpath "$.token" redact

      # @proef search
      GET {{base}}/{{shelf}}
      Authorization: Bearer {{token}}
      [Query]
      q: {{term}}
      [Options]
      variable: shelf=books
      HTTP 200
      === more.hurl
      GET http://localhost/unannotated

      # @proef drop
      DELETE {{base}}/notes/{{id}}
      HTTP 204
      === boot/setup.feature
      Feature: Setup
        Scenario: Seed
          Given a note "first" exists
          And the shop is open
      === boot/packs/boot.yaml
      macros:
        open:
          match: the shop is open
          steps:
            - saveAs: { shop: global }
              hurl: |
                POST ${url:base}/open
                HTTP 200
                [Captures]
                shop: jsonpath "$.id"
      === packs/shop.yaml
      bind:
        base: ${url:base}
      macros:
        logIn:
          match: "{user} logs in"
          params: [user]
          bind: { user: "${user}", password: "${secret:pw}" }
          steps:
            - ref: login
        search:
          match: the shelf is searched for {term}
          description: 'Finds ''books'' – é🚀'
          params:
            - term
          steps:
            - ref: api.hurl#search
              retry: { count: 2, interval_ms: 10 }
              bind:
                term: ${term}
        drop:
          steps:
            - ref: drop
      === packs/notes.yaml
      macros:
        note:
          match: a note {text} exists
          params: [text, kind]
          defaults: { kind: plain }
          steps:
          - name: create ${kind}
            hurl: |
              POST ${url:base}/notes
              {"text": "${json:text}", "by": "${vars:user}"}
              HTTP 201
              [Captures]
              id: jsonpath "$.id"
          cleanup:
          - use: drop
        twoNotes:
          match: two notes exist
          steps:
            - use: note
              with: { text: "${fake:word}" }
            - optional: true
              when: ${env:SLOW:-}
              hurl: |
                GET ${url:base}/shops/${global:shop}
        counted:
          match: there are {n} results
          params: [n]
          expect:
            - status: 200
              hurl: jsonpath "$" count == ${n}
      === packs/any.yaml
      generators:
        size: { integers: { min_value: 1, max_value: 9 } }
        path:
          one_of:
            - size
            - from_lark: { file: path.lark }
      macros:
        browse:
          match: some pages are read
          steps:
            - repeat:
                max: 3
                steps:
                  - note: page ${gen:path}
                  - hurl: |
                      GET ${url:base}/pages/${gen:path}?size=${gen:size}
                      HTTP 200
      === packs/path.lark
      start: "a" | "b" start
      === d.feature
      Feature: Any page
        Scenario: Browse
          When some pages are read
      === a.feature
      Feature: Search
        Background:
          Given ada logs in
        Scenario Outline: Finding <term>
          When the shelf is searched for <term>
          Then there are <n> results
          Examples:
            | term | n |
            | cats | 2 |
            | é🚀  | 0 |
      === b.feature
      Feature: Notes
        Scenario: One
          Given a note "hello" exists
            | kind | urgent |
          Then the response status is 201
      === c.feature
      Feature: Notes again
        Scenario: Two
          Given two notes exist
      """;

  private SampleSuite() {}

  public static Fixture fixture() {
    return Fixture.of(TEXT);
  }
}
