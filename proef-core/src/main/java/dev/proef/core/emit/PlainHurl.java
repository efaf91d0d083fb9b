package dev.proef.core.emit;

import dev.proef.core.feature.ScenarioId;
import dev.proef.core.feature.ScenarioKey;
import dev.proef.core.feature.Step;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.lower.DrawTrace;
import dev.proef.core.lower.LoweredStep;
import dev.proef.core.lower.Payload;
import dev.proef.core.lower.Sender;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** Makes an artifact of entries as they stand in a .hurl file, with one step for each. */
public final class PlainHurl {
  private PlainHurl() {}

  /**
   * @param entries whole entries of the file, which have no syntax error
   * @param secrets what each secret variable that they read holds
   */
  public static Artifact artifact(
      ScenarioId id,
      String slug,
      Source file,
      MappedText entries,
      SortedMap<String, HiddenValue> secrets) {
    MappedText hurl = new MappedText.Builder().append(entries).append("\n").build();
    HurlFile tree = HurlParser.parse(hurl.text());
    Source lines = new Source(file.id(), hurl.text());
    List<ArtifactStep> steps = new ArrayList<>();
    for (Entry entry : tree.entries()) {
      Span span = entry.span();
      Step requestLine = Step.ofLine(file, file.trimmedLineAt(offsetInFile(hurl, entry)));
      MappedText text = hurl.slice(span);
      Payload payload = new Payload(text, HurlParser.parse(text.text()), 0);
      LoweredStep lowered =
          new LoweredStep(
              requestLine,
              null,
              List.of(),
              null,
              payload,
              null,
              false,
              false,
              List.of(),
              Map.of(),
              null,
              Sender.NOBODY);
      steps.add(
          new ArtifactStep(
              lowered,
              0,
              steps.size(),
              span,
              lines.line(span.start()) + 1,
              lines.line(span.end()) + 1,
              List.of(entry),
              payload.captures(),
              null));
    }
    return new Artifact(
        id,
        ScenarioKey.ofName(id),
        Optional.empty(),
        slug,
        hurl,
        tree,
        steps,
        secrets,
        ReplayGlobals.NONE,
        List.of(),
        new DrawTrace(null, List.of(), false));
  }

  /** Where an entry of such an artifact starts in its file. */
  public static int offsetInFile(MappedText hurl, Entry entry) {
    int start = entry.span().start();
    return hurl.locateSite(new Span(start, start + 1)).orElseThrow().span().start();
  }
}
