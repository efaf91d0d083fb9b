package dev.proef.core.hurl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.hurl.HurlParser.Mode;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class HurlPropertiesTest {
  @Test
  void generatedFilesParseAndStayValidWhenEdited() {
    for (int seed = 0; seed < 1000; seed++) {
      String text = new HurlGenerator(seed).valid();
      HurlFile file = HurlParser.parse(text);
      assertThat(file.errors()).as(text).isEmpty();
      int last = file.entries().size() - 1;
      HurlEdits.Insertion options = HurlEdits.options(file, last);
      HurlEdits.Insertion asserts = HurlEdits.asserts(file, last);
      String edited =
          new StringBuilder(text)
              .insert(asserts.offset(), asserts.prefix() + "status == 1\n")
              .insert(options.offset(), options.prefix() + "retry: 1\n")
              .toString();
      HurlFile after = HurlParser.parse(edited);
      assertThat(after.errors()).as(edited).isEmpty();
      Entry before = file.entries().get(last);
      assertThat(after.entries().get(last).asserts())
          .as(edited)
          .hasSize(before.asserts().size() + 1);
      assertThat(after.entries().get(last).request().options())
          .as(edited)
          .hasSize(before.request().options().size() + 1);
    }
  }

  @Test
  void mutatedFilesGiveATreeWithinTheText() {
    for (int seed = 0; seed < Integer.getInteger("files", 5000); seed++) {
      HurlGenerator generator = new HurlGenerator(seed);
      checkEveryReading(
          seed % 10 == 0
              ? generator.regexFile()
              : generator.mutate(generator.mutate(generator.valid())));
    }
  }

  @Test
  void anyEditsGiveTheTreeOfAFreshReading() {
    int shared = 0;
    for (int seed = 0; seed < Integer.getInteger("files", 1000); seed++) {
      HurlGenerator generator = new HurlGenerator(seed);
      String valid =
          String.join(
              "\n", generator.valid(), generator.valid(), generator.valid(), generator.valid());
      HurlFile tree = HurlParser.parse(valid);
      for (int edit = 0; edit < 8; edit++) {
        String text = generator.mutate(edit % 3 == 0 ? valid : tree.text());
        HurlFile next = HurlParser.edited(tree, text);
        assertThat(next)
            .as("%s\n=== became\n%s", tree.text(), text)
            .isEqualTo(HurlParser.parse(text));
        shared += startAlike(tree, next) ? 1 : 0;
        tree = next;
      }
    }
    assertThat(shared).isGreaterThan(1000);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean startAlike(HurlFile one, HurlFile other) {
    return !one.entries().isEmpty()
        && !other.entries().isEmpty()
        && one.entries().get(0) == other.entries().get(0);
  }

  @Test
  void everyPrefixGivesATreeWithinTheText() {
    for (int seed = 0; seed < 30; seed++) {
      String text = new HurlGenerator(seed).valid();
      for (int end = 0; end <= text.length(); end++) {
        checkEveryReading(text.substring(0, end));
      }
    }
  }

  @Test
  void aHoleInPlaceOfAWordIsNeverAnError() {
    // Not the words of an escape or of XML's markup, nor the `file` that makes a multipart value a
    // file.
    for (int seed = 0; seed < 100; seed++) {
      String text = new HurlGenerator(seed).valid();
      for (var word :
          Pattern.compile("(?<![\\w\\\\$])(?<!\\\\u\\{)(?<!<[!?]|<!\\[)(?!file,)\\w+")
              .matcher(text)
              .results()
              .toList()) {
        String holed = text.substring(0, word.start()) + "${x}" + text.substring(word.end());
        assertThat(HurlParser.parse(holed, Mode.HOLES).errors()).as(holed).isEmpty();
      }
    }
  }

  private static void checkEveryReading(String text) {
    try {
      List<Span> spans = new ArrayList<>();
      for (Mode mode : Mode.values()) {
        HurlFile file = HurlParser.parse(text, mode);
        file.errors().forEach(error -> spans.add(error.span()));
        file.marks().keywords().forEach(use -> spans.add(use.span()));
        file.marks().holes().forEach(hole -> spans.add(hole.span()));
        int previousEnd = 0;
        for (int i = 0; i < file.entries().size(); i++) {
          Entry entry = file.entries().get(i);
          assertThat(entry.span().start()).isGreaterThanOrEqualTo(previousEnd);
          assertThat(entry.placeholders())
              .allMatch(placeholder -> entry.span().contains(placeholder.span()));
          previousEnd = entry.span().end();
          spans.addAll(
              List.of(
                  entry.span(),
                  Span.at(HurlEdits.options(file, i).offset()),
                  Span.at(HurlEdits.asserts(file, i).offset())));
        }
        HurlParser.asserts(text, mode).errors().forEach(error -> spans.add(error.span()));
        HurlParser.template(text, mode).errors().forEach(error -> spans.add(error.span()));
      }
      HurlParser.query(text).errors().forEach(error -> spans.add(error.span()));
      spans.add(HurlParser.expectedInFile(text, Mode.HOLES, text.length()).typed());
      assertThat(spans).allMatch(span -> span.end() <= text.length());
    } catch (RuntimeException | AssertionError failure) {
      throw new AssertionError("while reading:\n" + text, failure);
    }
  }
}
