package dev.proef.core.importing.draft;

import dev.proef.core.importing.model.CredentialSigns;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.ImportedScenario;
import dev.proef.core.importing.model.LeftOut;
import dev.proef.core.importing.model.SecretName;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.reuse.Reachable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The requests of a source, read in the order in which its tool would send them, and what each
 * {@code {{name}}} means at that point.
 */
public final class SuiteDraft {
  private static final Pattern REFERENCE = Pattern.compile("\\{\\{([^{}]+)}}");
  private static final Pattern SYNTAX =
      Pattern.compile("(?s)\\s*(\\{.*}|\\[.*])\\s*|[a-z0-9_-]*/[a-z0-9_./-]*");
  private static final Pattern FORM_SYNTAX = Pattern.compile("[+&]|%\\p{XDigit}{2}");
  private static final int MAX_NESTED_READS = 200;

  /** A value that a request gives to later ones. */
  private record Supplied(RequestDraft by, ImportText value) {}

  private final List<RequestDraft> drafts = new ArrayList<>();
  private final Map<String, String> written = new HashMap<>();
  private final Map<String, ImportText> fixed = new HashMap<>();
  private final Map<String, Supplied> supplied = new HashMap<>();
  private final Map<String, ImportText> used = new LinkedHashMap<>();
  private final Map<String, Map<ImportText, String>> versions = new HashMap<>();
  private final Map<String, Map<String, ImportText>> profiles = new LinkedHashMap<>();
  private final Map<List<String>, String> secrets = new HashMap<>();
  private final Map<String, Set<String>> marked = new LinkedHashMap<>();
  private final List<LeftOut> leftOut = new ArrayList<>();
  private final Set<String> mentioned = new HashSet<>();
  private final Set<String> cleared = new HashSet<>();
  private final Set<String> expanding = new HashSet<>();
  private Function<String, Optional<ImportText>> dialect = name -> Optional.empty();
  private int nestedReads;
  private boolean endless;

  /** Starts the next request. References are read for it from now on. */
  public RequestDraft begin(SourceLine at, List<String> folder, String name) {
    drafts.add(new RequestDraft(at, folder, name));
    return current();
  }

  public RequestDraft current() {
    return drafts.get(drafts.size() - 1);
  }

  /** Sets what gives a meaning to names that only one tool has. */
  public void dialect(Function<String, Optional<ImportText>> names) {
    dialect = names;
  }

  /** Gives a variable a text, whose references are read when the variable is. */
  public void define(String name, String text) {
    fixed.remove(name);
    written.put(name, text);
  }

  public void define(String name, ImportText value) {
    cleared.remove(name);
    supplied.remove(name);
    fixed.put(name, value);
  }

  /** The source calls a variable secret. It stays so whatever value it is given later. */
  public void markSecret(String name, String value) {
    marked.computeIfAbsent(name, any -> new LinkedHashSet<>()).add(value);
  }

  public void profile(String name, Map<String, ImportText> values) {
    profiles.put(name, values);
  }

  public boolean isDefined(String name) {
    return written.containsKey(name) || fixed.containsKey(name) || supplied.containsKey(name);
  }

  /** From here on a name has a value that only the current request's scenario knows. */
  public void supply(String name, ImportText value) {
    cleared.remove(name);
    supplied.put(name, new Supplied(current(), value));
  }

  /** A script takes a variable's value away. */
  public void clear(String name) {
    cleared.add(name);
  }

  public void dependOn(RequestDraft supplier) {
    current().suppliers.add(supplier);
  }

  public void leaveOut(SourceLine at, String what) {
    leftOut.add(new LeftOut(at, what));
  }

  /** A secret in place of a literal. Different values get different names. */
  private ImportText secret(String name, ImportText value) {
    if (value.asLiteral().isEmpty()) {
      return value;
    }
    long taken = secrets.keySet().stream().filter(it -> it.get(0).equals(name)).count();
    RequestDraft request = current();
    String own =
        SecretName.of(name, value.asLiteral().get(), request.name, request.url, request.at);
    String free = secrets.containsValue(own) ? own + "_" + (taken + 1) : own;
    return ImportText.of(
        Kind.SECRET,
        secrets.computeIfAbsent(
            List.of(name, value.asLiteral().get()), any -> taken == 0 ? name : free));
  }

  /** Has the current request send a login through Hurl's option {@code user}. */
  public void user(ImportText name, String secretName, ImportText password) {
    current().option("user", name.plus(":").plus(secret(secretName, password)));
  }

  /** Reads the references in a text. */
  public ImportText text(String text) {
    return split(text, this::read);
  }

  /** Cuts a text at its references. */
  public static ImportText split(String text, Function<String, ImportText> meaning) {
    List<Part> parts = new ArrayList<>();
    Matcher reference = REFERENCE.matcher(text);
    int end = 0;
    while (reference.find()) {
      parts.add(new Part(Kind.LITERAL, text.substring(end, reference.start())));
      parts.addAll(meaning.apply(reference.group(1).strip()).parts());
      end = reference.end();
    }
    parts.add(new Part(Kind.LITERAL, text.substring(end)));
    return new ImportText(parts);
  }

