package dev.proef.core.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.analysis.Checker;
import dev.proef.core.analysis.Inputs;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.testing.Fixture;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A run may use what the check lowered only where it would itself write the same. */
class AssumptionsTest {
  private static final String SUITE =
      """
      === proef.toml
      [url]
      base = "http://localhost"
      === packs/all.yaml
      actors:
        dated:
          headers: { X-Day: "${date:now}" }
      generators:
        small: { integers: { min_value: 0, max_value: 9 } }
      macros:
        send:
          match: I send {value}
          params: [value]
          steps:
            - hurl: |
                GET ${url:base}/a
                X-Value: ${value}
                HTTP 200
                [Captures]
                id: jsonpath "$.id"
              saveAs: { id: global }
          cleanup:
            - hurl: DELETE ${url:base}/a/{{id}}
        present:
          match: I present my pass
          steps:
            - hurl: |
                GET ${url:base}/a
                Authorization: Bearer ${env:PASS_OF_ADA}
      === a.feature
      Feature: F
        Scenario: plain
          When I send "a b"
          Then the response status is 200
        Scenario: fakes
          When I send "${fake:email} ${run:id}"
        Scenario: plain variable
          When I send "${env:TENANT}"
        Scenario: credential
          When I present my pass
        Scenario: credential of another
          When I send "${env:PASS_OF_ADA}"
        Scenario: global
          When I send "${global:id}"
        Scenario: date
          When I send "${date:now}"
        Scenario: date of an actor
          Given the actor is dated
          When I send "a"
        Scenario: property
          When I send "${gen:small}"
        Scenario: body check
          When I send "a"
          Then the value at $.id equals 1
      """;

  private final Snapshot snapshot = snapshot();
  private final Snapshot running = snapshot.startingAt(Instant.parse("2031-05-06T07:08:09Z"));

  @Test
  void holdOnlyWhereTheRunWouldWriteTheSame() {
    List<LoweredScenario> reused = checkedThatHoldIn(snapshot.values().runId());

    assertThat(reused)
        .extracting(it -> it.scenario().name())
        .containsExactly("plain", "fakes", "plain variable");
    for (LoweredScenario checked : reused) {
      assertThat(
              running
                  .preparer()
                  .prepare(checked, running.values())
                  .artifact()
                  .orElseThrow()
                  .files())
          .isEqualTo(
              running
                  .preparer()
                  .prepare(checked.scenario(), Map.of(), snapshot.values().runId())
                  .artifact()
                  .orElseThrow()
                  .files());
    }
  }

  @Test
  void doNotHoldInARunOfAnotherId() {
    assertThat(checkedThatHoldIn("another")).isEmpty();
  }

  private List<LoweredScenario> checkedThatHoldIn(String runId) {
    List<LoweredScenario> checked = new ArrayList<>();
    snapshot.featureIds().forEach(it -> Checker.withoutSuggestions(snapshot, it, checked::add));
    assertThat(checked).hasSize(10);
    checked.removeIf(it -> !it.assumptions().holdIn(running.values().forRun(runId, Map.of())));
    return checked;
  }

  private static Snapshot snapshot() {
    Inputs inputs = Fixture.of(SUITE).inputs();
    return Snapshot.of(
        new Inputs(
            inputs.layout(),
            inputs.texts(),
            null,
            Map.of("TENANT", "5f0c2a9e-71d3-4b6a", "PASS_OF_ADA", "q8Zr41xKw0mPa7"),
            Map.of(),
            inputs.runId(),
            inputs.assets(),
            List.of(),
            null));
  }
}
