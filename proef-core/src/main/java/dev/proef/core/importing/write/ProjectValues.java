package dev.proef.core.importing.write;

import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.ConfigVariable;
import dev.proef.core.gen.Generators;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.reuse.Reachable;
import dev.proef.core.text.FreeName;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Spells references as the project knows them, and adds to its configuration what they need. A name
 * that the project uses for something else is never shared, lest a token go to another API.
 */
final class ProjectValues {

  private final Snapshot project;
  private final Imported source;
  private final Set<String> addresses;
  private final boolean seenBefore;
  private final Placeholders placeholders;
  private final TomlAdditions toml;
  private final Map<Part, String> keys = new HashMap<>();
  private final Set<Part> neverEmpty = new HashSet<>();
  private final Set<Part> pasted;
  private final Set<String> given = new HashSet<>();
  private final Set<String> projectSecrets = new HashSet<>();
  private final Set<String> unset = new LinkedHashSet<>();
  private final Set<String> secrets = new LinkedHashSet<>();
  private final Map<String, String> generators = new LinkedHashMap<>();

  /**
   * @param seenBefore whether the project has this source already, so that its names are ours
   */
  ProjectValues(
      Snapshot project,
      Imported source,
      Set<String> addresses,
      boolean seenBefore,
      Placeholders placeholders,
      TomlAdditions toml) {
    this.placeholders = placeholders;
    this.project = project;
    this.source = source;
    this.addresses = addresses;
    this.seenBefore = seenBefore;
    this.toml = toml;
    this.pasted = PastedValues.of(source);
    source.requests().forEach(it -> neverEmpty.addAll(it.url().beforeQuery().parts()));
    source.scopes().stream()
        .flatMap(it -> it.values().stream())
        .forEach(it -> neverEmpty.addAll(it.parts()));
    Pattern secret = Pattern.compile("secret:([\\w.-]+)}");
    for (String text : project.inputs().texts().values()) {
      secret.matcher(text).results().forEach(it -> projectSecrets.add(Naming.lower(it.group(1))));
    }
  }

  /** The keys that were given a stand-in, such as {@code [url] base}. */
  List<String> unset() {
    return List.copyOf(unset);
  }

  List<String> secrets() {
    return List.copyOf(secrets);
  }

  /** The YAML of each new generator, by name. */
  Map<String, String> generators() {
    return generators;
  }

