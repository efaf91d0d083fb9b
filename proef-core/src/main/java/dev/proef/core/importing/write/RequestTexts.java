package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportedAuth;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedAuth.HeaderAuth;
import dev.proef.core.importing.model.ImportedAuth.QueryAuth;
import dev.proef.core.importing.model.ImportedBody;
import dev.proef.core.importing.model.ImportedBody.FormBody;
import dev.proef.core.importing.model.ImportedBody.FormPart;
import dev.proef.core.importing.model.ImportedBody.GraphQlBody;
import dev.proef.core.importing.model.ImportedBody.MultipartBody;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.importing.model.ImportedChecks;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.importing.model.ImportedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Visits every text of a request, with the place where it stands. */
final class RequestTexts {
  enum Spot {
    /** Has no name: a URL, a body, an assert, or the name of a field. */
    TEXT,
    HEADER,
    FIELD,
    /** Is a credential, whatever its name. */
    CREDENTIAL
  }

  interface Rewrite {
    ImportText apply(Spot spot, String name, ImportText text);
  }

  private final Rewrite rewrite;

  private RequestTexts(Rewrite rewrite) {
    this.rewrite = rewrite;
  }

  /**
   * @param prose rewrites its name, and the code that has no translation
   */
  static ImportedRequest rewritten(
      ImportedRequest request, Rewrite rewrite, UnaryOperator<String> prose) {
    return new RequestTexts(rewrite).request(request, prose);
  }

  /** The names of a request's references of one kind. */
  static List<String> references(ImportedRequest request, Kind kind) {
    List<String> found = new ArrayList<>();
    rewritten(
        request,
        (spot, name, text) -> {
          found.addAll(text.all(kind));
          return text;
        },
        prose -> prose);
    return found;
  }

  private ImportedRequest request(ImportedRequest it, UnaryOperator<String> prose) {
    ImportedChecks checks = it.checks();
    return new ImportedRequest(
        it.at(),
        it.folder(),
        it.id(),
        prose.apply(it.name()),
        it.method(),
        text(it.url()),
        fields(Spot.FIELD, it.query()),
        fields(Spot.HEADER, it.headers()),
        body(it.body()),
        auth(it.auth()),
        fields(Spot.FIELD, it.options()),
        new ImportedChecks(
            checks.status(),
            checks.asserts().stream().map(this::text).toList(),
            checks.captures(),
            checks.unported().stream().map(prose).toList()));
  }

  private ImportedBody body(ImportedBody body) {
    if (body instanceof RawBody raw) {
      return new RawBody(text(raw.text()));
    } else if (body instanceof FormBody form) {
      return new FormBody(fields(Spot.FIELD, form.fields()));
    } else if (body instanceof GraphQlBody graph) {
      return new GraphQlBody(text(graph.query()), text(graph.variables()));
    } else if (body instanceof MultipartBody form) {
      return new MultipartBody(
          form.parts().stream()
              .map(
                  it ->
                      it.file()
                          ? it
                          : new FormPart(field(Spot.FIELD, it.field()), false, it.contentType()))
              .toList());
    }
    return body;
  }

  private ImportedAuth auth(ImportedAuth auth) {
    if (auth instanceof BasicLogin login) {
      return new BasicLogin(
          text(login.user()), rewrite.apply(Spot.CREDENTIAL, "password", login.password()));
    } else if (auth instanceof HeaderAuth given) {
      return new HeaderAuth(fields(Spot.CREDENTIAL, given.headers()));
    } else if (auth instanceof QueryAuth given) {
      return new QueryAuth(field(Spot.CREDENTIAL, given.parameter()));
    }
    return auth;
  }

  private List<ImportedField> fields(Spot spot, List<ImportedField> fields) {
    return fields.stream().map(it -> field(spot, it)).toList();
  }

  private ImportedField field(Spot spot, ImportedField field) {
    return new ImportedField(
        text(field.name()),
        rewrite.apply(spot, field.name().asLiteral().orElse(""), field.value()));
  }

  private ImportText text(ImportText text) {
    return rewrite.apply(Spot.TEXT, "", text);
  }
}
