package dev.proef.core.importing.draft;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.openapi.MediaTypes;
import java.util.Map;
import java.util.regex.Pattern;

/** Parks a request with a reference that proef would fill in otherwise than its source. */
final class UnsendableValues {
  private static final Pattern STRING = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");
  private static final Pattern JSON_VALUE =
      Pattern.compile("(?s)|true|false|null|-?\\d[\\d.]*([eE][-+]?\\d+)?|[\"\\[{].*");
  private static final String TEXT_MARK = "\0";

  private UnsendableValues() {}

  static void park(RequestDraft request, Map<String, ImportText> variables) {
    for (String name : request.url.beforeQuery().all(Kind.ENV)) {
      request.unported("the URL needs the environment variable " + name + ", or it gets change-me");
    }
    if (MediaTypes.isJson(request.contentType())
        && request.body instanceof RawBody raw
        && hasBareText(raw.text(), variables)) {
      request.unported(
          "a variable's text has no quotes in the JSON body, and proef would add them");
    }
  }

  private static boolean hasBareText(ImportText body, Map<String, ImportText> variables) {
    String json = body.withReferences(it -> isText(it, variables) ? TEXT_MARK : "0");
    return STRING.matcher(json).replaceAll("").contains(TEXT_MARK);
  }

  private static boolean isText(Part part, Map<String, ImportText> variables) {
    if (part.kind() == Kind.VARIABLE) {
      String value = variables.getOrDefault(part.text(), ImportText.EMPTY).asLiteral().orElse("");
      return !JSON_VALUE.matcher(value.strip()).matches();
    }
    return (part.kind() == Kind.FAKE && !part.text().matches("int|bool|digits8"))
        || (part.kind() == Kind.DATE && !part.text().endsWith(":%s"));
  }
}
