package dev.proef.lsp.ide.completion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.FilterKind;
import dev.proef.core.hurl.HurlEnvironment;
import dev.proef.core.hurl.HurlFunction;
import dev.proef.core.hurl.HurlKeyword;
import dev.proef.core.hurl.HurlMethod;
import dev.proef.core.hurl.HurlModifier;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.CursorInHurl;
import dev.proef.lsp.ide.cursor.HurlPlace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Completion in Hurl, wherever it is written: its keywords, variables and file names. */
final class HurlCompletion {
  private static final Set<QueryKind> TAKE_TEXT =
      EnumSet.of(
          QueryKind.HEADER,
          QueryKind.COOKIE,
          QueryKind.CERTIFICATE,
          QueryKind.JSONPATH,
          QueryKind.XPATH,
          QueryKind.REGEX,
          QueryKind.VARIABLE);

  private HurlCompletion() {}

  static List<Proposal> inFile(Snapshot snapshot, CursorInHurl cursor, Line line) {
    FileId file = line.source().id();
    return at(
        snapshot,
        cursor,
        line,
        () -> elsewhere(snapshot, cursor, file),
        () -> List.of(file.sibling("").path()));
  }

  /**
   * @param outside the variables that other texts give, each with how
   * @param directories where its files may lie; each is empty or ends in a slash
   */
  static List<Proposal> at(
      Snapshot snapshot,
      CursorInHurl cursor,
      Line line,
      Supplier<Map<String, String>> outside,
      Supplier<List<String>> directories) {
    HurlPlace place = cursor.placeInLine().orElse(null);
    if (place instanceof HurlPlace.Variable variable) {
      Map<String, String> names = setAbove(cursor);
      outside.get().forEach(names::putIfAbsent);
      return variables(line, variable, names);
    }
    return place instanceof HurlPlace.FileName name
        ? files(snapshot, line, name, directories.get())
        : keywords(line, cursor);
  }

  private static Map<String, String> elsewhere(
      Snapshot snapshot, CursorInHurl cursor, FileId file) {
    Map<String, String> names = new LinkedHashMap<>();
    HurlEnvironment.names(snapshot.inputs().environment()).forEach(names::putIfAbsent);
    Stream.concat(
            VariableAccess.in(cursor.tree().get().marks()).stream()
                .filter(it -> !it.span().touches(cursor.offset()))
                .map(VariableAccess::name),
            snapshot.fragments().all().stream()
                .filter(it -> !it.file().equals(file))
                .flatMap(it -> it.reads().stream()))
        .forEach(name -> names.putIfAbsent(name.text(), "read elsewhere"));
    snapshot.capturedNames().stream()
        .sorted()
        .forEach(name -> names.putIfAbsent(name, "captured elsewhere"));
    return names;
  }

  private static Map<String, String> setAbove(CursorInHurl cursor) {
    Map<String, String> names = new LinkedHashMap<>();
    for (Entry entry : cursor.tree().get().entries()) {
      if (entry.span().start() <= cursor.offset()) {
        entry.definitions().forEach(it -> names.put(it.name().text(), "set in [Options]"));
        entry.captureNames().stream()
            .filter(it -> it.span().end() < cursor.offset())
            .forEach(it -> names.put(it.text(), "captured above"));
      }
    }
    return names;
  }

  static List<Proposal> variables(Line line, HurlPlace.Variable at, Map<String, String> inReach) {
    Span word = line.word(at.typed().length());
    String closer = line.lacking("}}", word);
    List<Proposal> proposals = new ArrayList<>();
    inReach.forEach(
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
  }

  private static List<Proposal> keywords(Line line, CursorInHurl cursor) {
    HurlParser.Expected expected = cursor.keywords();
    int shift = line.offset() - cursor.offset();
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
      } else if (keyword instanceof QueryKind query && TAKE_TEXT.contains(query)) {
        text = text.text(label.equals("jsonpath") ? " \"$." : " \"").slot(1, "").text("\"");
      }
    }
    return Proposal.of(
            label,
            keyword instanceof FilterKind || keyword == HurlModifier.REDACT
                ? Proposal.Kind.FILTER
                : Proposal.Kind.KEYWORD,
            word)
        .inserting(text)
        .documented(keyword.help());
  }

  private static List<Proposal> files(
      Snapshot snapshot, Line line, HurlPlace.FileName at, List<String> directories) {
    String below = at.directory();
    if (below.startsWith("/") || below.contains("..")) {
      return List.of();
    }
    Span word = line.word(at.typed().length());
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
