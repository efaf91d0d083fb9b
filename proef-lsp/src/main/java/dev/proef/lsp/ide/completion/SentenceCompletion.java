package dev.proef.lsp.ide.completion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Vocabulary;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.pack.Builtins;
import dev.proef.core.pack.Macro;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.markdown.Summaries;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The sentences that a step may become. They are matched here, since editors match only words. */
final class SentenceCompletion {
  private record Candidate(Macro macro, SentencePattern pattern, SentenceFit fit, boolean suits) {
    boolean ranksFirst() {
      return fit.quality() == SentenceFit.Quality.PREFIX
          && suits
          && !macro.file().equals(Builtins.ID);
    }
  }

  private SentenceCompletion() {}

  static List<Proposal> after(String keyword, Snapshot snapshot, FeatureFile file, Line line) {
    String typed = line.before().substring(keyword.length()).stripLeading();
    Span replaces =
        new Span(
            line.offset() - typed.length(), line.offset() + line.after().stripTrailing().length());
    Vocabulary vocabulary = snapshot.vocabulary(snapshot.phaseOf(file.id()));
    Optional<List<Proposal>> actors = ActorCompletion.inSentence(vocabulary, typed, line);
    if (actors.isPresent()) {
      return actors.get();
    }
    // Once the sentence is whole, Enter must start a new line and not accept a look-alike.
    if (line.atEnd()
        && !vocabulary.bind(MappedText.generated(typed.strip())).macros().isEmpty()
        && !typed.endsWith(" ")) {
      return List.of();
    }
    boolean checking = isOutcome(keyword, file, line);

    List<String> words = List.of(typed.split(" ", -1));
    List<Candidate> candidates = new ArrayList<>();
    int unbeatable = 0;
    Iterator<Macro> macros = vocabulary.macros().iterator();
    while (unbeatable < Completions.MOST && macros.hasNext()) {
      Macro macro = macros.next();
      SentencePattern pattern = macro.pattern().orElseThrow();
      Optional<Candidate> found =
          SentenceFit.of(pattern, typed, words)
              .map(fit -> new Candidate(macro, pattern, fit, checking == (macro.expect() != null)));
      found.ifPresent(candidates::add);
      unbeatable += found.filter(Candidate::ranksFirst).isPresent() ? 1 : 0;
    }
    return candidates.stream()
        .sorted(
            Comparator.comparing((Candidate it) -> it.fit.quality())
                .thenComparing(it -> !it.suits)
                .thenComparing(it -> it.macro.file().equals(Builtins.ID)))
        .limit(Completions.MOST)
        .map(it -> proposal(it, typed, replaces))
        .toList();
  }

  private static Proposal proposal(Candidate candidate, String typed, Span replaces) {
    Snippet sentence = candidate.fit.sentence(candidate.pattern);
    String filter =
        sentence.plain().startsWith(typed) ? sentence.plain() : typed + " " + sentence.plain();
    return Proposal.of(candidate.pattern.toString(), Proposal.Kind.SENTENCE, replaces)
        .inserting(sentence)
        .filteredBy(filter)
        .detailed(candidate.macro.name().text())
        .documented(Summaries.withParams(candidate.macro).toString());
  }

  /** Whether the step is a Then, or an And or But that follows one. */
  private static boolean isOutcome(String keyword, FeatureFile file, Line line) {

    List<String> keywords = new ArrayList<>();
    FeatureCursor.blockAt(file, line.offset()).stream()
        .flatMap(block -> block.steps().stream())
        .filter(step -> step.span().start() < line.start())
        .forEach(step -> keywords.add(step.keyword()));
    keywords.add(keyword.strip());
    return keywords.stream()
        .filter(it -> !file.dialect().continues(it))
        .reduce((earlier, later) -> later)
        .filter(file.dialect()::isThen)
        .isPresent();
  }
}
