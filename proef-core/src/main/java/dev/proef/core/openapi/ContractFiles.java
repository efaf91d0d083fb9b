package dev.proef.core.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proef.core.text.FileId;
import dev.proef.core.text.PercentEncoding;
import dev.proef.core.text.Source;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The files that a contract reaches through {@code $ref}. They are all read on construction. */
final class ContractFiles {
  static final int MAX_FILES = 10_000;

  private static final Pattern REMOTE =
      Pattern.compile("([a-zA-Z][-+.a-zA-Z0-9]*:|//).*", Pattern.DOTALL);

  /** Keys whose values are the author's data, in which a {@code $ref} is just a word. */
  private static final Set<String> DATA = Set.of("example", "examples", "enum", "const");

  /** Keys under which stand the author's names, none of which has a meaning of its own. */
  private static final Set<String> NAMING = Set.of("properties", "schemas", "definitions", "$defs");

  private final Contract.Reader reader;
  private final Map<FileId, ContractFile> files = new LinkedHashMap<>();
  private final Map<FileId, String> unreadable = new HashMap<>();
  private final Map<String, Element> anchors = new HashMap<>();
  private final List<ContractProblem> problems = new ArrayList<>();
  private final Element root;
  private final boolean swagger;
  private final boolean version30;

  ContractFiles(Source main, Contract.Reader reader) {
    this.reader = reader;
    ContractFile first = new ContractFile(main);
    files.put(main.id().normal(), first);
    root = rootOf(first);
    swagger = root.has("swagger");
    version30 = swagger || root.text("openapi").matches("3(\\.0.*)?");
    List<Element> references = new ArrayList<>();
    Deque<ContractFile> unread = new ArrayDeque<>(List.of(first));
    while (!unread.isEmpty()) {
      ContractFile document = unread.remove();
      document.problem().ifPresent(problems::add);
      int from = references.size();
      collect(rootOf(document), false, references);
      for (Element reference : references.subList(from, references.size())) {
        fileOf(document.source().id(), reference.text("$ref"))
            .flatMap(this::read)
            .ifPresent(unread::add);
      }
    }
    Set<String> tried = new HashSet<>();
    for (Element reference : references) {
      FileId file = reference.location().file();
      String written = reference.text("$ref");
      if (tried.add(file + "\n" + written) && reference.resolved().isEmpty()) {
        problems.add(new ContractProblem(reference.get("$ref"), whyBroken(file, written)));
      }
    }
  }

  Element root() {
    return root;
  }

  boolean isVersion30() {
    return version30;
  }

  List<ContractProblem> problems() {
    return problems;
  }

  Optional<Source> source(FileId file) {
    return Optional.ofNullable(files.get(file.normal())).map(ContractFile::source);
  }

  Optional<Element> find(ContractFile from, String written) {
    String self = from.root().path("$self").asText("");
    String reference = written.startsWith(self + "#") ? written.substring(self.length()) : written;
    int hash = reference.indexOf('#');
    String fragment = hash < 0 ? "" : PercentEncoding.decode(reference.substring(hash + 1));
    ContractFile document =
        hash == 0 ? from : fileOf(from.source().id(), reference).map(files::get).orElse(null);
    if (document == null) {
      return Optional.empty();
    } else if (!fragment.isEmpty() && !fragment.startsWith("/")) {
      return Optional.ofNullable(anchors.get(document.source().id() + "#" + fragment));
    }
    Element found = rootOf(document);
    for (String step : fragment.isEmpty() ? new String[0] : fragment.substring(1).split("/", -1)) {
      found = found.get(step.replace("~1", "/").replace("~0", "~"));
    }
    return Optional.of(found).filter(Element::exists);
  }

  private Element rootOf(ContractFile document) {
    return new Element(this, document, document.root(), document.source().contentStart());
  }

  private void collect(Element element, boolean keysAreNames, List<Element> references) {
    JsonNode node = element.node();
    if (swagger && !keysAreNames && node instanceof ObjectNode object) {
      Swagger.modernizeSchema(object);
    }
    if (element.isReference()) {
      references.add(element);
    }
    if (node.path("$anchor").isTextual()) {
      anchors.put(element.location().file() + "#" + element.text("$anchor"), element);
    }
    element.items().forEach(item -> collect(item, false, references));
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      String key = member.getKey();
      if (member.getValue().isContainerNode() && (keysAreNames || !DATA.contains(key))) {
        boolean names = !keysAreNames && NAMING.contains(key);
        collect(element.get(key), names, references);
      }
    }
  }

  /** Absent for a file that was asked for before, or that cannot be read. */
  private Optional<ContractFile> read(FileId file) {
    if (files.containsKey(file) || unreadable.containsKey(file)) {
      return Optional.empty();
    }
    try {
      if (files.size() == MAX_FILES) {
        throw new IOException("a contract may have at most " + MAX_FILES + " files");
      }
      ContractFile document = new ContractFile(new Source(file, reader.read(file)));
      files.put(file, document);
      return Optional.of(document);
    } catch (IOException e) {
      unreadable.put(file, String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private String whyBroken(FileId from, String reference) {
    if (REMOTE.matcher(reference).matches()) {
      return "`" + reference + "` is not a local file, and nothing is fetched";
    }
    return fileOf(from, reference)
        .filter(unreadable::containsKey)
        .map(file -> "cannot read " + file + ": " + unreadable.get(file))
        .orElse("`" + reference + "` leads to nothing");
  }

  private static Optional<FileId> fileOf(FileId from, String reference) {
    int hash = reference.indexOf('#');
    String path = hash < 0 ? reference : reference.substring(0, hash);
    if (path.isEmpty() || REMOTE.matcher(path).matches()) {
      return Optional.empty();
    }
    return Optional.of(
        (path.startsWith("/")
                ? new FileId(PercentEncoding.decode(path))
                : from.sibling(PercentEncoding.decode(path)))
            .normal());
  }
}
