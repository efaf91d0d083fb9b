package dev.proef.lsp.ide.completion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.pack.Pack;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.cursor.CursorInHurl;
import dev.proef.lsp.ide.cursor.PackCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Completion in any file of a project.
 *
 * @param proposals best first
 * @param partial whether typing on may bring others, so that the editor must ask again
 */
public record Completions(List<Proposal> proposals, boolean partial) {
  /** How many proposals one answer holds. */
  static final int MOST = 100;

  /** These start a parameter, a field or a JSONPath's member, and nothing else. */
  private static final List<String> API_TRIGGERS = List.of(".", "?", "&", "=", "\"");

  /** A line of a JSON body may end in these, so they open no list of its fields. */
  private static final List<String> BODY_LINE_ENDS = List.of("{", "[", ",");

  /** An editor asks by itself only within a word, so a section's list would outlive its bracket. */
  private static final String CLOSER = "]";

  /** The characters after which an editor should ask. */
  public static final List<String> TRIGGERS =
      Stream.of(
              List.of(" ", ":", "@", "<", "/", CLOSER, DocumentCompletion.TRIGGER),
              BODY_LINE_ENDS,
              API_TRIGGERS)
          .flatMap(List::stream)
          .toList();

  private static final Completions NONE = new Completions(List.of(), false);

  /**
   * Editors accept the first proposal on Enter, so a line that may be finished gets none.
   *
   * @param trigger the one of {@link #TRIGGERS} that made the editor ask, or else empty
   */
  public static Completions at(
      Snapshot snapshot, LastResponses samples, Source source, int offset, String trigger) {
    boolean onlyTheApi = API_TRIGGERS.contains(trigger);
    Line line = Line.at(source, offset);
    ContractCompletion api = new ContractCompletion(snapshot, samples, line);
    // An empty answer would close the list in the middle of a name such as `tasks.list`.
    boolean mayBeInName = trigger.equals(".") && snapshot.pack(source.id()).isPresent();
    if (trigger.equals(CLOSER) || (onlyTheApi && !mayBeInName && !api.mayApply())) {
      return NONE;
    }
    Optional<PackCursor> inPack =
        snapshot.pack(source.id()).flatMap(pack -> PackCursor.at(source, offset));
    List<Proposal> inDocument = DocumentCompletion.at(snapshot, line, inPack);
    if (!inDocument.isEmpty() || trigger.equals(DocumentCompletion.TRIGGER)) {
      return line.atEnd() && inDocument.stream().anyMatch(it -> isTyped(it, line))
          ? NONE
          : new Completions(inDocument, line.atEnd());
    }
    Optional<CursorInHurl> inHurl =
        snapshot
            .fragmentFile(source.id())
            .map(file -> CursorInHurl.inFile(file.tree(), offset))
            .or(() -> inPack.flatMap(CursorInHurl::inPack));
    List<Proposal> all = new ArrayList<>();
    if (!BODY_LINE_ENDS.contains(trigger)) {
      inHurl
          .map(cursor -> api.inHurl(cursor, inPack))
          .orElseGet(
              () -> snapshot.featureIds().contains(source.id()) ? api.inSentence() : List.of())
          .forEach(all::add);
    }
    if (!onlyTheApi) {
      all.addAll(proposals(snapshot, line, inPack, inHurl));
    } else if (mayBeInName && inHurl.isEmpty()) {
      proposals(snapshot, line, inPack, inHurl).stream()
          .filter(it -> it.kind().isTarget())
          .forEach(all::add);
    }
    boolean strayEnd = !trigger.isEmpty() && all.stream().allMatch(it -> it.kind().isOptional());
    if (line.atEnd() && (strayEnd || all.stream().anyMatch(it -> isTyped(it, line)))) {
      return NONE;
    }
    boolean filtered =
        all.stream().anyMatch(it -> it.kind() == Proposal.Kind.SENTENCE || it.kind().isTarget());
    if (all.size() <= MOST) {
      // The next letter may finish the line, which an editor that narrows the list would not
      // notice.
      return new Completions(all, filtered || (line.atEnd() && !all.isEmpty()));
    }
    return new Completions(
        all.stream()
            .filter(
                it ->
                    filtered
                        || mayBe(
                            it.filter(), source.text().substring(it.replaces().start(), offset)))
            .limit(MOST)
            .toList(),
        true);
  }

  private static boolean isTyped(Proposal proposal, Line line) {
    return proposal.replaces().of(line.source().text()).equals(proposal.insertion().plain());
  }

  /** Whether the typed letters all stand in a name, in order and in any case. */
  public static boolean mayBe(String name, String typed) {
    String lower = name.toLowerCase(Locale.ROOT);
    int at = 0;
    for (char c : typed.toLowerCase(Locale.ROOT).toCharArray()) {
      at = lower.indexOf(c, at) + 1;
      if (at == 0) {
        return false;
      }
    }
    return true;
  }

  private static List<Proposal> proposals(
      Snapshot snapshot, Line line, Optional<PackCursor> inPack, Optional<CursorInHurl> inHurl) {
    FileId file = line.source().id();
    Optional<Pack> pack = snapshot.pack(file);
    if (pack.isPresent()) {
      return new PackCompletion(snapshot, pack.get(), line).proposals(inPack, inHurl);
    }
    if (inHurl.isPresent()) {
      return HurlCompletion.inFile(snapshot, inHurl.get(), line);
    }
    return ReferenceCompletion.at(snapshot, line, List::of)
        .or(
            () ->
                snapshot
                    .feature(file)
                    .map(it -> new FeatureCompletion(snapshot, it, line).proposals()))
        .orElseGet(() -> ConfigCompletion.at(snapshot.config(), line));
  }
}
