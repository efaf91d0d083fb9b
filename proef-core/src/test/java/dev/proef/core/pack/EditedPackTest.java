package dev.proef.core.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.core.testing.LongPacks;
import dev.proef.core.text.FileId;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class EditedPackTest {
  private static final FileId FILE = new FileId("packs/p.yaml");
  private static final Map<Class<?>, List<Method>> PARTS = new HashMap<>();

  @Test
  void anEditedPackIsWhatAFreshReadingGives() throws ReflectiveOperationException {
    int seeds = Integer.getInteger("proef.seeds", 25);
    int partial = 0;
    for (int seed = 0; seed < seeds; seed++) {
      Random random = new Random(seed);
      String original = LongPacks.pack(random, 0, 14);
      Pack pack = Pack.parse(new Source(FILE, original));
      for (int round = 0; round < 40; round++) {
        String text =
            random.nextInt(4) == 0 ? original : LongPacks.typo(random, pack.source().text());
        Pack next = pack.edited(text);
        partial += next.unplacedMacrosNotIn(pack).size() < next.macros().size() ? 1 : 0;
        pack = next;
        // Some versions are never asked for their moved macros.
        if (random.nextInt(4) > 0) {
          assertThat(dump(pack))
              .as("seed %d, round %d:%n%s", seed, round, text)
              .isEqualTo(dump(Pack.parse(new Source(FILE, text))));
        }
      }
    }
    assertThat(partial).isGreaterThan(seeds * 20);
  }

  @Test
  void halfTypedTextAnywhereReadsOnlyAFewMacros() {
    StringBuilder text = new StringBuilder("bind:\n  base: x\nmacros:\n");
    for (int i = 0; i < 100; i++) {
      text.append(
          "  m"
              + i
              + ":\n    match: step "
              + i
              + ".\n    steps:\n      - hurl: |\n          GET http://x/\"\n");
    }
    Pack pack = Pack.parse(new Source(FILE, text.toString()));
    for (String place : List.of("base: x", "step 0.", "step 1.", "step 50.", "step 99.")) {
      for (String typed :
          List.of("x", "\"", "'", "{", "[", "a: ", "\n    ste", "\n  new", "\n\t")) {
        int at = text.indexOf(place) + (typed.startsWith("\n") ? place.length() : 0);
        Pack next = pack.edited(new StringBuilder(text).insert(at, typed).toString());
        assertThat(next.unplacedMacrosNotIn(pack)).as("%s at %s", typed, place).hasSizeLessThan(7);
      }
    }
  }

  @Test
  void aMistakeThatIsNoticedInALaterMacroIsBlamedAsAFreshReadingDoes()
      throws ReflectiveOperationException {
    String text =
        "bind: {}\nmacros:\n"
            + IntStream.range(0, 9)
                .mapToObj(
                    i ->
                        "  m"
                            + i
                            + ":\n    steps:\n    - hurl: |+\n        GET http://x/"
                            + i
                            + "\n\n")
                .collect(Collectors.joining());
    String typed = text.replace("        GET http://x/4", "1        HTTP *");
    assertThat(dump(Pack.parse(new Source(FILE, text)).edited(typed)))
        .isEqualTo(dump(Pack.parse(new Source(FILE, typed))));
  }

  private static String dump(Pack pack) throws ReflectiveOperationException {
    StringBuilder out = new StringBuilder();
    dump(
        List.of(
            pack.document(),
            pack.bind(),
            pack.actors(),
            pack.macros(),
            pack.problems(),
            pack.hidesMacros(),
            pack.malformed()),
        out);
    return out.toString();
  }

  /** Records compare a {@link MappedText} by identity, and print it without its places. */
  private static void dump(@Nullable Object value, StringBuilder out)
      throws ReflectiveOperationException {
    if (value instanceof MappedText text) {
      dump(List.of(text.text(), text.segments()), out);
    } else if (value instanceof List<?> list) {
      out.append('[');
      for (Object item : list) {
        dump(item, out);
      }
      out.append("]\n");
    } else if (value instanceof Span span) {
      out.append(span.start()).append('-').append(span.end()).append(' ');
    } else if (value instanceof Record) {
      for (Method part :
          PARTS.computeIfAbsent(
              value.getClass(),
              type ->
                  Stream.of(type.getRecordComponents())
                      .map(RecordComponent::getAccessor)
                      .toList())) {
        dump(part.invoke(value), out);
      }
    } else {
      out.append(value).append(' ');
    }
  }
}
