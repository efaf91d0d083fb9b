package dev.proef.core.importing.write;

import dev.proef.core.importing.model.CredentialSigns;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.MarkedText;
import dev.proef.core.importing.model.SecretName;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.MultiStringSearch;
import dev.proef.core.text.TakenNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the credentials of a source, by their names and their use, and puts secrets for them. */
final class CredentialSweep {
  private static final Pattern SCHEME =
      Pattern.compile("(?i)(bearer|basic|token|bot|jwt|apikey|oauth) +");
  private static final Pattern NOT_A_VALUE = Pattern.compile("\\s*|true|false|null");

  private static final Pattern URL_PASSWORD = Pattern.compile("(://[^/:@\\s]*+:)([^/@\\s]++)@");

  private final Imported source;
  private final Set<String> secretVariables = new HashSet<>();
  private final Set<String> usedAsCredential = new HashSet<>();
  private final TakenNames names = new TakenNames();

  /** The name of each credential, by its value. */
  private final Map<String, String> secrets = new HashMap<>();

  private final MultiStringSearch search = new MultiStringSearch();

  private @Nullable ImportedRequest current;

  CredentialSweep(Imported source) {
    this.source = source;
    for (ImportedRequest request : source.requests()) {
      RequestTexts.references(request, Kind.SECRET)
          .forEach(it -> names.add(Naming.camel(it, "secret")));
    }
    for (Map<String, ImportText> scope : source.scopes()) {
      scope.forEach(
          (name, value) -> {
            names.add(Naming.camel(name, "secret"));
            if (isSecret(name, value.asLiteral().orElse(""))) {
              useAsCredential(name);
            }
          });
    }
    source.marked().forEach(this::addMarked);
    // Looking twice lets a value that is known from one place be found in an earlier one.
    source.requests().forEach(this::swept);
    source.scopes().forEach(this::swept);
  }

  /** Of a variable with several values, a copy of one must not stand for another. */
  private void addMarked(String name, Set<String> values) {
    names.add(Naming.camel(name, "secret"));
    for (String value : values) {
      if (!NOT_A_VALUE.matcher(value).matches()) {
        secretFor(value, () -> values.size() == 1 ? name : freeName(name, value));
      }
    }
  }

  /** The source with a secret in place of each credential. */
  Imported swept() {
    Map<String, Map<String, ImportText>> environments = new LinkedHashMap<>();
    source.environments().forEach((name, it) -> environments.put(name, swept(it)));
    return source.with(
        source.requests().stream().map(this::swept).toList(),
        swept(source.variables()),
        environments);
  }

  private ImportedRequest swept(ImportedRequest request) {
    current = request;
    ImportedRequest swept = RequestTexts.rewritten(request, this::swept, this::masked);
    current = null;
    return swept;
  }

  private Map<String, ImportText> swept(Map<String, ImportText> variables) {
    Map<String, ImportText> kept = new LinkedHashMap<>();
    variables.forEach(
        (name, value) -> {
          if (!secretVariables.contains(name)) {
            kept.put(name, swept(RequestTexts.Spot.FIELD, name, value));
          }
        });
    return kept;
  }

  /** Prose or script without the credentials that it quotes. */
  String masked(String text) {
    String masked = text;
    for (String value : credentialsIn(text)) {
      masked =
          Credentials.isOrdinary(value)
              ? masked.replace('"' + value + '"', "\"***\"").replace("'" + value + "'", "'***'")
              : masked.replace(value, Credentials.MASK);
    }
    return CredentialSigns.TOKEN.matcher(masked).replaceAll(Credentials.MASK);
  }

  /** A name such as {@code key} says so only with a value that looks like one. */
  private static boolean isSecret(String name, String value) {
    return CredentialSigns.isSecretName(name)
        || (Credentials.isCredentialHeader(name) && looksRandom(value))
        || CredentialSigns.TOKEN.matcher(value).matches();
  }

  private void useAsCredential(String variable) {
    if (!usedAsCredential.add(variable)) {
      return;
    }
    List<ImportText> values =
        source.scopes().stream().map(it -> it.get(variable)).filter(Objects::nonNull).toList();
    List<String> literals = values.stream().flatMap(it -> it.asLiteral().stream()).toList();
    if (values.isEmpty() || !literals.isEmpty()) {
      secretVariables.add(variable);
      names.add(Naming.camel(variable, "secret"));
      literals.stream()
          .filter(it -> !NOT_A_VALUE.matcher(it).matches())
          .forEach(it -> secretFor(it, () -> variable));
    } else {
      values.forEach(this::useAsCredential);
    }
  }

