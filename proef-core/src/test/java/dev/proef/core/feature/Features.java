package dev.proef.core.feature;

import dev.proef.core.diag.Fix;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.stream.Collectors;

/** Reads features from text, for tests. */
final class Features {
  private Features() {}

  static FeatureFile parse(String text) {
    return FeatureFile.parse(new Source(new FileId("a.feature"), text));
  }

  /** Each diagnostic as its code's last name and the text that it underlines. */
  static List<String> marks(FeatureFile file) {
    return file.diagnostics().stream()
        .map(
            d ->
                d.code().id().replaceAll(".*::", "")
                    + " "
                    + d.location().span().of(file.source().text()))
        .toList();
  }

  static List<String> marks(String text) {
    return marks(parse(text));
  }

  /** Each scenario as {@code name: sentence, sentence}, with {@code !} before a broken one. */
  static List<String> outline(FeatureFile file) {
    return file.scenarios().stream()
        .map(
            s ->
                (s.broken() ? "!" : "")
                    + s.name()
                    + ": "
                    + s.steps().stream().map(Step::text).collect(Collectors.joining(", ")))
        .toList();
  }

  static String fixed(String text) {
    Fix.Edit edit = parse(text).diagnostics().get(0).fixes().get(0).edits().get(0);
    Span span = edit.location().span();
    return text.substring(0, span.start()) + edit.text() + text.substring(span.end());
  }
}
