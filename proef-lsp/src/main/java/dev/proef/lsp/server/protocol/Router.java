package dev.proef.lsp.server.protocol;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/**
 * Where a feature registers the messages that it handles and the capabilities that it advertises.
 * Handlers run on the analysis thread. Parameters and results are LSP4J's types or plain records.
 */
public final class Router {
  /** Answers a request at once. It may throw a {@link Refusal}. */
  public interface Handler<P> {
    @Nullable Object answer(P params);
  }

  /** Runs a command, with the progress token that the editor sent along, if any. */
  public interface Command<A> {
    CompletableFuture<?> execute(A argument, @Nullable Either<String, Integer> progressToken);
  }

  private final Map<String, JsonRpcMethod> methods = new HashMap<>();
  private final Map<String, Function<@Nullable Object, CompletableFuture<?>>> requests =
      new HashMap<>();
  private final Map<String, List<Consumer<@Nullable Object>>> notifications = new HashMap<>();
  private final Map<String, Command<JsonElement>> commands = new HashMap<>();
  private final ServerCapabilities capabilities = new ServerCapabilities();
  private final List<Runnable> initializing = new ArrayList<>();
  private final List<Runnable> shuttingDown = new ArrayList<>();
  private final Gson gson = new Gson();

  Router() {
    capabilities.setExecuteCommandProvider(new ExecuteCommandOptions(new ArrayList<>()));
    capabilities.getExecuteCommandProvider().setWorkDoneProgress(true);
    deferredRequest("workspace/executeCommand", ExecuteCommandParams.class, this::execute);
  }

  /** What the server will advertise; a feature adds its own part. */
  public ServerCapabilities capabilities() {
    return capabilities;
  }

  /** Runs once the editor has said what it supports, before it hears the {@link #capabilities}. */
  public void onInitialize(Runnable task) {
    initializing.add(task);
  }

  /** Runs when the editor asks for the shutdown. */
  public void onShutdown(Runnable task) {
    shuttingDown.add(task);
  }

  /** Handles a request. With {@code JsonObject} as its type, it may come without parameters. */
  public <P> void request(String method, Class<P> type, Handler<P> handler) {
    deferredRequest(method, type, p -> CompletableFuture.completedFuture(handler.answer(p)));
  }

  /** Handles a request that is answered later. The editor's cancellation cancels the future. */
  public <P> void deferredRequest(
      String method, Class<P> type, Function<P, CompletableFuture<?>> handler) {
    methods.put(method, JsonRpcMethod.request(method, Object.class, type));
    requests.put(method, params -> handler.apply(typed(type, params)));
  }

  /** Handles a notification. Several features may handle one, in the order of registration. */
  public <P> void notification(String method, Class<P> type, Consumer<P> handler) {
    methods.put(method, JsonRpcMethod.notification(method, type));
    notifications
        .computeIfAbsent(method, m -> new ArrayList<>())
        .add(params -> handler.accept(typed(type, params)));
  }

  /** Handles and advertises a command that takes one object, which may be left out. */
  public <A> void command(String name, Class<A> type, Consumer<A> command) {
    deferredCommand(
        name,
        type,
        (argument, token) -> {
          command.accept(argument);
          return CompletableFuture.completedFuture(null);
        });
  }

  /** The same for a command that has an answer, now or later. */
  public <A> void deferredCommand(String name, Class<A> type, Command<A> command) {
    capabilities.getExecuteCommandProvider().getCommands().add(name);
    commands.put(
        name,
        (json, token) -> {
          A argument;
          try {
            argument = gson.fromJson(json, type);
          } catch (JsonParseException e) {
            throw Refusal.invalidParams(name + " cannot read its argument " + json);
          }
          return command.execute(argument, token);
        });
  }

  ServerCapabilities initialize() {
    initializing.forEach(Runnable::run);
    return capabilities;
  }

  void shutDown() {
    shuttingDown.forEach(Runnable::run);
  }

  Map<String, JsonRpcMethod> methods() {
    return methods;
  }

  Optional<Function<@Nullable Object, CompletableFuture<?>>> requestHandler(String method) {
    return Optional.ofNullable(requests.get(method));
  }

  List<Consumer<@Nullable Object>> notificationHandlers(String method) {
    return notifications.getOrDefault(method, List.of());
  }

  private CompletableFuture<?> execute(ExecuteCommandParams params) {
    Command<JsonElement> command = commands.get(params.getCommand());
    if (command == null) {
      throw Refusal.invalidParams("proef has no command `" + params.getCommand() + "`");
    }
    List<Object> arguments = params.getArguments();
    JsonElement argument =
        arguments != null
                && !arguments.isEmpty()
                && arguments.get(0) instanceof JsonElement given
                && !given.isJsonNull()
            ? given
            : new JsonObject();
    return command.execute(argument, params.getWorkDoneToken());
  }

  private static <P> P typed(Class<P> type, @Nullable Object params) {
    if (type.isInstance(params)) {
      return type.cast(params);
    }
    if (type == JsonObject.class) {
      return type.cast(new JsonObject());
    }
    throw Refusal.invalidParams("the message lacks its parameters");
  }
}
