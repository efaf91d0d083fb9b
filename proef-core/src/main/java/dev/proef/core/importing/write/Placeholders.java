package dev.proef.core.importing.write;

import dev.proef.core.hurl.HurlFunction;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.text.FreeName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The Hurl variables of one import. A bind lasts for its scenario, so no two things share one. */
final class Placeholders {
  private final Map<Part, String> names = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** Captures keep their names, whatever else is called the same. */
  Placeholders(List<ImportedRequest> requests) {
    Stream.of(HurlFunction.values()).forEach(it -> taken.add(it.spelling()));
    requests.forEach(request -> request.checks().captures().forEach(it -> capture(it.name())));
  }

  String capture(String name) {
    return name(new Part(Kind.CAPTURE, name));
  }

  /**
   * The request as a fragment's entry.
   *
   * @param binds gets what each placeholder must be bound to
   */
  String entry(ImportedRequest request, Map<String, Part> binds) {
    return EntryText.of(
        request,
        part -> {
          if (part.kind() == Kind.LITERAL) {
            return part.text();
          }
          String name = name(part);
          // Each fake is another value.
          for (int n = 2; part.kind() == Kind.FAKE && binds.containsKey(name); n++) {
            name = name(new Part(Kind.FAKE, part.text() + n));
          }
          if (part.kind() != Kind.CAPTURE) {
            binds.put(name, part);
          }
          return "{{" + name + "}}";
        });
  }

  private String name(Part part) {
    if (part.kind() == Kind.GENERATED) {
      int parameter = part.text().indexOf('\n');
      return name(
          new Part(
              Kind.ARGUMENT, "any " + (parameter < 0 ? "body" : part.text().substring(parameter))));
    }
    String wanted =
        Naming.camel(
            switch (part.kind()) {
              case FAKE -> "fake " + part.text();
              case DATE -> "date";
              default -> part.text();
            },
            "value");
    return names.computeIfAbsent(part, unused -> FreeName.like(wanted, it -> !taken.add(it)));
  }
}
