package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says in a few words what a request does, starting with a verb. */
public final class RequestPhrase {
  private static final int MOST_WORDS = 12;
  private static final Set<String> VERBS =
      Set.of(
          """
          accept acknowledge activate add adopt apply approve archive assign attach authenticate
          authorize ban begin block bulk call cancel change check clear clone close commit compare
          complete confirm connect consume convert copy count create deactivate decline delete
          deploy disable dismiss download edit enable end execute export extract favorite fetch
          filter find follow fork generate get grant import initiate insert install invite join
          leave link list load lock log login logout look make mark merge migrate modify move open
          partially patch pause pin ping place post preview promote publish purge put query read
          refresh register reject remove rename render replace request resend reset restore resume
          retrieve retry revoke run save search send set share show sign star start stop submit
          subscribe sync terminate test transfer trigger try unban unblock unfavorite unfollow unlink
          unlock unpin unstar unsubscribe unwatch update upload upsert validate verify view watch
          write
          """
              .split("\\s"));
  private static final Pattern LOOSE_END =
      Pattern.compile(
          "( (a|an|the|of|to|for|in|on|by|with|from|and|or|that|which|is|as|if|has))+$");

  private RequestPhrase() {}

  /** Such as {@code list the open tasks}, from the name, else the id, else the method and path. */
  public static String of(ImportedRequest request) {
    String name = request.name().strip().split("(?<![. ][a-z])[.:;!?](\\s|$)|\\s[(\\[]|\\R", 2)[0];
    name = Naming.oneLine(name.replaceAll("[{}<>\"“”`$*|\\\\]", " "));
    if (name.isEmpty()) {
      return request.id().isEmpty() ? ofPath(request) : ofId(request);
    }
    return of(request, name);
  }

  /** An id such as {@code orgCreateHook} has its verb in the middle. */
  static String ofId(ImportedRequest request) {
    List<String> words = new ArrayList<>(Naming.words(request.id()));
    IntStream.range(0, words.size())
        .filter(i -> VERBS.contains(words.get(i)))
        .findFirst()
        .ifPresent(i -> words.add(0, words.remove(i)));
    return words.isEmpty() ? ofPath(request) : of(request, String.join(" ", words));
  }

  private static String of(ImportedRequest request, String name) {
    // Outside title case, a capital marks a proper name, unless the path has the word.
    String path = request.url().withReferences(it -> "");
    boolean titled = !Pattern.compile(" \\p{Ll}{5}").matcher(name).find();
    List<String> words = new ArrayList<>();
    for (String word : name.split(" ", -1)) {
      words.add(
          (titled || words.isEmpty() || path.contains(Naming.lower(word).replaceFirst("s$", "")))
                  && word.matches("\\p{Lu}[^\\p{Lu}]*")
              ? Naming.lower(word)
              : word);
    }
    if (words.size() > MOST_WORDS) {
      String cut =
          String.join(" ", words.subList(0, MOST_WORDS)).replaceFirst("(?<=\\w \\w{1,20}),.*", "");
      words = new ArrayList<>(List.of(LOOSE_END.matcher(cut).replaceFirst("").split(" ", -1)));
    }
    String first = Naming.lower(words.get(0));
    Optional<String> verb =
        Stream.of(
                first,
                first.replaceFirst("[sd]$", ""),
                first.replaceFirst("es$", ""),
                first.replaceFirst("ies$", "y"),
                first.replaceFirst("^returns?$", "get"))
            .filter(VERBS::contains)
            .findFirst();
    if (verb.isPresent() && (words.size() > 1 || verb.get().equals(first))) {
      words.set(0, verb.get());
      for (int i = 2; i < Math.min(3, words.size()) && words.get(1).matches("or|and"); i++) {
        String second = words.get(i).replaceFirst("s$", "");
        words.set(i, VERBS.contains(second) ? second : words.get(i));
      }
    } else if (words.size() < 2
        || !words.get(1).matches("an?|the")
        || first.matches("whether|is|all|for|in|on|with")) {
      words.add(
          0, first.equals("whether") ? "check" : request.method().equals("GET") ? "get" : "send");
    }
    return String.join(" ", words).strip();
  }

  private static String ofPath(ImportedRequest request) {
    String path = request.url().withReferences(it -> "").replaceFirst("\\?.*", "");
    List<String> segments =
        Stream.of(path.split("/", -1))
            .filter(it -> it.matches("(?!api$|v[0-9]+$)[A-Za-z][A-Za-z_.-]*[0-9]?"))
            .toList();
    String what =
        Naming.spaced(
            String.join(" ", segments.subList(Math.max(0, segments.size() - 3), segments.size())));
    return Naming.lower(request.method())
        + (request.method().equals("POST") ? " to " : " ")
        + (what.isEmpty() ? "the root" : what);
  }
}
