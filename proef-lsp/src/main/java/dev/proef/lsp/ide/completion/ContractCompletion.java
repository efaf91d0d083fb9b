package dev.proef.lsp.ide.completion;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Binding;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.Entry;
import dev.proef.core.jsonpath.JsonPath;
import dev.proef.core.openapi.Shape;
import dev.proef.core.openapi.WrittenPath;
import dev.proef.core.pack.BodyExpectation;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.contract.ContractDescriptions;
import dev.proef.lsp.ide.cursor.CursorInHurl;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.cursor.HurlPlace;
import dev.proef.lsp.ide.cursor.HurlPlace.JsonPathMember;
import dev.proef.lsp.ide.cursor.PackCursor;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the request that the cursor is about, and completes it or a JSONPath into its reply. */
final class ContractCompletion {
  private static final Pattern COLUMN =
      Pattern.compile("\\| *(?:([\\p{L}\\w.]+)\\.)?([\\p{L}\\w]*)\\z");

  private final Snapshot snapshot;
  private final LastResponses samples;
  private final Line line;
  private final Source source;
  private final int offset;

  ContractCompletion(Snapshot snapshot, LastResponses samples, Line line) {
    this.snapshot = snapshot;
    this.samples = samples;
    this.line = line;
    this.source = line.source();
    this.offset = line.offset();
  }

  /** A quick test, false when nothing can be suggested here, which saves locating the cursor. */
  boolean mayApply() {
    return snapshot.inputs().contract() != null
        || JsonPathMember.before(source.text(), offset).isPresent();
  }

  /** In a feature, where a sentence may take a JSONPath. */
  List<Proposal> inSentence() {
    return JsonPathMember.before(source.text(), offset)
        .or(this::column)
        .map(path -> members(inFeature(), path))
        .orElse(List.of());
  }

  /** The field of an item that is being typed into the header of a list's table. */
  private Optional<JsonPathMember> column() {

    Matcher typed = line.endsIn(COLUMN).orElse(null);
    if (typed == null || line.number() == 0) {
      return Optional.empty();
    }
    Optional<Step> step =
        snapshot
            .feature(source.id())
            .flatMap(
                file ->
                    FeatureCursor.sentenceAt(file, source.trimmedLine(line.number() - 1).start()));
    if (step.isEmpty() || !(snapshot.bind(step.get()) instanceof Binding.Bound bound)) {
      return Optional.empty();
    }
    return bound.macro().bodyChecks().stream()
        .filter(BodyExpectation::readsTable)
        .findFirst()
        .map(bound::pathOf)
        .map(
            list ->
                list
                    + (list.matches(".*(\\*|\\[[*?].*])") ? "" : "[*]")
                    + (typed.group(1) == null ? "" : "." + typed.group(1)))
        .map(item -> new JsonPathMember(item, typed.group(2), false));
  }

  /** In a .hurl file, or in the pack that {@code inPack} is in. */
  List<Proposal> inHurl(CursorInHurl cursor, Optional<PackCursor> inPack) {
    HurlPlace place = mayApply() ? cursor.place().orElse(null) : null;
    if (place == null) {
      return List.of();
    }
    Optional<RequestAtCursor> asked =
        cursor.entry().map(entry -> request(entry, cursor.text(), inPack));
    if (place instanceof JsonPathMember path) {
      return members(cursor.assertsOnly() ? inExpectation(inPack) : asked.stream().toList(), path);
    }
    return asked
        .map(it -> new RequestCompletion(snapshot, it, cursor, line).proposals(place))
        .orElse(List.of());
  }

  private RequestAtCursor request(Entry entry, String text, Optional<PackCursor> inPack) {
    String owner =
        inPack
            .map(cursor -> cursor.path().get(1))
            .or(
                () ->
                    snapshot.fragmentFile(source.id()).stream()
                        .flatMap(file -> file.fragments().stream())
                        .filter(it -> it.entry().span().start() <= offset)
                        .reduce((a, b) -> b)
                        .map(it -> it.name().text()))
            .orElse("");
    String first = entry.span().of(text).lines().findFirst().orElse("").strip();
    return new RequestAtCursor(entry, text, new LastResponses.OfLine(source.id(), owner, first));
  }

  private List<RequestAtCursor> inExpectation(Optional<PackCursor> inPack) {
    return inPack
        .flatMap(cursor -> snapshot.pack(source.id()).flatMap(cursor::declared))
        .map(macro -> RequestAtCursor.before(snapshot, macro))
        .orElse(List.of());
  }

  private List<RequestAtCursor> inFeature() {
    return snapshot.scenarios(source.id()).stream()
        .filter(it -> it.block().span().start() <= offset)
        .max(Comparator.comparingInt(it -> it.block().span().start()))
        .flatMap(
            scenario -> RequestAtCursor.above(snapshot, scenario, offset - source.column(offset)))
        .stream()
        .toList();
  }

  private List<Proposal> members(List<RequestAtCursor> requests, JsonPathMember path) {
    Map<String, Proposal> found = new LinkedHashMap<>();
    int typed = path.typed().length();
    for (RequestAtCursor asked : requests) {
      Optional<Shape> shape =
          asked
              .reply(snapshot)
              .flatMap(it -> WrittenPath.follow(it, path.parent()))
              .filter(it -> !it.members().isEmpty());
      if (shape.isPresent()) {
        for (String name : shape.get().members().keySet()) {
          Shape member = shape.get().member(name);
          if (!member.is("writeOnly")) {
            found.putIfAbsent(
                name,
                member(name, typed)
                    .detailed(ContractDescriptions.type(member))
                    .documented(ContractDescriptions.of(member, "")));
          }
        }
      } else {
        for (JsonNode parent :
            samples.of(asked.sample()).map(it -> select(it, path.parent())).orElse(List.of())) {
          for (Map.Entry<String, JsonNode> member : parent.properties()) {
            String type = member.getValue().getNodeType().name().toLowerCase(Locale.ROOT);
            found.computeIfAbsent(
                member.getKey(),
                name -> member(name, typed).detailed(type).documented("From the last response."));
          }
        }
      }
    }
    return List.copyOf(found.values());
  }

  /** A name that needs brackets replaces the dot too. */
  private Proposal member(String name, int typed) {
    String segment = JsonPath.member(name);
    return segment.startsWith(".")
        ? line.proposal(name, Proposal.Kind.KEY, typed, name)
        : line.proposal(name, Proposal.Kind.KEY, typed + 1, "." + name)
            .inserting(segment.replace("\\", "\\\\").replace("\"", "\\\""));
  }

  private static List<JsonNode> select(JsonNode root, String path) {
    try {
      return JsonPath.parse(path).select(root);
    } catch (JsonPath.Invalid | JsonPath.TooCostly e) {
      return List.of();
    }
  }
}
