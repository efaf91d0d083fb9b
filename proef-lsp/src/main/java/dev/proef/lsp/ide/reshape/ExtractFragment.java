package dev.proef.lsp.ide.reshape;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Hole;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlFunction;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.Slot;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.PackKey;
import dev.proef.core.template.Namespace;
import dev.proef.core.template.Reference;
import dev.proef.core.text.FileId;
import dev.proef.core.text.FreeName;
import dev.proef.core.text.Name;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.core.yaml.YamlText;
import dev.proef.lsp.ide.fix.Lines;
import dev.proef.lsp.ide.fix.MacroHome;
import dev.proef.lsp.ide.trial.RefusedEdit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns a {@code hurl} block into a fragment for each of its entries, and its references into
 * binds.
 */
final class ExtractFragment {
  /** Where a value is read as Hurl, which that of a variable never is. */
  private static final Set<Slot> SYNTAX = EnumSet.of(Slot.BARE, Slot.REGEX, Slot.UNREAD);

  private final Snapshot snapshot;
  private final PackStep written;
  private final MacroStep.Inline block;
  private final Map<String, String> inForce;

  /** The new variables, with their values. */
  private final Map<String, String> variables = new LinkedHashMap<>();

  private ExtractFragment(Snapshot snapshot, PackStep written, MacroStep.Inline block) {
    this.snapshot = snapshot;
    this.written = written;
    this.block = block;
    this.inForce = written.binds();
  }

  static Reshaping of(Snapshot snapshot, PackStep written, MacroStep.Inline block) {
    return new Reshaping(
        Reshaping.Kind.EXTRACT,
        "Extract to fragment",
        () -> new ExtractFragment(snapshot, written, block).draft());
  }

  private List<Fix.Edit> draft() {
    String directory = snapshot.settings().run().fragments();
    if (directory == null) {
      throw new RefusedEdit(
          "The project has no directory for fragments. Set `fragments` under `[run]` in proef.toml first.");
    }
    requireOnlyValues();
    return edits(withVariables(), home(directory));
  }

  private void requireOnlyValues() {
    if (!block.tree().ok() || block.tree().entries().isEmpty()) {
      throw new RefusedEdit("This block is no whole request. Mend that first.");
    }
    for (Hole hole : block.tree().marks().holes()) {
      if (SYNTAX.contains(hole.place())) {
        throw new RefusedEdit(
            "`"
                + hole.span().of(block.hurl().text())
                + "` stands for Hurl syntax here, and a fragment's variable is always a string.");
      }
    }
  }

  /** The block with a variable for each reference. */
  private HurlFile withVariables() {
    String hurl = block.hurl().text();
    StringBuilder text = new StringBuilder();
    Map<Integer, String> placed = new LinkedHashMap<>();
    int copied = 0;
    for (Reference reference : Reference.findAll(hurl)) {
      Span span = reference.span();
      if (block.tree().marks().comments().stream().noneMatch(it -> it.contains(span))) {
        text.append(hurl.substring(copied, span.start()).replace("$${", "${"));
        placed.put(text.length(), span.of(hurl));
        text.append("{{").append(variable(reference, span.of(hurl))).append("}}");
        copied = span.end();
      }
    }
    HurlFile tree = HurlParser.parse(text + hurl.substring(copied).replace("$${", "${"));
    tree.marks().placeholders().forEach(it -> placed.remove(it.span().start()));
    if (!placed.isEmpty()) {
      String first = placed.values().iterator().next();
      throw new RefusedEdit("Hurl would not fill in a variable where `" + first + "` stands.");
    }
    return tree;
  }

  /** One that has this value already, or else a new one that hides no other. */
  private String variable(Reference reference, String value) {
    Reference inner = reference.unwrapped();
    boolean drawn = inner.namespace().filter(it -> it == Namespace.FAKE).isPresent();
    Optional<String> known =
        Stream.concat(inForce.entrySet().stream(), variables.entrySet().stream())
            .filter(it -> !drawn && it.getValue().equals(value))
            .map(Map.Entry::getKey)
            .findFirst();
    if (known.isPresent()) {
      return known.get();
    }
    String name =
        FreeName.like(inner.key().text().replaceAll("[^\\p{L}\\p{N}_-]", "_"), this::isTaken);
    variables.put(name, value);
    return name;
  }

  private boolean isTaken(String name) {
    return variables.containsKey(name)
        || inForce.containsKey(name)
        || snapshot.capturedNames().contains(name)
        || HurlFunction.isNamed(name)
        || block.tree().marks().placeholders().stream()
            .anyMatch(it -> it.name().text().equals(name));
  }

  /** The pack's namesake, or the file that the pack refers to first, or else a new namesake. */
  private FileId home(String directory) {
    String stem = MacroHome.stem(written.macro().file());
    return Stream.concat(
            snapshot.fragments().files().stream()
                .map(FragmentFile::id)
                .filter(it -> MacroHome.stem(it).equals(stem)),
            written.pack().macros().stream()
                .flatMap(snapshot.fragments()::sentBy)
                .map(Fragment::file))
        .findFirst()
        .orElseGet(() -> new FileId(directory + "/" + stem + ".hurl").normal());
  }

  private List<Fix.Edit> edits(HurlFile tree, FileId home) {
    List<Entry> entries = tree.entries();
    if (entries.size() > 1 && ((Node.Mapping) written.step().node()).pairs().size() > 1) {
      throw new RefusedEdit(
          "A fragment is one request, and this step's other keys apply to several. Give each"
              + " request its own step first.");
    }
    Source source = snapshot.source(home).orElse(null);
    if (source == null
        && Objects.requireNonNull(snapshot.inputs().layout().fragments()).contains(home)) {
      throw new RefusedEdit(home + " cannot be read. Mend that first.");
    }
    Set<String> names = new HashSet<>();
    List<String> lines = new ArrayList<>();
    List<List<String>> steps = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      String name =
          FreeName.like(
              written.macro().name().text().replaceAll("[\\s#]+", "-"),
              it -> names.contains(it) || snapshot.fragments().named(it).isPresent());
      names.add(name);
      int end = i + 1 < entries.size() ? entries.get(i).span().end() : tree.text().length();
      lines.addAll(i == 0 ? List.of("# @proef " + name) : List.of("", "# @proef " + name));
      lines.addAll(
          tree.text()
              .substring(i == 0 ? 0 : entries.get(i - 1).span().end(), end)
              .strip()
              .lines()
              .toList());
      steps.add(step(name, entries.get(i)));
    }
    Fix.Edit fragments =
        source == null
            ? Lines.create(home, written.pack().source(), lines)
            : Lines.append(source, lines);
    return List.of(
        written.rewritten(PackKey.HURL, steps.get(0), Set.of(), steps.subList(1, steps.size())),
        fragments);
  }

  private List<String> step(String fragment, Entry entry) {
    Map<String, String> binds = new LinkedHashMap<>(variables);
    binds.keySet().retainAll(entry.variables().stream().map(Name::text).toList());
    YamlText style = written.edits().style();
    List<String> lines = new ArrayList<>(style.block(PackKey.REF.spelling(), fragment));
    lines.addAll(PackStep.table(style, written.column(), PackKey.STEP_BIND, binds));
    return lines;
  }
}
