package dev.proef.lsp.server.workspace;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.protocol.Uris;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.lsp4j.ConfigurationItem;
import org.eclipse.lsp4j.ConfigurationParams;
import org.eclipse.lsp4j.MessageType;
import org.jspecify.annotations.Nullable;

/** Keeps each project's settings equal to the editor's, whether that pushes them or is asked. */
final class Configuration {
  /**
   * @param confirm whether a message says what was chosen, which the editor shows nowhere else
   */
  record Choice(@Nullable String environment, @Nullable String uri, boolean confirm) {}

  static final String SELECT = "proef.selectEnvironment";

  private static final String CHANGED = "workspace/didChangeConfiguration";

  private final Client client;
  private final Startup startup;
  private final Supplier<List<OpenProject>> projects;
  private @Nullable JsonElement pushed;

  Configuration(
      Router router, Client client, Startup startup, Supplier<List<OpenProject>> projects) {
    this.client = client;
    this.startup = startup;
    this.projects = projects;
    router.notification(CHANGED, JsonObject.class, this::changed);
    router.notification(
        "initialized",
        JsonObject.class,
        none -> {
          if (client.supports("workspace.configuration")
              && client.supports("workspace.didChangeConfiguration.dynamicRegistration")) {
            client.register(CHANGED, null);
          }
        });
    router.command(SELECT, Choice.class, this::select);
  }

  /** What holds for a project until the editor says more about it. */
  EditorSettings current() {
    return startup.settings().under(pushed != null ? pushed : client.said("initializationOptions"));
  }

  /** Asks for a project's own settings, without waiting for them. */
  void pull(OpenProject project) {
    if (client.supports("workspace.configuration")) {
      ConfigurationItem item = new ConfigurationItem();
      item.setSection("proef");
      item.setScopeUri(Uris.uri(project.root()));
      client.ask(
          "workspace/configuration",
          new ConfigurationParams(List.of(item)),
          answer -> {
            JsonElement own =
                answer instanceof JsonArray items && !items.isEmpty()
                    ? items.get(0)
                    : JsonNull.INSTANCE;
            project.configure(own.isJsonObject() ? startup.settings().under(own) : current());
          });
    }
  }

  private void changed(JsonObject params) {
    if (params.get("settings") instanceof JsonObject all && all.has("proef")) {
      pushed = all.get("proef");
    }
    for (OpenProject project : projects.get()) {
      if (client.supports("workspace.configuration")) {
        pull(project);
      } else {
        project.configure(current());
      }
    }
  }

  private void select(Choice choice) {
    List<OpenProject> chosen = projects.get();
    if (choice.uri != null) {
      Optional<Path> path = Uris.path(choice.uri).map(Uris::real);
      chosen =
          chosen.stream()
              .filter(project -> path.isPresent() && project.encloses(path.get()))
              .filter(project -> project.site().hurl() == null)
              .max(OpenProject.BY_DEPTH)
              .stream()
              .toList();
    }
    if (choice.environment != null) {
      chosen =
          chosen.stream().filter(it -> it.environments().contains(choice.environment)).toList();
      if (chosen.isEmpty()) {
        throw new Refusal("no proef.toml has the profile `[env." + choice.environment + "]`");
      }
    }
    chosen.forEach(project -> project.choose(choice.environment));
    if (choice.confirm) {
      client.show(
          MessageType.Info,
          choice.environment == null
              ? "No profile is active."
              : "The profile `" + choice.environment + "` is active.");
    }
  }
}
