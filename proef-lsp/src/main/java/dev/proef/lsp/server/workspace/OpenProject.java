package dev.proef.lsp.server.workspace;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.analysis.Inputs;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.Config;
import dev.proef.core.pack.Builtins;
import dev.proef.core.template.SavedGlobal;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.symbol.Symbols;
import dev.proef.lsp.server.protocol.Positions;
import dev.proef.lsp.server.protocol.Uris;
import dev.proef.runner.project.ContractLoader;
import dev.proef.runner.project.Discovery;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.ProjectFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One project as the editor sees it, with its running analysis. Projects compare by identity. */
public final class OpenProject {
  static final Comparator<OpenProject> BY_DEPTH =
      Comparator.comparingInt(project -> project.site.realRoot().getNameCount());

  /** Constant, so that fakes and {@code ${run:id}} do not change while the user types. */
  private static final String RUN_ID = "preview";

  /** All that a run needs, which any thread may read. */
  public record Frozen(ProjectFiles files, Snapshot snapshot) {}

  private final ProjectSite site;
  private final Map<String, String> inherited;
  private final Buffers buffers;
  private final ScratchFiles scratch;
  private final Analysis analysis;
  private final ContractLoader contracts;
  private @Nullable Symbols symbols;
  private EditorSettings configured;
  private @Nullable String environment;

  /** Whether the user chose to have no profile, whatever {@code PROEF_ENV} says. */
  private boolean noProfile;

  private ProjectReading reading;
  private boolean invalid;
  private boolean open = true;

  OpenProject(
      ProjectSite site,
      EditorSettings settings,
      Map<String, String> inherited,
      Buffers buffers,
      ScratchFiles scratch,
      ContractLoader contracts) {
    this.contracts = contracts;
    this.site = site;
    this.configured = settings;
    this.environment = settings.environment();
    this.inherited = inherited;
    this.buffers = buffers;
    this.scratch = scratch;
    this.reading = ProjectReading.of(site, settings, false, inherited, buffers, contracts);
    this.analysis = new Analysis(reading.inputs(RUN_ID, buffers));
    prioritize();
  }

  /** The directory of its {@code proef.toml}, as the editor spells it. */
  public Path root() {
    return site.root();
  }

  /** False once its configuration is deleted, or its folder closed. */
  public boolean isOpen() {
    return open;
  }

  public Snapshot snapshot() {
    return analysis.snapshot();
  }

  /** Those of the present snapshot, which keep what the last ones found. */
  public Symbols symbols() {
    symbols = symbols == null ? Symbols.of(snapshot()) : symbols.next(snapshot());
    return symbols;
  }

  /** For a feature that needs the checks of other files to be up to date. */
  public Analysis analysis() {
    return analysis;
  }

  /** The names of its profiles, sorted. */
  public List<String> environments() {
    return snapshot().config().profiles();
  }

  /** The active profile. */
  public Optional<String> environment() {
    return Optional.ofNullable(snapshot().inputs().profile());
  }

  /** A file's URI in the editor's own spelling, for a file that does not exist yet too. */
  public String uri(FileId file) {
    if (file.equals(Builtins.ID)) {
      return scratch.write("builtin-core.yaml", Builtins.PACK.source().text());
    }
    Path real = path(file);
    return buffers.of(real).map(Buffer::uri).orElseGet(() -> Uris.uri(site.spell(real)));
  }

  /** The editor's version of a file, if it is open. */
  public Optional<Integer> version(FileId file) {
    return buffers.of(path(file)).map(Buffer::version);
  }

  /** Its files that are open in the editor. */
  public Set<FileId> openFiles() {
    Set<FileId> files = new LinkedHashSet<>();
    buffers.all().forEach(buffer -> id(buffer.real()).ifPresent(files::add));
    return files;
  }

  /** A location of the present snapshot, as LSP gives it. */
  public org.eclipse.lsp4j.Location location(Location location) {
    Source source =
        snapshot().source(location.file()).orElseGet(() -> new Source(location.file(), ""));
    return new org.eclipse.lsp4j.Location(
        uri(location.file()), Positions.range(source, location.span()));
  }

  /**
   * The project as it stands.
   *
   * @param profile absent for the active one, and empty for none
   */
  public Frozen freeze(@Nullable String profile) {
    if (profile == null || environment().orElse("").equals(profile)) {
      return new Frozen(reading.files(), snapshot());
    }
    ProjectReading other = profile.isEmpty() ? read(null, true) : read(profile, false);
    return new Frozen(other.files(), Snapshot.of(other.inputs(RUN_ID, buffers)));
  }