  private void useAsCredential(ImportText text) {
    text.all(Kind.VARIABLE).forEach(this::useAsCredential);
  }

  private ImportText swept(RequestTexts.Spot spot, String name, ImportText text) {
    MarkedText marked = new MarkedText(text);
    String written = marked.text();
    boolean credential =
        switch (spot) {
          case CREDENTIAL -> true;
          case HEADER -> Credentials.isCredentialHeader(name) || CredentialSigns.isSecretName(name);
          case FIELD ->
              isSecret(name, text.asLiteral().orElse(""))
                  || (name.equals("user") && written.contains(":"));
          case TEXT -> false;
        };
    if (credential) {
      Matcher scheme = SCHEME.matcher(written);
      int afterLogin =
          spot == RequestTexts.Spot.FIELD && name.equals("user") ? written.indexOf(':') + 1 : 0;
      int start = scheme.lookingAt() ? scheme.end() : afterLogin;
      String wanted =
          !name.equalsIgnoreCase("authorization") ? name.replaceFirst("(?i)^x-", "") : "token";
      written = written.substring(0, start) + hidden(marked, wanted, written.substring(start));
    } else {
      written = hiddenByName(marked, written);
      written =
          URL_PASSWORD
              .matcher(written)
              .replaceAll(
                  it ->
                      Matcher.quoteReplacement(
                          it.group(1) + hidden(marked, "password", it.group(2)) + "@"));
    }
    for (String literal : marked.restored(written).all(Kind.LITERAL)) {
      for (Matcher token = CredentialSigns.TOKEN.matcher(literal); token.find(); ) {
        secretFor(token.group(), () -> freeName("token", token.group()));
      }
    }
    for (String value : credentialsIn(written)) {
      if (looksRandom(value)) {
        String secret = Objects.requireNonNull(secrets.get(value));
        written = written.replace(value, marked.word(new Part(Kind.SECRET, secret)));
      }
    }
    return new ImportText(marked.restored(written).parts().stream().map(this::asSecret).toList());
  }

  /** The name of a credential, which is known from now on. */
  private String secretFor(String value, Supplier<String> newName) {
    String name = secrets.get(value);
    if (name == null) {
      name = newName.get();
      secrets.put(value, name);
      search.add(value);
    }
    return name;
  }

  /** Longest first, since replacing a credential inside another would leave the other's rest. */
  private Set<String> credentialsIn(String text) {
    Set<String> found =
        new TreeSet<>(
            Comparator.comparingInt(String::length)
                .reversed()
                .thenComparing(Comparator.naturalOrder()));
    search.find(text, (start, end) -> found.add(text.substring(start, end)));
    found.retainAll(secrets.keySet());
    return found;
  }

  private static boolean looksRandom(String value) {
    return !Credentials.isOrdinary(value);
  }

  private Part asSecret(Part part) {
    if (part.kind() == Kind.VARIABLE && CredentialSigns.isSecretName(part.text())) {
      useAsCredential(part.text());
    }
    return part.kind() == Kind.VARIABLE && secretVariables.contains(part.text())
        ? new Part(Kind.SECRET, part.text())
        : part;
  }

  private String hiddenByName(MarkedText marked, String text) {
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (NamedValues.Found it :
        NamedValues.in(
            text, (name, value) -> isSecret(name, marked.restored(value).asLiteral().orElse("")))) {
      out.append(text, copied, it.start())
          .append(hidden(marked, it.name(), text.substring(it.start(), it.end())));
      copied = it.end();
    }
    return out.append(text, copied, text.length()).toString();
  }

  private String freeName(String name, String value) {
    String wanted = Naming.camel(name, "secret");
    if (current != null && names.contains(wanted)) {
      wanted =
          Naming.camel(
              SecretName.of(name, value, masked(current.name()), current.url(), current.at()),
              "secret");
    }
    return names.take(wanted);
  }

  /** What to write for a credential. Of one with references, only a random-looking rest goes. */
  private String hidden(MarkedText marked, String name, String value) {
    ImportText text = marked.restored(value);
    useAsCredential(text);
    StringBuilder out = new StringBuilder();
    for (Part part : text.parts()) {
      if (part.kind() != Kind.LITERAL) {
        out.append(marked.word(part));
      } else if (NOT_A_VALUE.matcher(part.text()).matches()
          || (text.parts().size() > 1
              && !(looksRandom(part.text()) && part.text().matches(".*[0-9].*")))) {
        out.append(part.text());
      } else {
        String secret = secretFor(part.text(), () -> freeName(name, part.text()));
        out.append(marked.word(new Part(Kind.SECRET, secret)));
      }
    }
    return out.toString();
  }
}
