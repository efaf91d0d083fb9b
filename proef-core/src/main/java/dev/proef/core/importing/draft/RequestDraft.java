package dev.proef.core.importing.draft;

import dev.proef.core.importing.model.CredentialSigns;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportedAuth;
import dev.proef.core.importing.model.ImportedAuth.NoAuth;
import dev.proef.core.importing.model.ImportedBody;
import dev.proef.core.importing.model.ImportedBody.MultipartBody;
import dev.proef.core.importing.model.ImportedBody.NoBody;
import dev.proef.core.importing.model.ImportedChecks;
import dev.proef.core.importing.model.ImportedChecks.Taken;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.LeftOut;
import dev.proef.core.importing.model.SourceLine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** A request while it is read. Scripts and later requests add to it. */
public final class RequestDraft {
  public final SourceLine at;
  public List<String> folder;
  public String id = "";
  public String name;
  public String method = "GET";
  public ImportText url = ImportText.EMPTY;
  public final List<ImportedField> query = new ArrayList<>();
  public final List<ImportedField> headers = new ArrayList<>();
  public ImportedBody body = new NoBody();
  public ImportedAuth auth = new NoAuth();
  public final List<ImportedField> options = new ArrayList<>();
  public final List<ImportText> asserts = new ArrayList<>();
  public final List<Taken> captures = new ArrayList<>();
  private final List<String> unported = new ArrayList<>();

  /** The earlier requests whose values it reads. */
  final Set<RequestDraft> suppliers = new LinkedHashSet<>();

  final List<LeftOut> leftOut = new ArrayList<>();

  public RequestDraft(SourceLine at, List<String> folder, String name) {
    this.at = at;
    this.folder = folder;
    this.name = name;
  }

  public void option(String option, String value) {
    option(option, ImportText.literal(value));
  }

  public void option(String option, ImportText value) {
    options.add(new ImportedField(option, value));
  }

  private Optional<ImportedField> header(String header) {
    return headers.stream().filter(it -> it.isNamed(header)).findFirst();
  }

  public void removeHeader(String header) {
    header(header).ifPresent(headers::remove);
  }

  /** Empty when it has none, or one with a reference. */
  public String contentType() {
    return header("Content-Type").flatMap(it -> it.value().asLiteral()).orElse("");
  }

  /** Adds a header unless it is there. */
  public void defaultHeader(String header, String value) {
    if (header(header).isEmpty()) {
      headers.add(new ImportedField(header, ImportText.literal(value)));
    }
  }

  /** Keeps code as a comment, so that the request's scenario is skipped. */
  public void unportedCode(SourceLine where, String code) {
    unported.add(CredentialSigns.maskedCode(code));
    leftOut.add(new LeftOut(where, "a script's statement has no translation" + in()));
  }

  /** Says why the request cannot be sent as the source would send it, which skips its scenario. */
  public void unported(String why) {
    if (!unported.contains(why)) {
      unported.add(why);
      leftOut.add(new LeftOut(at, why + in()));
    }
  }

  /** Reports something that changes neither what is sent nor the verdict. */
  public void ignored(String what) {
    leftOut.add(new LeftOut(at, what + in()));
  }

  private String in() {
    return name.isEmpty() ? "" : " (" + name + ")";
  }

  public ImportedRequest build() {
    if (body instanceof MultipartBody form
        && form.parts().stream().anyMatch(it -> !it.file() && it.contentType().isPresent())) {
      unported("in a multipart form, only a file can have a content type");
    }
    OptionalInt status = OptionalInt.empty();
    List<ImportText> lines = new ArrayList<>();
    for (ImportText line : new LinkedHashSet<>(asserts)) {
      String text = line.asLiteral().orElse("");
      if (status.isEmpty() && text.matches("status == [1-5]\\d\\d")) {
        status = OptionalInt.of(Integer.parseInt(text.substring(text.length() - 3)));
      } else {
        lines.add(line);
      }
    }
    ImportedChecks checks = new ImportedChecks(status, lines, captures, unported);
    return new ImportedRequest(
        at, folder, id, name, method, url, query, headers, body, auth, options, checks);
  }
}