  /** Takes in what a run has saved. */
  public void rereadGlobals() {
    try {
      Map<String, SavedGlobal> saved = reading.files().globals().view().texts();
      if (!saved.equals(snapshot().inputs().globals())) {
        analysis.update(snapshot().inputs().withGlobals(saved));
      }
    } catch (ProefException unreadable) {
      invalidate();
    }
  }

  ProjectSite site() {
    return site;
  }

  ProjectReading reading() {
    return reading;
  }

  Optional<FileId> id(Path real) {
    return Optional.ofNullable(reading.ids().get(real));
  }

  /** A file's real path. */
  Path path(FileId file) {
    Path known = reading.paths().get(file);
    return known != null ? known : reading.files().names().path(file);
  }

  Optional<Document> document(Path real) {
    return id(real).flatMap(snapshot()::source).map(it -> new Document(this, snapshot(), it));
  }

  /** A file that has operations of its contract. */
  Optional<Document> inContract(Path real) {
    return snapshot().api().stream()
        .flatMap(api -> api.contract().operations().stream())
        .map(operation -> operation.element().location().file())
        .distinct()
        .filter(file -> Uris.real(path(file)).equals(real))
        .findFirst()
        .flatMap(
            file ->
                buffers
                    .of(real)
                    .map(it -> new Source(file, it.text()))
                    .or(() -> snapshot().source(file)))
        .map(source -> new Document(this, snapshot(), source));
  }

  boolean encloses(Path real) {
    return real.startsWith(site.realRoot());
  }

  boolean dependsOn(Path real) {
    return reading.dependsOn(real) || site.realRoot().startsWith(real);
  }

  /** Whether a file that it does not know would be found by reading it again. */
  boolean wouldLoad(Path real) {
    boolean source =
        Discovery.isFeature(real)
            || Discovery.isPack(real)
            || Discovery.isHurl(real)
            || Discovery.isGrammar(real);
    return id(real).isEmpty() && source && reading.searches(real);
  }

  void configure(EditorSettings settings) {
    if (!Objects.equals(settings.environment(), configured.environment())) {
      environment = settings.environment();
      noProfile = false;
    }
    invalid |= !settings.equals(configured);
    configured = settings;
  }

  /** Makes a profile the active one, or none, until the setting changes. */
  void choose(@Nullable String profile) {
    invalid |= !Objects.equals(profile, environment) || noProfile != (profile == null);
    noProfile = profile == null;
    environment = profile;
  }

  /** Another suite of this project, under the same settings, which nothing keeps up to date. */
  OpenProject withSuite(Path suite) {
    return new OpenProject(site.ofSuite(suite), configured, inherited, buffers, scratch, contracts);
  }

  /**
   * Takes the profile of the project around a lone .hurl file or another suite. Without one there
   * is none.
   */
  void follow(@Nullable OpenProject around) {
    choose(around == null ? null : around.environment().orElse(null));
  }

  /** Applies a buffer's text, and names the file if that changed the snapshot. */
  Optional<FileId> edit(Path real, String text) {
    FileId file = reading.ids().get(real);
    Inputs inputs = snapshot().inputs();
    if (file == null || text.equals(inputs.texts().get(file))) {
      return Optional.empty();
    }
    // The configuration decides which files there are, and an unreadable file is in no suite yet.
    if (!inputs.texts().containsKey(file)
        || (file.equals(inputs.layout().config())
            && !reading.holdsUnder(Config.parse(new Source(file, text))))) {
      invalidate();
      return Optional.empty();
    }
    analysis.edit(file, text);
    return Optional.of(file);
  }

  /** Goes back to the disk's text of a file whose buffer has closed. */
  void revert(Path real) {
    FileId file = reading.ids().get(real);
    invalid |=
        file != null
            && !ProjectReading.asShown(real)
                .equals(Optional.ofNullable(snapshot().inputs().texts().get(file)));
  }

  void prioritize() {
    analysis.prioritize(openFiles());
  }

  void invalidate() {
    invalid = true;
  }

  boolean isInvalid() {
    return invalid;
  }

  void reread() {
    invalid = false;
    reading = read(environment, noProfile);
    prioritize();
    analysis.update(reading.inputs(RUN_ID, buffers));
  }

  void close() {
    open = false;
  }

  private ProjectReading read(@Nullable String profile, boolean none) {
    EditorSettings settings =
        new EditorSettings(configured.variables(), configured.envFile(), profile);
    return ProjectReading.of(site, settings, none, inherited, buffers, contracts);
  }
}
