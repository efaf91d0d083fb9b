package dev.proef.lsp.ide.assertion;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.Response;
import dev.proef.core.hurl.Section;
import dev.proef.core.hurl.SectionKind;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.FragmentFile;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.PackKey;
import dev.proef.core.pack.StepEffect;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Source;
import dev.proef.core.text.Span;
import dev.proef.core.yaml.Node;
import dev.proef.lsp.ide.fix.PackEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A Hurl entry where it is written, in a macro or as a fragment.
 *
 * @param hurl the text that the entry's spans refer to
 * @param owner such as {@code macro addTask}
 * @param inLiteralBlock false for a YAML string that cannot take another line
 */
public record RequestSite(
    Source source, MappedText hurl, Entry entry, String owner, boolean inLiteralBlock) {

  /**
   * Finds today's place of a request that ran. It goes by its owner's name and its first line, so
   * edits around it and inside it do not lose it.
   *
   * @param ran where its first line was in the snapshot {@code then}
   */
  public static Optional<RequestSite> find(Snapshot then, Location ran, Snapshot now) {
    List<RequestSite> before = all(then, ran.file());
    return before.stream()
        .filter(site -> site.line(site.entry.span().start()).touches(ran.span().start()))
        .findFirst()
        .flatMap(
            site -> {
              long twins =
                  before.stream().limit(before.indexOf(site)).filter(site::resembles).count();
              return all(now, ran.file()).stream().filter(site::resembles).skip(twins).findFirst();
            });
  }

  /** Whether a macro's step at this place takes its fragment without the response. */
  public static boolean ignoresResponse(Snapshot snapshot, Location place) {
    return snapshot.macros(place.file()).stream()
        .flatMap(macro -> macro.allSteps().stream())
        .filter(step -> step.node().span().contains(place.span()))
        .anyMatch(step -> StepEffect.of(step, snapshot.catalogOf(place.file())).requestOnly());
  }

  /**
   * Adds a line at the end of {@code [Asserts]} or {@code [Captures]}, with what it needs above.
   */
  public Fix.Edit add(SectionKind kind, String line) {
    String header = "[" + kind.spelling() + "]";
    Response response = entry.response();
    if (response == null) {
      return after(entry.span().end(), "HTTP *", header, line);
    }
    int end = response.headEnd();
    for (Section section : response.sections()) {
      if (section.kind() == kind) {
        return after(section.span().end(), line);
      }
      if (kind == SectionKind.ASSERTS) {
        end = section.span().end();
      }
    }
    return after(end, header, line);
  }

  private Fix.Edit after(int hurlOffset, String... lines) {
    String start = source.lineBreak() + source.indentAt(line(entry.span().start()).start());
    return Fix.Edit.insert(source, line(hurlOffset - 1).end(), start + String.join(start, lines));
  }

  /** The line of the source that holds a character of the Hurl text. */
  private Span line(int hurlOffset) {
    Location written = hurl.locate(new Span(hurlOffset, hurlOffset + 1)).orElseThrow();
    return source.lineAt(written.span().start());
  }

  private boolean resembles(RequestSite other) {
    return owner.equals(other.owner) && firstLine().equals(other.firstLine());
  }

  private String firstLine() {
    return entry.span().of(hurl.text()).lines().findFirst().orElse("").strip();
  }

  private static List<RequestSite> all(Snapshot snapshot, FileId file) {
    List<RequestSite> sites = new ArrayList<>();
    snapshot.fragmentFile(file).ifPresent(fragments -> addFragments(fragments, sites));
    snapshot.macros(file).forEach(it -> addBlocks(snapshot.source(file).orElseThrow(), it, sites));
    return sites;
  }

  private static void addFragments(FragmentFile file, List<RequestSite> sites) {
    Source source = file.source();
    MappedText whole = source.whole();
    for (Fragment fragment : file.fragments()) {
      String owner = "fragment " + fragment.name().text();
      sites.add(new RequestSite(source, whole, fragment.entry(), owner, true));
    }
    Set<Span> unannotated = Set.copyOf(file.unannotated());
    file.tree().entries().stream()
        .filter(entry -> unannotated.contains(entry.span()))
        .forEach(entry -> sites.add(new RequestSite(source, whole, entry, "the request", true)));
  }

  private static void addBlocks(Source source, Macro macro, List<RequestSite> sites) {
    for (MacroStep step : macro.allSteps()) {
      if (step.body() instanceof MacroStep.Inline inline) {
        String owner = "macro " + macro.name().text();
        for (Entry entry : inline.tree().entries()) {
          sites.add(new RequestSite(source, inline.hurl(), entry, owner, isLiteral(step)));
        }
      }
    }
  }

  private static boolean isLiteral(MacroStep step) {
    return PackEdits.pair(step.node(), PackKey.HURL).orElseThrow().value()
            instanceof Node.Scalar block
        && block.style() == Node.Style.LITERAL;
  }
}
