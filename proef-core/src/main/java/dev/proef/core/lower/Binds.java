package dev.proef.core.lower;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.Parsed;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.Table;
import dev.proef.core.template.Namespace;
import dev.proef.core.template.Reference;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import dev.proef.core.text.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves {@code bind:} tables, and checks that a fragment gets every variable that it reads. */
final class Binds {
  private final Context context;
  private final Map<FileId, Optional<List<Bind>>> byPack = new HashMap<>();

  Binds(Context context) {
    this.context = context;
  }

  /** A pack's binds, which resolve once per scenario. Absent after an error. */
  Optional<List<Bind>> of(Pack pack) {
    return byPack.computeIfAbsent(
        pack.id(), file -> over(Optional.of(List.of()), pack.bind(), file, Map.of()));
  }

  /** An outer scope's binds with a table's own on top, in name order. Absent after an error. */
  Optional<List<Bind>> over(
      Optional<List<Bind>> outer, Table table, FileId file, Map<String, MappedText> arguments) {
    if (table.isEmpty()) {
      return outer;
    }
    Map<String, Bind> merged = new TreeMap<>(CodePoints.ORDER);
    outer.ifPresent(binds -> binds.forEach(bind -> merged.put(bind.name(), bind)));
    boolean sound = outer.isPresent();
    for (Table.Item row : table.rows()) {
      Bind bind = resolve(row, new Location(file, row.key().span()), arguments);
      if (bind == null) {
        sound = false;
      } else {
        merged.put(bind.name(), bind);
      }
    }
    return sound ? Optional.of(List.copyOf(merged.values())) : Optional.empty();
  }

  private @Nullable Bind resolve(Table.Item row, Location key, Map<String, MappedText> arguments) {
    MappedText written = row.value();
    String name = row.key().text();
    for (Reference reference : Reference.findAll(written.text())) {
      if (reference.namespace().equals(Optional.of(Namespace.SECRET))) {
        if (reference.span().equals(CodePoints.trimmed(written.text(), 0, written.length()))) {
          return new Bind(name, key, written, reference.key().text());
        }
        context.report(
            Code.SECRET_IN_COMPOSITE_BIND
                .at(
                    written.locate(reference.span()).orElse(key),
                    "a secret must be the whole value of `" + name + "`")
                .withHelp("bind the secret alone, and write the text around it in the fragment"));
        return null;
      }
    }
    MappedText value = context.resolve(written, arguments, key);
    if (value == null) {
      return null;
    }
    for (int i = 0; i < value.length(); i++) {
      if (Character.isISOControl(value.text().charAt(i))) {
        context.reportSpliced(
            value,
            new Span(i, value.length()),
            key,
            location ->
                Code.MULTILINE_BIND
                    .at(
                        location,
                        "the value bound to `"
                            + name
                            + "` holds a line break, a tab or another control character")
                    .withHelp(
                        "a bound value is one line; splice longer text into a `hurl` block instead"));
        return null;
      }
    }
    return new Bind(name, key, value, null);
  }

  /** Checks one {@code ref} step against what earlier steps captured. */
  void check(
      Location ref,
      Fragment fragment,
      boolean requestOnly,
      List<Bind> binds,
      Set<String> captured) {
    Set<String> supplied = new HashSet<>(context.resolver().secrets());
    fragment.supplies().forEach(name -> supplied.add(name.text()));
    for (Bind bind : binds) {
      if (bind.secret() != null) {
        supplied.add(bind.name());
      }
    }
    for (Bind bind : binds) {
      if (bind.secret() == null) {
        checkValue(bind, name -> supplied.contains(name) || captured.contains(name));
        supplied.add(bind.name());
        if (captured.contains(bind.name())) {
          context.report(
              Code.BIND_SHADOWS_CAPTURE
                  .at(
                      context.sentence().location(),
                      "binding `"
                          + bind.name()
                          + "` replaces what an earlier step captured under that name")
                  .withRelated(bind.key(), "bound here")
                  .withHelp("rename the capture or the variable if the captured value was meant"));
        }
      }
    }
    for (Name need : fragment.needs(requestOnly)) {
      if (!captured.contains(need.text()) && !isBound(need.text(), binds)) {
        unsupplied(
            need.text(),
            "fragment `" + fragment.name().text() + "`",
            ref,
            fragment.source().at(need.span()));
      }
    }
  }

  private static boolean isBound(String name, List<Bind> binds) {
    for (Bind bind : binds) {
      if (bind.name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  private void checkValue(Bind bind, Predicate<String> supplied) {
    if (!bind.value().text().contains("{{")) {
      return;
    }
    Parsed<HurlString> template = HurlParser.template(bind.value().text(), HurlParser.Mode.PLAIN);
    for (Name read : Placeholder.variables(template.marks().placeholders())) {
      if (!supplied.test(read.text())) {
        Location written = bind.value().locate(read.span()).orElse(bind.key());
        unsupplied(read.text(), "the value of `" + bind.name() + "`", written, written);
      }
    }
  }

  /**
   * Where some request captures the name, the scenario lacks that step; otherwise the pack lacks a
   * bind.
   */
  private void unsupplied(String name, String reader, Location inPack, Location read) {
    String lead = reader + " reads `{{" + name + "}}`, which ";
    Diagnostic problem;
    if (!context.setting().captured().test(name)) {
      problem =
          Code.UNBOUND_PLACEHOLDER
              .at(inPack, lead + "nothing supplies")
              .withHelp("add `" + name + "` to a `bind`, or capture it in an earlier step");
    } else if (context.complete()) {
      problem =
          Code.UNBOUND_PLACEHOLDER
              .at(context.sentence().location(), lead + "no earlier step of this scenario captures")
              .withRelated(inPack, "not bound here")
              .withHelp(
                  "put the step that captures `"
                      + name
                      + "` before this one, or add it to a `bind`");
    } else {
      return;
    }
    context.report(read.equals(inPack) ? problem : problem.withRelated(read, "read here"));
  }
}
