package dev.proef.lsp.server.run;

import dev.proef.core.diag.Fix;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.Step;
import dev.proef.lsp.ide.cursor.FeatureCursor;
import dev.proef.lsp.ide.expectation.AnsweredStep;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.WorkspaceEdits;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;

/** Offers to write a step's last reply into its feature, as what is expected. */
public final class ExpectOffers {
  private final Client client;
  private final LastRuns lastRuns;

  public ExpectOffers(Client client, LastRuns lastRuns) {
    this.client = client;
    this.lastRuns = lastRuns;
  }

  public List<CodeAction> actions(Document document, CodeActionParams params) {
    FeatureFile file = document.feature().orElse(null);
    Step step =
        file == null
            ? null
            : file.stepAt(document.offset(params.getRange().getStart())).orElse(null);
    if (file == null || step == null) {
      return List.of();
    }
    Optional<AnsweredStep> answered =
        FeatureCursor.sayings(file, step)
            .flatMap(it -> answered(document, it.scenario(), step).stream())
            .findFirst();
    return answered
        .flatMap(AnsweredStep::update)
        .flatMap(fix -> action(document, fix, CodeActionKind.QuickFix))
        .or(
            () ->
                answered
                    .flatMap(AnsweredStep::expect)
                    .flatMap(fix -> action(document, fix, CodeActionKind.RefactorRewrite)))
        .stream()
        .toList();
  }

  private Optional<AnsweredStep> answered(Document document, Scenario scenario, Step step) {
    int index = scenario.writtenSteps().indexOf(step);
    return lastRuns
        .current(document.project(), scenario)
        .flatMap(last -> AnsweredStep.of(document.snapshot(), scenario, index, last));
  }

  private Optional<CodeAction> action(Document document, Fix fix, String kind) {
    return WorkspaceEdits.of(client, document.project(), fix.edits())
        .map(
            edit -> {
              CodeAction action = new CodeAction(fix.title());
              action.setKind(kind);
              action.setEdit(edit);
              return action;
            });
  }
}
