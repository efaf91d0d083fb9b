package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.pattern.SentencePattern;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hands out patterns of which no two match one sentence. Two can only if the words before the first
 * capture of one begin the other, so those words are kept apart.
 */
final class SentenceBook {
  private final List<SentencePattern> existing;
  private final NavigableSet<String> heads = new TreeSet<>();

  /** The heads that a capture follows. */
  private final Set<String> open = new HashSet<>();

  SentenceBook(List<SentencePattern> existing) {
    this.existing = existing;
    existing.stream().filter(it -> !it.literals().get(0).isEmpty()).forEach(this::add);
  }

  /** Such as <code>I get a task with owner {owner} and id {id}</code>. */
  SentencePattern sentence(ImportedRequest request, String macro, List<String> params) {
    String phrase = "I " + RequestPhrase.of(request);
    List<String> wordings = new ArrayList<>(List.of(phrase));
    wordings.add("I " + RequestPhrase.ofId(request));
    if (!request.folder().isEmpty()) {
      wordings.add(
          phrase + " in " + Naming.spaced(request.folder().get(request.folder().size() - 1)));
    }
    String last = "the request " + macro + " is sent";
    SentencePattern pattern =
        Stream.concat(
                wordings.stream(), IntStream.range(2, 10).mapToObj(n -> phrase + " (" + n + ")"))
            .map(it -> pattern(it.strip(), params))
            .filter(this::isFree)
            .findFirst()
            .orElseGet(() -> pattern(last, params));
    add(pattern);
    return pattern;
  }

  private static SentencePattern pattern(String phrase, List<String> params) {
    // "Find a pet by ID" names its argument already.
    int by = phrase.lastIndexOf(" by ");
    List<String> literals = new ArrayList<>();
    for (int i = 0; i < params.size(); i++) {
      String name = Naming.spaced(params.get(i));
      if (i > 0) {
        literals.add((i == params.size() - 1 ? " and " : ", ") + name + " ");
      } else if (by > 0
          && name.replace(" ", "")
              .endsWith(Naming.lower(phrase.substring(by + 4)).replace(" ", ""))) {
        literals.add(phrase.substring(0, by + 4) + name + " ");
      } else {
        literals.add(phrase + (phrase.contains(" with ") ? " for " : " with ") + name + " ");
      }
    }
    literals.add(params.isEmpty() ? phrase : "");
    return new SentencePattern(literals, params);
  }

  private void add(SentencePattern pattern) {
    heads.add(pattern.literals().get(0));
    if (!pattern.captures().isEmpty()) {
      open.add(pattern.literals().get(0));
    }
  }

  private boolean isFree(SentencePattern pattern) {
    String head = pattern.literals().get(0);
    String next = Objects.requireNonNullElse(heads.ceiling(head), "");
    return !(pattern.captures().isEmpty() ? next.equals(head) : next.startsWith(head))
        && IntStream.rangeClosed(1, head.length())
            .noneMatch(end -> open.contains(head.substring(0, end)))
        && existing.stream().noneMatch(it -> it.matches(pattern.toString()));
  }
}
