package dev.proef.lsp.server.run;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.feature.Scenario;
import dev.proef.core.openapi.FindingKey;
import dev.proef.core.oracle.AcceptedFile;
import dev.proef.core.text.Source;
import dev.proef.lsp.ide.results.ResultMarks;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.LspDiagnostics;
import dev.proef.lsp.server.workspace.Workspace;
import dev.proef.runner.project.AcceptedStore;
import dev.proef.runner.project.ProefException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * The quick fix that accepts a contract finding. It is a command and not an edit, since an editor
 * would leave the file unsaved, and runs read it from disk.
 */
public final class AcceptOffers {
  private static final String NAME = "proef.acceptFinding";

  /** A finding of the last run, on a sentence of a feature. */
  static final class Choice {
    @Nullable String uri;
    int line;
    @Nullable String finding;
  }

  private final Client client;
  private final Workspace workspace;
  private final LastRuns lastRuns;

  public AcceptOffers(Router router, Client client, Workspace workspace, LastRuns lastRuns) {
    this.client = client;
    this.workspace = workspace;
    this.lastRuns = lastRuns;
    router.command(NAME, Choice.class, this::accept);
  }

  public List<CodeAction> actions(Document document, CodeActionParams params) {
    Range range = params.getRange();
    return findings(document, range.getStart().getLine(), range.getEnd().getLine())
        .entrySet()
        .stream()
        .map(it -> action(document, it.getKey(), it.getValue()))
        .toList();
  }

  private CodeAction action(Document document, Diagnostic warning, List<FindingKey> places) {
    String more = places.size() == 1 ? "" : " and " + (places.size() - 1) + " more";
    CodeAction action = new CodeAction("Accept " + places.get(0).describe() + more);
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(List.of(LspDiagnostics.of(warning, document.project(), client)));
    Map<String, Object> choice =
        Map.of(
            "uri", document.uri(),
            "line", document.source().line(warning.location().span().start()),
            "finding", warning.message());
    action.setCommand(new Command(action.getTitle(), NAME, List.of(choice)));
    return action;
  }

  private void accept(Choice choice) {
    if (choice.uri == null || choice.finding == null) {
      throw Refusal.invalidParams(NAME + " needs a `uri`, a `line` and a `finding`");
    }
    Document document = workspace.find(choice.uri).orElseThrow(AcceptOffers::gone);
    List<FindingKey> places =
        findings(document, choice.line, choice.line).entrySet().stream()
            .filter(it -> it.getKey().message().equals(choice.finding))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElseThrow(AcceptOffers::gone);
    AcceptedStore store = new AcceptedStore(document.project().root().resolve(AcceptedFile.NAME));
    try {
      store.change(places, Set.of());
    } catch (ProefException e) {
      throw new Refusal(e.getMessage());
    }
    workspace.changedOnDisk(store.file());
  }

  private static Refusal gone() {
    return new Refusal("That finding is no longer there.");
  }

  private Map<Diagnostic, List<FindingKey>> findings(Document document, int fromLine, int toLine) {
    Snapshot now = document.snapshot();
    Source source = document.source();
    Map<Diagnostic, List<FindingKey>> found = new LinkedHashMap<>();
    if (now.api().isPresent()) {
      for (Scenario scenario : now.scenarios(document.id())) {
        lastRuns
            .current(document.project(), scenario)
            .ifPresent(last -> found.putAll(new ResultMarks(last).findings(scenario, now)));
      }
    }
    found
        .keySet()
        .removeIf(
            it -> {
              int line = source.line(it.location().span().start());
              return line < fromLine || line > toLine;
            });
    return found;
  }
}