  public ImportText read(String name) {
    mentioned.add(name);
    if (cleared.contains(name)) {
      current().unported("a script has unset " + name + " by now");
    }
    Supplied handed = supplied.get(name);
    if (handed != null) {
      dependOn(handed.by());
      return handed.value();
    }
    ImportText value = fixed.get(name);
    if (value == null && written.containsKey(name)) {
      value = expand(name, written.get(name));
      if (endless) {
        // It has no value, and neither has any variable that led to it.
        endless = !expanding.isEmpty();
        return ImportText.of(Kind.VARIABLE, name);
      }
    }
    if (value != null) {
      String literal = value.asLiteral().orElse("");
      // Where an environment has its own value, the variable must stay one.
      if (marked.containsKey(name)
          && !literal.isEmpty()
          && profiles.values().stream().noneMatch(it -> it.containsKey(name))) {
        markSecret(name, literal);
        return secret(name, value);
      } else if (isSyntax(name, value)) {
        return writtenOut(name, value);
      }
      return isSteady(value) ? variable(name, value) : value;
    }
    Optional<ImportText> special = dialect.apply(name).or(() -> DynamicVariables.of(name));
    if (special.isEmpty() && name.startsWith("$")) {
      current().unported("the dynamic variable " + name + " has no counterpart");
    }
    return special.orElse(ImportText.of(Kind.VARIABLE, name));
  }

  /** The text with the values of its variables, as far as they are plain. */
  public String spelled(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(it -> Matcher.quoteReplacement(written.getOrDefault(it.group(1), it.group())));
  }

  /**
   * The source's tool pastes a value, where proef escapes it. So a piece of JSON or of a path is
   * written out where it is used, unless it may be a credential.
   */
  private static boolean isSyntax(String name, ImportText value) {
    return SYNTAX.matcher(value.asLiteral().orElse("")).matches()
        && !CredentialSigns.mayNameOne(name);
  }

  /** Reads a query, in which the source's tool leaves a variable's {@code +} to mean a space. */
  ImportText query(String text) {
    return split(
        text,
        name -> {
          boolean readElsewhere = used.containsKey(name);
          ImportText read = read(name);
          ImportText value = read.only(Kind.VARIABLE).map(used::get).orElse(ImportText.EMPTY);
          if (!value.asLiteral().orElse("").contains("+")
              || CredentialSigns.mayNameOne(name + text)) {
            return read;
          }
          if (!readElsewhere) {
            used.remove(name);
          }
          return writtenOut(name, value);
        });
  }

  /**
   * Whether a value may have what means something else in a form: it does in some environment, or
   * is not known yet.
   */
  boolean mayHaveFormSyntax(ImportText value) {
    return Reachable.from(value.parts(), this::partsOf).stream()
        .anyMatch(
            it ->
                switch (it.kind()) {
                  case LITERAL -> FORM_SYNTAX.matcher(it.text()).find();
                  case VARIABLE -> !used.containsKey(it.text());
                  case FAKE, DATE -> false;
                  default -> true;
                });
  }

  /** Those of a variable's values in all environments. */
  private List<Part> partsOf(Part variable) {
    return Stream.concat(Stream.of(used), profiles.values().stream())
        .filter(any -> variable.kind() == Kind.VARIABLE)
        .flatMap(it -> it.getOrDefault(variable.text(), ImportText.EMPTY).parts().stream())
        .toList();
  }

  /**
   * What each reference of a text stands for, be it in braces or one that {@code read} alone knows.
   */
  static Stream<ImportText> references(String text, Function<String, ImportText> read) {
    return Stream.concat(
        REFERENCE.matcher(text).results().map(it -> read.apply(it.group())),
        read.apply(text).parts().stream()
            .filter(it -> it.kind() != Kind.LITERAL)
            .map(it -> ImportText.of(it.kind(), it.text())));
  }

  /** No profile can change a value that stands in the request itself. */
  private ImportText writtenOut(String name, ImportText value) {
    if (profiles.values().stream().anyMatch(it -> !it.getOrDefault(name, value).equals(value))) {
      current().unported(name + " is written out, but another environment gives it another value");
    }
    return value;
  }

  private ImportText expand(String name, String text) {
    nestedReads = expanding.isEmpty() ? 0 : nestedReads + 1;
    if (nestedReads > MAX_NESTED_READS || !expanding.add(name)) {
      current().unported("a variable refers to itself, or to over " + MAX_NESTED_READS + " others");
      endless = true;
      return ImportText.EMPTY;
    }
    ImportText value = text(text);
    expanding.remove(name);
    return value;
  }

  /** Whether a value is the same all through a run, and so can be kept in the configuration. */
  private static boolean isSteady(ImportText value) {
    return value.parts().stream()
        .allMatch(it -> it.kind() == Kind.LITERAL || it.kind() == Kind.VARIABLE);
  }

  /** A variable that is given another value midway becomes two. */
  private ImportText variable(String name, ImportText value) {
    Map<ImportText, String> names = versions.computeIfAbsent(name, any -> new HashMap<>());
    String numbered = names.isEmpty() ? name : name + "_" + (names.size() + 1);
    String chosen = names.computeIfAbsent(value, any -> numbered);
    used.put(chosen, value);
    return ImportText.of(Kind.VARIABLE, chosen);
  }

  /** Keeps of the profiles what a request reads, directly or through another of their values. */
  private void pruneProfiles() {
    int known;
    do {
      known = mentioned.size();
      profiles.values().stream()
          .flatMap(values -> values.entrySet().stream())
          .filter(it -> mentioned.contains(it.getKey()))
          .flatMap(it -> it.getValue().all(Kind.VARIABLE).stream())
          .toList()
          .forEach(this::read);
    } while (mentioned.size() > known);
    profiles.values().forEach(values -> values.keySet().retainAll(mentioned));
  }

  public Imported finish(String name) {
    pruneProfiles();
    drafts.forEach(it -> UnsendableValues.park(it, used));
    List<ImportedRequest> requests = drafts.stream().map(RequestDraft::build).toList();
    List<LeftOut> all = new ArrayList<>(leftOut);
    drafts.forEach(draft -> all.addAll(draft.leftOut));
    List<ImportedScenario> scenarios = ScenarioGrouping.of(drafts, requests);
    return new Imported(name, requests, scenarios, used, profiles, marked, all);
  }
}
