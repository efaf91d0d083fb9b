package dev.proef.core.importing.postman;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.importing.draft.LocatedJson;
import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedAuth.HeaderAuth;
import dev.proef.core.importing.model.ImportedAuth.QueryAuth;
import dev.proef.core.importing.model.ImportedField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the {@code auth} that applies to a request. */
final class PostmanAuth {
  private final Map<String, String> settings = new HashMap<>();
  private final SuiteDraft suite;
  private final RequestDraft request;

  private PostmanAuth(JsonNode values, SuiteDraft suite) {
    this.suite = suite;
    this.request = suite.current();
    // Format 2.0 has an object, and 2.1 a list of keys and values.
    values.properties().forEach(it -> settings.put(it.getKey(), LocatedJson.text(it.getValue())));
    if (values.isArray()) {
      values.forEach(
          it -> settings.put(it.path("key").asText(""), LocatedJson.text(it.path("value"))));
    }
  }

  static void read(JsonNode auth, SuiteDraft suite) {
    String type = auth.path("type").asText("noauth");
    new PostmanAuth(auth.path(type), suite).apply(type);
  }

  private void apply(String type) {
    switch (type) {
      case "noauth", "inherit" -> {}
      case "basic" -> {
        request.removeHeader("Authorization");
        request.auth = new BasicLogin(text("username"), text("password"));
      }
      case "bearer" ->
          header("Authorization", ImportText.literal("Bearer ").plus(credential("token")));
      case "apikey" -> {
        if (setting("in", "header").equals("query")) {
          request.auth = new QueryAuth(new ImportedField(text("key"), credential("value")));
        } else {
          header(suite.spelled(setting("key", "X-API-Key")), credential("value"));
        }
      }
      case "oauth2" -> {
        ImportText token = credential("accessToken");
        if (setting("addTokenTo", "header").equals("queryParams")) {
          request.auth = new QueryAuth(new ImportedField("access_token", token));
        } else {
          header(
              "Authorization",
              ImportText.literal(setting("headerPrefix", "Bearer").strip() + " ").plus(token));
        }
      }
      case "digest" -> {
        request.option("digest", "true");
        suite.user(text("username"), "digest_password", text("password"));
      }
      case "awsv4" -> {
        String scope = setting("region", "us-east-1") + ":" + setting("service", "execute-api");
        request.option("aws-sigv4", suite.text("aws:amz:" + scope));
        suite.user(text("accessKey"), "aws_secret_key", text("secretKey"));
        if (!setting("sessionToken", "").isEmpty()) {
          request.headers.add(new ImportedField("X-Amz-Security-Token", text("sessionToken")));
        }
      }
      default -> request.unported("authentication by " + type + " has no counterpart");
    }
  }

  private void header(String name, ImportText value) {
    request.removeHeader(name);
    request.auth = new HeaderAuth(List.of(new ImportedField(name, value)));
  }

  /** An export often leaves the value out. */
  private ImportText credential(String key) {
    return setting(key, "").isEmpty()
        ? ImportText.of(Kind.SECRET, key.equals("value") ? "api_key" : "token")
        : text(key);
  }

  private ImportText text(String key) {
    return suite.text(setting(key, ""));
  }

  private String setting(String key, String fallback) {
    String value = settings.getOrDefault(key, "");
    return value.isEmpty() ? fallback : value;
  }
}
