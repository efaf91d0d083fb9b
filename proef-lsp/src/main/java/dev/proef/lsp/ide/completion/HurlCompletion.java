package dev.proef.lsp.ide.completion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.FilterKind;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlFunction;
import dev.proef.core.hurl.HurlKeyword;
import dev.proef.core.hurl.HurlMethod;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Completion in Hurl, wherever it is written: its keywords, variables and file names. */
final class HurlCompletion {
  private static final Pattern VARIABLE = Pattern.compile("\\{\\{ *([\\w-]*)\\z");
  private static final Pattern ASSET = Pattern.compile("\\bfile, *((?:[^;/]*/)*)([^;/]*)\\z");

  private HurlCompletion() {}

  static List<Proposal> inFile(Snapshot snapshot, FragmentFile file, Line line) {
    Supplier<Map<String, String>> inReach =
        () -> {
          Map<String, String> names = new LinkedHashMap<>();
          HurlFile tree = file.tree();
          setBefore(tree, line.offset(), names);
          Stream.concat(
                  tree.marks().placeholders().stream()
                      .filter(it -> it.function() == null && !it.span().touches(line.offset()))
                      .map(it -> it.name()),
                  snapshot.fragments().all().stream()
                      .filter(it -> !it.file().equals(file.id()))
                      .flatMap(it -> it.reads().stream()))
              .forEach(name -> names.putIfAbsent(name.text(), "read elsewhere"));
          snapshot.capturedNames().stream()
              .sorted()
              .forEach(name -> names.putIfAbsent(name, "captured elsewhere"));
          return names;
        };
    return variables(line, inReach)
        .or(() -> assets(snapshot, line, () -> List.of(file.id().sibling("").path())))
        .orElseGet(
            () ->
                keywords(
                    line,
                    line.offset(),
                    HurlParser.expectedInFile(
                        line.source().text(), HurlParser.Mode.PLAIN, line.offset())));
  }

  /** Adds the variables that a text captures or sets above a cursor. */
  static void setBefore(HurlFile tree, int cursor, Map<String, String> names) {
    for (var entry : tree.entries()) {
      if (entry.span().start() <= cursor) {
        entry.definitions().forEach(it -> names.put(it.name().text(), "set in [Options]"));
        entry.captureNames().stream()
            .filter(it -> it.span().end() < cursor)
            .forEach(it -> names.put(it.text(), "captured above"));
      }
    }
  }

  /** Empty unless the cursor is between double braces. */
  static Optional<List<Proposal>> variables(Line line, Supplier<Map<String, String>> inReach) {
    return line.endsIn(VARIABLE)
        .map(
            typed -> {
              Span word = line.word(typed.group(1).length());
              String closer = line.lacking("}}", word);
              List<Proposal> proposals = new ArrayList<>();
              inReach
                  .get()
                  .forEach(
                      (name, detail) ->
                          proposals.add(
                              Proposal.of(name, Proposal.Kind.VARIABLE, word)
                                  .inserting(name + closer)
                                  .detailed(detail)));
              for (HurlFunction function : HurlFunction.values()) {
                proposals.add(
                    Proposal.of(function.spelling(), Proposal.Kind.KEYWORD, word)
                        .inserting(function.spelling() + closer)
                        .detailed("function")
                        .documented(function.help()));
              }
              return proposals;
            });
  }

  /** Empty unless the cursor is in {@code file,…;}. Each directory is empty or ends in a slash. */
  static Optional<List<Proposal>> assets(
      Snapshot snapshot, Line line, Supplier<List<String>> directories) {
    return line.endsIn(ASSET).map(typed -> files(snapshot, line, typed, directories.get()));
  }

  /**
   * @param cursor the cursor's offset in the text that was parsed
   */
  static List<Proposal> keywords(Line line, int cursor, HurlParser.Expected expected) {
    int shift = line.offset() - cursor;
    Span word = line.clamp(expected.typed().start() + shift, expected.typed().end() + shift);
    return expected.keywords().stream()
        .filter(keyword -> !keyword.superseded())
        // Most asserts have a predicate and no filter.
        .sorted(Comparator.comparing(keyword -> keyword instanceof FilterKind))
        .map(keyword -> keyword(keyword, line, word))
        .toList();
  }

  private static Proposal keyword(HurlKeyword keyword, Line line, Span word) {
    String label =
        keyword instanceof SectionKind ? "[" + keyword.spelling() + "]" : keyword.spelling();
    Snippet text = Snippet.of(label);
    if (line.after().substring(word.end() - line.offset()).isBlank()) {
      if (keyword instanceof OptionKind) {
        text = text.text(": ");
      } else if (keyword instanceof HurlMethod) {
        text = text.text(" ");
      } else if (takesText(keyword)) {
        text = text.text(label.equals("jsonpath") ? " \"$." : " \"").slot(1, "").text("\"");
      }
    }
    return Proposal.of(label, Proposal.Kind.KEYWORD, word)
        .inserting(text)
        .documented(keyword.help());
  }

  private static boolean takesText(HurlKeyword keyword) {
    return EnumSet.of(
            QueryKind.HEADER,
            QueryKind.COOKIE,
            QueryKind.CERTIFICATE,
            QueryKind.JSONPATH,
            QueryKind.XPATH,
            QueryKind.REGEX,
            QueryKind.VARIABLE)
        .contains(keyword instanceof QueryKind query ? query : QueryKind.STATUS);
  }

  private static List<Proposal> files(
      Snapshot snapshot, Line line, Matcher typed, List<String> directories) {
    String below = typed.group(1);
    if (below.startsWith("/") || below.contains("..")) {
      return List.of();
    }
    Span word = line.word(typed.group(2).length());
    return directories.stream()
        .flatMap(directory -> snapshot.inputs().assets().list(directory + below).stream())
        .filter(
            name ->
                !name.startsWith(".")
                    && !name.endsWith(".feature")
                    && !name.endsWith(".hurl")
                    && !name.equals("packs/"))
        .distinct()
        .map(
            name ->
                Proposal.of(name, Proposal.Kind.FILE, word)
                    .inserting(
                        name.replaceAll("[ ;#\\\\]", "\\\\$0")
                            + (name.endsWith("/") ? "" : line.lacking(";", word))))
        .toList();
  }
}
