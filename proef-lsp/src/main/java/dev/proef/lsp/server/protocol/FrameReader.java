package dev.proef.lsp.server.protocol;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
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
  private final MessageJsonHandler json;
  private final RemoteEndpoint remote;
  private final MessageConsumer consumer;
  private final Consumer<String> unreadable;
  private final Consumer<String> ignored;

  /**
   * @param unreadable hears, on the reading thread, of a frame that holds no message
   * @param ignored likewise, of a notification with parameters of the wrong type
   */
  public FrameReader(
      MessageJsonHandler json,
      RemoteEndpoint remote,
      MessageConsumer consumer,
      Consumer<String> unreadable,
      Consumer<String> ignored) {
    super(InputStream.nullInputStream(), json);
    this.json = json;
    this.remote = remote;
    this.consumer = consumer;
    this.unreadable = unreadable;
    this.ignored = ignored;
  }

  /** Reads a stream to its end. */
  public void read(InputStream in) {
    setInput(in);
    listen(consumer);
  }

  /** Takes the content of one frame. */
  public void receive(String content) {
    try {
      parse(content).ifPresent(consumer::consume);
    } catch (RuntimeException failure) {
      fireError(failure);
    }
  }

  @Override
  protected boolean handleMessage(InputStream in, Headers headers) {
    try {
      byte[] content = in.readNBytes(headers.contentLength);
      // An editor that hangs up in the middle of a frame has made no mistake, and wants no answer.
      if (content.length < headers.contentLength) {
        return false;
      }
      receive(new String(content, headers.charset));
    } catch (IOException e) {
      fireError(e);
    }
    return true;
  }

  @Override
  protected void fireError(Throwable error) {
    unreadable.accept("proef cannot read a message: " + reason(error));
  }

  /**
   * A fault in the parameters is refused under its message's id. LSP4J has that only if it was
   * written before them, and would leave any other request unanswered.
   */
  private Optional<Message> parse(String text) {
    if (text.isBlank() || text.strip().equals("null")) {
      throw new JsonParseException("it is empty");
    }
    try {
      return Optional.of(json.parseMessage(text));
    } catch (RuntimeException failure) {
      if (!(JsonParser.parseString(text) instanceof JsonObject envelope)) {
        throw failure;
      }
      envelope.remove("params");
      envelope.remove("arguments");
      try {
        refuse(json.parseMessage(envelope.toString()), failure);
      } catch (MessageIssueException notInTheParameters) {
        refuse(notInTheParameters.getRpcMessage(), notInTheParameters);
      }
      return Optional.empty();
    }
  }

  private void refuse(Message message, RuntimeException failure) {
    Exception cause =
        failure instanceof MessageIssueException known
            ? known.getIssues().get(0).getCause()
            : failure;
    String why = cause == null ? "wrong type" : reason(cause);
    if (message instanceof NotificationMessage notification) {
      ignored.accept("proef ignores `" + notification.getMethod() + "`: " + why);
    } else {
      String subject = message instanceof RequestMessage ? "the parameters: " : "the answer: ";
      int code = ResponseErrorCode.InvalidParams.getValue();
      remote.handle(message, List.of(new MessageIssue("proef cannot read " + subject + why, code)));
    }
  }

  private static String reason(Throwable error) {
    Throwable cause = error.getCause() == null ? error : error.getCause();
    return String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
  }
}
