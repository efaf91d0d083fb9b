package dev.proef.lsp.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proef.cli.demo.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example in every state that typing takes it through: no error reply, no stray range. */
class TypingIT {
  private static final List<String> SLIPS =
      List.of(
          "", "", "\n", "\r\n", "\r", " ", "\t", "🚀", "\uFEFF", "{{", "${", "}", "{", "[", "<",
          "|", "\"", "'", "\"\"\"", "```", ":", "- ", "#", "@", "*", "&a ", "\\");

  @TempDir Path folder;

  private List<String> example() throws IOException {
    new Example(folder).write();
    // The example has nothing else to link to.
    Files.writeString(
        folder.resolve("proef.toml"),
        "\n[tag-links]\nsmoke = \"http://localhost/{tag}\"\n",
        StandardOpenOption.APPEND);
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .map(file -> folder.relativize(file).toString().replace('\\', '/'))
          .filter(name -> name.matches("proef\\.toml|(suite|hurl)/.*\\.(hurl|yaml|feature)"))
          .sorted()
          .toList();
    }
  }

  private static void edit(Editor editor, String file, int start, int end, String text) {
    editor.edit(file, new Range(editor.position(file, start), editor.position(file, end)), text);
  }

  /**
   * Two sessions share out the files. Neither writes to the disk. The typist stops wherever a line
   * is in a new {@link #state}, or with {@code -DeveryKey=true} after every character.
   */
  @Test
  void typedInCharacterByCharacter() throws IOException {
    List<List<String>> unanswered =
        example().stream()
            .collect(Collectors.partitioningBy(file -> file.endsWith(".yaml")))
            .values()
            .parallelStream()
            .map(this::typeIn)
            .toList();
    assertThat(unanswered.get(0)).noneMatch(unanswered.get(1)::contains);
  }

  /** Returns the methods that never had anything to say. */
  private List<String> typeIn(List<String> files) {
    try (Editor editor = new Editor(folder).start()) {
      List<String> before = editor.problems();
      Questions questions = new Questions(editor);
      Set<String> seen = new HashSet<>();
      for (String file : files) {
        String text = editor.text(file);
        editor.open(file, "");
        questions.askAll(file, 0);
        for (int end = 0; end < text.length(); ) {
          end = text.offsetByCodePoints(end, 1);
          String line = text.substring(text.lastIndexOf('\n', end - 1) + 1, end);
          if (seen.add(state(file, line))
              || end == text.length()
              || Boolean.getBoolean("everyKey")) {
            int typed = editor.text(file).length();
            edit(editor, file, typed, typed, text.substring(typed, end));
            questions.askAll(file, end);
          }
        }
      }
      assertThat(editor.problems()).isEqualTo(before);
      return questions.unanswered();
    }
  }

  /**
   * What tells one half-typed line from another: the kind of file, the line's first word, which may
   * be a keyword, and where its words stand among its spaces and marks.
   */
  private static String state(String file, String line) {
    String first = line.strip().replaceFirst("^- ", "").split(" ", -1)[0];
    return file.substring(file.lastIndexOf('.'))
        + " "
        + first
        + " "
        + line.replaceAll("[\\p{L}\\p{N}]+", "a");
  }

  @Test
  void mangledInTheMiddleAndMended() throws IOException {
    List<String> files = example();
    Random random = new Random(Long.getLong("seed", 1));
    try (Editor editor = new Editor(folder).start()) {
      List<String> before = editor.problems();
      Questions questions = new Questions(editor);
      for (int round = 0; round < Integer.getInteger("rounds", 150); round++) {
        String file = files.get(random.nextInt(files.size()));
        String sound = editor.text(file);
        int at = random.nextInt(sound.length());
        for (int slips = 0; slips < 3; slips++) {
          String text = editor.text(file);
          int start = Math.max(0, Math.min(at + random.nextInt(40) - 20, text.length()));
          String slip = SLIPS.get(random.nextInt(SLIPS.size()));
          edit(editor, file, start, Math.min(start + random.nextInt(6), text.length()), slip);
          questions.askAll(file, Math.min(start + slip.length(), editor.text(file).length()));
          questions.askAll(file, random.nextInt(editor.text(file).length() + 1));
        }
        edit(editor, file, 0, editor.text(file).length(), sound);
        questions.askAll(file, at);
      }
      assertThat(editor.problems()).isEqualTo(before);
    }
  }
}
