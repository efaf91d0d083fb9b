package dev.proef.core.importing.draft;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportedBody.FormPart;
import dev.proef.core.importing.model.ImportedBody.MultipartBody;
import dev.proef.core.importing.model.ImportedField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a multipart body that is written out with its boundaries. */
final class MultipartText {
  private static final Pattern BOUNDARY =
      Pattern.compile("(?i)multipart/form-data;.*boundary=\"?([^\";]+)\"?.*");
  private static final Pattern NAME = Pattern.compile("(?i)[; ]name=\"?([^\";\r\n]*)");
  private static final Pattern FILE_NAME = Pattern.compile("(?i)filename=\"?([^\";\r\n]*)");
  private static final Pattern TYPE = Pattern.compile("(?im)^content-type:\\s*(.+)$");

  private MultipartText() {}

  /**
   * Gives a request the parts in place of its {@code Content-Type}, if that is of a multipart form.
   * A part of the form {@code < path} is a file.
   */
  static boolean read(RequestDraft request, String body, Function<String, ImportText> text) {
    Matcher boundary = BOUNDARY.matcher(request.contentType());
    if (!boundary.matches()) {
      return false;
    }
    String[] pieces = ("\n" + body).split("\r?\n--" + Pattern.quote(boundary.group(1)), -1);
    List<FormPart> parts = new ArrayList<>();
    for (int i = 1; i < pieces.length && !pieces[i].startsWith("--"); i++) {
      String[] halves = pieces[i].split("\r?\n\r?\n", 2);
      Optional<String> name = first(NAME, halves[0]);
      if (name.isEmpty()) {
        return false;
      }
      String content = halves.length > 1 ? halves[1] : "";
      Optional<String> fileName = first(FILE_NAME, halves[0]);
      boolean included = content.matches("< +\\S.*\\s*");
      String value = included ? content.substring(1).strip() : content;
      if (included && !fileName.equals(Optional.of(value.replaceFirst(".*/", "")))) {
        request.ignored("the part " + name.get() + " is sent under its file's own name");
      } else if (!included && fileName.isPresent()) {
        value = fileName.get().isEmpty() ? name.get() : fileName.get();
        if (!content.isEmpty()) {
          request.unported("the content of the part " + name.get() + " must be saved as " + value);
        }
      }
      boolean file = included || fileName.isPresent();
      ImportedField field = new ImportedField(text.apply(name.get()), text.apply(value));
      Optional<String> partType =
          first(TYPE, halves[0]).filter(it -> file || !it.equals("text/plain"));
      parts.add(new FormPart(field, file, partType));
    }
    if (parts.isEmpty()) {
      return false;
    }
    request.removeHeader("Content-Type");
    request.body = new MultipartBody(parts);
    return true;
  }

  private static Optional<String> first(Pattern pattern, String text) {
    return pattern.matcher(text).results().findFirst().map(it -> it.group(1).strip());
  }
}
