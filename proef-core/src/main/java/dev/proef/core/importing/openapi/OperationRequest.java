package dev.proef.core.importing.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proef.core.gen.ApiGenerators;
import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.model.CredentialSigns;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedBody;
import dev.proef.core.importing.model.ImportedBody.FileBody;
import dev.proef.core.importing.model.ImportedBody.FormBody;
import dev.proef.core.importing.model.ImportedBody.FormPart;
import dev.proef.core.importing.model.ImportedBody.MultipartBody;
import dev.proef.core.importing.model.ImportedBody.NoBody;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.write.Naming;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.openapi.Operation;
import dev.proef.core.openapi.Operation.Parameter;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.FreeName;
import dev.proef.core.text.JsonString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the request for one operation, with its required values as arguments. */
public final class OperationRequest {
  /** The variable that holds the API's address. */
  public static final String BASE = "base";

  /** A sentence with more is hard to read, so further values of a body are written out. */
  private static final int MOST_ARGUMENTS = 5;

  private static final Pattern SEGMENT = Pattern.compile("\\{([^{}]+)}");
  private static final Pattern SAYABLE =
      Pattern.compile("(?!.*(?:, | and |\\{\\{))[^\"\\p{C}]{1,80}");

  private final Operation operation;
  private final Set<String> generated;
  private final Map<String, ImportText> arguments = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** With the status that the operation gives when it works, and no auth. */
  final RequestDraft draft;

  public OperationRequest(Operation operation) {
    this(operation, Set.of());
  }

  /**
   * @param generated the {@link #inputs} that take generated values
   */
  OperationRequest(Operation operation, Set<String> generated) {
    this.operation = operation;
    this.generated = generated;
    Map<String, Parameter> parameters = ApiGenerators.parameters(operation);
    draft =
        new RequestDraft(line(operation.element()), folder(), operation.element().text("summary"));
    draft.id = operation.id().orElse("");
    draft.method = operation.method();
    draft.url = path(parameters);
    parameters.forEach(this::addParameter);
    draft.body = chooseBody();
    draft.asserts.add(ImportText.literal("status " + expectedStatus()));
  }

  /** What can be generated for an operation, as {@link Kind#GENERATED} names it. */
  static List<String> inputs(Operation operation) {
    List<String> inputs = new ArrayList<>();
    for (Map.Entry<String, Parameter> it : ApiGenerators.parameters(operation).entrySet()) {
      if (it.getValue().in().matches("path|query")) {
        inputs.add(input(operation, it.getKey()));
      }
    }
    if (mediaType(operation)
        .filter(it -> MediaTypes.isJson(it) || MediaTypes.isForm(it))
        .isPresent()) {
      inputs.add(input(operation, ""));
    }
    return inputs;
  }

  private static String input(Operation operation, String parameter) {
    return Naming.oneLine(operation.id().orElse(operation.name()))
        + (parameter.isEmpty() ? "" : "\n" + parameter);
  }

  static List<String> pathParameters(String path) {
    return SEGMENT.matcher(path).results().map(it -> it.group(1)).toList();
  }

  static SourceLine line(Element element) {
    return new SourceLine(element.location().file().path(), element.line());
  }

  /** A value to try for each argument; those of the path come first. */
  public Map<String, ImportText> arguments() {
    return arguments;
  }

  public ImportedRequest request() {
    return draft.build();
  }

  /** Its first tag, or else the start of its path. */
  private List<String> folder() {
    return Stream.concat(
            operation.element().get("tags").texts().stream(),
            Stream.of(operation.path().split("/", -1))
                .filter(it -> it.matches("(?!api$|v[0-9]+$)\\p{L}[^{]*")))
        .limit(1)
        .toList();
  }

