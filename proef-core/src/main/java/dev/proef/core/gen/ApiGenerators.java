package dev.proef.core.gen;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.openapi.Contract;
import dev.proef.core.openapi.Element;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.openapi.Operation;
import dev.proef.core.text.Location;
import dev.proef.core.yaml.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code from_openapi} generators of a contract. It is kept while the contract is the same. */
public final class ApiGenerators {
  private final @Nullable Contract contract;
  private final Map<String, SchemaCompiler.Compiled> compiled = new HashMap<>();
  private @Nullable SchemaCompiler compiler;

  public ApiGenerators(@Nullable Contract contract) {
    this.contract = contract;
  }

  public boolean isOf(@Nullable Contract other) {
    return Objects.equals(contract, other);
  }

  /** By {@code operationId}, or by method and path. */
  public Optional<Operation> operation(String name) {
    return contract == null ? Optional.empty() : contract.operation(name);
  }

  public List<Operation> all() {
    return contract == null ? List.of() : contract.operations();
  }

  /** Where two parameters share a name, each is called like {@code query.id}. */
  public static Map<String, Operation.Parameter> parameters(Operation operation) {
    List<Operation.Parameter> all = operation.parameters();
    Map<String, Operation.Parameter> named = new LinkedHashMap<>();
    for (Operation.Parameter it : all) {
      boolean shared = all.stream().filter(other -> other.name().equals(it.name())).count() > 1;
      named.put(shared ? it.in() + "." + it.name() : it.name(), it);
    }
    return named;
  }

  /**
   * @param warnings hears of the optional parts that are never given
   */
  synchronized Generator read(GeneratorOptions options, Consumer<Diagnostic> warnings) {
    Node.Scalar name = options.scalar(GeneratorOption.OPERATION);
    if (contract == null || contract.refusal().isPresent()) {
      throw options.wrong(
          "needs a readable OpenAPI document; name it as `openapi` under `[contract]`");
    }
    Operation operation = operation(name.text()).orElse(null);
    if (operation == null) {
      throw InvalidGenerator.at(
              options.source(), name, contract.file() + " has no operation `" + name.text() + "`")
          .suggesting(
              name.text(),
              all().stream()
                  .flatMap(it -> Stream.concat(it.id().stream(), Stream.of(it.name())))
                  .toList());
    }
    boolean body = !options.has(GeneratorOption.PARAMETER);
    Node.Scalar blamed = body ? name : options.scalar(GeneratorOption.PARAMETER);
    String subject = (body ? "the body" : "`" + blamed.text() + "`") + " of " + operation.name();
    Location at = options.source().at(blamed.span());
    try {
      if (compiler == null) {
        compiler = new SchemaCompiler(contract);
      }
      SchemaCompiler schemas = compiler;
      SchemaCompiler.Compiled values =
          compiled.computeIfAbsent(
              subject,
              key ->
                  body
                      ? body(schemas, operation, options)
                      : parameter(schemas, operation, options));
      for (UnusableSchema gap : values.leftOut()) {
        warnings.accept(
            Code.LEFT_OUT
                .at(at, "an optional part of " + subject + " is never generated: " + gap.describe())
                .withRelated(gap.location(), "the schema"));
      }
      return values.generator();
    } catch (UnusableSchema e) {
      throw new InvalidGenerator(
          Code.UNUSABLE_SCHEMA
              .at(at, subject + " cannot be generated: " + e.describe())
              .withRelated(e.location(), "the schema"));
    }
  }

  private static SchemaCompiler.Compiled body(
      SchemaCompiler schemas, Operation operation, GeneratorOptions options) {
    Map<String, Element> bodies = operation.bodies();
    Optional<Element> json =
        bodies.entrySet().stream()
            .filter(it -> MediaTypes.isJson(it.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .or(() -> Optional.ofNullable(bodies.get("*/*")));
    if (json.isPresent()) {
      return schemas.root(json.get().get("schema"), SchemaPlace.Carrier.JSON, values -> values);
    }
    for (Map.Entry<String, Element> media : bodies.entrySet()) {
      if (MediaTypes.isForm(media.getKey())) {
        return schemas.root(
            media.getValue().get("schema"),
            SchemaPlace.Carrier.QUERY,
            values ->
                choices ->
                    RequestText.form(values.draw(choices), media.getValue().get("encoding")));
      }
    }
    throw options.wrong(
        GeneratorOption.OPERATION,
        bodies.isEmpty()
            ? "names "
                + operation.name()
                + ", which takes no body; add `parameter` for one of its parameters"
            : "names "
                + operation.name()
                + ", whose body is "
                + String.join(" or ", bodies.keySet())
                + "; only JSON and URL-encoded forms are generated");
  }

  private static SchemaCompiler.Compiled parameter(
      SchemaCompiler schemas, Operation operation, GeneratorOptions options) {
    Node.Scalar name = options.scalar(GeneratorOption.PARAMETER);
    Map<String, Operation.Parameter> known = parameters(operation);
    Operation.Parameter parameter = known.get(name.text());
    if (parameter == null) {
      throw InvalidGenerator.at(
              options.source(),
              name,
              operation.name()
                  + " has no parameter `"
                  + name.text()
                  + "`"
                  + (known.isEmpty() ? "" : ", only " + String.join(", ", known.keySet())))
          .suggesting(name.text(), known.keySet());
    } else if (parameter.element().get("content").members().keySet().stream()
        .anyMatch(MediaTypes::isJson)) {
      return schemas.root(
          parameter.schema(),
          SchemaPlace.Carrier.JSON,
          values -> choices -> Datum.of(values.draw(choices).json()));
    }
    SchemaPlace.Carrier carrier =
        switch (parameter.in()) {
          case "path" -> SchemaPlace.Carrier.PATH;
          case "header" -> SchemaPlace.Carrier.HEADER;
          case "cookie" -> SchemaPlace.Carrier.COOKIE;
          default -> SchemaPlace.Carrier.QUERY;
        };
    return schemas.root(
        parameter.schema(), carrier, values -> RequestText.parameter(parameter, values));
  }
}
