package dev.proef.core.importing.draft;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedBody.FormBody;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.text.PercentEncoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Turns what people type into what their tools send. */
public final class WireText {
  private static final String KEPT_IN_URL = "!$%&'()*+,/:;=?@[]|^{}`\\";

  private WireText() {}

  /** A URL with a scheme, without its fragment, and with what cannot be sent percent-encoded. */
  public static ImportText url(ImportText typed) {
    List<Part> parts = new ArrayList<>();
    for (Part part : typed.parts()) {
      if (part.kind() != Kind.LITERAL) {
        parts.add(part);
        continue;
      }
      String text = part.text();
      if (parts.isEmpty() && !text.matches("(?s)\\w+://.*")) {
        text = "http://" + text;
      }
      int hash = text.indexOf('#');
      String sent = hash < 0 ? text : text.substring(0, hash);
      parts.add(new Part(Kind.LITERAL, PercentEncoding.percent(sent, KEPT_IN_URL)));
      if (hash >= 0) {
        break;
      }
    }
    return new ImportText(parts);
  }

  /** A URL as above, for which a variable at its start may or may not bring the scheme. */
  public static ImportText url(String typed, SuiteDraft suite) {
    String spelled = suite.spelled(suite.spelled(typed));
    boolean bare = typed.startsWith("{{") && spelled.matches("(?s)[\\w.-]+(:\\d+)?([/?].*)?");
    // A reference may hold a JSONPath filter, whose `?` starts no query.
    String[] pieces = (bare ? "http://" + typed : typed).split("(?=[?&])(?![^{}]{0,200}+}})");
    ImportText whole = suite.text(pieces[0]);
    for (int i = 1; i < pieces.length; i++) {
      whole = whole.plus(suite.query(pieces[i]));
    }
    return url(whole);
  }

  /**
   * Gives the current request a body that is written out, as fields or parts where its type allows.
   *
   * @param pasted the part of it into which the source's tool pastes values without encoding them
   */
  public static void body(
      SuiteDraft suite, String body, String pasted, Function<String, ImportText> text) {
    RequestDraft request = suite.current();
    if (MultipartText.read(request, body, text)) {
      return;
    }
    Optional<FormBody> form =
        MediaTypes.isForm(request.contentType()) ? form(body, text) : Optional.empty();
    if (form.isPresent()
        && SuiteDraft.references(pasted, text).anyMatch(suite::mayHaveFormSyntax)) {
      // A field would encode a value that is encoded already.
      // With no space, quote or # left in a value, a credential is found whole.
      request.body =
          new RawBody(
              text.apply(body).withLiterals(it -> PercentEncoding.percent(it, KEPT_IN_URL)));
    } else {
      request.body = form.isPresent() ? form.get() : new RawBody(text.apply(body));
    }
  }

  /** The fields of a form, unless a piece of the text is no {@code name=value} in UTF-8. */
  public static Optional<FormBody> form(String encoded, Function<String, ImportText> text) {
    List<ImportedField> fields = new ArrayList<>();
    for (String pair : encoded.split("&", -1)) {
      int equals = pair.indexOf('=');
      String decoded = decode(pair);
      if (equals <= 0 || decoded.contains("\uFFFD") || pair.matches("(?s)\\s*(\\[|\\{[^{]|<).*")) {
        return Optional.empty();
      }
      fields.add(
          new ImportedField(
              text.apply(decode(pair.substring(0, equals))),
              text.apply(decode(pair.substring(equals + 1)))));
    }
    return Optional.of(new FormBody(fields));
  }

  private static String decode(String text) {
    return PercentEncoding.decode(text.replace('+', ' '));
  }
}
