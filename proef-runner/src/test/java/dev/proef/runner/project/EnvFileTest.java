package dev.proef.runner.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvFileTest {
  @Test
  void readsAFileAsPeopleWriteIt() {
    String text =
        "\uFEFF# note\r\n\r\nexport A=1\r\n B = two words # why\r\nC=a#b\r\nD=\r\n"
            + "E=\"x\\n\\\"y\\\" # z\" # why\r\nF='$raw\\n'\r\nG=\"two\r\nlines\"\r\nH= # none\r\nA=é🚀";
    assertThat(EnvFile.parse(".env", text))
        .isEqualTo(
            Map.of(
                "A",
                "é🚀",
                "B",
                "two words",
                "C",
                "a#b",
                "D",
                "",
                "E",
                "x\n\"y\" # z",
                "F",
                "$raw\\n",
                "G",
                "two\nlines",
                "H",
                ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2", "B=\"hunter2\nC=1", "B='x' hunter2", "=hunter2"})
  void aMistakeNamesItsLineAndNotItsValue(String line) {
    assertThatThrownBy(() -> EnvFile.parse(".env", "A=1\n" + line))
        .hasMessageStartingWith(".env:2: ")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anyTextIsReadOrRefusedInWords() {
    Random random = new Random(3);
    String alphabet = "A=\"'\\ #\n\r\tex";
    for (int round = 0; round < 5000; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(12), 0, alphabet.length())
          .forEach(i -> text.append(alphabet.charAt(i)));
      try {
        assertThat(EnvFile.parse(".env", text.toString())).doesNotContainKey("");
      } catch (ProefException e) {
        assertThat(e.getMessage()).matches("\\.env:\\d+: .*");
      }
    }
  }
}
