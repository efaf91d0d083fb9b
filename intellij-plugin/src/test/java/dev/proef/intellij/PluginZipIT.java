package dev.proef.intellij;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.intellij.openapi.project.Project;
import com.intellij.platform.lsp.api.LspServerDescriptor;
import com.intellij.platform.lsp.api.customization.LspCustomization;
import com.jetbrains.plugin.structure.base.plugin.PluginCreationResult;
import com.jetbrains.plugin.structure.base.plugin.PluginCreationSuccess;
import com.jetbrains.plugin.structure.intellij.plugin.IdePlugin;
import com.jetbrains.plugin.structure.intellij.plugin.IdePluginManager;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jetbrains.plugins.textmate.api.TextMateBundleProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Checks the zip that users install, as far as that can be done without an IDE. */
final class PluginZipIT {
  @TempDir private static Path scratch;
  private static InstalledPlugin plugin;

  @BeforeAll
  static void install() throws IOException {
    plugin = new InstalledPlugin(scratch);
  }

  @Test
  void theVerifierOfJetBrainsAcceptsItsStructure() {
    PluginCreationResult<IdePlugin> result =
        IdePluginManager.createManager(scratch.resolve("verifier"))
            .createPlugin(InstalledPlugin.ZIP);

    assertThat(result).as(result.toString()).isInstanceOf(PluginCreationSuccess.class);
    PluginCreationSuccess<IdePlugin> success = (PluginCreationSuccess<IdePlugin>) result;
    assertThat(success.getWarnings()).isEmpty();
    assertThat(success.getUnacceptableWarnings()).isEmpty();
    assertThat(success.getPlugin().getSinceBuild().getBaselineVersion()).isEqualTo(253);
    assertThat(success.getPlugin().getPluginVersion()).matches("\\d+\\.\\d+\\.\\d+.*");
    assertThat(success.getPlugin().getOptionalDescriptors())
        .extracting(it -> it.getDependency().getId())
        .containsExactlyInAnyOrder("gherkin", "org.jetbrains.plugins.textmate");
  }

  @Test
  void itHoldsTheClassesThatItsDescriptorsNameAndNoneOfThePlatform() throws IOException {
    assertThat(classes())
        .containsAll(found("\"(dev\\.proef\\.intellij\\.\\w+)\"", descriptors()))
        .allMatch(name -> name.startsWith("dev.proef.intellij."));
  }

  @Test
  void theManualListsAllThatItUsesOfThePlatform() throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-v", "-p", "-cp", plugin.jar().toString()));
    arguments.addAll(classes());
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    assertThat(
            ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(out, out, arguments.toArray(String[]::new)))
        .isZero();
    String type = "(?:com/intellij|org/jetbrains|org/eclipse)/[\\w/$]*[/$]";
    List<String> used = new ArrayList<>(found(type + "(\\w+)", listing.toString()));
    used.addAll(found(type + "\\w+\\.(\\w+):", listing.toString()));
    used.addAll(found("<([\\w.]+)\\s[^>]*\"dev\\.proef\\.intellij", descriptors()));
    used.addAll(found(">([\\w.]+)</depends>", descriptors()));
    try (Stream<Path> stubs = Files.walk(Path.of("src/platform"))) {
      for (Path stub : stubs.filter(Files::isRegularFile).toList()) {
        // What the plugin overrides is in none of its constant pools under the platform's name.
        used.addAll(found("(?m)^  \\w[\\w <>\\[\\]]* ([a-z]\\w+)\\(", Files.readString(stub)));
      }
    }

