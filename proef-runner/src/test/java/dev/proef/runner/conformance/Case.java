package dev.proef.runner.conformance;

import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One Hurl file, with the server's replies and the files beside it.
 *
 * @param replies by path; a path gives its replies in turn, and then keeps giving the last
 */
record Case(
    String name, String hurl, Map<String, List<String>> replies, Map<String, String> files) {
  /** Resets {@code server} to answer this case. An unknown path gets an empty 200. */
  void serveOn(MockServer server) {
    server.clearRequests();
    Map<String, Integer> served = new java.util.concurrent.ConcurrentHashMap<>();
    server.otherwise(
        request -> {
          List<String> turns = replies.getOrDefault(request.path(), List.of("200"));
          int turn = Math.min(served.merge(request.path(), 1, Integer::sum), turns.size()) - 1;
          return reply(turns.get(turn).replace("{{port}}", String.valueOf(server.port())));
        });
  }

  void writeFilesTo(Path directory) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = directory.resolve(file.getKey());
      Files.createDirectories(Objects.requireNonNull(path.getParent()));
      Files.write(path, bytes(file.getValue()));
    }
  }

  private static Reply reply(String text) {
    if (text.startsWith("HTTP/")) {
      String[] parts = text.split("\n\n", 2);
      return Reply.raw(
          parts[0].replace("\n", "\r\n") + "\r\n\r\n" + (parts.length > 1 ? parts[1] : ""));
    }
    String[] parts = text.split("\n\n", 2);
    List<String> head = parts[0].lines().toList();
    Reply reply = Reply.status(Integer.parseInt(head.get(0)));
    for (String header : head.subList(1, head.size())) {
      String[] pair = header.split(": ?", 2);
      reply = reply.withHeader(pair[0], pair[1]);
    }
    return parts.length > 1 ? reply.withBody(bytes(parts[1])) : reply;
  }

  private static byte[] bytes(String text) {
    return text.startsWith("hex,")
        ? HexFormat.of().parseHex(text.replaceAll("^hex,|[;\\s]", ""))
        : text.replace("␊", "\n").getBytes(StandardCharsets.UTF_8);
  }
}
