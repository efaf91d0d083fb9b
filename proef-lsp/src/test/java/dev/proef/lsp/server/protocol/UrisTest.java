package dev.proef.lsp.server.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrisTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "file:///a%20b/caf%C3%A9+100%25.feature",
        "file:///a%20b/caf%c3%a9%2B100%25.feature",
        "file:/a b/café+100%.feature",
        "FILE://localhost/a%20b/café+100%25.feature"
      })
  void everySpellingNamesOnePath(String uri) {
    assertThat(Uris.pathText(uri, false)).contains("/a b/café+100%.feature");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file:///c%3A/My%20Suite/a.feature",
        "file:///C:/My%20Suite/a.feature",
        "file:/C:/My Suite/a.feature",
        "file://C:/My%20Suite/a.feature",
        "file:///c:%5CMy%20Suite%5Ca.feature"
      })
  void everyWindowsSpellingNamesOnePath(String uri) {
    assertThat(Uris.pathText(uri, true)).contains("C:/My Suite/a.feature");
  }

  @Test
  void aHostIsAShareOnWindowsAndNothingElsewhere() {
    assertThat(Uris.pathText("file://nas/qa/a.feature", true)).contains("//nas/qa/a.feature");
    assertThat(Uris.pathText("file://nas/qa/a.feature", false)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"untitled:Untitled-1", "git:/a.feature?x", "file:a", "file:///a%00", ""})
  void otherUrisNameNoPath(String uri) {
    assertThat(Uris.path(uri)).isEmpty();
  }
}
