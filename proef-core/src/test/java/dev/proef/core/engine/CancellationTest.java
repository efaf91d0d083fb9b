package dev.proef.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class CancellationTest {
  @Test
  void eachCallbackRunsOnceUnlessItWasWithdrawn() {
    Cancellation cancellation = new Cancellation();
    List<String> ran = new ArrayList<>();
    cancellation.onCancel(() -> ran.add("early"));
    cancellation.onCancel(() -> ran.add("withdrawn")).close();
    assertThat(cancellation.isCancelled()).isFalse();

    cancellation.cancel();
    cancellation.cancel();
    cancellation.onCancel(() -> ran.add("late"));

    assertThat(ran).containsExactly("early", "late");
    assertThat(cancellation.isCancelled()).isTrue();
  }
}