  private String expectedStatus() {
    Set<String> all = operation.responses().keySet();
    boolean redirects = all.stream().noneMatch(it -> it.startsWith("2"));
    List<String> good = all.stream().filter(it -> it.startsWith(redirects ? "3" : "2")).toList();
    return good.size() == 1 && good.get(0).matches("[0-9]{3}")
        ? "== " + good.get(0)
        : "< " + (redirects ? 400 : 300);
  }

  private ImportText path(Map<String, Parameter> parameters) {
    ImportText text = ImportText.of(Kind.VARIABLE, BASE);
    // Some documents tell two operations on one path apart by a fragment, which is never sent.
    String path = operation.path().replaceFirst("#.*", "");
    Matcher segment = SEGMENT.matcher(path);
    int copied = 0;
    while (segment.find()) {
      String name = segment.group(1);
      String key = parameters.containsKey("path." + name) ? "path." + name : name;
      Parameter parameter = parameters.get(key);
      text =
          text.plus(path.substring(copied, segment.start()))
              .plus(
                  parameter == null
                      ? argument(name, TextNode.valueOf("example"))
                      : value(key, parameter));
      copied = segment.end();
    }
    return text.plus(path.substring(copied));
  }

  private void addParameter(String key, Parameter parameter) {
    if (!parameter.required() && !generated.contains(input(operation, key))) {
      return;
    }
    String name = parameter.name();
    switch (parameter.in()) {
      case "query" -> draft.query.add(new ImportedField(name, value(key, parameter)));
      case "cookie" ->
          draft.headers.add(
              new ImportedField(
                  "Cookie", ImportText.literal(name + "=").plus(value(key, parameter))));
      case "header" -> {
        // OpenAPI says that parameters of these names are ignored.
        if (!name.matches("(?i)accept|content-type|authorization")) {
          draft.headers.add(new ImportedField(name, value(key, parameter)));
        }
      }
      default -> {}
    }
  }

  private ImportText value(String key, Parameter parameter) {
    if (generated.contains(input(operation, key))) {
      return ImportText.of(Kind.GENERATED, input(operation, key));
    }
    return argument(
        parameter.name(),
        SampleValues.of(parameter.element(), parameter.schema(), parameter.name()));
  }

  private ImportText argument(String name, JsonNode sample) {
    String text = plain(sample);
    if (!generated.isEmpty()) {
      return ImportText.literal(text);
    }
    String free = FreeName.like(Naming.camel(name, "value"), it -> !taken.add(it));
    boolean secret =
        Credentials.isCredentialName(name)
            || (sample.isTextual() && CredentialSigns.isSecretName(name))
            || CredentialSigns.TOKEN.matcher(text).find();
    arguments.put(
        free,
        secret
            ? ImportText.of(Kind.SECRET, name)
            : ImportText.literal(SAYABLE.matcher(text).matches() ? text : "example"));
    return ImportText.of(Kind.ARGUMENT, free);
  }

  private static String plain(JsonNode value) {
    JsonNode one = value.isArray() && !value.isEmpty() ? value.get(0) : value;
    return one.isContainerNode() ? json(one).replaceAll("\n *", "") : one.asText();
  }

  private static Optional<String> mediaType(Operation operation) {
    return operation.bodies().keySet().stream()
        .filter(any -> operation.requiresBody() || !operation.method().matches("GET|HEAD"))
        .min(
            Comparator.comparingInt(
                it ->
                    MediaTypes.isJson(it) || it.equals("*/*")
                        ? 0
                        : MediaTypes.isForm(it) ? 1 : it.startsWith("multipart/") ? 2 : 3));
  }

