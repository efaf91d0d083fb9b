package dev.proef.core.openapi;

import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An API's description, read as far as it can be. Swagger 2.0 is given in the shape of OpenAPI 3.0,
 * with the places of the original. Any thread may use it.
 */
public final class Contract {
  private static final List<String> METHODS =
      List.of("get", "put", "post", "delete", "options", "head", "patch", "trace", "query");

  /** Gives the text of a file that a {@code $ref} names. */
  public interface Reader {
    /** The message of a failure says why, without naming the file. */
    String read(FileId file) throws IOException;
  }

  private final FileId file;
  private final ContractFiles documents;
  private final Element root;
  private final AcceptedFindings accepted;
  private final List<Operation> operations = new ArrayList<>();
  private final List<ContractProblem> problems = new ArrayList<>();
  private final PathTree routes = new PathTree();
  private final @Nullable ContractProblem refusal;

  public static Contract read(Source main, Reader reader) {
    return read(main, reader, List.of());
  }

  /** With the findings that its project has accepted. */
  public static Contract read(Source main, Reader reader, List<FindingKey> accepted) {
    return new Contract(main.id(), new ContractFiles(main, reader), accepted);
  }

  private Contract(FileId file, ContractFiles documents, List<FindingKey> accepted) {
    this.file = file;
    this.documents = documents;
    this.refusal = whyUnusable(documents);
    this.root = isSwagger() ? Swagger.document(documents.root()) : documents.root();
    if (refusal == null) {
      problems.addAll(documents.problems());
      root.get("paths").followed().members().forEach(this::addPath);
    }
    this.accepted =
        new AcceptedFindings(
            accepted, operations.stream().map(Operation::name).collect(Collectors.toSet()));
  }

  public AcceptedFindings accepted() {
    return accepted;
  }

  /** The file that was named, from which the others are reached. */
  public FileId file() {
    return file;
  }

  /** Why nothing of it can be used, if that is so. It then has no operations. */
  public Optional<ContractProblem> refusal() {
    return Optional.ofNullable(refusal);
  }

  /** The parts that could not be read. The rest is in force. It looks through every schema. */
  public List<ContractProblem> problems() {
    return Stream.concat(problems.stream(), SchemaFaults.in(operations).stream()).toList();
  }

  /** In written order. */
  public List<Operation> operations() {
    return Collections.unmodifiableList(operations);
  }

  /** The operation with this {@code operationId}, or with a name such as {@code POST /tasks}. */
  public Optional<Operation> operation(String idOrName) {
    return operations.stream()
        .filter(it -> it.id().equals(Optional.of(idOrName)) || it.name().equals(idOrName))
        .findFirst();
  }

  /** The whole document, for its {@code info}, {@code servers} and {@code tags}. */
  public Element root() {
    return root;
  }

  /** By name, with references followed. */
  public Map<String, Element> securitySchemes() {
    return root.get("components").get("securitySchemes").resolvedMembers();
  }

  /** The text of any of its files. */
  public Optional<Source> source(FileId id) {
    return documents.source(id);
  }

  /** Whether its schemas are those of OpenAPI 3.0, which differ from JSON Schema. */
  public boolean isVersion30() {
    return root.isVersion30();
  }

  private boolean isSwagger() {
    return documents.root().has("swagger");
  }

  PathTree routes() {
    return routes;
  }

  private static @Nullable ContractProblem whyUnusable(ContractFiles documents) {
    Element root = documents.root();
    if (!root.exists()) {
      return documents.problems().get(0);
    } else if (root.get("swagger").exists()) {
      return root.text("swagger").matches("2(\\.0.*)?")
          ? null
          : new ContractProblem(
              root.get("swagger"),
              "Swagger " + root.text("swagger") + " is not supported, only 2.0");
    } else if (!root.get("openapi").exists()) {
      return new ContractProblem(
          root, "this is no OpenAPI document: it has no `openapi` or `swagger` key");
    } else if (!root.text("openapi").matches("3(\\.[012](\\..*)?)?")) {
      return new ContractProblem(
          root.get("openapi"),
          "OpenAPI " + root.text("openapi") + " is not supported, only 3.0, 3.1 and 3.2");
    }
    return null;
  }

  private void addPath(String path, Element written) {
    Element item = written.resolved().orElse(null);
    if (item == null || path.startsWith("x-")) {
      return;
    } else if (!path.startsWith("/") || !item.node().isObject()) {
      problems.add(
          new ContractProblem(written, "`" + path + "` must start with `/` and hold operations"));
      return;
    }
    item.members()
        .forEach(
            (key, declared) -> {
              if (METHODS.contains(key)) {
                declared
                    .resolved()
                    .ifPresent(it -> add(key.toUpperCase(Locale.ROOT), path, item, it));
              } else if (key.equals("additionalOperations")) {
                declared.resolvedMembers().forEach((method, it) -> add(method, path, item, it));
              }
            });
  }

  private void add(String method, String path, Element item, Element written) {
    Element element = isSwagger() ? Swagger.operation(root, item, written) : written;
    Operation operation =
        new Operation(method, path, root, isSwagger() ? item.asObject(Map.of()) : item, element);
    Element servers =
        Stream.of(element, item)
            .map(level -> level.get("servers"))
            .filter(list -> !list.node().isEmpty())
            .findFirst()
            .orElse(root.get("servers"));
    Optional<Operation> twin = routes.add(operation, Servers.basePaths(servers));
    if (twin.isPresent()) {
      problems.add(
          new ContractProblem(
              element,
              "no request can tell "
                  + operation.name()
                  + " from "
                  + twin.get().name()
                  + ", which is used"));
      return;
    }
    operations.add(operation);
    if (operation.responses().isEmpty()) {
      problems.add(new ContractProblem(element, operation.name() + " has no `responses`"));
    }
  }
}
