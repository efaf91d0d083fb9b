package dev.proef.core.importing.write;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedAuth.HeaderAuth;
import dev.proef.core.importing.model.ImportedAuth.QueryAuth;
import dev.proef.core.importing.model.ImportedBody;
import dev.proef.core.importing.model.ImportedBody.FileBody;
import dev.proef.core.importing.model.ImportedBody.FormBody;
import dev.proef.core.importing.model.ImportedBody.FormPart;
import dev.proef.core.importing.model.ImportedBody.GraphQlBody;
import dev.proef.core.importing.model.ImportedBody.MultipartBody;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.importing.model.ImportedChecks;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.MarkedText;
import dev.proef.core.json.JsonReader;
import dev.proef.core.lower.Escapes;
import dev.proef.core.openapi.MediaTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes a request as a Hurl entry. Its status is left to the scenario. */
public final class EntryText {
  private final ImportedRequest request;
  private final Function<Part, String> spelling;
  private final List<String> lines = new ArrayList<>();

  private EntryText(ImportedRequest request, Function<Part, String> spelling) {
    this.request = request;
    this.spelling = spelling;
  }

  /** For a {@code .hurl} file, with a placeholder for each reference. It ends in a line break. */
  public static String plain(ImportedRequest request) {
    return of(
        request,
        part ->
            part.kind() == Kind.LITERAL
                ? part.text()
                : "{{" + Naming.camel(part.text(), "value") + "}}");
  }

  /**
   * @param spelling gives the text for a reference, and for a literal that is Hurl already
   */
  public static String of(ImportedRequest request, Function<Part, String> spelling) {
    EntryText entry = new EntryText(request, spelling);
    entry.writeRequest();
    entry.writeChecks(request.checks());
    return String.join("\n", entry.lines) + "\n";
  }

  /** The files that a request sends, as it names them. */
  static List<String> files(ImportedRequest request) {
    if (request.body() instanceof MultipartBody form) {
      return form.parts().stream().filter(FormPart::file).map(EntryText::file).toList();
    }
    return request.body() instanceof FileBody file ? List.of(file(file.path())) : List.of();
  }

  private static String file(FormPart part) {
    return file(part.field().value().spelt(Part::text));
  }

  private static String file(String path) {
    String name =
        path.replaceFirst("(?s).*[/\\\\]", "")
            .replaceAll("[^\\p{L}\\p{N}._ -]", "_")
            .replaceAll("\\.{2,}|^[. ]+|[. ]+$", "");
    // Under its own ending, the project would read such a file as one of its own.
    return "files/"
        + (name.isEmpty() ? "upload" : name.replaceFirst("(?i)\\.(hurl|feature)$", ".$1.txt"));
  }

  private void writeRequest() {
    Optional<ImportText> json =
        request.body() instanceof RawBody raw && sendsJson() ? json(raw.text()) : Optional.empty();
    List<ImportedField> headers = new ArrayList<>(request.headers());
    List<ImportedField> query = new ArrayList<>(request.query());
    if (request.auth() instanceof HeaderAuth auth) {
      headers.addAll(0, auth.headers());
    } else if (request.auth() instanceof QueryAuth auth) {
      query.add(auth.parameter());
    }
    // Hurl sends these by itself.
    boolean isForm = request.body() instanceof FormBody form && !form.fields().isEmpty();
    String implied = json.isPresent() ? "application/json" : isForm ? MediaTypes.FORM : null;
    headers.removeIf(
        it ->
            it.isNamed("Content-Type")
                && (request.body() instanceof MultipartBody
                    || (implied != null && it.value().equals(ImportText.literal(implied)))));
    lines.add(
        request.method()
            + " "
            + escaped(request.url(), it -> Escapes.LINE.of(it.replace(" ", "%20"))));
    headers.forEach(it -> lines.add(pair(it)));
    section("Options", request.options().stream().map(this::option));
    section("Query", query.stream().map(this::pair));
    if (request.auth() instanceof BasicLogin login) {
      section("BasicAuth", Stream.of(pair(new ImportedField(login.user(), login.password()))));
    }
    ImportedBody body = request.body();
    if (body instanceof RawBody raw && !raw.text().parts().isEmpty()) {
      lines.add(json.map(this::spelt).orElseGet(() -> text(raw.text())));
    } else if (body instanceof FormBody form) {
      section("Form", form.fields().stream().map(this::pair));
    } else if (body instanceof MultipartBody form) {
      section("Multipart", form.parts().stream().map(this::part));
    } else if (body instanceof FileBody file) {
      lines.add("file," + Escapes.FILE_NAME.of(file(file.path())) + ";");
    } else if (body instanceof GraphQlBody graph) {
      lines.add("```graphql");
      lines.add(spelt(graph.query()).replace("\r\n", "\n").strip());
      json(graph.variables()).ifPresent(it -> lines.add("\nvariables " + spelt(it)));
      lines.add("```");
    }
  }

