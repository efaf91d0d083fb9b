package dev.proef.core.oracle;

import dev.proef.core.event.Exchange;
import dev.proef.core.event.Finding.Kind;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.openapi.Operation;
import java.util.Map;

/** The oracles that need no more of a reply than its status and headers. */
final class HeadOracles {
  private HeadOracles() {}

  static void serverError(Reply reply) {
    if (reply.status() / 100 == 5) {
      reply.find(
          Kind.SERVER_ERROR,
          "",
          "the server failed with status " + reply.status(),
          reply.operationElement());
    }
  }

  static void undocumentedOperation(Reply reply) {
    // With these statuses the API agrees that there is no such operation.
    if (reply.status() == 404 || reply.status() == 405) {
      return;
    }
    if (reply.subject.contains(Reply.MASK)) {
      reply.cannotJudge("a secret hides part of the path");
    } else {
      reply.find(
          Kind.UNDOCUMENTED_OPERATION,
          "",
          "the contract has no such operation, but the API answered " + reply.status(),
          null);
    }
  }

  static void undocumentedStatus(Reply reply) {
    Operation operation = reply.operation();
    if (operation.responses().isEmpty() || operation.response(reply.status()).isPresent()) {
      reply.cannotJudge("the contract's response could not be read");
    } else if (reply.status() / 100 != 5) {
      reply.find(
          Kind.UNDOCUMENTED_STATUS,
          "",
          "status "
              + reply.status()
              + " is not among "
              + String.join(", ", operation.responses().keySet()),
          operation.element().get("responses"));
    }
  }

  static void contentType(Reply reply) {
    Element content = reply.documented().get("content");
    String type = reply.mediaType();
    if (reply.needsNoBody() || reply.media().isPresent()) {
      return;
    }
    if (content.node().isEmpty()) {
      if (!reply.response.body().isEmpty()) {
        reply.cannotJudge("the contract describes no body");
      }
    } else if (type.contains(Reply.MASK)) {
      reply.cannotJudge("a secret hides part of the content type");
    } else {
      boolean listed = !MediaTypes.select(content, type).isEmpty();
      reply.find(
          Kind.UNDOCUMENTED_CONTENT_TYPE,
          type,
          (type.isEmpty()
                  ? "there is no content type"
                  : "the content type is " + (listed ? reply.contentType() : type))
              + "; the contract has "
              + String.join(", ", content.members().keySet()),
          content);
    }
  }

  static void missingHeaders(Reply reply) {
    Exchange.Headers sent = reply.response.headers();
    for (Map.Entry<String, Element> header :
        reply.documented().get("headers").members().entrySet()) {
      String name = header.getKey();
      // OpenAPI says to ignore a header of this name.
      if (name.equalsIgnoreCase("Content-Type")
          || sent.first(name).isPresent()
          || header.getValue().resolved().filter(it -> it.is("required")).isEmpty()) {
        continue;
      }
      if (sent.all().stream().anyMatch(it -> it.name().contains(Reply.MASK))) {
        reply.cannotJudge("a secret hides the name of a header");
      } else {
        reply.find(
            Kind.MISSING_HEADER,
            name,
            "the required header " + name + " is missing",
            header.getValue());
      }
    }
  }
}
