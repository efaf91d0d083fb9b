package dev.proef.core.openapi;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives the parts of a Swagger 2.0 document the shape that they have in OpenAPI 3.0. Each keeps its
 * place, so findings and hovers lead to the lines that the author wrote.
 */
final class Swagger {
  private static final String MULTIPART = "multipart/form-data";

  /** The keys of a parameter or header that are not part of its schema. */
  private static final Set<String> OWN =
      Set.of("name", "in", "required", "description", "allowEmptyValue");

  private static final Map<String, String> STYLES =
      Map.of("ssv", "spaceDelimited", "pipes", "pipeDelimited", "tsv", "tabDelimited");
  private static final Map<String, String> FLOWS =
      Map.of("application", "clientCredentials", "accessCode", "authorizationCode");

  private Swagger() {}

  /**
   * Changes a schema where it stands, since references lead to it. Other objects stay as they are.
   */
  static void modernizeSchema(ObjectNode schema) {
    if (schema.path("x-nullable").asBoolean()) {
      schema.put("nullable", true);
    }
    if (schema.path("type").asText().equals("file")) {
      schema.put("type", "string").put("format", "binary");
    }
    if (schema.path("discriminator").isTextual()) {
      String property = schema.path("discriminator").asText();
      schema.putObject("discriminator").put("propertyName", property);
    }
  }

  /** Everything but what is under {@code paths}, for which there is {@link #operation}. */
  static Element document(Element root) {
    Map<String, Element> schemes = root.get("securityDefinitions").resolvedMembers();
    schemes.replaceAll((name, scheme) -> securityScheme(scheme));
    Map<String, Element> members = root.members();
    members.put("servers", servers(root));
    members.put(
        "components",
        root.asObject(
            Map.of(
                "schemas", root.get("definitions"),
                "securitySchemes", root.get("securityDefinitions").asObject(schemes))));
    return root.asObject(members);
  }

  /** The operation with its path's parameters as its own. */
  static Element operation(Element root, Element item, Element written) {
    Map<String, Element> members = written.members();
    List<Element> parameters = new ArrayList<>();
    List<Element> fields = new ArrayList<>();
    Element consumes = inherited(root, written, "consumes");
    for (Element parameter : Operation.declaredParameters(item, written)) {
      switch (parameter.text("in")) {
        case "body" -> members.put("requestBody", body(parameter, consumes));
        case "formData" -> fields.add(parameter);
        default -> parameters.add(parameter(parameter));
      }
    }
    if (!fields.isEmpty()) {
      members.putIfAbsent("requestBody", form(fields, consumes));
    }
    members.put("parameters", written.get("parameters").asArray(parameters));
    Element listed = written.get("responses");
    Map<String, Element> responses = listed.followed().members();
    Element produces = inherited(root, written, "produces");
    responses.replaceAll(
        (status, response) ->
            response.resolved().map(it -> response(it, produces)).orElse(response));
    members.put("responses", listed.asObject(responses));
    return written.asObject(members);
  }

  private static Element inherited(Element root, Element operation, String key) {
    return (operation.get(key).exists() ? operation : root).get(key);
  }

  private static Element servers(Element root) {
    String host = root.text("host");
    String base = root.text("basePath");
    String path = base.isEmpty() || base.startsWith("/") ? base : "/" + base;
    List<String> schemes = root.get("schemes").texts();
    List<String> urls =
        host.isEmpty()
            ? List.of(path.isEmpty() ? "/" : path)
            : (schemes.isEmpty() ? List.of("https") : schemes)
                .stream().map(scheme -> scheme + "://" + host + path).toList();
    Element at = root.get("basePath");
    return at.asArray(
        urls.stream().map(url -> at.asObject(Map.of("url", at.asText(url)))).toList());
  }

  private static Element securityScheme(Element written) {
    Map<String, Element> members = written.members();
    if (written.text("type").equals("basic")) {
      members.put("type", written.get("type").asText("http"));
      members.put("scheme", written.get("type"));
    } else if (written.text("type").equals("oauth2")) {
      String flow = written.text("flow");
      members.put("flows", written.asObject(Map.of(FLOWS.getOrDefault(flow, flow), written)));
    }
    return written.asObject(members);
  }

  /** Also serves for a reply's header. */
  private static Element parameter(Element written) {
    Map<String, Element> members = written.members();
    members.keySet().retainAll(OWN);
    members.put("schema", schemaOf(written));
    members.put("example", written.get("x-example"));
    if (written.text("type").equals("array")) {
      Element format = written.get("collectionFormat");
      String name = format.node().asText("csv");
      members.put("explode", format.as(BooleanNode.valueOf(name.equals("multi"))));
      if (STYLES.containsKey(name)) {
        members.put("style", format.asText(STYLES.get(name)));
      }
    }
    return written.asObject(members);
  }

  private static Element schemaOf(Element parameter) {
    if (parameter.get("schema").exists()) {
      return parameter.get("schema");
    }
    Map<String, Element> keywords = parameter.members();
    keywords.keySet().removeIf(key -> OWN.contains(key) && !key.equals("description"));
    return parameter.asObject(keywords);
  }

  private static Element body(Element parameter, Element consumes) {
    List<String> types = consumes.texts();
    Map<String, Element> content = new LinkedHashMap<>();
    for (String type :
        types.isEmpty() || types.equals(List.of("*/*")) ? List.of("application/json") : types) {
      content.put(type, media(parameter, parameter.get("x-examples").get(type)));
    }
    return parameter.asObject(
        Map.of(
            "description", parameter.get("description"),
            "required", parameter.get("required"),
            "content", parameter.asObject(content)));
  }

  private static Element form(List<Element> fields, Element consumes) {
    Element at = fields.get(0);
    Map<String, Element> properties = new LinkedHashMap<>();
    fields.forEach(field -> properties.put(field.text("name"), schemaOf(field)));
    List<Element> required =
        fields.stream().filter(it -> it.is("required")).map(it -> it.get("name")).toList();
    Element schema =
        at.asObject(
            Map.of(
                "type", at.asText("object"),
                "properties", at.asObject(properties),
                "required", at.asArray(required)));
    Element media = at.asObject(Map.of("schema", schema));
    Map<String, Element> content = new LinkedHashMap<>();
    consumes.texts().stream()
        .filter(type -> List.of(MediaTypes.FORM, MULTIPART).contains(MediaTypes.essence(type)))
        .forEach(type -> content.put(type, media));
    if (content.isEmpty()) {
      boolean upload = fields.stream().anyMatch(it -> it.text("format").equals("binary"));
      content.put(upload ? MULTIPART : MediaTypes.FORM, media);
    }
    return at.asObject(
        Map.of(
            "required",
            at.as(BooleanNode.valueOf(!required.isEmpty())),
            "content",
            at.asObject(content)));
  }

  private static Element response(Element written, Element produces) {
    Map<String, Element> members = written.members();
    Map<String, Element> headers = written.get("headers").resolvedMembers();
    headers.replaceAll((name, header) -> parameter(header));
    members.put("headers", written.get("headers").asObject(headers));
    if (written.get("schema").exists()) {
      Map<String, Element> content = new LinkedHashMap<>();
      for (String type : produces.node().isEmpty() ? List.of("*/*") : produces.texts()) {
        content.put(type, media(written, written.get("examples").get(type)));
      }
      members.put("content", (produces.exists() ? produces : written).asObject(content));
    }
    return written.asObject(members);
  }

  private static Element media(Element holder, Element example) {
    return holder
        .get("schema")
        .asObject(Map.of("schema", holder.get("schema"), "example", example));
  }
}
