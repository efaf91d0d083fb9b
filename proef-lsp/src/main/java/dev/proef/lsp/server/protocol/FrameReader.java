package dev.proef.lsp.server.protocol;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonIOException;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.MessageIssue;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Reads the frames of LSP or DAP. LSP4J would log a stack trace for one that it cannot parse. */
public final class FrameReader extends StreamMessageProducer {
  private final Consumer<String> unreadable;

  /**
   * @param unreadable hears, on the reading thread, of a frame that holds no message
   * @param ignored likewise, of a notification with parameters of the wrong type
   */
  public FrameReader(
      InputStream in,
      MessageJsonHandler json,
      RemoteEndpoint remote,
      Consumer<String> unreadable,
      Consumer<String> ignored) {
    super(
        in,
        new Envelopes(json),
        (message, issues) -> refuse(message, issues.get(0), remote, ignored));
    this.unreadable = unreadable;
  }

  @Override
  protected void fireError(Throwable error) {
    unreadable.accept("proef cannot read a message: " + reason(error));
  }

  private static void refuse(
      Message message, MessageIssue issue, RemoteEndpoint remote, Consumer<String> ignored) {
    String why = issue.getCause() == null ? issue.getText() : reason(issue.getCause());
    if (message instanceof NotificationMessage notification) {
      ignored.accept("proef ignores `" + notification.getMethod() + "`: " + why);
    } else {
      String subject = message instanceof RequestMessage ? "the parameters: " : "the answer: ";
      int code = ResponseErrorCode.InvalidParams.getValue();
      remote.handle(message, List.of(new MessageIssue("proef cannot read " + subject + why, code)));
    }
  }

  /**
   * Gives a fault in the parameters its message's id. LSP4J has that only if it was written before
   * them, and would leave any other request unanswered.
   */
  private static final class Envelopes extends MessageJsonHandler {
    private final MessageJsonHandler json;

    Envelopes(MessageJsonHandler json) {
      super(Map.of());
      this.json = json;
    }

    @Override
    public GsonBuilder getDefaultGsonBuilder() {
      return new GsonBuilder();
    }

    @Override
    public Message parseMessage(Reader content) {
      StringWriter copy = new StringWriter();
      try {
        content.transferTo(copy);
      } catch (IOException e) {
        throw new JsonIOException(e);
      }
      String text = copy.toString();
      if (text.isBlank() || text.strip().equals("null")) {
        throw new JsonParseException("it is empty");
      }
      try {
        return json.parseMessage(text);
      } catch (RuntimeException failure) {
        if (!(JsonParser.parseString(text) instanceof JsonObject envelope)) {
          throw failure;
        }
        envelope.remove("params");
        envelope.remove("arguments");
        Exception cause =
            failure instanceof MessageIssueException known
                ? known.getIssues().get(0).getCause()
                : failure;
        throw new MessageIssueException(
            json.parseMessage(envelope.toString()), new MessageIssue("wrong type", 0, cause));
      }
    }
  }

  private static String reason(Throwable error) {
    Throwable cause = error.getCause() == null ? error : error.getCause();
    return String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
  }
}