  private ImportedBody chooseBody() {
    String type = mediaType(operation).orElse(null);
    if (type == null) {
      return new NoBody();
    }
    Element media = Objects.requireNonNull(operation.bodies().get(type));
    SampleValues.Merged schema = SampleValues.Merged.of(media.get("schema"));
    JsonNode sample = SampleValues.of(media, media.get("schema"), "");
    if (type.startsWith("multipart/")) {
      return new MultipartBody(parts(schema, sample));
    }
    String sent =
        type.equals("*/*") && !schema.isFile()
            ? "application/json"
            : type.contains("*") ? "application/octet-stream" : type;
    draft.defaultHeader("Content-Type", sent);
    if (generated.contains(input(operation, ""))) {
      return new RawBody(ImportText.of(Kind.GENERATED, input(operation, "")));
    } else if (MediaTypes.isForm(type)) {
      return new FormBody(
          sample.properties().stream()
              .map(it -> field(schema, it.getKey(), it.getValue()))
              .toList());
    } else if (MediaTypes.isJson(sent)) {
      return new RawBody(jsonBody(schema, sample));
    }
    return sample.isTextual() && !schema.isFile()
        ? new RawBody(ImportText.literal(sample.asText()))
        : new FileBody(sent.contains("xml") ? "body.xml" : "upload");
  }

  private List<FormPart> parts(SampleValues.Merged schema, JsonNode sample) {
    List<FormPart> parts = new ArrayList<>();
    for (Map.Entry<String, Element> member : schema.members().entrySet()) {
      String name = member.getKey();
      if (SampleValues.Merged.of(member.getValue()).isFile()
          && (sample.has(name) || parts.stream().noneMatch(FormPart::file))) {
        ImportedField upload = new ImportedField(name, ImportText.literal("upload"));
        parts.add(new FormPart(upload, true, Optional.empty()));
      } else if (sample.has(name)) {
        parts.add(new FormPart(field(schema, name, sample.get(name)), false, Optional.empty()));
      }
    }
    return parts;
  }

  private ImportedField field(SampleValues.Merged schema, String name, JsonNode sample) {
    return new ImportedField(
        name,
        isArgument(schema, name, sample)
            ? bodyArgument(name, sample)
            : ImportText.literal(plain(sample)));
  }

  private boolean isArgument(SampleValues.Merged schema, String name, JsonNode sample) {
    return generated.isEmpty()
        && arguments.size() < MOST_ARGUMENTS
        && schema.required().contains(name)
        && sample.isValueNode()
        && !sample.isNull();
  }

  /** What is created under a fixed name could be created only once. */
  private ImportText bodyArgument(String name, JsonNode sample) {
    ImportText argument = argument(name, sample);
    String last = Naming.lastWord(name);
    String fake =
        last.equals("email")
            ? "email"
            : last.equals("password")
                ? "uuid"
                : last.matches("name|username|login|title") && sample.asText().equals("example")
                    ? "username"
                    : "";
    if (sample.isTextual() && !fake.isEmpty()) {
      arguments.put(argument.only(Kind.ARGUMENT).orElseThrow(), ImportText.of(Kind.FAKE, fake));
    }
    return argument;
  }

  private ImportText jsonBody(SampleValues.Merged schema, JsonNode sample) {
    if (!sample.isObject() || sample.isEmpty()) {
      return ImportText.literal(json(sample));
    }
    List<Part> parts = new ArrayList<>();
    for (Map.Entry<String, JsonNode> member : sample.properties()) {
      String name = member.getKey();
      JsonNode value = member.getValue();
      String quote = value.isTextual() ? "\"" : "";
      ImportText start =
          ImportText.literal(
              (parts.isEmpty() ? "{\n  " : ",\n  ") + JsonString.quoted(name) + ": ");
      ImportText line =
          isArgument(schema, name, value)
              ? start.plus(quote).plus(bodyArgument(name, value)).plus(quote)
              : start.plus(json(value).replace("\n", "\n  "));
      parts.addAll(line.parts());
    }
    return new ImportText(parts).plus("\n}");
  }

  /** Indented, but for a short list of plain values. */
  private static String json(JsonNode value) {
    return JsonBuilder.pretty(value).replaceAll("\\[\n *([^\\[{\n]{1,60})\n *]", "[$1]");
  }
}
