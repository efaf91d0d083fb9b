package dev.proef.core.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class BudgetTest {
  @ParameterizedTest
  @CsvSource({
    "'', 45",
    "max-time: 1s; delay: 2s, 28",
    "retry: 2, 87",
    "retry: 2; retry-interval: 5s; delay: 1s; repeat: 2, 171",
    "repeat: 0, 25",
    "retry: {{n}}, 80",
    "retry: -1, 14400",
    "retry: 10000; repeat: 10000; delay: 1h, 14400"
  })
  void sumsTheEntriesAndAddsAMargin(String options, long seconds) {
    HurlFile file =
        HurlParser.parse("GET {{a}}\nGET {{b}}\n[Options]\n" + options.replace("; ", "\n"));

    assertThat(Budget.of(file.entries(), Duration.ofSeconds(20))).hasSeconds(seconds);
  }
}
