package dev.proef.core.importing.httpfile;

import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportedChecks;
import dev.proef.core.importing.model.ImportedChecks.Taken;
import dev.proef.core.jsonpath.JsonPath;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a reference such as {@code login.response.body.$.token} into a capture of that request. */
final class NamedReplies {
  private static final Pattern REFERENCE =
      Pattern.compile("([\\w-]+)\\.(request|response)\\.(body|headers)\\.(.+)");

  private final SuiteDraft suite;
  private final Map<String, RequestDraft> named = new HashMap<>();
  private final Map<String, String> captures = new HashMap<>();

  NamedReplies(SuiteDraft suite) {
    this.suite = suite;
  }

  void add(RequestDraft request) {
    named.put(request.id, request);
  }

  Optional<ImportText> read(String name) {
    Matcher reference = REFERENCE.matcher(name);
    if (!reference.matches()) {
      return Optional.empty();
    }
    RequestDraft supplier = named.get(reference.group(1));
    Optional<String> query = query(reference.group(3), reference.group(4));
    if (supplier == null || query.isEmpty() || reference.group(2).equals("request")) {
      suite.current().unported(name + " is not a part of the reply to an earlier request");
      return Optional.empty();
    }
    String last = reference.group(4).replaceAll("\\W+", " ").strip().replaceFirst(".* ", "");
    String capture = reference.group(1) + "_" + (last.isEmpty() ? "body" : last);
    while (!captures.computeIfAbsent(capture, any -> query.get()).equals(query.get())) {
      capture += "_" + captures.size();
    }
    Taken taken = new Taken(capture, query.get());
    if (!supplier.captures.contains(taken)) {
      supplier.captures.add(taken);
    }
    suite.dependOn(supplier);
    return Optional.of(ImportText.of(Kind.CAPTURE, capture));
  }

  private static Optional<String> query(String part, String path) {
    if (part.equals("headers")) {
      return Optional.of(ImportedChecks.query("header", path));
    } else if (path.equals("*")) {
      return Optional.of("body");
    } else if (path.startsWith("/")) {
      return Optional.of(ImportedChecks.query("xpath", "string(" + path + ")"));
    }
    String rooted = (path.startsWith("$") ? path : "$." + path).replace(".[", "[");
    return JsonPath.ifValid(rooted).map(valid -> ImportedChecks.query("jsonpath", rooted));
  }
}
