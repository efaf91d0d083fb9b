package dev.proef.lsp.debug;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.proef.core.engine.Cancellation;
import dev.proef.lsp.server.Frames;
import dev.proef.runner.project.DaemonThreads;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** An editor's side of a debug session. It reads the frames itself, in the order of the wire. */
final class Debugger implements AutoCloseable {
  private final Path root;
  private final OutputStream toAdapter;
  private final CompletableFuture<?> adapterEnded;
  private final BlockingQueue<JsonObject> inbox = new LinkedBlockingQueue<>();
  private final List<JsonObject> heard = new ArrayList<>();
  private int seq;
  private int eventsTaken;

  Debugger(
      Path root,
      InputStream fromAdapter,
      OutputStream toAdapter,
      CompletableFuture<?> adapterEnded) {
    this.root = root;
    this.toAdapter = toAdapter;
    this.adapterEnded = adapterEnded;
    DaemonThreads.start("debugger", () -> read(new BufferedInputStream(fromAdapter)));
  }

  /** With an adapter in this process. */
  static Debugger start(Path root, Map<String, String> environment) {
    try {
      Pipe in = Pipe.open();
      Pipe out = Pipe.open();
      CompletableFuture<?> ended =
          CompletableFuture.runAsync(
              () -> {
                try (OutputStream sink = Channels.newOutputStream(out.sink())) {
                  DebugAdapter.serve(
                      Channels.newInputStream(in.source()),
                      sink,
                      root,
                      environment,
                      List.of(),
                      new Cancellation());
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              },
              work -> DaemonThreads.start("adapter", work));
      return new Debugger(
          root, Channels.newInputStream(out.source()), Channels.newOutputStream(in.sink()), ended);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Initializes and launches; the arguments are keys and values in turn. */
  Debugger launch(Object... arguments) {
    request("initialize", "adapterID", "proef", "supportsVariableType", true);
    request("launch", arguments);
    event("initialized");
    return this;
  }

  /** Sets a file's breakpoints on the first lines that hold these texts. */
  Debugger breakAt(String file, String... texts) {
    breakpoints(
        file,
        Arrays.stream(texts)
            .map(text -> Map.<String, Object>of("line", lineOf(file, text)))
            .toList());
    return this;
  }

  /** Returns, for each, the text of the line that it went to, or else why it was refused. */
  List<String> breakpoints(String file, List<Map<String, Object>> wanted) {
    JsonObject body =
        request(
            "setBreakpoints",
            "source",
            Map.of("path", root.resolve(file).toString()),
            "breakpoints",
            wanted);
    return each(body, "breakpoints").stream()
        .map(
            it ->
                it.get("verified").getAsBoolean()
                    ? lines(root.resolve(file)).get(it.get("line").getAsInt() - 1).strip()
                    : text(it, "message"))
        .toList();
  }

  int lineOf(String file, String text) {
    List<String> lines = lines(root.resolve(file));
    return lines.indexOf(
            lines.stream().filter(line -> line.contains(text)).findFirst().orElseThrow())
        + 1;
  }

  /** Sends a request that lets the run go, and says why and on which line it stopped. */
  String go(String command) {
    request(command, "threadId", 1);
    int answered = heard.size();
    String stop = stopped();
    assertThat(eventsTaken).as("the stop follows the response").isGreaterThan(answered);
    return stop;
  }

  String stopped() {
    String reason = text(event("stopped"), "reason");
    return reason + ": " + lineAt(frames().get(0));
  }

  /** Sends a request that lets the run go, and returns the exit code. */
  int finish(String command) {
    request(command, "threadId", 1);
    return exited();
  }

  int exited() {
    int code = event("exited").get("exitCode").getAsInt();
    event("terminated");
    return code;
  }

  List<JsonObject> frames() {
    return each(request("stackTrace", "threadId", 1), "stackFrames");
  }

  /** The frames' names, the innermost first. */
  List<String> stack() {
    return frames().stream().map(frame -> text(frame, "name")).toList();
  }

  /** The variables under a scope of the top frame, and then under each further name. */
  List<JsonObject> open(String... path) {
    List<JsonObject> nodes =
        each(request("scopes", "frameId", frames().get(0).get("id")), "scopes");
    for (String name : path) {
      JsonObject node =
          nodes.stream().filter(it -> text(it, "name").equals(name)).findFirst().orElseThrow();
      nodes =
          each(
              request("variables", "variablesReference", node.get("variablesReference")),
              "variables");
    }
    return nodes;
  }

  List<String> variables(String... path) {
    return open(path).stream().map(it -> text(it, "name") + " = " + text(it, "value")).toList();
  }

  /** What the console shows. */
  String evaluate(String expression) {
    JsonObject response = send("evaluate", "expression", expression, "context", "repl");
    return response.get("success").getAsBoolean()
        ? text(response.getAsJsonObject("body"), "result")
        : "error: " + text(response, "message");
  }

  JsonObject request(String command, Object... arguments) {
    JsonObject response = send(command, arguments);
    assertThat(response.get("success").getAsBoolean()).as("%s", response).isTrue();
    return bodyOf(response);
  }

  String refusal(String command, Object... arguments) {
    JsonObject response = send(command, arguments);
    assertThat(response.get("success").getAsBoolean()).as("%s", response).isFalse();
    JsonObject error = response.getAsJsonObject("body").getAsJsonObject("error");
    assertThat(
            text(error, "format")
                .replace("{reason}", text(error.getAsJsonObject("variables"), "reason")))
        .isEqualTo(text(response, "message"));
    return text(response, "message");
  }

  /** The next event of this name. A stop or an end on the way there fails the test. */
  JsonObject event(String name) {
    while (true) {
      if (eventsTaken == heard.size()) {
        receive();
      }
      JsonObject message = heard.get(eventsTaken++);
      if (message.has("event")) {
        if (text(message, "event").equals(name)) {
          return bodyOf(message);
        }
        assertThat(text(message, "event"))
            .as("waiting for %s after%n%s%n%s", name, output(), message)
            .isNotIn("stopped", "terminated");
      }
    }
  }

  List<JsonObject> events(String name) {
    return heard.stream()
        .filter(it -> it.has("event") && text(it, "event").equals(name))
        .map(Debugger::bodyOf)
        .toList();
  }

  String output() {
    return String.join("", events("output").stream().map(it -> text(it, "output")).toList());
  }

  /** Every message so far. */
  String wire() {
    return heard.toString();
  }

  void awaitExit() {
    adapterEnded.orTimeout(1, TimeUnit.MINUTES).join();
  }

  /** Goes away without a word, and waits for the adapter to end. */
  @Override
  public void close() {
    try {
      toAdapter.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    awaitExit();
  }

  static List<JsonObject> each(JsonObject body, String key) {
    return body.getAsJsonArray(key).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  static String text(JsonObject object, String key) {
    return object.get(key).getAsString();
  }

  private String lineAt(JsonObject frame) {
    JsonObject source = frame.getAsJsonObject("source");
    List<String> lines =
        source.has("path")
            ? lines(Path.of(text(source, "path")))
            : text(request("source", "sourceReference", source.get("sourceReference")), "content")
                .lines()
                .toList();
    return lines.get(frame.get("line").getAsInt() - 1).strip();
  }

  private JsonObject send(String command, Object... arguments) {
    Map<Object, Object> named = new LinkedHashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      named.put(arguments[i], arguments[i + 1]);
    }
    try {
      Frames.write(
          toAdapter,
          new GsonBuilder()
              .serializeNulls()
              .create()
              .toJson(
                  Map.of("seq", ++seq, "type", "request", "command", command, "arguments", named)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    while (true) {
      JsonObject message = receive();
      if (message.has("request_seq") && message.get("request_seq").getAsInt() == seq) {
        return message;
      }
    }
  }

  private JsonObject receive() {
    try {
      JsonObject message = inbox.poll(1, TimeUnit.MINUTES);
      assertThat(message).as("a message after %s", heard).isNotNull();
      heard.add(Objects.requireNonNull(message));
      assertThat(message.get("seq").getAsInt()).as("%s", message).isEqualTo(heard.size());
      return message;
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void read(InputStream in) {
    try {
      for (var frame = Frames.read(in); frame.isPresent(); frame = Frames.read(in)) {
        inbox.add(frame.get());
      }
    } catch (IOException closed) {
      // A test that still waits for a message fails by itself.
    }
  }

  private static JsonObject bodyOf(JsonObject message) {
    return message.get("body") instanceof JsonObject body ? body : new JsonObject();
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
