package dev.proef.runner.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class UrlTest {
  /** From RFC 3986, section 5.4. */
  @ParameterizedTest
  @CsvSource({
    "g, http://a/b/c/g",
    "./g, http://a/b/c/g",
    "g/, http://a/b/c/g/",
    "//g, http://g/",
    "?y, http://a/b/c/d;p?y",
    "'#s', http://a/b/c/d;p?q",
    "'', http://a/b/c/d;p?q",
    "../.., http://a/",
    "../../../g, http://a/g",
    "g;x=1/../y, http://a/b/c/y",
    "g?y/../x, http://a/b/c/g?y/../x"
  })
  void referencesResolve(String reference, String expected) throws URISyntaxException {
    assertThat(Url.parse("http://a/b/c/d;p?q").resolve(reference)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "https://[::1]:8443/a, https://[::1]:8443/a",
    "https://a:443, https://a/",
    "http://bücher.test:/, http://xn--bcher-kva.test/",
    "http://u:p@a@b/c@d, http://b/c@d"
  })
  void hostsAreRead(String written, String expected) throws URISyntaxException {
    assertThat(Url.parse(written)).hasToString(expected);
  }

  @Test
  void anyTextIsRefusedOrReadsBackTheSame() throws URISyntaxException {
    List<String> pieces =
        List.of(
            "/", ":", "@", "?", "#", "[", "]", "::1", "..", ".", "%", "a", "é", "80", " ", "\\",
            "http:");
    Url base = Url.parse("http://a/b");
    Random random = new Random(3);
    int read = 0;
    for (int round = 0; round < 5000; round++) {
      String text =
          random
              .ints(random.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Url url;
      try {
        url = base.resolve(round % 2 == 0 ? text : "//" + text);
      } catch (URISyntaxException refused) {
        continue;
      }
      assertThat(Url.parse(url.toString())).as(text).hasToString(url.toString());
      assertThat(url.target()).as(text).matches("/[!-~]*");
      read++;
    }
    assertThat(read).isGreaterThan(2000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"::1", "::", "2001:db8::", "2001:db8::1:0:0:1", "1:0:2:3:4:5:6:7", "10.0.0.1"})
  void addressesHaveTheirShortSpelling(String address) throws IOException {
    assertThat(Addresses.spell(InetAddress.getByName(address))).isEqualTo(address);
  }
}
