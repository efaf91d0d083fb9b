package dev.proef.core.importing.postman;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proef.core.importing.draft.LocatedJson;
import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.draft.WireText;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportedBody.FileBody;
import dev.proef.core.importing.model.ImportedBody.FormBody;
import dev.proef.core.importing.model.ImportedBody.FormPart;
import dev.proef.core.importing.model.ImportedBody.GraphQlBody;
import dev.proef.core.importing.model.ImportedBody.MultipartBody;
import dev.proef.core.importing.model.ImportedBody.NoBody;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.script.ScriptSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads one request, with what it inherits from its folders and the collection. */
final class PostmanRequest {
  private static final Set<String> WITHOUT_BODY = Set.of("GET", "HEAD", "COPY", "PURGE", "UNLOCK");
  private static final Pattern STRING_OR_COMMENT =
      Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|//.*|/\\*(?s:.*?)\\*/");
  private static final Map<String, String> RAW_TYPES =
      Map.of(
          "json",
          "application/json",
          "xml",
          "application/xml",
          "html",
          "text/html",
          "javascript",
          "application/javascript");

  private final List<JsonNode> path;
  private final LocatedJson json;
  private final SuiteDraft suite;
  private final JsonNode request;
  private final RequestDraft draft;

  /** {@code path} leads from the collection to the request's item. */
  PostmanRequest(List<JsonNode> path, LocatedJson json, SuiteDraft suite) {
    this.path = path;
    this.json = json;
    this.suite = suite;
    JsonNode item = path.get(path.size() - 1);
    this.request = item.path("request");
    List<String> folder =
        path.subList(1, path.size() - 1).stream().map(it -> it.path("name").asText("")).toList();
    String name = item.path("name").asText("");
    // Postman names an unsaved request after its URL, which may hold a credential.
    this.draft =
        suite.begin(json.at(item), folder, name.matches("(?s)(\\w+://|\\{\\{).*") ? "" : name);
  }

  static List<JsonNode> enabled(JsonNode list) {
    List<JsonNode> items = new ArrayList<>();
    list.forEach(items::add);
    items.removeIf(it -> it.path("disabled").asBoolean() || !it.path("enabled").asBoolean(true));
    return items;
  }

  void read() {
    scripts("prerequest").forEach(script -> script.translateBefore(suite));
    String method = request.path("method").asText("").strip();
    draft.method = method.isEmpty() ? "GET" : method.toUpperCase(Locale.ROOT);
    String url = url(request.isTextual() ? request : request.path("url")).strip();
    if (url.isEmpty()) {
      draft.unported("the request has no URL");
    }
    draft.url = WireText.url(url.isEmpty() ? "{{baseUrl}}" : url, suite);
    headers();
    if (!WITHOUT_BODY.contains(draft.method) || behaviour("disableBodyPruning").asBoolean()) {
      body(request.path("body"));
    }
    PostmanAuth.read(auth(), suite);
    options();
    scripts("test").forEach(script -> script.translateAfter(suite));
  }

  private List<ScriptSource> scripts(String moment) {
    List<ScriptSource> scripts = new ArrayList<>();
    for (JsonNode level : path) {
      for (JsonNode event : enabled(level.path("event"))) {
        if (!event.path("listen").asText("").equals(moment)) {
          continue;
        }
        JsonNode script = event.path("script");
        JsonNode lines = script.isObject() ? script.path("exec") : script;
        if (script.hasNonNull("src")) {
          draft.unported("a script is loaded from elsewhere");
        }
        SourceLine start = json.at(lines.has(0) ? lines.get(0) : lines);
        boolean oneLine = !lines.has(1) || json.at(lines.get(1)).equals(start);
        scripts.add(new ScriptSource(joined(lines, "\n").replace("\r", ""), start, oneLine));
      }
    }
    return scripts;
  }

  private static String joined(JsonNode pieces, String separator) {
    List<String> texts = new ArrayList<>();
    pieces.forEach(it -> texts.add(it.isObject() ? it.path("value").asText("") : it.asText("")));
    return pieces.isArray() ? String.join(separator, texts) : pieces.asText("");
  }

  /** Postman sends what the parts say, where {@code raw} differs from them. */
  private static String url(JsonNode url) {
    if (!url.has("host")) {
      return url.isObject() ? url.path("raw").asText("") : url.asText("");
    }
    StringBuilder text = new StringBuilder();
    if (url.hasNonNull("protocol")) {
      text.append(url.path("protocol").asText()).append("://");
    }
    text.append(joined(url.path("host"), "."));
    if (url.hasNonNull("port")) {
      text.append(':').append(url.path("port").asText());
    }
    Map<String, String> values = new HashMap<>();
    for (JsonNode variable : url.path("variable")) {
      String name = variable.path(variable.has("key") ? "key" : "id").asText("");
      String value = LocatedJson.text(variable.path("value"));
      values.put(":" + name, value.isEmpty() ? "{{" + name + "}}" : value);
    }
    if (url.hasNonNull("path")) {
      for (String segment : joined(url.path("path"), "/").replaceFirst("^/", "").split("/", -1)) {
        String name = segment.replaceFirst("\\..*", "");
        text.append('/')
            .append(values.getOrDefault(name, name))
            .append(segment.substring(name.length()));
      }
    }
    char separator = '?';
    for (JsonNode parameter : enabled(url.path("query"))) {
      text.append(separator).append(inQuery(parameter.path("key")).replace("=", "%3D"));
      if (parameter.hasNonNull("value")) {
        text.append('=').append(inQuery(parameter.path("value")));
      }
      separator = '&';
    }
    return text.toString();
  }

