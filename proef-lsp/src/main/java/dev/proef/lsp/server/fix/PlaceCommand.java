package dev.proef.lsp.server.fix;

import dev.proef.lsp.ide.fix.PlaceToType;
import dev.proef.lsp.server.protocol.Client;
import dev.proef.lsp.server.protocol.Positions;
import dev.proef.lsp.server.protocol.Refusal;
import dev.proef.lsp.server.protocol.Router;
import dev.proef.lsp.server.protocol.Uris;
import dev.proef.lsp.server.workspace.OpenProject;
import java.util.List;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Location;

/** Moves the cursor after a fix. An editor runs an action's command once it has made the edit. */
public final class PlaceCommand {
  private static final String NAME = "proef.showPlace";

  private PlaceCommand() {}

  public static void register(Router router, Client client) {
    router.command(
        NAME,
        Location.class,
        place -> {
          if (place.getUri() == null
              || place.getRange() == null
              || Uris.path(place.getUri()).isEmpty()) {
            throw Refusal.invalidParams(NAME + " needs the `uri` of a file, and a `range`");
          }
          client.showDocument(place.getUri(), place.getRange());
        });
  }

  static Command showing(OpenProject project, PlaceToType place) {
    Location location =
        new Location(
            project.uri(place.source().id()), Positions.range(place.source(), place.span()));
    return new Command("Go to what is left to write", NAME, List.of(location));
  }
}
