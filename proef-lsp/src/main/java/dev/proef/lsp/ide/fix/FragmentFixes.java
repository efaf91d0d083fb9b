package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Layout;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.MacroStub;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Request;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Pack;
import dev.proef.core.pack.PackKey;
import dev.proef.core.text.FileId;
import dev.proef.core.text.FreeName;
import dev.proef.core.text.Location;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns an entry of a .hurl file into a fragment, and a fragment into a sentence. */
final class FragmentFixes {
  private static final int WORDS_IN_NAME = 4;

  private FragmentFixes() {}

  /** For an entry without an annotation whose request line is among some lines. */
  static List<Fix> annotate(Snapshot snapshot, FragmentFile file, Span lines) {
    Span span =
        file.unannotated().stream()
            .filter(it -> lines.touches(it.start()))
            .findFirst()
            .orElse(null);
    if (span == null || !file.problems().isEmpty()) {
      return List.of();
    }
    Source source = file.source();
    Entry entry =
        file.tree().entries().stream()
            .filter(it -> it.span().equals(span))
            .findFirst()
            .orElseThrow();
    String name =
        FreeName.like(
            MacroStub.forSentence(words(entry.request())).name(),
            taken -> snapshot.fragments().named(taken).isPresent());
    String indent = source.before(span.start());
    Fix.Edit annotation =
        Fix.Edit.insert(source, span.start(), "# @proef " + name + source.lineBreak() + indent);
    String title = "Annotate as fragment `" + name + "`";
    List<Fix> fixes = new ArrayList<>();
    String both = title + " and make a macro for it in ";
    macro(snapshot, new Fragment(source, new Name(name, span), span, entry, List.of()))
        .ifPresent(it -> fixes.add(new Fix(both + it.location().file(), List.of(annotation, it))));
    fixes.add(new Fix(title, List.of(annotation)));
    return fixes;
  }

  /** For the fragment that is declared at a place. */
  static List<Fix> makeMacro(Snapshot snapshot, Location name) {
    return snapshot.fragments().named(snapshot.text(name)).stream()
        .flatMap(fragment -> macro(snapshot, fragment).stream())
        .map(
            edit ->
                new Fix(
                    "Make a macro for this fragment in " + edit.location().file(), List.of(edit)))
        .toList();
  }

  /** A variable takes its value from the configuration, a capture, a secret or the sentence. */
  private static Optional<Fix.Edit> macro(Snapshot snapshot, Fragment fragment) {
    Map<String, String> bind = new LinkedHashMap<>();
    List<String> params = new ArrayList<>();
    for (Name need : fragment.needs(false)) {
      String variable = need.text();
      Optional<String> value = BindValues.of(snapshot, fragment, variable);
      boolean captured = snapshot.capturedNames().contains(variable);
      if (value.isPresent()
          && (!captured || BindValues.configured(snapshot, variable).isPresent())) {
        bind.put(variable, value.get());
      } else if (!captured) {
        bind.put(variable, "${" + variable + "}");
        params.add(variable);
      }
    }
    Map<String, Object> step =
        new LinkedHashMap<>(Map.of(PackKey.REF.spelling(), fragment.name().text()));
    if (!bind.isEmpty()) {
      step.put(PackKey.STEP_BIND.spelling(), bind);
    }
    String name = MacroHome.freeName(snapshot, fragment.name().text());
    String arguments =
        params.stream().map(it -> it + " {" + it + "}").collect(Collectors.joining(" and "));
    String match =
        "the " + name + " request is sent" + (params.isEmpty() ? "" : " with " + arguments);
    NewMacro macro = new NewMacro(name, match, params, false, step);
    Layout.Suite suite = snapshot.inputs().layout().suite(Phase.MAIN);
    if (suite.packs().isEmpty()) {
      String configured = snapshot.settings().run().suite();
      return Optional.ofNullable(configured)
          .map(directory -> directory.replaceFirst("^\\.(/|$)", "").replaceFirst("(?<=[^/])$", "/"))
          .or(() -> suite.features().stream().findFirst().map(it -> it.sibling("").path()))
          .map(
              directory ->
                  macro.create(
                      MacroHome.newPack(snapshot, directory, fragment.file()), fragment.source()));
    }
    return suite.packs().stream()
        .flatMap(pack -> PackEdits.of(snapshot, pack).stream())
        .min(
            Comparator.<PackEdits, Boolean>comparing(
                    it -> !refersTo(snapshot, it.pack(), fragment.file()))
                .thenComparing(
                    it -> !MacroHome.stem(it.pack().id()).equals(MacroHome.stem(fragment.file()))))
        .flatMap(macro::addTo);
  }

  private static boolean refersTo(Snapshot snapshot, Pack pack, FileId file) {
    return pack.macros().stream()
        .flatMap(snapshot.fragments()::sentBy)
        .anyMatch(fragment -> fragment.file().equals(file));
  }

  /** The method, and the last literal words of the URL's path. */
  private static String words(Request request) {
    String url = request.url().filled(read -> "");
    List<String> path =
        Arrays.stream(
                url.replaceFirst("^\\w+://[^/]*", "")
                    .replaceFirst("\\?.*", "")
                    .split("[^\\p{L}\\p{N}]+"))
            .filter(word -> word.matches("\\p{L}.*"))
            .toList();
    return request.method().text()
        + " "
        + String.join(" ", path.subList(Math.max(0, path.size() - WORDS_IN_NAME), path.size()));
  }
}
