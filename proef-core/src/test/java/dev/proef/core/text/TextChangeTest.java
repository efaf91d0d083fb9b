package dev.proef.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class TextChangeTest {
  @Test
  void repeatedCharactersCountOnce() {
    assertThat(TextChange.between("baab", "baaab")).isEqualTo(new TextChange(3, 3, 4));
    assertThat(TextChange.between("aaa", "aa")).isEqualTo(new TextChange(2, 3, 2));
    assertThat(TextChange.between("same", "same").isEmpty()).isTrue();
  }

  @Test
  void findsAReplacementAnywhereInALongText() {
    String before = "é😀\r\n".repeat(300);
    for (int at = 0; at < before.length(); at++) {
      String after = before.substring(0, at) + "xy" + before.substring(at + 1);
      assertThat(TextChange.between(before, after)).isEqualTo(new TextChange(at, at + 1, at + 2));
    }
  }

  @Test
  void anEditedSourceHasTheLinesOfAFreshOne() {
    Random random = new Random(1);
    Source source = new Source(new FileId("a"), "");
    for (int edit = 0; edit < 5000; edit++) {
      StringBuilder text = new StringBuilder(source.text());
      int at = random.nextInt(text.length() + 1);
      text.delete(at, at + random.nextInt(4));
      random.ints(random.nextInt(4), 0, 3).forEach(pick -> text.insert(at, "a\r\n".charAt(pick)));
      source = source.edited(text.toString());
      Source fresh = new Source(source.id(), source.text());
      assertThat(source.lineCount()).isEqualTo(fresh.lineCount());
      for (int line = 0; line < fresh.lineCount(); line++) {
        assertThat(source.lineSpan(line)).isEqualTo(fresh.lineSpan(line));
      }
    }
  }
}