  private void writeChecks(ImportedChecks checks) {
    if (!checks.captures().isEmpty() || !checks.asserts().isEmpty()) {
      lines.add("HTTP *");
    }
    section("Captures", checks.captures().stream().map(this::capture));
    section("Asserts", checks.asserts().stream().map(this::spelt));
    if (!checks.unported().isEmpty()) {
      lines.add("# Write these as Hurl, then take @skip:unported off the scenario:");
      checks.unported().stream()
          .flatMap(it -> it.stripIndent().lines())
          .map(it -> "# > " + it.replace("\t", "  ").replaceAll("\\p{Cntrl}", " "))
          .forEach(it -> lines.add(spelt(ImportText.literal(it.stripTrailing()))));
    }
  }

  /** The bare query {@code variable} hands on what the option of that name has set. */
  private String capture(ImportedChecks.Taken taken) {
    String name = spelling.apply(new Part(Kind.CAPTURE, taken.name())).replaceAll("[{}]", "");
    String query = taken.query().equals("variable") ? "variable \"" + name + "\"" : taken.query();
    return name + ": " + spelt(ImportText.literal(query));
  }

  /** The value of {@code variable} starts with the capture that it sets. */
  private String option(ImportedField option) {
    String name = spelt(option.name());
    String value = escaped(option.value(), Escapes.LINE::of);
    return name
        + ": "
        + (name.equals("variable") ? value.replaceFirst("\\{\\{(.*?)}}", "$1") : value);
  }

  private void section(String name, Stream<String> items) {
    List<String> all = items.toList();
    if (!all.isEmpty()) {
      lines.add("[" + name + "]");
      lines.addAll(all);
    }
  }

  private boolean sendsJson() {
    return request.headers().stream()
        .filter(it -> it.isNamed("Content-Type"))
        .anyMatch(it -> MediaTypes.isJson(it.value().asLiteral().orElse("")));
  }

  private String part(FormPart part) {
    return part.file()
        ? escaped(part.field().name(), Escapes.KEY::of)
            + ": file,"
            + Escapes.FILE_NAME.of(file(part))
            + ";"
            + part.contentType().map(it -> " " + Escapes.LINE.of(it)).orElse("")
        : pair(part.field());
  }

  private String pair(ImportedField field) {
    String value =
        escaped(
            field.value(),
            it ->
                Escapes.LINE
                    .of(it)
                    .replaceAll("^ | $", "\\\\u{20}")
                    .replaceFirst("^file,", "file\\\\u{2c}"));
    return escaped(field.name(), Escapes.KEY::of) + (value.isEmpty() ? ":" : ": " + value);
  }

  /** Fenced text always ends in a line break, and has no escapes. */
  private String text(ImportText body) {
    MarkedText marked = new MarkedText(body);
    String text = marked.text();
    boolean fits =
        text.endsWith("\n")
            && Stream.of("```", "{{", "\\", "\r", "{" + marked.mark()).noneMatch(text::contains);
    return fits ? "```\n" + spelt(body) + "```" : "`" + escaped(body, Escapes.BACKTICKS::of) + "`";
  }

  /** The text as a JSON body, if it is an object, an array or one reference. */
  private static Optional<ImportText> json(ImportText body) {
    MarkedText marked = new MarkedText(body);
    try {
      if (!JsonReader.exact(body.withReferences(it -> "0")).isContainerNode()
          && !body.has(Kind.GENERATED)) {
        return Optional.empty();
      }
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
    // In JSON, only a string has a brace before another one.
    String text =
        marked
            .text()
            .strip()
            .replace("\r\n", "\n")
            .replaceAll("\\{(?=\\{|" + marked.mark() + ")", "\\\\u007b");
    return Optional.of(marked.restored(text));
  }

  private String escaped(ImportText text, UnaryOperator<String> escape) {
    MarkedText marked = new MarkedText(text);
    return spelt(
        marked.restored(
            escape.apply(marked.text()).replace("{" + marked.mark(), "\\u{7b}" + marked.mark())));
  }

  private String spelt(ImportText hurl) {
    return hurl.spelt(spelling);
  }
}
