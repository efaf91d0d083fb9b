package dev.proef.core.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.testing.Checkout;
import dev.proef.core.testing.Fixture;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractVersionsTest {
  private static final String SWAGGER =
      """
      swagger: "2.0"
      host: pets.test
      basePath: /v2
      produces: [application/json]
      security: [{ login: [] }]
      securityDefinitions: { login: { type: basic } }
      parameters:
        tags: { name: tags, in: query, type: array, items: { type: string }, x-example: [a] }
      paths:
        /pets:
          parameters: [{ $ref: '#/parameters/tags' }]
          post:
            operationId: addPet
            parameters: [{ name: pet, in: body, required: true, schema: { $ref: '#/definitions/Pet' } }]
            responses:
              200: { $ref: 'parts/replies.yaml#/Pet' }
          put:
            security: []
            parameters: [{ name: photo, in: formData, type: file, required: true }]
            responses: { 204: { description: done } }
      definitions:
        Pet:
          example: { name: Rex }
          properties:
            name: { type: string, x-nullable: true }
      === parts/replies.yaml
      Pet:
        headers: { X-Left: { type: integer } }
        schema: { $ref: '../openapi.yaml#/definitions/Pet' }
      """;

  private static Contract read(String fixture) {
    Contract contract =
        Objects.requireNonNull(Fixture.of("=== openapi.yaml\n" + fixture).contract());
    assertThat(contract.refusal()).isEmpty();
    assertThat(contract.problems()).isEmpty();
    return contract;
  }

  @Test
  void swaggerRequestsHaveTheShapeOfOpenApi3() {
    Contract contract = read(SWAGGER);
    Operation add = contract.operation("addPet").orElseThrow();
    assertThat(new Deployment(contract, null).uses("POST", "http://h/v2/pets").stream().findFirst())
        .contains(add);
    assertThat(contract.root().get("servers").get("0").text("url"))
        .isEqualTo("https://pets.test/v2");
    assertThat(add.requiresBody()).isTrue();
    assertThat(Examples.of(Objects.requireNonNull(add.bodies().get("application/json"))))
        .hasToString("[{\"name\":\"Rex\"}]");
    assertThat(add.parameters())
        .singleElement()
        .satisfies(
            tags -> {
              assertThat(tags.shape().items().types()).containsExactly("string");
              assertThat(tags.element().text("explode")).isEqualTo("false");
              assertThat(Examples.of(tags.element())).hasToString("[[\"a\"]]");
              assertThat(tags.schema().get("type").line()).isEqualTo(8);
            });
    assertThat(add.security()).containsExactly(List.of("login"));
    assertThat(Objects.requireNonNull(contract.securitySchemes().get("login")).node())
        .hasToString("{\"type\":\"http\",\"scheme\":\"basic\"}");

    Operation upload = contract.operation("PUT /pets").orElseThrow();
    assertThat(upload.security()).isEmpty();
    assertThat(upload.bodies()).containsOnlyKeys("multipart/form-data");
    assertThat(upload.requestBody(type -> true).requires("photo")).isTrue();
  }

  @Test
  void swaggerRepliesKeepTheirFilesAndLines() {
    Operation add = read(SWAGGER).operation("addPet").orElseThrow();
    Shape pet = add.responseBody(OptionalInt.of(200));
    assertThat(Objects.requireNonNull(pet.members().get("name")).line()).isEqualTo(25);
    assertThat(pet.member("name").is("nullable")).isTrue();
    Element type =
        add.response(200).orElseThrow().get("headers").get("X-Left").get("schema").get("type");
    assertThat(type.location().file() + ":" + type.line()).isEqualTo("parts/replies.yaml:2");
  }

  @Test
  void openApi32AddsMethodsAndSharedMediaTypes() {
    Contract contract =
        read(
            """
            openapi: 3.2.0
            $self: https://pets.test/api
            paths:
              /pets:
                query:
                  requestBody: &pet
                    content: { application/json: { $ref: 'https://pets.test/api#/components/mediaTypes/Pet' } }
                  responses: { 200: *pet }
                additionalOperations:
                  COPY: { responses: { 204: {} } }
            components:
              mediaTypes:
                Pet: { schema: { properties: { name: {} } }, examples: { rex: { dataValue: Rex } } }
            """);
    assertThat(contract.operations())
        .extracting(Operation::name)
        .containsExactly("QUERY /pets", "COPY /pets");
    Operation query = contract.operations().get(0);
    assertThat(query.responseBody(OptionalInt.of(200)).members()).containsOnlyKeys("name");
    assertThat(Examples.of(query.bodies().values().iterator().next()))
        .extracting(JsonNode::asText)
        .containsExactly("Rex");
  }

  @ParameterizedTest
  @CsvSource({"petstore.json, 20", "petstore-expanded.yaml, 4", "v2_batch.v1.json, 29"})
  void publishedSwaggerDocumentsAreReadWhole(String name, int operations) throws IOException {
    String text = Files.readString(Checkout.sharedData("import/swagger2").resolve(name));
    Contract contract = Contract.read(new Source(new FileId(name), text), file -> "");
    assertThat(contract.problems()).isEmpty();
    assertThat(contract.operations()).hasSize(operations);
  }
}
