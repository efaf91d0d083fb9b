package dev.proef.core.oracle;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.event.Exchange;
import dev.proef.core.event.Finding;
import dev.proef.core.json.JsonReader;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.MediaTypes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;

/** Parses a reply's body for the oracles that need its JSON, or says why that cannot be done. */
final class JsonBodies {
  private static final int MAX_DEPTH = 127;

  private final JsonFactory parsers =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  void parse(Reply reply) {
    if (reply.needsNoBody() || !reply.hasOperation()) {
      return;
    }
    Exchange.Body body = reply.response.body();
    Optional<Element> schema =
        reply.media().map(media -> media.get("schema")).filter(Element::exists);
    if (!MediaTypes.isJson(reply.mediaType())) {
      if (reply.media().filter(it -> it.get("itemSchema").exists()).isPresent()
          || schema
              .flatMap(Element::resolved)
              .filter(it -> !it.text("type").equals("string"))
              .isPresent()) {
        reply.cannotJudge("only JSON bodies are checked against a schema");
      }
    } else if (reply.response.decodingError().isPresent()) {
      reply.cannotJudge("the body could not be decompressed");
    } else if (body.wholeSize() > ContractJudge.MAX_BODY) {
      reply.cannotJudge("the body is larger than 1 MiB");
    } else {
      parse(reply, textOf(reply.response));
    }
  }

  /**
   * A reply's JSON with its masked values as they were. Findings quote the names of members, so it
   * stays masked if one of those is.
   */
  JsonNode unmasked(Reply reply) {
    if (reply.unmasked.body().equals(reply.response.body())
        || reply.unmasked.body().size() > ContractJudge.MAX_BODY) {
      return reply.json();
    }
    try (JsonParser parser = parsers.createParser(textOf(reply.unmasked))) {
      JsonNode json = new JsonReader(parser).whole();
      return hasNamesOf(json, reply.json()) ? json : reply.json();
    } catch (IOException hiddenByTheMask) {
      return reply.json();
    }
  }

  private static boolean hasNamesOf(JsonNode json, JsonNode masked) {
    boolean same = json.getNodeType() == masked.getNodeType() && json.size() == masked.size();
    for (Map.Entry<String, JsonNode> member : json.properties()) {
      same = same && hasNamesOf(member.getValue(), masked.path(member.getKey()));
    }
    for (int i = 0; same && json.isArray() && i < json.size(); i++) {
      same = hasNamesOf(json.get(i), masked.get(i));
    }
    return same;
  }

  private static String textOf(Exchange.Response response) {
    String text = response.body().text(response.headers().charset().orElse(StandardCharsets.UTF_8));
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private void parse(Reply reply, String text) {
    try (JsonParser parser = parsers.createParser(text)) {
      JsonNode json = new JsonReader(parser).whole();
      if (json.isMissingNode()) {
        malformed(reply, "the body is empty");
      } else {
        reply.parsedAs(json);
      }
    } catch (StreamConstraintsException e) {
      reply.cannotJudge(
          "the body nests deeper than " + MAX_DEPTH + " levels, or has a huge name or number");
    } catch (IOException e) {
      if (text.contains(Reply.MASK)) {
        reply.cannotJudge("masking a secret left the body unreadable");
      } else {
        malformed(reply, "the body is not valid JSON");
      }
    }
  }

  private static void malformed(Reply reply, String message) {
    reply.media().ifPresent(media -> reply.find(Finding.Kind.BODY_OFF_SCHEMA, "", message, media));
  }
}
