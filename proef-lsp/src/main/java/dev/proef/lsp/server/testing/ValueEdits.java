package dev.proef.lsp.server.testing;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.google.gson.JsonPrimitive;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.event.Place;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.json.JsonReader;
import dev.proef.core.text.FileId;
import dev.proef.lsp.ide.assertion.PickedValue;
import dev.proef.lsp.ide.assertion.RequestSite;
import dev.proef.lsp.ide.results.AttemptCache.Kept;
import dev.proef.lsp.ide.results.LastRun;
import dev.proef.lsp.server.protocol.Positions;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.workspace.OpenProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.lsp4j.TextEdit;
import org.jspecify.annotations.Nullable;

/** The asserts and the capture that a value of a response can become, each as an edit. */
record ValueEdits(String uri, String target, String captureName, List<Offer> offers) {
  record Offer(String kind, String line, TextEdit edit) {}

  /** In a path, a string names a member and a number an item. */
  record Params(
      @Nullable ScenarioRef scenario,
      int entry,
      @Nullable List<JsonPrimitive> path,
      @Nullable String json,
      @Nullable String captureName) {}

  static ValueEdits of(Params params, OpenProject project, LastRun last) {
    if (params.path == null || params.json == null) {
      throw Refusal.invalidParams("proef/valueEdits needs `scenario`, `path` and `json`");
    }
    List<Object> path =
        params.path.stream()
            .map(it -> it.isNumber() ? (Object) it.getAsInt() : it.getAsString())
            .toList();
    PickedValue value = new PickedValue(path, parse(params.json));
    String name = Objects.requireNonNullElseGet(params.captureName, value::captureName);
    if (!PickedValue.isCaptureName(name)) {
      throw new Refusal("`" + name + "` cannot be the name of a capture");
    }
    RequestSite site = site(project, last, params.entry);

    List<Offer> offers = new ArrayList<>();
    for (String line : value.asserts()) {
      offers.add(offer("assert", line, site.add(SectionKind.ASSERTS, line), site));
    }
    String capture = value.capture(name);
    offers.add(offer("capture", capture, site.add(SectionKind.CAPTURES, capture), site));
    FileId file = site.source().id();
    return new ValueEdits(project.uri(file), site.owner() + " in " + file.name(), name, offers);
  }

  private static RequestSite site(OpenProject project, LastRun last, int entry) {
    Kept kept =
        last.attempts().kept().stream()
            .filter(it -> it.attempt().entry() == entry)
            .findFirst()
            .orElseThrow(ValueEdits::gone);
    Snapshot then = last.snapshot();
    if (kept.step().stack().stream()
        .anyMatch(frame -> RequestSite.ignoresResponse(then, frame.place().location()))) {
      throw new Refusal(
          "This step has `response: ignore`, so a line in its fragment would not apply to it."
              + " Use an `expect:` macro.");
    }
    RequestSite site =
        Optional.ofNullable(kept.attempt().place())
            .map(Place::location)
            .flatMap(ran -> RequestSite.find(then, ran, project.snapshot()))
            .orElseThrow(() -> new Refusal("This request has changed since it ran. Run it again."));
    if (!site.inLiteralBlock()) {
      throw new Refusal("Write the request of " + site.owner() + " as a `hurl: |` block first.");
    }
    return site;
  }

  private static Offer offer(String kind, String line, Fix.Edit edit, RequestSite site) {
    return new Offer(
        kind,
        line,
        new TextEdit(Positions.range(site.source(), edit.location().span()), edit.text()));
  }

  private static JsonNode parse(String json) {
    try {
      JsonNode value = JsonReader.exact(json);
      if (value.isMissingNode()) {
        throw new Refusal("This value cannot be read: it is empty");
      }
      return value.isBigDecimal()
          ? DecimalNode.valueOf(value.decimalValue().stripTrailingZeros())
          : value;
    } catch (JacksonException e) {
      throw new Refusal("This value cannot be read: " + JsonReader.why(e));
    }
  }

  static Refusal gone() {
    return new Refusal("The server no longer holds this response. Run the scenario again.");
  }
}
