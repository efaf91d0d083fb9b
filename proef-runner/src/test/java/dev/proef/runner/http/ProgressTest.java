package dev.proef.runner.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

final class ProgressTest {
  @Test
  void aPhaseCanBeGivenTheTimeThatItWaited() {
    Progress progress = new Progress();
    progress.enter(Progress.Phase.TLS);
    progress.countOnly(Duration.ofDays(2).toNanos());
    progress.countOnly(Duration.ofDays(1).toNanos());
    progress.enter(Progress.Phase.SEND);
    assertThat(progress.timings().total().toDays()).isEqualTo(1);
  }
}
