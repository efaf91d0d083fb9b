package dev.proef.core.importing.openapi;

import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.ImportedAuth.NoAuth;
import dev.proef.core.importing.model.ImportedChecks.Taken;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.ImportedScenario;
import dev.proef.core.importing.model.ImportedScenario.Call;
import dev.proef.core.importing.model.LeftOut;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.importing.write.ImportPlan;
import dev.proef.core.importing.write.Naming;
import dev.proef.core.importing.write.RequestPhrase;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.ContractProblem;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.Operation;
import dev.proef.core.tags.Glob;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives a request for each operation, and scenarios for those that need no knowledge of the data.
 */
public final class OpenApiReader {
  private static final String WRITES = "skip:writes";
  private static final Set<String> SAFE = Set.of("GET", "HEAD", "OPTIONS", "QUERY");

  /**
   * @param tags and {@code paths} are globs, of which an operation must match one each, if any
   * @param url the API's address, in place of the document's
   */
  public record Choices(
      List<String> tags, List<String> paths, boolean properties, Optional<String> url) {
    public static final Choices ALL = new Choices(List.of(), List.of(), false, Optional.empty());
  }

  private final Choices choices;
  private final Contract contract;
  private final List<Operation> operations;
  private final SecurityChoice security;
  private final String address;
  private final List<ImportedRequest> requests = new ArrayList<>();
  private final List<ImportedScenario> scenarios = new ArrayList<>();
  private final Map<String, ImportText> variables = new LinkedHashMap<>();
  private final List<LeftOut> leftOut = new ArrayList<>();
  private final Map<Operation, Call> calls = new HashMap<>();

  private OpenApiReader(Contract contract, Choices choices) {
    this.choices = choices;
    this.contract = contract;
    operations = contract.operations().stream().filter(this::isChosen).toList();
    security = new SecurityChoice(contract);
    address = address(contract.root());
  }

  public static Imported read(ImportInput input, Choices choices) throws UnreadableSource {
    FileId main = new FileId(input.source().name());
    Contract contract =
        Contract.read(
            new Source(new FileId(main.name()), input.source().text()),
            file ->
                input
                    .neighbours()
                    .apply(file.path())
                    .orElseThrow(() -> new IOException("it cannot be read"))
                    .text());
    return new OpenApiReader(contract, choices).read(main);
  }

  private Imported read(FileId main) throws UnreadableSource {
    ContractProblem refusal = contract.refusal().orElse(null);
    if (refusal != null) {
      throw new UnreadableSource(new SourceLine(main.path(), refusal.line()), refusal.message());
    }
    if (operations.isEmpty()) {
      throw new UnreadableSource(
          new SourceLine(main.path(), 1),
          contract.operations().isEmpty()
              ? "it has no operation under `paths`"
              : "none of its "
                  + contract.operations().size()
                  + " operations has such a tag and path");
    }
    for (ContractProblem it : contract.problems()) {
      leftOut.add(
          new LeftOut(new SourceLine(it.location().file().path(), it.line()), it.message()));
    }
    for (Map.Entry<String, Element> hook : contract.root().get("webhooks").members().entrySet()) {
      leaveOut(
          hook.getValue(),
          "the webhook `" + hook.getKey() + "`, which the API sends and does not take");
    }
    readOperations();
    if (choices.properties()) {
      readProperties();
    }
    variables.put(
        OperationRequest.BASE,
        ImportText.literal(choices.url().orElse(address).replaceFirst("/+$", "")));
    leftOut.replaceAll(
        it ->
            new LeftOut(
                new SourceLine(main.sibling(it.at().file()).path(), it.at().line()), it.what()));
    String title = contract.root().get("info").text("title");
    return new Imported(
        title.isBlank() ? "API" : title,
        requests,
        scenarios,
        variables,
        Map.of(),
        Map.of(),
        leftOut);
  }

  private boolean isChosen(Operation operation) {
    return (choices.tags().isEmpty()
            || operation.element().get("tags").texts().stream()
                .anyMatch(tag -> choices.tags().stream().anyMatch(it -> new Glob(it).matches(tag))))
        && (choices.paths().isEmpty()
            || choices.paths().stream()
                .flatMap(it -> Stream.of(it, it + "/*"))
                .anyMatch(it -> new Glob(it).matches(operation.path())));
  }

  /** The first server of the document, or else of a path. */
  private static String address(Element root) {
    Element server =
        Stream.concat(Stream.of(root), root.get("paths").members().values().stream())
            .map(it -> it.get("servers").get("0"))
            .filter(Element::exists)
            .findFirst()
            .orElse(root.get("servers"));
    String url = serverUrl(server);
    return url.contains("://")
        ? url
        : url.startsWith("//")
            ? "https:" + url
            : ImportPlan.UNSET_ADDRESS
                + (url.startsWith("/") ? url : "/" + url.replaceFirst("^\\./?", ""));
  }

  private static String serverUrl(Element server) {
    String url = server.text("url");
    for (Map.Entry<String, Element> variable : server.get("variables").members().entrySet()) {
      url = url.replace("{" + variable.getKey() + "}", variable.getValue().text("default"));
    }
    return url.replaceFirst("/+$", "");
  }