  /** The secrets that some references read, also through variables. */
  Set<String> secretsOf(List<Part> references) {
    Function<Part, Collection<Part>> inside =
        it ->
            it.kind() == Kind.VARIABLE
                ? value(it.text()).orElse(ImportText.EMPTY).parts()
                : List.of();
    return Reachable.from(references, inside).stream()
        .filter(it -> it.kind() == Kind.SECRET)
        .map(this::key)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** As it is written in a pack, a feature or the configuration. */
  String spelt(ImportText text) {
    return text.spelt(this::spelt);
  }

  String spelt(Part part) {
    return pasted.contains(part) ? "${raw:" + plain(part).substring("${".length()) : plain(part);
  }

  private String plain(Part part) {
    return switch (part.kind()) {
      case LITERAL -> part.text().replace("${", "$${");
      case VARIABLE -> "${" + table(part.text()) + ":" + key(part) + "}";
      case SECRET -> "${secret:" + key(part) + "}";
      case CAPTURE -> "{{" + placeholders.capture(part.text()) + "}}";
      case FAKE -> "${fake:" + part.text() + "}";
      case DATE -> "${date:" + part.text() + "}";
      // A dry run must not depend on the shell that it is started from.
      case ENV -> "${env:" + part.text() + ":-" + (mayBeEmpty(part) ? "" : ImportPlan.UNSET) + "}";
      case ARGUMENT -> "${" + Naming.camel(part.text(), "value") + "}";
      case GENERATED -> "${gen:" + key(part) + "}";
    };
  }

  /** An unset environment variable is empty, as in a shell, but no address or path can be. */
  boolean mayBeEmpty(Part part) {
    return !neverEmpty.contains(part);
  }

  /** The name in the project of a variable, a secret or a generator. */
  String key(Part part) {
    String known = keys.get(part);
    if (known != null) {
      return known;
    }
    String key =
        switch (part.kind()) {
          case SECRET -> secret(part.text());
          case GENERATED -> generator(part.text());
          default -> variable(part.text());
        };
    keys.put(part, key);
    if (part.kind() == Kind.VARIABLE) {
      declare(part.text(), key);
    }
    return key;
  }

  /** Adds a key of {@code [vars]} that the source does not have, unless the project has it. */
  String derived(String name, String value) {
    Optional<String> same = keyWith("vars", value);
    if (same.isPresent()) {
      return same.get();
    }
    String key =
        FreeName.like(name, it -> existing("vars").containsKey(it) || !given.add("vars " + it));
    toml.add("vars", key, value);
    return key;
  }

  /** A name of its own where the plain one is taken: the source's name comes before it. */
  String chosen(String kind, String plain, Predicate<String> exists) {
    String scoped =
        Naming.camel(source.name().replaceFirst("(?i)\\W+api$", "") + " " + plain, "imported");
    String wanted = (seenBefore ? exists.test(scoped) : exists.test(plain)) ? scoped : plain;
    return FreeName.like(
        wanted,
        it -> (!seenBefore && exists.test(it)) || !given.add(kind + " " + Naming.lower(it)));
  }

  private String secret(String name) {
    String key =
        chosen(
            "secret",
            Naming.camel(name, "secret"),
            it -> projectSecrets.contains(Naming.lower(it)));
    secrets.add(key);
    return key;
  }

  private String generator(String text) {
    Generators existing = project.catalog(Phase.MAIN).generators();
    String key =
        FreeName.like(
            Naming.camel(text + (text.contains("\n") ? "" : " body"), "any"),
            it -> generators.containsKey(it) || existing.declaration(it).isPresent());
    generators.put(key, GeneratorText.of(text));
    return key;
  }

  private String variable(String name) {
    String table = table(name);
    String plain = Naming.camel(name, "value");
    Optional<String> same =
        value(name)
            .flatMap(ImportText::asLiteral)
            .flatMap(it -> keyWith(table, it))
            .filter(
                it -> (table.equals("url") && source.environments().isEmpty()) || it.equals(plain));
    return same.orElseGet(() -> chosen(table, plain, existing(table)::containsKey));
  }

  private void declare(String name, String key) {
    String table = table(name);
    if (existing(table).containsKey(key)) {
      return;
    }
    String written =
        value(name)
            .map(this::spelt)
            .orElse(table.equals("url") ? ImportPlan.UNSET_ADDRESS : ImportPlan.UNSET);
    toml.add(table, key, written);
    if (written.contains(ImportPlan.UNSET)
        && !written.contains("${env:")
        && source.environments().values().stream().noneMatch(it -> it.containsKey(name))) {
      unset.add("[" + table + "] " + key);
    }
    source
        .environments()
        .forEach(
            (profile, values) -> {
              ImportText own = values.get(name);
              if (own != null && !spelt(own).equals(written)) {
                toml.add("env." + Naming.slug(profile) + "." + table, key, spelt(own));
              }
            });
  }

  /** Of several environments none is the default, since the first may be production. */
  private Optional<ImportText> value(String name) {
    return Stream.concat(
            Stream.of(source.variables()),
            source.environments().values().stream().filter(it -> source.environments().size() == 1))
        .map(it -> it.get(name))
        .filter(Objects::nonNull)
        .max(Comparator.comparing(it -> !it.parts().isEmpty()))
        .filter(it -> !it.parts().isEmpty() || !addresses.contains(name));
  }

  private String table(String variable) {
    return addresses.contains(variable) ? "url" : "vars";
  }

  private Map<String, ConfigVariable> existing(String table) {
    return table.equals("url") ? project.settings().url() : project.settings().vars();
  }

  private Optional<String> keyWith(String table, String value) {
    return existing(table).values().stream()
        .filter(it -> it.value().text().equals(value))
        .map(ConfigVariable::name)
        .findFirst();
  }
}
