package dev.proef.runner.project;

import dev.proef.core.config.ConfigEntry;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.openapi.Contract;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a project's OpenAPI document and accepted findings as they are saved. One that is kept
 * gives the same {@link Contract} again until one of its files changes, which is what an editor
 * needs.
 */
public final class ContractLoader {
  private final @Nullable Path instead;
  private final Map<Path, String> stamps = new LinkedHashMap<>();
  private @Nullable Contract contract;

  /** For the document that the configuration names. */
  public ContractLoader() {
    this(null);
  }

  /**
   * @param instead an absolute path that overrides the configuration
   */
  public ContractLoader(@Nullable Path instead) {
    this.instead = instead;
  }

  Optional<Path> typed() {
    return Optional.ofNullable(instead);
  }

  /** The files that the last reading asked for, whether or not they were there. */
  public List<Path> files() {
    return List.copyOf(stamps.keySet());
  }

  /**
   * The contract, if the project has one.
   *
   * @throws ProefException when it cannot be used
   */
  public Optional<Contract> require(Project project) {
    Optional<Contract> loaded = load(project);
    Optional<String> refusal = loaded.flatMap(ContractLoader::refusal);
    if (refusal.isPresent()) {
      throw ProefException.user(refusal.get());
    }
    return loaded;
  }

  /**
   * What the configuration names and cannot be used is a problem there, so an editor carries on.
   */
  @Nullable Contract load(Project project, List<Diagnostic> problems) {
    if (instead != null) {
      return require(project).orElse(null);
    }
    Location key =
        project.config().entries().stream()
            .filter(it -> it.table().equals("contract") && it.key().equals("openapi"))
            .filter(it -> it.profile() == null || it.profile().equals(project.settings().profile()))
            .max(Comparator.comparing(it -> it.profile() != null))
            .map(ConfigEntry::valueAt)
            .orElse(project.source().at(Span.at(0)));
    try {
      Contract loaded = load(project).orElse(null);
      if (loaded != null && loaded.refusal().isPresent()) {
        problems.add(
            Code.CONTRACT_UNREADABLE
                .at(key, refusal(loaded).orElseThrow())
                .withRelated(loaded.refusal().get().location(), "the mistake is here"));
      }
      return loaded;
    } catch (ProefException e) {
      problems.add(Code.CONTRACT_UNREADABLE.at(key, e.getMessage()));
      return null;
    }
  }

  private Optional<Contract> load(Project project) {
    String written = project.settings().contract().openapi();
    Path main = instead != null ? instead : written == null ? null : project.resolve(written);
    boolean unchanged =
        contract != null
            && files().get(0).equals(main)
            && stamps.entrySet().stream().allMatch(it -> stamp(it.getKey()).equals(it.getValue()));
    if (!unchanged) {
      stamps.clear();
      contract = null;
      contract = main == null ? null : read(project, main);
    }
    return Optional.ofNullable(contract);
  }

  private Contract read(Project project, Path main) {
    Path root = project.root();
    FileId id = new FileNames(root).id(main);
    try {
      Source source = new Source(id, text(main));
      AcceptedStore accepted = AcceptedStore.of(project);
      stamps.put(accepted.file(), stamp(accepted.file()));
      return Contract.read(
          source,
          file -> {
            try {
              return text(root.resolve(file.path()).normalize());
            } catch (IOException e) {
              throw new IOException(ProefException.reason(e), e);
            } catch (InvalidPathException e) {
              throw new IOException("that is no file name", e);
            }
          },
          accepted.read());
    } catch (IOException e) {
      throw ProefException.unreadable("the contract " + id, e);
    }
  }

  private String text(Path file) throws IOException {
    stamps.put(file, stamp(file));
    return TextFiles.read(file);
  }

  private static Optional<String> refusal(Contract contract) {
    return contract
        .refusal()
        .map(it -> it.location().file() + ":" + it.line() + ": " + it.message());
  }

  private static String stamp(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return now.size() + " " + now.lastModifiedTime() + " " + now.fileKey();
    } catch (IOException absent) {
      return "";
    }
  }
}
