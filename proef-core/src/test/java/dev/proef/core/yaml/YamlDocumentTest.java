package dev.proef.core.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.SampleSuite;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlDocumentTest {
  private static final String SCALARS =
      """
      plain: a é🚀 b
      folded plain: one
        two
      double: "tab\\t \\u00e9 \\U0001F680 \\"q\\" line \\
        joined
        folded"
      single: 'it''s'
      anchored: &a !!str value
      literal: |+
        first 🚀

          indented

      folded: >-
        one
        two

        three
      again: *a
      """;

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void copiedSegmentsEqualTheirSourceInEveryPrefix(String lineEnd) {
    for (String sample :
        List.of(
            "\uFEFF" + SCALARS,
            SampleSuite.fixture().files().get(new FileId("packs/shop.yaml")),
            SampleSuite.fixture().files().get(new FileId("packs/notes.yaml")))) {
      String text = sample.replace("\n", lineEnd);
      assertThat(parse(text).problems()).isEmpty();
      for (int end = 0; end <= text.length(); end++) {
        assertMapped(text.substring(0, end));
      }
    }
  }

  @Test
  void mutatedTextAlwaysGivesATreeWithinBounds() {
    Random random = new Random(7);
    String alphabet = " \n\t:-[]{}\"'&*!|>#,?%\\\0a\r";
    for (int i = 0; i < 50 * Integer.getInteger("proef.seeds", 60); i++) {
      StringBuilder text =
          new StringBuilder(
              random.nextBoolean()
                  ? SCALARS
                  : SampleSuite.fixture().files().get(new FileId("packs/notes.yaml")));
      for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(2),
            String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
      }
      assertMapped(text.toString());
    }
  }

  @Test
  void aWordAfterEscapesAndFoldsMapsToItself() {
    for (Node.Pair pair : ((Node.Mapping) parse(SCALARS).root()).pairs()) {
      MappedText value = ((Node.Scalar) pair.value()).value();
      String text = value.text().strip();
      int start = text.length() - 1;
      assertThat(value.locate(new Span(start, start + 1)).orElseThrow().span().of(SCALARS))
          .isEqualTo(text.substring(start));
    }
  }

  @Test
  void anEmojiMayStandAtAnyOffset() {
    for (int padding = 1000; padding < 1040; padding++) {
      assertThat(parse("a: " + "x".repeat(padding) + "🚀\nb: c\n").problems()).isEmpty();
    }
  }

  @Test
  void mergeKeysYieldToTheMappingsOwn() {
    Node.Mapping root = (Node.Mapping) parse("a: &a { x: 1, y: 2 }\nb: { <<: *a, y: 3 }\n").root();
    assertThat(((Node.Mapping) root.pairs().get(1).value()).pairs())
        .map(pair -> pair.key().text() + ((Node.Scalar) pair.value()).text())
        .containsExactly("y3", "x1");
  }

  @Test
  void anAliasBombAndDeepNestingAreRefused() {
    StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
      bomb.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n");
    }
    assertThat(parse(bomb.toString()).problems())
        .singleElement()
        .matches(YamlDocument.Problem::limit);
    assertThat(parse("a: " + "[".repeat(3000)).problems())
        .singleElement()
        .matches(YamlDocument.Problem::limit);
    assertThat(parse("a: &a [*a]").problems()).hasSize(1);
  }

  private static void assertMapped(String text) {
    YamlDocument document = parse(text);
    document
        .problems()
        .forEach(problem -> assertThat(problem.span().end()).isLessThanOrEqualTo(text.length()));
    if (document.root() != null) {
      assertMapped(document.root(), text);
    }
  }

  private static void assertMapped(Node node, String text) {
    assertThat(node.span().end()).isLessThanOrEqualTo(text.length());
    if (node instanceof Node.Scalar scalar) {
      for (MappedText.Segment segment : scalar.value().segments()) {
        String written = segment.origin().span().of(text);
        if (segment.copied()) {
          assertThat(scalar.text().substring(segment.start(), segment.end()))
              .as(text)
              .isEqualTo(written);
        }
      }
    } else if (node instanceof Node.Mapping mapping) {
      mapping
          .pairs()
          .forEach(
              pair ->
                  List.of(pair.key(), pair.value()).forEach(child -> assertMapped(child, text)));
    } else {
      ((Node.Sequence) node).items().forEach(item -> assertMapped(item, text));
    }
  }

  private static YamlDocument parse(String text) {
    return YamlDocument.parse(new Source(new FileId("a.yaml"), text));
  }
}
