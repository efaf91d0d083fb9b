package dev.proef.core.importing.httpfile;

import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.draft.WireText;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedBody.FileBody;
import dev.proef.core.importing.model.ImportedBody.GraphQlBody;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.openapi.MediaTypes;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a request its URL, headers and body, with the shorthands that request files allow. */
final class HttpMessage {
  private static final Pattern LOGIN =
      Pattern.compile("(?i)(Basic|Digest)\\s+([^\\s:]+)[\\s:]+(\\S.*)");
  private static final Pattern INCLUDE = Pattern.compile("<(@\\w*)? +(\\S.*)");

  private final SuiteDraft suite;
  private final RequestDraft request;
  private boolean graphQl;

  HttpMessage(SuiteDraft suite) {
    this.suite = suite;
    this.request = suite.current();
    this.graphQl = request.method.equals("GRAPHQL");
  }

  void read(String target, List<Map.Entry<String, String>> headers, String body) {
    String url = target;
    for (Map.Entry<String, String> header : headers) {
      String value = header.getValue();
      if (header.getKey().equalsIgnoreCase("Host") && url.startsWith("/")) {
        url = (value.endsWith(":443") ? "https://" : "") + value + url;
      } else {
        header(header.getKey(), value);
      }
    }
    if (request.method.matches("WEBSOCKET|GRPC") || url.matches("wss?://.*")) {
      request.unported("proef speaks neither WebSocket nor gRPC");
      url = url.replaceFirst("^ws", "http");
    }
    request.url = WireText.url(url.startsWith("/") ? "{{baseUrl}}" + url : url, suite);
    if (request.method.equals("GRAPHQL")) {
      request.method = "POST";
    }
    if (!body.isEmpty()) {
      body(body);
    }
  }

  private void header(String name, String value) {
    Matcher login = LOGIN.matcher(value.replaceAll("\\{\\{\\s*(\\w+)\\s*}}", "{{$1}}"));
    boolean authorization = name.equalsIgnoreCase("Authorization");
    if (name.equalsIgnoreCase("X-Request-Type") && value.equalsIgnoreCase("GraphQL")) {
      graphQl = true;
    } else if (authorization && login.matches() && !login.group(2).contains("=")) {
      ImportText user = suite.text(login.group(2));
      ImportText password = suite.text(login.group(3));
      if (login.group(1).equalsIgnoreCase("Basic")) {
        request.auth = new BasicLogin(user, password);
      } else {
        request.option("digest", "true");
        suite.user(user, "digest_password", password);
      }
    } else if (authorization && value.matches("(?i)(AWS|COGNITO) .*")) {
      request.unported("authentication by " + value.replaceFirst(" .*", "") + " is not translated");
    } else if (!name.equalsIgnoreCase("Content-Length")) {
      request.headers.add(new ImportedField(suite.text(name), suite.text(value)));
    }
  }

  private void body(String body) {
    Matcher include = INCLUDE.matcher(body);
    if (graphQl) {
      int variables = body.lastIndexOf("\n\n{");
      boolean has = variables >= 0 && body.substring(variables).matches("(?s)\\s*\\{\\s*[\"}].*");
      request.body =
          new GraphQlBody(
              suite.text(has ? body.substring(0, variables).strip() : body),
              suite.text(has ? body.substring(variables).strip() : ""));
    } else if (include.matches()) {
      request.body = new FileBody(suite.spelled(include.group(2)));
      if (include.group(1) != null) {
        request.unported("variables in a body's file are not filled in");
      }
    } else {
      boolean form = MediaTypes.isForm(request.contentType());
      String sent = form ? body.replaceAll("\\s*\n\\s*", "").replaceAll(" *([=&]) *", "$1") : body;
      WireText.body(suite, sent, sent, suite::text);
      if (request.body instanceof RawBody && body.lines().anyMatch(INCLUDE.asMatchPredicate())) {
        request.unported("the body mixes text and files");
      }
    }
  }
}