    String table =
        Files.readString(Path.of("../docs/intellij-plugin.md")).split("## What it uses")[1];
    assertThat(found("`([\\w.]+)`", table)).containsAll(used);
  }

  @Test
  void itLoadsInAnIdeWithoutRenameOrTheOptionalPlugins() throws Exception {
    try (URLClassLoader old = plugin.loader(name -> name.matches(".*(LspRename|textmate).*"))) {
      Class.forName(ProefServerProvider.class.getName(), true, old);
      Class.forName(SettingsPage.class.getName(), true, old);
      Constructor<?> descriptor =
          old.loadClass(ProefServerDescriptor.class.getName())
              .getDeclaredConstructor(Project.class);
      descriptor.setAccessible(true);
      LspCustomization custom =
          ((LspServerDescriptor) descriptor.newInstance((Object) null)).getLspCustomization();

      assertThat(custom.getSemanticTokensCustomizer()).isNotNull();
      assertThat(custom.getDocumentHighlightsCustomizer()).isNotNull();
      assertThat(custom.getFormattingCustomizer()).isNotNull();
      assertThat(custom.getDiagnosticsCustomizer()).isNotNull();
      assertThatThrownBy(custom::getRenameCustomizer)
          .as("what such an IDE never calls")
          .isInstanceOf(NoClassDefFoundError.class);
    }
  }

  @Test
  void itsBundleHasAGrammarForFeaturesAndForHurl() throws Exception {
    try (URLClassLoader loader = plugin.loader(any -> false)) {
      Object provider =
          loader.loadClass(GrammarBundle.class.getName()).getConstructor().newInstance();
      Path bundle = ((TextMateBundleProvider) provider).getBundles().get(0).path();
      JsonObject manifest = json(bundle.resolve("package.json"));
      JsonObject parts = manifest.getAsJsonObject("contributes");

      assertThat(manifest.get("name").getAsString()).isEqualTo("proef");
      assertThat(parts.get("languages").toString()).contains("\".feature\"", "\".hurl\"");
      assertThat(parts.getAsJsonArray("grammars").asList()).hasSize(2);
      for (JsonElement entry : parts.getAsJsonArray("grammars")) {
        JsonObject grammar =
            json(bundle.resolve(entry.getAsJsonObject().get("path").getAsString()));
        assertThat(grammar.get("scopeName")).isEqualTo(entry.getAsJsonObject().get("scopeName"));
        assertThat(grammar.getAsJsonArray("patterns").asList()).isNotEmpty();
      }
    }
  }

  @Test
  @Timeout(600)
  void itsCommandLineStartsAServerThatChecksASuiteAndLaterSharesItsClasses() throws Exception {
    Path project = scratch.resolve("project");
    Files.createDirectories(project.resolve("tests"));
    Files.writeString(project.resolve("proef.toml"), "");
    Files.writeString(
        project.resolve("tests/a.feature"), "Feature: F\n  Scenario: S\n    When nothing binds\n");
    List<String> command = plugin.command();
    assertThat(command).contains(plugin.file("server/proef.jar").toString());
    checksASuite(command, project);

    String entry = command.get(command.indexOf("-jar") - 1).replace("-Dproef.archive=", "");
    assertThat(Path.of(entry).resolveSibling("lock")).exists();
    InstalledPlugin.awaitArchive(command);
    List<String> later = new ArrayList<>(plugin.command());
    Path loaded = scratch.resolve("loaded.txt");
    later.add(later.indexOf("-jar"), "-Xlog:class+load:file=" + loaded.getFileName());
    checksASuite(later, project);
    assertThat(Files.readString(loaded))
        .contains("dev.proef.lsp.server.ServerWiring source: shared objects file");
  }

  private static void checksASuite(List<String> command, Path project) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC");
    try (IdeClient ide = new IdeClient(ClientHabits.JETBRAINS, builder, project, Map.of())) {
      ide.open("tests/a.feature");
      assertThat(ide.errors("tests/a.feature"))
          .singleElement()
          .asString()
          .startsWith("nothing binds");
      assertThat(ide.quit()).isZero();
    }
  }

  private static List<String> classes() throws IOException {
    try (ZipFile jar = new ZipFile(plugin.jar().toFile())) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .map(name -> name.replace(".class", "").replace('/', '.'))
          .toList();
    }
  }

  private static String descriptors() throws IOException {
    StringBuilder all = new StringBuilder();
    try (ZipFile jar = new ZipFile(plugin.jar().toFile())) {
      for (ZipEntry entry :
          jar.stream().filter(it -> it.getName().matches("META-INF/[^/]+\\.xml")).toList()) {
        all.append(new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    return all.toString();
  }

  private static List<String> found(String regex, String text) {
    return Pattern.compile(regex)
        .matcher(text)
        .results()
        .map(it -> it.group(1))
        .distinct()
        .toList();
  }

  private static JsonObject json(Path file) throws IOException {
    return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
  }
}
