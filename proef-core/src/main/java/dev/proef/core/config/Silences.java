package dev.proef.core.config;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Severity;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which warnings and hints the author has turned off, under {@code [lint]} or by a comment. */
public final class Silences {
  static final String TABLE = "lint";

  private static final String MARK = "proef-ignore:";
  private static final Pattern COMMENT = Pattern.compile("#\\s*" + MARK + "([\\w\\s,:]*)");
  private static final Pattern WORD = Pattern.compile("[\\w:]+");

  /** These tell of a run, or of a file that is not checked. */
  private static final Set<Code> NOT_CHECKS =
      EnumSet.of(Code.STEP_WARNED, Code.CONTRACT_FINDING, Code.OUTSIDE_SUITE);

  private static final List<String> NAMES =
      Arrays.stream(Code.values()).flatMap(it -> name(it).stream()).distinct().sorted().toList();

  private Silences() {}

  /** The last part of a code, by which it is silenced. An error has none. */
  public static Optional<String> name(Code code) {
    return code.severity() == Severity.ERROR || NOT_CHECKS.contains(code)
        ? Optional.empty()
        : Optional.of(lastPart(code.id()));
  }

  /** The comment that silences a code on the line below it. */
  public static String comment(String name) {
    return "# " + MARK + " " + name;
  }

  static List<ConfigKey> keys() {
    return NAMES.stream()
        .map(
            name ->
                new ConfigKey(
                    name,
                    ConfigKey.Type.BOOLEAN,
                    true,
                    false,
                    "Whether `" + name + "` is reported."))
        .toList();
  }

  /** Those of a file's diagnostics that are to be shown. */
  public static List<Diagnostic> shown(Config config, Source source, List<Diagnostic> found) {
    if (found.stream().allMatch(Diagnostic::isError)) {
      return found;
    }
    Set<String> off =
        config.entries().stream()
            .filter(it -> it.table().equals(TABLE) && it.value().equals(false))
            .map(ConfigEntry::key)
            .collect(Collectors.toSet());
    return found.stream()
        .filter(
            it ->
                name(it.code())
                    .filter(name -> off.contains(name) || isSilenced(source, it, name))
                    .isEmpty())
        .toList();
  }

  /** A warning for each name in a file's comments that silences nothing. */
  public static List<Diagnostic> mistakes(Source source) {
    String text = source.text();
    return mistakes(
        source,
        IntStream.iterate(text.indexOf(MARK), at -> at >= 0, at -> text.indexOf(MARK, at + 1)));
  }

  /** The same for a file whose comments are known, so that the rest of it is not searched. */
  public static List<Diagnostic> mistakes(Source source, List<Span> comments) {
    return mistakes(
        source,
        comments.stream().filter(it -> it.of(source.text()).contains(MARK)).mapToInt(Span::start));
  }

  private static List<Diagnostic> mistakes(Source source, IntStream marks) {
    return marks
        .map(source::line)
        .distinct()
        .boxed()
        .flatMap(line -> written(source, line).stream())
        .filter(name -> !NAMES.contains(lastPart(name.text())))
        .map(
            name ->
                Code.IGNORED_TEXT
                    .at(
                        source.at(name.span()),
                        "`" + name.text() + "` is no warning that can be silenced")
                    .suggesting(name.text(), NAMES))
        .toList();
  }

  private static boolean isSilenced(Source source, Diagnostic problem, String name) {
    for (int line = source.line(problem.location().span().start()) - 1;
        line >= 0 && text(source, line).startsWith("#");
        line--) {
      if (written(source, line).stream().anyMatch(it -> lastPart(it.text()).equals(name))) {
        return true;
      }
    }
    return false;
  }

  /** The names in a comment, which end where its reason starts, such as at a dash. */
  private static List<Name> written(Source source, int line) {
    Matcher comment = COMMENT.matcher(text(source, line));
    if (!comment.lookingAt()) {
      return List.of();
    }
    int start = source.trimmedLineAt(source.offset(line, 0)).start() + comment.start(1);
    return WORD.matcher(comment.group(1))
        .results()
        .map(it -> new Name(it.group(), new Span(it.start(), it.end()).shift(start)))
        .toList();
  }

  private static String text(Source source, int line) {
    return source.trimmedLineAt(source.offset(line, 0)).of(source.text());
  }

  private static String lastPart(String code) {
    return code.substring(code.lastIndexOf(':') + 1);
  }
}
