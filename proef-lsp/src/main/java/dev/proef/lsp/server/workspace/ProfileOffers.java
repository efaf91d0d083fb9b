package dev.proef.lsp.server.workspace;

import dev.proef.lsp.server.protocol.Client;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.jspecify.annotations.Nullable;

/** Offers a project's profiles as code actions, for editors that have no picker of their own. */
public final class ProfileOffers {
  private final Client client;

  public ProfileOffers(Client client) {
    this.client = client;
  }

  /** The active profile is among them, since IntelliJ keeps the list until the caret moves. */
  public List<CodeAction> actions(Document document, CodeActionParams params) {
    List<String> profiles = document.project().environments();
    if (profiles.isEmpty() || client.option("showsResults", false)) {
      return List.of();
    }
    String uri = document.uri();
    List<CodeAction> actions = new ArrayList<>();
    profiles.forEach(profile -> actions.add(action("Use profile " + profile, profile, uri)));
    actions.add(action("Use no profile", null, uri));
    return actions;
  }

  private static CodeAction action(String title, @Nullable String profile, String uri) {
    CodeAction action = new CodeAction(title);
    action.setCommand(
        new Command(
            title, Configuration.SELECT, List.of(new Configuration.Choice(profile, uri, true))));
    return action;
  }
}
