package dev.proef.lsp.ide.variables;

import dev.proef.core.hurl.Entry;
import dev.proef.core.pack.Catalog;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.text.Location;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds what steps capture, through their fragments and the macros that they use. */
public final class Captures {
  /**
   * @param macro the one whose own step captures it
   */
  public record Captured(String name, Location location, Macro macro) {}

  private final Catalog catalog;
  private final Set<String> visited = new HashSet<>();
  private final List<Captured> found = new ArrayList<>();

  private Captures(Catalog catalog) {
    this.catalog = catalog;
  }

  /** What the first {@code count} steps of a macro capture, in running order. */
  public static List<Captured> before(Catalog catalog, Macro macro, int count) {
    Captures captures = new Captures(catalog);
    captures.visited.add(macro.name().text());
    macro.allSteps().stream().limit(count).forEach(step -> captures.follow(macro, step));
    return captures.found;
  }

  /** Every capture of the suite's macros. */
  public static List<Captured> anywhere(Catalog catalog) {
    Captures captures = new Captures(catalog);
    catalog.macros().forEach(macro -> macro.allSteps().forEach(step -> captures.own(macro, step)));
    return captures.found;
  }

  /** What one step of a macro captures. */
  public static List<Captured> of(Catalog catalog, Macro macro, MacroStep step) {
    Captures captures = new Captures(catalog);
    captures.follow(macro, step);
    return captures.found;
  }

  private void follow(Macro macro, MacroStep step) {
    own(macro, step);
    if (step.body() instanceof MacroStep.Use use) {
      catalog
          .find(use.target())
          .filter(used -> catalog.obstacles(used).isEmpty() && visited.add(used.name().text()))
          .ifPresent(used -> used.steps().forEach(inner -> follow(used, inner)));
    }
  }

  private void own(Macro macro, MacroStep step) {
    if (step.body() instanceof MacroStep.Inline inline) {
      for (Entry entry : inline.tree().entries()) {
        for (Name name : entry.captureNames()) {
          Location place = inline.hurl().locate(name.span()).orElse(macro.at(inline.key()));
          found.add(new Captured(name.text(), place, macro));
        }
      }
    } else if (step.body() instanceof MacroStep.Ref ref && !ref.requestOnly()) {
      for (Fragment fragment : catalog.fragments().find(ref.target()).stream().toList()) {
        for (Name name : fragment.entry().captureNames()) {
          found.add(new Captured(name.text(), fragment.source().at(name.span()), macro));
        }
      }
    }
  }
}
