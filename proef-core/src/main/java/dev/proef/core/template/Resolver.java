package dev.proef.core.template;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.gen.Datum;
import dev.proef.core.template.Filler.Origin;
import dev.proef.core.template.Filler.Supplied;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the references of one scenario. It counts fakes, and remembers which secrets and globals
 * were read.
 */
public final class Resolver {
  /** How deep references may lead to others. */
  public static final int MAX_DEPTH = 8;

  /** The most characters that one value may grow to. */
  public static final int MAX_LENGTH = 4 << 20;

  /** The most references that one value may take. */
  public static final int MAX_REFERENCES = 50_000;

  private static final int MOST_JOINED = 200;

  /** What becomes of a global that has no value. */
  public interface UnsetGlobals {
    /** The text to use instead; absent when the lack of one was reported as an error. */
    Optional<String> standIn(String name, Location reference);

    /** Whether a global counts as having none, whatever is saved now. */
    default boolean disregards(String name) {
      return false;
    }
  }

  /** The source of generated values. */
  public interface Generated {
    /**
     * The value of a generator; absent after an error, which has been reported.
     *
     * @param unknown the error for a name that is not among the known ones
     */
    Optional<Datum> value(
        String name, Location reference, Function<Collection<String>, Diagnostic> unknown);
  }

  private final Values values;
  private final String fakeScope;
  private final SharedTemplates templates;
  private final UnsetGlobals unsetGlobals;
  private final Consumer<Diagnostic> problems;
  private final Generated generated;
  private final Set<String> saved = new HashSet<>();
  private final SortedSet<String> secrets = new TreeSet<>(CodePoints.ORDER);
  private final SortedSet<String> globals = new TreeSet<>(CodePoints.ORDER);
  private final SortedSet<String> plainVariables = new TreeSet<>();
  private boolean readDate;
  private int fakes;
  private int referencesLeft;

  /** For text outside any scenario, where a generator has no value. */
  public Resolver(Values values, UnsetGlobals unsetGlobals, Consumer<Diagnostic> problems) {
    this(
        values,
        values.runId(),
        new SharedTemplates(),
        unsetGlobals,
        (name, reference, unknown) -> Optional.empty(),
        problems);
  }

  /**
   * @param fakeScope see {@link Fakes#value}
   */
  public Resolver(
      Values values,
      String fakeScope,
      SharedTemplates templates,
      UnsetGlobals unsetGlobals,
      Generated generated,
      Consumer<Diagnostic> problems) {
    this.generated = generated;
    this.values = values;
    this.fakeScope = fakeScope;
    this.templates = templates;
    this.unsetGlobals = unsetGlobals;
    this.problems = problems;
  }

  /** The secrets referenced so far. */
  public SortedSet<String> secrets() {
    return Collections.unmodifiableSortedSet(secrets);
  }

  /** The globals referenced so far, set or not. */
  public SortedSet<String> globals() {
    return Collections.unmodifiableSortedSet(globals);
  }

  /** The environment variables referenced so far that are not masked. */
  public SortedSet<String> plainVariables() {
    return Collections.unmodifiableSortedSet(plainVariables);
  }

  /** Whether a value so far depends on when it was asked for, as a global and a date do. */
  public boolean readsTheMoment() {
    return readDate || !globals.isEmpty();
  }

  /** From here on, a global is what its scenario has just captured. */
  public void markSaved(String global) {
    saved.add(global);
  }

  /** Whether a value holds a global as it was before its scenario saved it. */
  public boolean isStale(Filler value) {
    return !saved.isEmpty()
        && Resolved.holds(
            value,
            it ->
                (it.origin() == Origin.GLOBAL || it.origin() == Origin.STAND_IN)
                    && saved.contains(it.name()));
  }

  /** How many fakes have been drawn. */
  public int fakesDrawn() {
    return fakes;
  }

  /**
   * The text with the value of each reference; absent when one has none, which has been reported.
   *
   * @param owner where to report what no file spells
   */
  public Optional<Resolved> resolve(MappedText text, Scope arguments, Location owner) {
    return resolve(templates.of(text), arguments, owner);
  }

  public Optional<Resolved> resolve(Template text, Scope arguments, Location owner) {
    referencesLeft = MAX_REFERENCES;
    return Optional.ofNullable(expand(text, arguments, owner, MAX_DEPTH));
  }

