package dev.proef.lsp.server.protocol;

import com.google.gson.JsonElement;
import java.util.Map;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Message;

/** Reads every answer as plain JSON. LSP4J would drop one whose type it has not been told. */
public final class RawAnswers extends MessageJsonHandler {
  private static final JsonRpcMethod ANSWER = JsonRpcMethod.request("$/answer", JsonElement.class);

  /** Takes the methods whose parameters have a type; those of any other stay JSON. */
  public RawAnswers(Map<String, JsonRpcMethod> methods) {
    super(methods, gson -> gson.registerTypeAdapterFactory(new RangeAndTokenJson()));
    setMethodProvider(id -> ANSWER.getMethodName());
  }

  @Override
  public String serialize(Message message) {
    UnlockedWriter json = new UnlockedWriter();
    serialize(message, json);
    return json.toString();
  }

  @Override
  public JsonRpcMethod getJsonRpcMethod(String name) {
    return ANSWER.getMethodName().equals(name) ? ANSWER : super.getJsonRpcMethod(name);
  }
}
