package dev.proef.lsp.server.protocol;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.jspecify.annotations.Nullable;

/** The editor, as the analysis thread talks to it. */
public final class Client {
  private final Endpoint remote;
  private final Executor loop;
  private final Set<String> reported = new HashSet<>();

  // Kept as JSON: editors write capabilities in shapes that a typed reader refuses.
  private JsonObject introduction = new JsonObject();
  private ClientFamily family = ClientFamily.OTHER;

  Client(Endpoint remote, Executor loop) {
    this.remote = remote;
    this.loop = loop;
  }

  void introduce(JsonObject initializeParams) {
    introduction = initializeParams;
    family = ClientFamily.of(said("clientInfo.version"));
  }

  public ClientFamily family() {
    return family;
  }

  /** The value at a dotted path in the {@code initialize} request, or JSON's null. */
  public JsonElement said(String path) {
    JsonElement value = introduction;
    for (String key : path.split("\\.", -1)) {
      value = value instanceof JsonObject object ? object.get(key) : null;
    }
    return value == null ? JsonNull.INSTANCE : value;
  }

  /** Whether a capability, such as {@code window.workDoneProgress}, is on. */
  public boolean supports(String capability) {
    return flag("capabilities." + capability, false);
  }

  /** Whether a capability that is a list, such as a {@code valueSet}, holds a name or a number. */
  public boolean lists(String capability, Object value) {
    return said("capabilities." + capability) instanceof JsonArray values
        && values.asList().stream()
            .anyMatch(it -> it.isJsonPrimitive() && it.getAsString().equals(value.toString()));
  }

  /** Whether a capability that is an object or a list is there at all. */
  public boolean declares(String capability) {
    return !said("capabilities." + capability).isJsonNull();
  }

  /** A switch in {@code initializationOptions}. */
  public boolean option(String name, boolean otherwise) {
    return flag("initializationOptions." + name, otherwise);
  }

  /**
   * Markdown as the editor takes it. It reads well unrendered too.
   *
   * @param formats the capability that lists the formats which the editor renders
   */
  public MarkupContent markup(String markdown, String formats) {
    boolean rendered = lists(formats, MarkupKind.MARKDOWN);
    return new MarkupContent(rendered ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, markdown);
  }

  public void notify(String method, @Nullable Object params) {
    remote.notify(method, params);
  }

  /** Asks the editor. The answer, or JSON's null for an error, arrives on the analysis thread. */
  public void ask(String method, @Nullable Object params, Consumer<JsonElement> answer) {
    CompletableFuture<?> unused =
        remote
            .request(method, params)
            .whenComplete(
                (result, error) -> {
                  JsonElement json = result instanceof JsonElement e ? e : JsonNull.INSTANCE;
                  loop.execute(() -> answer.accept(json));
                });
  }

  /** Asks the editor for something, and goes on, on the analysis thread, only if it agrees. */
  public void ifGranted(String method, Object params, Runnable next) {
    CompletableFuture<?> unused = remote.request(method, params).thenRun(() -> loop.execute(next));
  }

  /** Asks for a message that the editor sends only on request. */
  public void register(String method, @Nullable Object options) {
    register(method, "", options);
  }

  /**
   * @param subject tells this request from others for the same message
   */
  public void register(String method, String subject, @Nullable Object options) {
    tell(
        "client/registerCapability",
        new RegistrationParams(List.of(new Registration(method + subject, method, options))));
  }

  /** Sends a request whose answer does not matter. */
  public void tell(String method, @Nullable Object params) {
    ask(method, params, answer -> {});
  }

  /** Has the editor ask again for a feature such as {@code codeLens}, if it can be made to. */
  public void refresh(String feature) {
    if (supports("workspace." + feature + ".refreshSupport")) {
      tell("workspace/" + feature + "/refresh", null);
    }
  }

  /** Opens a file at its start. */
  public void showDocument(String uri) {
    showDocument(uri, new Range(new Position(0, 0), new Position(0, 0)));
  }

  /** The protocol lets the selection be left out, but LSP4IJ then opens nothing. */
  public void showDocument(String uri, Range selection) {
    ShowDocumentParams params = new ShowDocumentParams(uri);
    params.setSelection(selection);
    params.setTakeFocus(true);
    tell("window/showDocument", params);
  }

  /** Shows a message with buttons, and gives the index of the one that is pressed, if any is. */
  public void offer(MessageType type, String message, List<String> buttons, IntConsumer pressed) {
    ShowMessageRequestParams question =
        new ShowMessageRequestParams(buttons.stream().map(MessageActionItem::new).toList());
    question.setType(type);
    question.setMessage(family.message(message));
    ask(
        "window/showMessageRequest",
        question,
        answer -> {
          int chosen =
              answer instanceof JsonObject item && item.has("title")
                  ? buttons.indexOf(item.get("title").getAsString())
                  : -1;
          if (chosen >= 0) {
            pressed.accept(chosen);
          }
        });
  }

  public void show(MessageType type, String message) {
    notify("window/showMessage", new MessageParams(type, family.message(message)));
  }

  public void log(MessageType type, String message) {
    notify("window/logMessage", new MessageParams(type, message));
  }

  /** Tells the user of a fault in the server, once for each place where one arises. */
  void report(Throwable fault) {
    StackTraceElement[] frames = fault.getStackTrace();
    String place =
        Arrays.stream(frames)
            .map(StackTraceElement::toString)
            .filter(frame -> frame.contains("dev.proef.") && !(fault instanceof Error))
            .findFirst()
            .orElse("");
    // The JVM drops the trace of an exception that is thrown often, which was reported by then.
    boolean repeated = frames.length == 0 && reported.contains(fault.getClass().getName());
    boolean first = reported.add(fault.getClass().getName() + " " + place);
    reported.add(fault.getClass().getName());
    if (first && !repeated) {
      StringWriter trace = new StringWriter();
      fault.printStackTrace(new PrintWriter(trace));
      log(MessageType.Error, trace.toString());
      show(
          MessageType.Error,
          "proef met an internal error and carries on. Its log has the details for a bug report.");
    }
  }

  private boolean flag(String path, boolean otherwise) {
    JsonElement value = said(path);
    return value.isJsonPrimitive() ? value.getAsBoolean() : otherwise;
  }
}
