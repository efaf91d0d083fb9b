package dev.proef.runner.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.hurl.Assertion;
import dev.proef.core.hurl.CertificateField;
import dev.proef.core.hurl.CookieAttribute;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Filter;
import dev.proef.core.hurl.FilterKind;
import dev.proef.core.hurl.HurlFunction;
import dev.proef.core.hurl.HurlKeyword;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.HurlVersion;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.PredicateKind;
import dev.proef.core.hurl.Query;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.hurl.Response;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The corpus uses every keyword, both where stock hurl is content and on a line that it faults. */
final class CoverageTest {
  private static final Set<HurlKeyword> PASSING = new HashSet<>();
  private static final Set<HurlKeyword> FAILING = new HashSet<>();
  private static final List<String> PARSED = new ArrayList<>();

  @BeforeAll
  static void readCorpus() throws IOException {
    for (CaseFile file : CaseFile.all()) {
      Map<String, String> recorded = file.recorded();
      for (Case each : file.cases()) {
        List<String> verdict =
            List.of(
                recorded
                    .getOrDefault(each.name(), "?")
                    .lines()
                    .findFirst()
                    .orElseThrow()
                    .split(" "));
        Source source = new Source(new FileId("case.hurl"), each.hurl());
        if (verdict.contains("refused")) {
          // A line that does not parse is not in the tree.
          String line =
              each.hurl().lines().skip(Long.parseLong(verdict.get(1)) - 1).findFirst().orElse("");
          Stream.of(OptionKind.values())
              .filter(it -> line.startsWith(it.spelling() + ":"))
              .forEach(FAILING::add);
        } else {
          PARSED.add(each.hurl());
        }
        for (Entry entry : HurlParser.parse(each.hurl()).entries()) {
          uses(
              entry,
              (keyword, span) -> {
                if (verdict.contains("passes")) {
                  PASSING.add(keyword);
                } else if (verdict.contains(String.valueOf(source.line(span.start()) + 1))) {
                  FAILING.add(keyword);
                }
              });
        }
      }
    }
  }

  @Test
  void thereAreAtLeast400Cases() throws IOException {
    int cases = 0;
    for (CaseFile file : CaseFile.all()) {
      cases += file.cases().size();
    }
    assertThat(cases).isGreaterThanOrEqualTo(400);
  }

  @ParameterizedTest
  @ValueSource(classes = {QueryKind.class, FilterKind.class, PredicateKind.class, OptionKind.class})
  void everyKeywordPassesAndFails(Class<? extends HurlKeyword> kind) {
    List<HurlKeyword> keywords = List.of(kind.getEnumConstants());
    // The corpus's server has no Unix socket. A test against a real server covers that option.
    assertThat(
            keywords.stream().filter(it -> !PASSING.contains(it) && it != OptionKind.UNIX_SOCKET))
        .as("never passing")
        .isEmpty();
    assertThat(keywords.stream().filter(it -> !FAILING.contains(it))).as("never failing").isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        SectionKind.class,
        HurlFunction.class,
        HurlVersion.class,
        CookieAttribute.class,
        CertificateField.class
      })
  void everyOtherKeywordIsUsed(Class<? extends HurlKeyword> kind) {
    assertThat(
            Stream.of(kind.getEnumConstants())
                .filter(it -> !PASSING.contains(it) && !FAILING.contains(it)))
        .isEmpty();
  }

  @Test
  void everyOtherProductionIsUsed() throws IOException {
    List<String> unused = new ArrayList<>();
    try (InputStream in = getClass().getResourceAsStream("/conformance/productions.txt")) {
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", 0)) {
        String[] parts = line.split(" = ", 2);
        if (!line.startsWith("#")
            && PARSED.stream()
                .noneMatch(Pattern.compile(parts[1], Pattern.MULTILINE).asPredicate())) {
          unused.add(parts[0]);
        }
      }
    }
    assertThat(unused).isEmpty();
  }

  private static void uses(Entry entry, BiConsumer<HurlKeyword, Span> use) {
    entry.request().options().forEach(option -> use.accept(option.kind(), option.span()));
    entry.request().sections().forEach(section -> use.accept(section.kind(), section.header()));
    entry.placeholders().stream()
        .filter(placeholder -> placeholder.function() != null)
        .forEach(placeholder -> use.accept(placeholder.function(), placeholder.span()));
    entry.captures().forEach(capture -> uses(capture.query(), capture.filters(), use));
    for (Assertion assertion : entry.asserts()) {
      uses(assertion.query(), assertion.filters(), use);
      use.accept(assertion.predicate(), assertion.span());
    }
    Response response = entry.response();
    if (response != null) {
      use.accept(response.version(), response.versionSpan());
      response.sections().forEach(section -> use.accept(section.kind(), section.header()));
    }
  }

  private static void uses(Query query, List<Filter> filters, BiConsumer<HurlKeyword, Span> use) {
    use.accept(query.kind(), query.span());
    if (query.attribute() != null) {
      use.accept(query.attribute(), query.span());
    }
    filters.forEach(filter -> use.accept(filter.kind(), filter.span()));
  }
}
