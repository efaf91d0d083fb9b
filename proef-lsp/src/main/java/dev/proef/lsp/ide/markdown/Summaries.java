package dev.proef.lsp.ide.markdown;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.event.Place;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Fragment;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.MacroStep;
import dev.proef.core.pack.Table;
import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Location;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What hover and completion both say about a declaration. */
public final class Summaries {
  private static final int HURL_SHOWN = 4000;

  private Summaries() {}

  /** The name, pattern and description. */
  public static Markdown of(Macro macro) {
    String pattern =
        macro.match() == null ? "" : " · " + Markdown.code(macro.match().text().text());
    return new Markdown()
        .add(Markdown.bold(macro.name().text()) + pattern)
        .add(macro.description() == null ? "" : Markdown.text(macro.description()));
  }

  /** The same, with its params and their defaults. */
  public static Markdown withParams(Macro macro) {
    List<String> params = new ArrayList<>();
    for (String name : macro.paramNames()) {
      Optional<String> fallback = macro.defaults().get(name).map(it -> it.value().text());
      params.add(
          Markdown.code(name) + fallback.map(it -> ", by default " + Markdown.code(it)).orElse(""));
    }
    return of(macro).list(params);
  }

  /** Her headers are named without their values, one of which may be a key that is written out. */
  public static Markdown of(Actor actor) {
    Markdown page = new Markdown().add("The actor " + Markdown.bold(actor.name().text()));
    for (MacroStep.Use login : actor.login().bodies(MacroStep.Use.class)) {
      page.add("Logs in once in a run, with " + Markdown.bold(login.target().name()) + ".");
    }
    String headers = codes(actor.headers().rows().stream().map(Table.Item::key));
    String urls = actor.urls().isEmpty() ? "every address" : codes(actor.urls().stream());
    return page.add(
        headers.isEmpty()
            ? "Sends only cookies."
            : "Sends " + headers + " to " + urls + " under `[url]`.");
  }

  private static String codes(Stream<Name> names) {
    return names.map(it -> Markdown.code(it.text())).collect(Collectors.joining(", "));
  }

  /** The fragment's entry as written. */
  public static Markdown of(Fragment fragment) {
    return hurl(new Markdown(), fragment.entry().span().of(fragment.source().text()));
  }

  public static Markdown hurl(Markdown page, String text) {
    return page.fence("hurl", CodePoints.shortened(text, HURL_SHOWN));
  }

  /** Such as {@code `packs/a.yaml:3`}. */
  public static String place(Snapshot snapshot, Location location) {
    return Markdown.code(Place.of(snapshot, location).toString());
  }
}