  private static String inQuery(JsonNode value) {
    return LocatedJson.text(value).replace("&", "%26").replace("#", "%23");
  }

  private void headers() {
    List<ImportedField> fromScripts = List.copyOf(draft.headers);
    draft.headers.clear();
    JsonNode headers = request.path("header");
    for (String line : headers.asText("").lines().toList()) {
      String[] halves = line.split(":", 2);
      if (halves.length == 2 && !line.startsWith("//")) {
        draft.headers.add(
            new ImportedField(suite.text(halves[0].strip()), suite.text(halves[1].strip())));
      }
    }
    draft.headers.addAll(fields(headers));
    draft.removeHeader("Content-Length");
    for (ImportedField header : fromScripts) {
      header.name().asLiteral().ifPresent(draft::removeHeader);
    }
    draft.headers.addAll(fromScripts);
  }

  private List<ImportedField> fields(JsonNode list) {
    return enabled(list).stream()
        .filter(it -> !it.path("key").asText("").isEmpty())
        .map(it -> new ImportedField(text(it.path("key")), text(it.path("value"))))
        .toList();
  }

  private ImportText text(JsonNode value) {
    return suite.text(LocatedJson.text(value));
  }

  private void body(JsonNode body) {
    String mode = body.path("mode").asText("");
    JsonNode content = body.path(mode);
    if (body.path("disabled").asBoolean() || (content.isEmpty() && content.asText("").isEmpty())) {
      return;
    }
    switch (mode) {
      case "raw" -> {
        String language = body.path("options").path("raw").path("language").asText("");
        String raw = LocatedJson.text(content);
        draft.defaultHeader("Content-Type", RAW_TYPES.getOrDefault(language, "text/plain"));
        draft.body =
            new RawBody(
                suite.text(
                    language.equals("json")
                        ? STRING_OR_COMMENT.matcher(raw).replaceAll("$1")
                        : raw));
      }
      case "urlencoded" -> draft.body = new FormBody(fields(content));
      case "formdata" -> multipart(content);
      case "file" -> {
        if (content.path("src").asText("").isEmpty()) {
          draft.unported("the body's file is not named");
        } else {
          draft.body = new FileBody(content.path("src").asText());
        }
      }
      case "graphql" ->
          draft.body =
              new GraphQlBody(text(content.path("query")), text(content.path("variables")));
      default -> draft.unported("the body mode " + mode + " is unknown");
    }
  }

  private void multipart(JsonNode fields) {
    List<FormPart> parts = new ArrayList<>();
    for (JsonNode field : enabled(fields)) {
      boolean file = field.path("type").asText("").equals("file");
      List<String> values =
          file
              ? joined(field.path("src"), "\n").lines().toList()
              : List.of(LocatedJson.text(field.path("value")));
      if (values.isEmpty()) {
        draft.unported("the file of the part " + field.path("key").asText("") + " is not named");
      }
      Optional<String> type =
          Optional.of(field.path("contentType").asText("")).filter(it -> !it.isEmpty());
      for (String value : values) {
        parts.add(
            new FormPart(
                new ImportedField(text(field.path("key")), suite.text(value)), file, type));
      }
    }
    // One that is written by hand lacks the boundary.
    draft.removeHeader("Content-Type");
    draft.body = parts.isEmpty() ? new NoBody() : new MultipartBody(parts);
  }

  private JsonNode auth() {
    JsonNode auth = request.path("auth");
    for (int i = path.size() - 1;
        i >= 0 && auth.path("type").asText("inherit").equals("inherit");
        i--) {
      auth = path.get(i).path("auth");
    }
    return auth;
  }

  private JsonNode behaviour(String setting) {
    JsonNode value = MissingNode.getInstance();
    for (int i = path.size() - 1; i >= 0 && value.isMissingNode(); i--) {
      value = path.get(i).path("protocolProfileBehavior").path(setting);
    }
    return value;
  }

  private void options() {
    if (!behaviour("strictSSL").asBoolean(true)) {
      draft.option("insecure", "true");
    }
    if (request.hasNonNull("proxy") || request.hasNonNull("certificate")) {
      draft.unported("the request has its own proxy or certificate");
    }
    if (!behaviour("followRedirects").asBoolean(true)) {
      return;
    }
    draft.option(
        behaviour("followAuthorizationHeader").asBoolean() ? "location-trusted" : "location",
        "true");
    if (behaviour("maxRedirects").isInt()) {
      draft.option("max-redirs", behaviour("maxRedirects").asText());
    }
    if (behaviour("followOriginalHttpMethod").asBoolean() && !draft.method.equals("GET")) {
      draft.unported("followOriginalHttpMethod: proef follows a 301, 302 or 303 with GET");
    }
    JsonNode own = path.get(path.size() - 1).path("event");
    if (!behaviour("removeRefererHeaderOnRedirect").asBoolean()
        && own.toString().toLowerCase(Locale.ROOT).contains("referer")) {
      draft.unported(
          "a script reads the Referer, which Postman adds to a redirect and proef does not");
    }
  }
}
