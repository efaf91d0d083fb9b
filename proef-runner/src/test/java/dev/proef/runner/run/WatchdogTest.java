package dev.proef.runner.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class WatchdogTest {
  private static final long SECOND = Duration.ofSeconds(1).toNanos();

  private final Watchdog watchdog = new Watchdog(Duration.ofSeconds(10), 0);

  @Test
  void anOverdueBatchIsCancelledAndLaterGivenUp() {
    assertThat(watchdog.givesUp(9 * SECOND)).isFalse();
    assertThat(watchdog.token().isCancelled()).isFalse();
    assertThat(watchdog.givesUp(11 * SECOND)).isFalse();
    assertThat(watchdog.token().isCancelled()).isTrue();
    assertThat(watchdog.expiry()).get().asString().contains("10 s");
    assertThat(watchdog.givesUp(14 * SECOND)).isTrue();
  }

  @Test
  void timeSpentWaitingForListenersDoesNotCount() {
    watchdog.extend(60 * SECOND);
    assertThat(watchdog.givesUp(65 * SECOND)).isFalse();
    assertThat(watchdog.expiry()).isEmpty();
  }

  @Test
  void anInterruptedBatchThatGoesOnIsGivenUpWithoutBlame() {
    watchdog.token().cancel();
    assertThat(watchdog.givesUp(SECOND)).isFalse();
    assertThat(watchdog.givesUp(4 * SECOND)).isTrue();
    assertThat(watchdog.expiry()).isEmpty();
  }
}