  private void leaveOut(Element at, String what) {
    leftOut.add(new LeftOut(OperationRequest.line(at), what));
  }

  private void readOperations() {
    Map<Operation, Lifecycle> lifecycles = Lifecycle.among(operations);
    for (Operation operation : operations) {
      OperationRequest made = new OperationRequest(operation);
      Lifecycle lifecycle = lifecycles.get(operation);
      if (lifecycle != null) {
        made.draft.captures.add(
            new Taken(capture(lifecycle), "jsonpath \"$." + lifecycle.field() + "\""));
      }
      if (security.of(operation).isEmpty()) {
        leaveOut(
            operation.element(),
            "the authentication of " + operation.name() + ", which is no token, key or password");
      }
      ImportedRequest request = add(operation, made.draft);
      Call call = new Call(request, made.arguments(), Optional.empty());
      calls.put(operation, call);
      if (operation.method().equals("GET")
          && OperationRequest.pathParameters(operation.path()).isEmpty()) {
        scenarios.add(new ImportedScenario(request.folder(), "", tags(operation), List.of(call)));
      }
    }
    lifecycles.values().forEach(this::addLifecycle);
  }

  private void readProperties() {
    Set<String> usable = GeneratedInputs.among(contract, operations, leftOut);
    for (Operation operation : operations) {
      if (OperationRequest.inputs(operation).stream().noneMatch(usable::contains)) {
        continue;
      }
      RequestDraft draft = new OperationRequest(operation, usable).draft;
      String phrase = RequestPhrase.of(draft.build());
      draft.id = "try " + operation.id().orElse(phrase);
      draft.name = "try any values to " + phrase;
      draft.folder = List.of((String.join(" ", draft.folder) + " properties").strip());
      draft.asserts.set(0, ImportText.literal("status < 500"));
      ImportedRequest request = add(operation, draft);
      scenarios.add(
          new ImportedScenario(
              draft.folder,
              "No input to " + operation.name() + " causes a server error",
              tags(operation),
              List.of(new Call(request))));
    }
  }

  /** An operation that has a server of its own goes there, unless the user named the address. */
  private ImportedRequest add(Operation operation, RequestDraft draft) {
    String own =
        Stream.of(operation.element(), contract.root().get("paths").get(operation.path()))
            .map(level -> serverUrl(level.get("servers").get("0")))
            .filter(url -> !url.isEmpty())
            .findFirst()
            .orElse(address);

    if (own.contains("://") && !own.equals(address) && choices.url().isEmpty()) {
      String name =
          Naming.camel(
              own.replaceFirst(".*://", "").replaceFirst("\\.[a-z]+(?=/|$)", ""), "server");
      variables.put(name, ImportText.literal(own));
      List<Part> parts = draft.url.parts();
      draft.url =
          ImportText.of(Kind.VARIABLE, name).plus(new ImportText(parts.subList(1, parts.size())));
    }
    draft.auth = security.of(operation).orElse(new NoAuth());
    ImportedRequest request = draft.build();
    requests.add(request);
    return request;
  }

  private void addLifecycle(Lifecycle lifecycle) {
    List<String> parents = OperationRequest.pathParameters(lifecycle.create().path());
    List<ImportText> configured =
        parents.stream()
            .map(it -> it.equals(OperationRequest.BASE) ? "baseValue" : it)
            .map(it -> ImportText.of(Kind.VARIABLE, it))
            .toList();
    Call create = call(lifecycle.create(), configured);
    ImportText made = ImportText.of(Kind.CAPTURE, capture(lifecycle));
    List<ImportText> item = Stream.concat(configured.stream(), Stream.of(made)).toList();
    Stream<ImportText> passed =
        create.arguments().keySet().stream()
            .limit(parents.size())
            .map(it -> ImportText.of(Kind.ARGUMENT, it));
    Call cleanup = call(lifecycle.delete(), Stream.concat(passed, Stream.of(made)).toList());
    String noun = lifecycle.noun();
    scenarios.add(
        new ImportedScenario(
            create.request().folder(),
            (noun.matches("(?!us|uni)[aeiou].*") ? "An " : "A ")
                + noun
                + " is created, read and deleted",
            List.of(WRITES),
            List.of(
                new Call(create.request(), create.arguments(), Optional.of(cleanup)),
                call(lifecycle.read(), item),
                call(lifecycle.delete(), item))));
  }

  /** With other values for its first arguments, which are those of its path. */
  private Call call(Operation operation, List<ImportText> path) {
    Call plain = Objects.requireNonNull(calls.get(operation));
    Iterator<ImportText> given = path.iterator();
    Map<String, ImportText> arguments = new LinkedHashMap<>(plain.arguments());
    arguments.replaceAll((name, sample) -> given.hasNext() ? given.next() : sample);
    return new Call(plain.request(), arguments, Optional.empty());
  }

  private static List<String> tags(Operation operation) {
    return SAFE.contains(operation.method()) ? List.of() : List.of(WRITES);
  }

  private static String capture(Lifecycle lifecycle) {
    return "new " + lifecycle.noun() + " " + lifecycle.field();
  }
}
