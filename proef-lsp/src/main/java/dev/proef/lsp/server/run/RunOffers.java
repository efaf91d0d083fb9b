package dev.proef.lsp.server.run;

import dev.proef.core.feature.Scenario;
import dev.proef.core.feature.ScenarioId;
import dev.proef.core.pack.HurlRequests;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.results.LastRun;
import dev.proef.lsp.ide.results.ResultText;
import dev.proef.lsp.ide.results.RunTarget;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.workspace.Document;
import dev.proef.lsp.server.workspace.OpenProject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;

/**
 * Offers the commands that run a feature or send a .hurl file's requests: as lenses, and as code
 * actions for editors that have none.
 */
public final class RunOffers {
  private final Client client;
  private final EditorRuns runs;
  private final LastRuns lastRuns;
  private final SendMemories memories;

  public RunOffers(Client client, EditorRuns runs, LastRuns lastRuns, SendMemories memories) {
    this.client = client;
    this.runs = runs;
    this.lastRuns = lastRuns;
    this.memories = memories;
  }

  public List<CodeLens> lenses(Document document) {
    List<CodeLens> lenses = new ArrayList<>();
    if (!runs.allowed()) {
      return lenses;
    }
    String uri = document.uri();
    Map<ScenarioId, Optional<LastRun>> known = new HashMap<>();
    BiConsumer<Span, Command> add =
        (line, command) -> lenses.add(new CodeLens(document.range(line), command, null));
    for (RunTarget target : document.feature().map(RunTarget::in).orElse(List.of())) {
      String title = "▶ " + target.action() + tally(document, target.scenarios(), known);
      add.accept(target.line(), command(title, RunCommands.RUN, uri, target));
      showResult(uri, target).ifPresent(it -> add.accept(target.line(), it));
    }
    HurlRequests requests = document.snapshot().requests(document.id()).orElse(null);
    if (requests != null) {
      Scenario whole = requests.whole();
      add.accept(
          Span.at(0), send("▶ Run file" + tally(document, List.of(whole), known), uri, whole));
      for (Scenario request : requests.each()) {
        String title = "▶ Send" + tally(document, List.of(request), known);
        add.accept(request.location().span(), send(title, uri, request));
      }
      // Last, so that it never appears where a pointer has just clicked Send.
      if (memories.has(document) || !isLive()) {
        add.accept(Span.at(0), forget(uri));
      }
    }
    return lenses;
  }

  public List<CodeAction> actions(Document document, CodeActionParams params) {
    int offset = document.offset(params.getRange().getStart());
    String uri = document.uri();
    List<RunTarget> around =
        document.feature().map(it -> RunTarget.around(it, offset)).orElse(List.of());
    List<Command> commands = new ArrayList<>();
    if (runs.allowed()) {
      around.forEach(it -> commands.add(command(it.action(), RunCommands.RUN, uri, it)));
      HurlRequests requests = document.snapshot().requests(document.id()).orElse(null);
      if (requests != null) {
        commands.add(send("Send", uri, requests.at(document.source().line(offset) + 1)));
        commands.add(send("Run file", uri, requests.whole()));
        commands.add(forget(uri));
      }
    }
    if (!around.isEmpty()) {
      RunTarget nearest = around.get(0);
      showResult(uri, nearest).ifPresent(commands::add);
      if (nearest.kind() != RunTarget.Kind.FEATURE && nearest.kind() != RunTarget.Kind.RULE) {
        CommandTarget first = new CommandTarget(uri, null, nearest.names().get(0), null, false);
        commands.add(new Command("Show artifact", RunCommands.SHOW_ARTIFACT, List.of(first)));
      }
    }
    return commands.stream().map(this::action).toList();
  }

  /** An editor that cannot be made to ask again would go on showing an old result. */
  private boolean isLive() {
    return client.supports("workspace.codeLens.refreshSupport");
  }

  /**
   * @param known what was looked up for other lenses, since several hold each scenario
   */
  private String tally(
      Document document, List<Scenario> scenarios, Map<ScenarioId, Optional<LastRun>> known) {
    OpenProject project = document.project();
    List<LastRun> last = new ArrayList<>();
    for (Scenario scenario : scenarios) {
      known
          .computeIfAbsent(scenario.id(), id -> lastRuns.current(project, scenario))
          .ifPresent(last::add);
    }
    return last.isEmpty() || !isLive()
        ? ""
        : " · " + ResultText.of(last, scenarios.size(), project.environment().orElse(null));
  }

  /**
   * Offered before there is a result too, since IntelliJ keeps lenses and actions until an edit.
   */
  private Optional<Command> showResult(String uri, RunTarget target) {
    return client.option("showsResults", false)
        ? Optional.empty()
        : Optional.of(command(RunCommands.RESULT_TITLE, RunCommands.SHOW_LAST_RESULT, uri, target));
  }

  private static Command command(String title, String name, String uri, RunTarget target) {
    return new Command(title, name, List.of(CommandTarget.of(uri, target)));
  }

  private static Command send(String title, String uri, Scenario requests) {
    return new Command(
        title, RunCommands.RUN, List.of(new CommandTarget(uri, null, requests.name(), null, true)));
  }

  private static Command forget(String uri) {
    return new Command(
        "Forget captures and cookies",
        RunCommands.FORGET,
        List.of(new CommandTarget(uri, null, null, null, false)));
  }

  private CodeAction action(Command command) {
    CodeAction action = new CodeAction(command.getTitle());
    // As a source action it keeps the light bulb dark in an editor that has run buttons of its
    // own. Other editors list only what has no such kind.
    action.setKind(client.option("showsResults", false) ? CodeActionKind.Source + ".proef" : null);
    action.setCommand(command);
    return action;
  }
}