  /**
   * Resolves a step's label, whose fakes repeat those that the step drew from {@code firstFake} on.
   */
  public Optional<Resolved> resolveLabel(
      MappedText text, Scope arguments, Location owner, int firstFake) {
    int drawn = fakes;
    fakes = firstFake;
    Optional<Resolved> label = resolve(text, arguments, owner);
    fakes = Math.max(fakes, drawn);
    return label;
  }

  private @Nullable Resolved expand(Template template, Scope arguments, Location owner, int depth) {
    MappedText text = template.text();
    if (template.cuts().isEmpty()) {
      return Resolved.of(template.rest().text());
    }
    if (depth <= 0) {
      Template.Cut first = template.cuts().get(0);
      problems.accept(
          Code.DEPTH_EXCEEDED.at(
              Objects.requireNonNullElse(first.written(), owner),
              "`"
                  + first.reference().span().of(text.text())
                  + "` is still a reference after "
                  + MAX_DEPTH
                  + " rounds of replacing; does it lead back to itself?"));
      referencesLeft = -1;
      return null;
    }
    List<Resolved.Part> parts = new ArrayList<>(2 * template.cuts().size() + 1);
    long weight = text.length();
    boolean failed = false;
    for (Template.Cut cut : template.cuts()) {
      Location site = depth < MAX_DEPTH || cut.site() == null ? owner : cut.site();
      Filler value = value(text, cut, arguments, site, depth);
      if (referencesLeft < 0) {
        return null;
      }
      failed |= value == null;
      if (value != null) {
        weight += Resolved.weight(value);
        Resolved.Spliced spliced = new Resolved.Spliced(value, site);
        write(cut.before(), parts);
        if (cut.namesVariable() && isName(spliced)) {
          write(new Resolved.Written(Resolved.of(List.of(spliced)).spelt()), parts);
        } else {
          parts.add(spliced);
        }
      }
      if (--referencesLeft < 0 || weight > MAX_LENGTH) {
        problems.accept(
            Code.LIMIT_EXCEEDED.at(
                site,
                "this reference grows past the limit of "
                    + MAX_LENGTH
                    + " characters or "
                    + MAX_REFERENCES
                    + " references"));
        referencesLeft = -1;
        return null;
      }
    }
    write(template.rest(), parts);
    return failed ? null : new Resolved(parts, weight);
  }

  /** Adds text. A placeholder that a value helps to name must end up in one part. */
  private static void write(Resolved.Written text, List<Resolved.Part> parts) {
    int last = parts.size() - 1;
    if (text.text().length() == 0) {
      return;
    }
    if (last >= 0
        && parts.get(last) instanceof Resolved.Written before
        && before.text().segments().size() < MOST_JOINED) {
      MappedText both = new MappedText.Builder().append(before.text()).append(text.text()).build();
      parts.set(last, new Resolved.Written(both));
    } else {
      parts.add(text);
    }
  }

  /** Whether a value can help to name a variable, as in <code>{{${user}Token}}</code>. */
  private static boolean isName(Resolved.Spliced value) {
    return !Resolved.holds(value.value(), it -> it.masked() || it.origin() == Origin.GENERATED)
        && Resolved.of(List.of(value)).spelt().text().chars().allMatch(Template::isInName);
  }

