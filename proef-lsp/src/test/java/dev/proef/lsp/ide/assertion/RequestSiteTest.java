package dev.proef.lsp.ide.assertion;

import static dev.proef.core.hurl.SectionKind.ASSERTS;
import static dev.proef.core.hurl.SectionKind.CAPTURES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.testing.Fixture;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** {@code <|>} marks the request that ran. */
final class RequestSiteTest {
  private static final String PACK = "=== packs/a.yaml\nmacros:\n  m:\n    steps:\n";

  @Test
  void anAssertFollowsTheLastOneAndStaysInItsBlock() {
    assertThat(
            add(
                ASSERTS,
                PACK
                    + """
                          - hurl: |
                              <|>GET ${url:base}/a
                              HTTP 200
                              [Asserts]
                              status == 200 # why

                              # The next one.
                              GET ${url:base}/b
                            optional: true
                    """))
        .contains("status == 200 # why\n          NEW\n\n          # The next one.");
  }

  @Test
  void aRequestWithoutAResponseGetsOne() {
    assertThat(add(CAPTURES, PACK + "      - hurl: |-\n          <|>POST http://a\n          ${x}"))
        .endsWith("${x}\n          HTTP *\n          [Captures]\n          NEW");
  }

  @Test
  void capturesGoBeforeAssertsAndBothBeforeTheBody() {
    String fragment = "=== a.hurl\n# @proef f\n<|>GET http://a\nHTTP 200\nA: b\n%s\n{}\n";

    assertThat(add(CAPTURES, fragment.formatted("[Asserts]\nstatus == 200")))
        .endsWith("A: b\n[Captures]\nNEW\n[Asserts]\nstatus == 200\n{}\n");
    assertThat(add(ASSERTS, fragment.formatted("[Captures]\ns: status")))
        .endsWith("s: status\n[Asserts]\nNEW\n{}\n");
  }

  @Test
  void lineEndsAreTheFilesOwn() {
    String pack =
        "macros:\n  m:\n    steps:\n    - hurl: |\n       <|>GET http://a\n       HTTP 200\n";

    assertThat(add(ASSERTS, "=== packs/a.yaml\n\uFEFF" + pack.replace("\n", "\r\n")))
        .endsWith("HTTP 200\r\n       [Asserts]\r\n       NEW\r\n");
  }

  @Test
  void aRequestIsFoundAfterEditsAroundIt() {
    String twice =
        "      - hurl: |\n          GET http://a\n      - hurl: |\n          <|>GET http://a\n";
    String edited = PACK + "      - hurl: |\n          GET http://new\n" + twice;

    assertThat(add(ASSERTS, PACK + twice, edited)).containsOnlyOnce("NEW").endsWith("NEW\n");
    assertThat(find(PACK + twice, PACK + twice.replace("<|>GET", "PUT"))).isEmpty();
  }

  @Test
  void aQuotedRequestCannotTakeALine() {
    String quoted = PACK + "      - hurl: \"<|>GET http://a\\nHTTP 200\"\n";

    assertThat(find(quoted, quoted).orElseThrow().inLiteralBlock()).isFalse();
  }

  private static String add(SectionKind kind, String fixture) {
    return add(kind, fixture, fixture);
  }

  private static String add(SectionKind kind, String ran, String now) {
    RequestSite site = find(ran, now).orElseThrow();
    assertThat(site.inLiteralBlock()).isTrue();
    return Fix.apply(site.source().text(), List.of(site.add(kind, "NEW")));
  }

  private static Optional<RequestSite> find(String ran, String now) {
    Fixture then = Fixture.of(ran);
    return RequestSite.find(then.snapshot(), then.cursor(), Fixture.of(now).snapshot());
  }
}
