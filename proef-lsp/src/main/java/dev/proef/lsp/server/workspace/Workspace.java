package dev.proef.lsp.server.workspace;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.proef.core.text.FileId;
import dev.proef.lsp.server.protocol.AnalysisLoop;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.protocol.Uris;
import dev.proef.runner.project.ContractLoader;
import dev.proef.runner.project.Discovery;
import dev.proef.runner.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.jspecify.annotations.Nullable;

/** The projects in and around the editor's folders, kept equal to its buffers and to the disk. */
public final class Workspace {
  private final Client client;
  private final AnalysisLoop loop;
  private final Startup startup;
  private final Configuration configuration;
  private final Buffers buffers = new Buffers();
  private final ScratchFiles scratch = new ScratchFiles();
  private final Map<Path, Path> folders = new LinkedHashMap<>();
  private final Map<Path, OpenProject> projects = new TreeMap<>();
  private final List<BiConsumer<OpenProject, Set<FileId>>> changeListeners = new ArrayList<>();
  private final List<Consumer<OpenProject>> readingListeners = new ArrayList<>();
  private final List<Consumer<Path>> bufferListeners = new ArrayList<>();
  private final Set<Path> formerRoots = new HashSet<>();
  private final ProjectSearches searches;
  private final SideProjects sides = new SideProjects(this, projects);

  public Workspace(Router router, Client client, AnalysisLoop loop, Startup startup) {
    this.client = client;
    this.loop = loop;
    this.startup = startup;
    this.searches = new ProjectSearches(loop);
    this.configuration = new Configuration(router, client, startup, this::withLoneHurl);

    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    router.capabilities().setTextDocumentSync(sync);
    WorkspaceFoldersOptions several = new WorkspaceFoldersOptions();
    several.setSupported(true);
    several.setChangeNotifications(true);
    router.capabilities().setWorkspace(new WorkspaceServerCapabilities(several));

    router.notification("initialized", JsonObject.class, none -> start());
    router.notification(
        "textDocument/didOpen",
        DidOpenTextDocumentParams.class,
        params -> buffers.open(params.getTextDocument()).ifPresent(this::opened));
    router.notification(
        "textDocument/didChange",
        DidChangeTextDocumentParams.class,
        params -> buffers.change(params).ifPresent(this::edited));
    router.notification(
        "textDocument/didSave",
        DidSaveTextDocumentParams.class,
        params -> Uris.path(params.getTextDocument().getUri()).ifPresent(this::changedOnDisk));
    router.notification(
        "textDocument/didClose",
        DidCloseTextDocumentParams.class,
        params -> buffers.close(params.getTextDocument().getUri()).ifPresent(this::closed));
    router.notification(
        "workspace/didChangeWorkspaceFolders",
        DidChangeWorkspaceFoldersParams.class,
        this::foldersChanged);
    loop.whenIdle(this::refresh);
  }

  /** Every project, up to date and in the order of their paths. */
  public List<OpenProject> projects() {
    refresh();
    return List.copyOf(projects.values());
  }

  /** Every project, and then one for each open suite or .hurl file that none of them loads. */
  List<OpenProject> withLoneHurl() {
    refresh();
    return everyProject();
  }

  private List<OpenProject> everyProject() {
    return Stream.concat(projects.values().stream(), sides.all()).toList();
  }

  /**
   * The suites that share a project's configuration. One that is not open is read for this once.
   */
  public List<OpenProject> suitesBeside(OpenProject project) {
    OpenProject main = projects.get(project.site().realRoot());
    if (main == null || project.site().hurl() != null) {
      return List.of();
    }
    List<OpenProject> suites = new ArrayList<>(List.of(main));
    for (Path suite : OtherSuites.of(main)) {
      suites.add(sides.suite(main, suite));
    }
    suites.remove(project);
    return suites;
  }

  /** The file that a URI names, if it belongs to a project. */
  public Optional<Document> find(String uri) {
    refresh();
    return buffers.file(uri).flatMap(file -> owner(file).flatMap(it -> it.document(file)));
  }

  public Optional<Document> find(TextDocumentIdentifier document) {
    return find(document.getUri());
  }

  /** A file of some project's OpenAPI document, with the editor's text if it is open. */
  public Optional<Document> findInContract(String uri) {
    refresh();
    return buffers
        .file(uri)
        .flatMap(
            real ->
                projects.values().stream().flatMap(it -> it.inContract(real).stream()).findFirst());
  }

