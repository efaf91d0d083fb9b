package dev.proef.core.importing.curl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.text.ShellWords;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ShellCommandsTest {
  private static List<String> words(String text) throws UnreadableSource {
    return new ShellCommands("in", text, 0)
        .next().words().stream().map(it -> it.asLiteral().orElse("<variable>")).toList();
  }

  @Test
  void bashHasThreeKindsOfQuotes() throws UnreadableSource {
    assertThat(words("curl 'a b' \\\r\n  \"c \\\"$D\" $'it\\'s\\n\\u00e9\\041' x\\ y '' | jq ."))
        .containsExactly("curl", "a b", "<variable>", "it's\né!", "x y", "");
  }

  @Test
  void cmdIsReadAsBrowsersWriteIt() throws UnreadableSource {
    String copied =
        """
        curl ^"http://h/?a=1^&b=^%^20^" ^
          -H "accept: */*" ^
          --data-raw ^"^{^\\^"a^\\^":^

        ^\\^"x y^\\^"^}^"
        curl next
        """;
    for (String lineBreak : List.of("\n", "\r\n")) {
      assertThat(words(copied.replace("\n", lineBreak)))
          .containsExactly(
              "curl",
              "http://h/?a=1&b=%20",
              "-H",
              "accept: */*",
              "--data-raw",
              "{\"a\":\n\"x y\"}");
    }
  }

  @Test
  void anOpenQuoteIsReportedWithItsLine() {
    assertThatThrownBy(() -> CurlReader.read(input("curl a\ncurl 'b")))
        .hasMessage("in:2: a quote in this command is never closed");
  }

  @Test
  void quotedWordsComeBackAndAnyTextIsReadOrRefused() throws UnreadableSource {
    Random random = new Random(7);
    String[] pieces = {
      "'", "\"", "\\", "^", " ", "\n", "$", "a", "-d", "-F", "@", "=", "%", "é", "#", "&"
    };
    int refused = 0;
    for (int i = 0; i < 3000; i++) {
      String text =
          random
              .ints(random.nextInt(12), 0, pieces.length)
              .mapToObj(it -> pieces[it])
              .collect(Collectors.joining());
      assertThat(words("curl x " + ShellWords.quoted(text.replace("^", ""))))
          .containsExactly("curl", "x", text.replace("^", ""));
      try {
        assertThat(CurlReader.read(input("curl h " + text)).requests()).isNotEmpty();
      } catch (UnreadableSource e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 2999);
  }

  private static ImportInput input(String text) {
    return new ImportInput(
        new ImportInput.InputFile("in", text), Optional.empty(), path -> Optional.empty());
  }
}