  private @Nullable Filler value(
      MappedText text, Template.Cut cut, Scope arguments, Location site, int depth) {
    Reference reference = cut.reference();
    if (!cut.sound()) {
      return fail(ReferenceSyntax.problem(text, reference, site).orElseThrow());
    }
    Name key = cut.key();
    String name = key.text();
    Namespace namespace = cut.namespace();
    if (namespace == null) {
      MappedText argument = arguments.texts().get(name);
      if (argument == null) {
        Set<String> known = arguments.texts().keySet();
        return fail(ReferenceSyntax.unknownArgument(text, reference, known, site).orElseThrow());
      }
      Resolved given = arguments.resolved().get(name);
      if (given != null) {
        return given.asValue();
      }
      return argument.text().contains("${")
          ? authored(Template.of(argument), arguments, site, depth)
          : new Filler.Authored(Resolved.of(argument));
    }
    Location written = Objects.requireNonNullElse(cut.written(), site);
    return switch (namespace) {
      case URL -> authored(lookUp(values.url(), "url", text, key, site), arguments, site, depth);
      case VARS -> authored(lookUp(values.vars(), "vars", text, key, site), arguments, site, depth);
      case ENV ->
          values.environment().containsKey(name) || reference.fallback().isEmpty()
              ? environment(name, written)
              : authored(
                  Template.of(text.slice(reference.fallback().get().span())),
                  arguments,
                  site,
                  depth);
      case RUN -> made(name, values.runId(), written);
      case DATE -> {
        readDate = true;
        yield made(name, RunDate.text(name, values.start()), written);
      }
      case FAKE -> made(name, Fakes.value(fakeScope, name, fakes++), written);
      case GEN -> drawn(text, key, written);
      case GLOBAL -> global(name, written);
      case SECRET -> {
        secrets.add(name);
        yield Filler.secret(name, written);
      }
      case BASE64, JSON, URLENCODE, RAW -> {
        Filler operand =
            depth > 0
                ? value(text, cut.operand(), arguments, site, depth - 1)
                : fail(
                    Code.DEPTH_EXCEEDED.at(
                        written, "this reference wraps more than " + MAX_DEPTH + " others"));
        yield operand == null ? null : new Filler.Wrapped(namespace, operand, written);
      }
    };
  }

  private static Filler made(String name, String text, Location written) {
    return new Supplied(Origin.MADE, name, Datum.reading(text), written, false);
  }

  private @Nullable Filler authored(
      @Nullable Template text, Scope arguments, Location site, int depth) {
    Resolved resolved = text == null ? null : expand(text, arguments, site, depth - 1);
    return resolved == null ? null : resolved.asValue();
  }

  private @Nullable Template lookUp(
      Map<String, MappedText> table, String tableName, MappedText text, Name key, Location site) {
    MappedText value = table.get(key.text());
    if (value == null) {
      String lead = "`[" + tableName + "]` in proef.toml has no key";
      problems.accept(
          ReferenceSyntax.misspelt(Code.MISSING_CONFIG_VAR, lead, text, key, table.keySet(), site));
    }
    return value == null ? null : templates.of(value);
  }

  private @Nullable Filler environment(String name, Location written) {
    String value = values.environment().get(name);
    if (value == null) {
      return fail(
          Code.MISSING_ENV
              .at(written, "the environment variable `" + name + "` is not set")
              .withHelp(
                  "export it, put it in the file given by `--env-file` (in an editor, the settings `proef.envFile` or `proef.variables`), or give a default: `${env:"
                      + name
                      + ":-value}`"));
    }
    // The JVM puts this character in place of bytes that it cannot decode.
    if (value.indexOf('\uFFFD') >= 0) {
      return fail(
          Code.MISSING_ENV.at(
              written, "the environment variable `" + name + "` is not valid UTF-8"));
    }
    boolean masked =
        name.startsWith(Credentials.SECRET_VARIABLE)
            || Credentials.isCredentialVariable(name)
            || values.isCredential(HiddenValue.Source.ENVIRONMENT, name, value);
    if (!masked) {
      plainVariables.add(name);
    }
    return new Supplied(Origin.ENVIRONMENT, name, Datum.reading(value), written, masked);
  }

  private @Nullable Filler global(String name, Location written) {
    if (saved.contains(name)) {
      return new Supplied(Origin.SAVED, name, Datum.of("{{" + name + "}}"), written, false);
    }
    globals.add(name);
    SavedGlobal value = values.globals().get(name);
    if (value != null && !unsetGlobals.disregards(name)) {
      boolean masked =
          value.masked() || values.isCredential(HiddenValue.Source.GLOBAL, name, value.text());
      return new Supplied(Origin.GLOBAL, name, value.datum(), written, masked);
    }
    return unsetGlobals
        .standIn(name, written)
        .map(text -> new Supplied(Origin.STAND_IN, name, Datum.of(text), written, false))
        .orElse(null);
  }

  private @Nullable Filler drawn(MappedText text, Name key, Location written) {
    return generated
        .value(
            key.text(),
            written,
            known ->
                ReferenceSyntax.misspelt(
                    Code.UNKNOWN_GENERATOR, "no generator is named", text, key, known, written))
        .map(datum -> new Supplied(Origin.GENERATED, key.text(), datum, written, false))
        .orElse(null);
  }

  private @Nullable Filler fail(Diagnostic problem) {
    problems.accept(problem);
    return null;
  }
}