  /**
   * Tells of files that were edited, came or went. A project that appears, is read again, changes
   * its environment or {@linkplain OpenProject#isOpen closes} names all of its files.
   */
  public void onChange(BiConsumer<OpenProject, Set<FileId>> listener) {
    changeListeners.add(listener);
  }

  /** Completes on the analysis thread, once the editor's folders were searched for projects. */
  public CompletableFuture<?> searched() {
    return searches.ended();
  }

  /** Where to put a text that the editor should open. */
  public ScratchFiles scratch() {
    return scratch;
  }

  /** Tells of a project that was read again, or closed. */
  void onReading(Consumer<OpenProject> listener) {
    readingListeners.add(listener);
  }

  /** Tells the real path of a buffer that was opened, edited or closed. */
  void onBuffer(Consumer<Path> listener) {
    bufferListeners.add(listener);
  }

  Buffers buffers() {
    return buffers;
  }

  /** Whether some folder is still being searched for projects. */
  boolean isSearching() {
    return searches.isBusy();
  }

  /** Whether a real path is in one of the editor's folders. */
  boolean covers(Path real) {
    return folders.values().stream().anyMatch(real::startsWith);
  }

  /** Of the projects that load a file, the innermost around it, or else any. */
  Optional<OpenProject> owner(Path real) {
    return projects.values().stream()
        .filter(project -> project.id(real).isPresent())
        .max(
            Comparator.comparing((OpenProject it) -> it.encloses(real))
                .thenComparing(OpenProject.BY_DEPTH))
        .or(() -> sides.owner(real));
  }

  /** The innermost project whose directory holds a file, whether or not it loads it. */
  Optional<OpenProject> around(Path real) {
    return projects.values().stream().filter(it -> it.encloses(real)).max(OpenProject.BY_DEPTH);
  }

  public void changedOnDisk(Path path) {
    Path real = Uris.real(path);
    buffers.noteDisk(real);
    boolean overridden = buffers.of(real).isPresent() && Files.exists(real);
    for (OpenProject project : everyProject()) {
      if (!(overridden && project.id(real).isPresent()) && project.dependsOn(real)) {
        project.invalidate();
      }
    }
    boolean visible =
        Stream.of(folders.values(), projects.keySet(), formerRoots)
            .flatMap(Collection::stream)
            .anyMatch(top -> Discovery.reaches(top, real.resolve("any")));
    if (path.endsWith(Project.CONFIG_NAME) && (visible || overridden) && Files.exists(path)) {
      add(ProjectSite.of(path));
    } else if (visible && Files.isDirectory(real) && !projects.containsKey(real)) {
      search(path, false);
      folders.keySet().stream()
          .filter(folder -> path.startsWith(folder.resolve("tests")) && around(real).isEmpty())
          .forEach(folder -> search(folder, true));
    }
  }

  private void start() {
    if (startup.config() != null && Files.isRegularFile(startup.config())) {
      add(ProjectSite.of(startup.config()));
    }
    List<JsonElement> uris = new ArrayList<>();
    if (client.said("workspaceFolders") instanceof JsonArray given) {
      given.forEach(folder -> uris.add(folder.getAsJsonObject().get("uri")));
    }
    if (uris.isEmpty() && client.said("rootUri").isJsonPrimitive()) {
      uris.add(client.said("rootUri"));
    }
    uris.forEach(uri -> Uris.path(uri.getAsString()).ifPresent(this::addFolder));
  }

  private void addFolder(Path folder) {
    folders.put(folder, Uris.real(folder));
    ProjectSite.above(folder).ifPresent(this::add);
    search(folder, true);
  }

  private void foldersChanged(DidChangeWorkspaceFoldersParams params) {
    params.getEvent().getRemoved().forEach(it -> Uris.path(it.getUri()).ifPresent(folders::remove));
    params.getEvent().getAdded().forEach(it -> Uris.path(it.getUri()).ifPresent(this::addFolder));
    for (OpenProject project : List.copyOf(projects.values())) {
      if (!covers(project.site().realRoot())
          && folders.values().stream().noneMatch(project::encloses)
          && buffers.all().stream().noneMatch(it -> project.id(it.real()).isPresent())) {
        remove(project);
      }
    }
  }

