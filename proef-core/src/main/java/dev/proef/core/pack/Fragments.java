package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A project's fragments by name. Of two with one name, the first counts. */
public final class Fragments {
  private final List<FragmentFile> files;
  private final boolean configured;
  private final boolean incomplete;
  private final Map<String, Fragment> byName = new HashMap<>();

  /**
   * Indexes files given in discovery order.
   *
   * @param configured whether the project names a fragment directory at all
   * @param filesMissing whether some file could not be read
   */
  public Fragments(List<FragmentFile> files, boolean configured, boolean filesMissing) {
    this.files = List.copyOf(files);
    this.configured = configured;
    this.incomplete = filesMissing || files.stream().anyMatch(file -> !file.problems().isEmpty());
    for (FragmentFile file : files) {
      file.fragments().forEach(fragment -> byName.putIfAbsent(fragment.name().text(), fragment));
    }
  }

  public List<FragmentFile> files() {
    return files;
  }

  public boolean configured() {
    return configured;
  }

  /** Whether a mistake may have hidden a fragment from us. */
  public boolean incomplete() {
    return incomplete;
  }

  public Optional<Fragment> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  public Optional<Fragment> find(Target target) {
    return named(target.name()).filter(fragment -> target.accepts(fragment.file()));
  }

  /** In name order. */
  public List<Fragment> all() {
    return byName.values().stream()
        .sorted(Comparator.comparing(fragment -> fragment.name().text(), CodePoints.ORDER))
        .toList();
  }

  /** A file's own mistakes, and the names that it repeats. */
  public List<Diagnostic> problems(FragmentFile file) {
    List<Diagnostic> found = new ArrayList<>(file.problems());
    for (Fragment fragment : file.fragments()) {
      Location first = named(fragment.name().text()).orElse(fragment).location();
      if (!first.equals(fragment.location())) {
        found.add(
            Code.DUPLICATE_FRAGMENT
                .at(
                    fragment.location(),
                    "a fragment named `"
                        + fragment.name().text()
                        + "` exists already, in "
                        + first.file())
                .withRelated(first, "the first one")
                .withHelp("rename one of the two: names are unique across all .hurl files"));
      }
    }
    return found;
  }
}
