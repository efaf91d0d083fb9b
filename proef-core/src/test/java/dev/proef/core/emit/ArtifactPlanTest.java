package dev.proef.core.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.feature.Scenario;
import dev.proef.core.lower.LoweringDiagnostics;
import dev.proef.core.testing.Fixture;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A check skips the emitter where a plan is sure to parse, so the emitter must agree. */
class ArtifactPlanTest {
  private static final int MACROS = 30;
  private static final int SCENARIOS = 150;

  private static final List<String> REQUESTS =
      List.of(
          "GET http://h/a",
          "GET http://h/a # why\n\n# after\n",
          "GET http://h/${fake:word}\nX-Pin: ${secret:pin}",
          "GET http://h\n[Options]\ndelay: 1\nvariable: id=1\n[Query]\nq: a",
          "GET http://h\n[Query]\nq: a\n[Options]",
          "GET http://h\n[Options]\nskip: true",
          "POST http://h\n{\n  \"a\": 1\n}",
          "POST http://h\n```\nHTTP 200\n\n```",
          "POST http://h\n<a>\n</a>",
          "POST http://h\n`a`\nHTTP 200\n`b`",
          "POST http://h\nbase64,YQ==;",
          "GET http://h\nHTTP 200\nX-A: b",
          "GET http://h\nHTTP 200\n[Captures]\nid: status",
          "GET http://h\nHTTP *\n[Asserts]\nstatus > 1\n[Captures]\nid: status\n{}",
          "GET http://h\nHTTP 200\nGET http://h/second\n[Options]\nskip: true");

  private static final List<String> KEYS =
      List.of(
          "",
          "",
          "optional: true",
          "when: no",
          "name: \"two\\nlines\"",
          "delay: 5",
          "retry: { count: 2, interval_ms: 1 }");

  private static final List<String> BINDS =
      List.of("a", "a \\\"b\\\" # \\\\", "two\\nlines", "${secret:pin}", "{{id}}", "{ {", "é`");

  private static final List<String> CHECKS =
      List.of(
          "status: 200",
          block("header \"X\" exists # why"),
          block("body == ```\na\n\n```"),
          block("status == 200\n[Captures]\nother: status"),
          block("status == 200\n{\"a\": 1}"),
          "{ at: $.a, equals: 1 }");

  @Test
  void whatIsSureToParseIsEmitted() {
    int sure = 0;
    int refused = 0;
    for (int seed = 0; seed < 6; seed++) {
      Snapshot snapshot = Fixture.of(suite(new Random(seed))).snapshot();
      for (Scenario scenario : snapshot.scenarios().toList()) {
        LoweringDiagnostics findings =
            new LoweringDiagnostics(snapshot.source(scenario.id().file()).orElseThrow());
        ArtifactPlan plan =
            ArtifactPlan.of(snapshot.preparer().lower(scenario), file -> true, findings)
                .orElse(null);
        if (plan == null) {
          continue;
        }
        boolean emitted = Emitter.emit(plan, "slug", snapshot.values(), findings).isPresent();
        assertThat(emitted || !plan.isSureToParse())
            .as("seed %s, %s: %s", seed, scenario.name(), findings.diagnostics())
            .isTrue();
        sure += plan.isSureToParse() ? 1 : 0;
        refused += emitted ? 0 : 1;
      }
    }
    assertThat(sure).isGreaterThan(200);
    assertThat(refused).as("plans that only the emitter finds fault with").isPositive();
  }

  private static String suite(Random random) {
    StringBuilder out = new StringBuilder("=== api.hurl\n");
    out.append("# @proef plain\nGET http://h/{{v}}\n\n");
    out.append("# @proef optioned\nGET http://h\n[Options]\nvariable: w={{v}}\nHTTP 200\n");
    out.append("=== packs/a.yaml\nmacros:\n");
    for (int i = 0; i < MACROS; i++) {
      out.append("  send%s:\n    match: request %<s is sent\n    steps:\n".formatted(i));
      out.append(step(random));
      out.append(random.nextInt(4) == 0 ? "    cleanup:\n" + step(random) : "");
      out.append("  check%s:\n    match: check %<s holds\n    expect:\n".formatted(i));
      out.append(item(pick(CHECKS, random)));
    }
    out.append("=== a.feature\nFeature: F\n");
    for (int i = 0; i < SCENARIOS; i++) {
      out.append("  Scenario: S" + i + "\n");
      for (int requests = 1 + random.nextInt(2); requests > 0; requests--) {
        out.append("    When request " + random.nextInt(MACROS) + " is sent\n");
        for (int checks = random.nextInt(3); checks > 0; checks--) {
          out.append("    Then check " + random.nextInt(MACROS) + " holds\n");
        }
      }
    }
    return out.toString();
  }

  private static String step(Random random) {
    String request =
        random.nextInt(4) > 0
            ? block(pick(REQUESTS, random))
            : "ref: %s\nbind: { v: \"%s\" }\n"
                .formatted(pick(List.of("plain", "optioned"), random), pick(BINDS, random));
    return item(request + pick(KEYS, random));
  }

  private static String block(String hurl) {
    return "hurl: |\n" + hurl.indent(2);
  }

  private static String item(String yaml) {
    return "      - " + yaml.indent(8).stripLeading();
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