  /** Adds the projects in a directory; without {@code bare}, only those with a configuration. */
  private void search(Path directory, boolean bare) {
    searches.start(
        directory,
        sites ->
            sites.stream().filter(site -> bare || site.configName() != null).forEach(this::add));
  }

  private void add(ProjectSite site) {
    OpenProject known = projects.get(site.realRoot());
    if (known != null && known.site().configName() == null && site.configName() != null) {
      remove(known);
    }
    if (!projects.containsKey(site.realRoot()) && site.exists()) {
      open(site, projects, site.realRoot());
    }
  }

  void open(ProjectSite site, Map<Path, OpenProject> into, Path key) {
    OpenProject project =
        new OpenProject(
            site,
            configuration.current(),
            startup.environment(),
            buffers,
            scratch,
            new ContractLoader());
    if (site.hurl() != null || site.suite() != null) {
      project.follow(projects.get(site.realRoot()));
    }
    into.put(key, project);
    configuration.pull(project);
    announce(project, Set.of(), null);
  }

  void remove(OpenProject project) {
    projects.values().remove(project);
    sides.forget(project);
    project.close();
    announce(project, Set.of(), project.reading().complaint());
  }

  private void opened(Buffer buffer) {
    if (Discovery.isSource(buffer.path()) || buffer.path().endsWith(Project.CONFIG_NAME)) {
      Optional.ofNullable(buffer.path().getParent())
          .flatMap(ProjectSite::above)
          .ifPresent(this::add);
    }
    sides.markStale();
    Stream.concat(projects.values().stream(), sides.suites().stream())
        .filter(project -> project.wouldLoad(buffer.real()))
        .forEach(OpenProject::invalidate);
    prioritize();
    edited(buffer);
  }

  private void prioritize() {
    everyProject().forEach(OpenProject::prioritize);
  }

  private void edited(Buffer buffer) {
    for (OpenProject project : everyProject()) {
      project.edit(buffer.real(), buffer.text()).ifPresent(id -> changed(project, Set.of(id)));
    }
    bufferListeners.forEach(listener -> listener.accept(buffer.real()));
  }

  private void closed(Buffer buffer) {
    sides.markStale();
    for (OpenProject project : everyProject()) {
      project.revert(buffer.real());
    }
    prioritize();
    bufferListeners.forEach(listener -> listener.accept(buffer.real()));
  }

  /** Reads again each project that needs it, and says whether there was one. */
  private boolean refresh() {
    boolean any = false;
    for (OpenProject project : List.copyOf(projects.values())) {
      if (project.isInvalid()) {
        any = true;
        if (project.site().exists()) {
          reread(project);
        } else {
          formerRoots.add(project.site().realRoot());
          remove(project);
          folders.forEach(
              (folder, real) -> {
                if (real.equals(project.site().realRoot())) {
                  search(folder, true);
                }
              });
        }
      }
    }
    return sides.refresh() || any;
  }

  void reread(OpenProject project) {
    ProjectReading before = project.reading();
    project.reread();
    announce(project, before.paths().keySet(), before.complaint());
  }

  /** Whose settings hold for a file: the project's around it, or else its folder's. */
  ProjectSite siteAround(Buffer buffer) {
    return around(buffer.real())
        .map(OpenProject::site)
        .or(
            () ->
                folders.entrySet().stream()
                    .filter(it -> buffer.real().startsWith(it.getValue()))
                    .findFirst()
                    .map(it -> new ProjectSite(it.getKey(), it.getValue(), null)))
        .orElseGet(
            () ->
                new ProjectSite(
                    buffer.path().resolveSibling(""), buffer.real().resolveSibling(""), null));
  }

  private void announce(OpenProject project, Set<FileId> former, @Nullable String formerComplaint) {
    sides.markStale();
    String complaint = project.reading().complaint();
    if (complaint != null && !complaint.equals(formerComplaint)) {
      client.show(MessageType.Warning, complaint);
    }
    Set<FileId> files = new LinkedHashSet<>(project.reading().paths().keySet());
    files.addAll(former);
    readingListeners.forEach(listener -> loop.guard(() -> listener.accept(project)));
    changed(project, files);
  }

  private void changed(OpenProject project, Set<FileId> files) {
    changeListeners.forEach(listener -> loop.guard(() -> listener.accept(project, files)));
  }
}
