package dev.proef.lsp.server.protocol;

import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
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
    super(in, json, (message, issues) -> refuse(message, issues.get(0), remote, ignored));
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

  private static String reason(Throwable error) {
    Throwable cause = error.getCause() == null ? error : error.getCause();
    return String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
  }
}
