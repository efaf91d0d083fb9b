package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.KeyValue;
import dev.proef.core.hurl.Placeholder;
import dev.proef.core.hurl.Request;
import dev.proef.core.reuse.FrozenMap;
import dev.proef.core.reuse.Lazy;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A project's fragments by name. Of two with one name, the first counts. */
public final class Fragments {
  private final FrozenMap<FileId, FragmentFile> files;
  private final FrozenMap<String, Fragment> byName;
  private final Lazy<Set<String>> credentials = new Lazy<>(this::findCredentials);
  private final boolean configured;
  private final boolean filesMissing;
  private final boolean incomplete;

  /**
   * Indexes files given in discovery order.
   *
   * @param configured whether the project names a fragment directory at all
   * @param filesMissing whether some file could not be read
   */
  public Fragments(Map<FileId, FragmentFile> files, boolean configured, boolean filesMissing) {
    this(FrozenMap.of(files), FrozenMap.of(byName(files.values())), configured, filesMissing);
  }

  private Fragments(
      FrozenMap<FileId, FragmentFile> files,
      FrozenMap<String, Fragment> byName,
      boolean configured,
      boolean filesMissing) {
    this.files = files;
    this.byName = byName;
    this.configured = configured;
    this.filesMissing = filesMissing;
    this.incomplete =
        filesMissing || files.values().stream().anyMatch(file -> !file.problems().isEmpty());
  }

  private static Map<String, Fragment> byName(Collection<FragmentFile> files) {
    Map<String, Fragment> byName = new HashMap<>();
    for (FragmentFile file : files) {
      file.fragments().forEach(fragment -> byName.putIfAbsent(fragment.name().text(), fragment));
    }
    return byName;
  }

  /** With new versions of some of its files. */
  public Fragments with(Map<FileId, FragmentFile> edited) {
    if (edited.isEmpty()) {
      return this;
    }
    FrozenMap<String, Fragment> next = byName;
    for (FragmentFile file : edited.values()) {
      Map<String, Fragment> own = byName(List.of(file));
      FragmentFile old = Objects.requireNonNull(files.get(file.id()));
      if (!own.keySet().equals(byName(List.of(old)).keySet())) {
        return new Fragments(files.with(edited), configured, filesMissing);
      }
      own.keySet().removeIf(name -> !named(name).orElseThrow().file().equals(file.id()));
      next = next.with(own);
    }
    return new Fragments(files.with(edited), next, configured, filesMissing);
  }

  public List<FragmentFile> files() {
    return files.values();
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

  /** Those that a macro's own steps refer to. */
  public Stream<Fragment> sentBy(Macro macro) {
    return macro.bodies(MacroStep.Ref.class).stream().flatMap(ref -> find(ref.target()).stream());
  }

  /** Whether some fragment sends a variable of this name as a credential. */
  public boolean sendsAsCredential(String variable) {
    return credentials.get().contains(variable);
  }

  private Set<String> findCredentials() {
    List<HurlString> sent = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Fragment fragment : byName.values()) {
      names.addAll(Credentials.readIntoFields(fragment.entry(), fragment.source().text()));
      Request request = fragment.entry().request();
      for (KeyValue header : request.headers()) {
        if (Credentials.isCredentialHeader(header.key().constant().orElse(""))) {
          sent.add(header.value());
        }
      }
      request.cookies().forEach(cookie -> sent.add(cookie.value()));
      if (request.basicAuth() != null) {
        sent.add(request.basicAuth().value());
      }
    }
    for (HurlString value : sent) {
      for (HurlString.Part part : value.parts()) {
        if (part instanceof Placeholder read) {
          names.add(read.name().text());
        }
      }
    }
    return names;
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
