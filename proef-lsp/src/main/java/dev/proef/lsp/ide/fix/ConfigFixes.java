package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.Config;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds the key that a reference asks for to {@code proef.toml}. */
final class ConfigFixes {
  private static final Pattern TABLE = Pattern.compile("(url|vars)\\s*:\\s*$");

  private ConfigFixes() {}

  static Optional<Fix> addKey(Snapshot snapshot, Location reference) {
    String name = snapshot.text(reference);
    Source asking = snapshot.source(reference.file()).orElse(null);
    if (asking == null || !name.matches("[^\"{}\\\\\\p{C}]+")) {
      return Optional.empty();
    }
    int start = reference.span().start();
    Matcher prefix = TABLE.matcher(asking.text()).region(start - asking.column(start), start);
    if (!prefix.find()) {
      return Optional.empty();
    }
    String table = prefix.group(1);
    FileId file =
        Objects.requireNonNullElse(snapshot.inputs().layout().config(), new FileId("proef.toml"));
    Source source = snapshot.source(file).orElseGet(() -> new Source(file, ""));
    String pair =
        (name.matches("[A-Za-z0-9_-]+") ? name : '"' + name + '"')
            + (table.equals("url") ? " = \"http://localhost:8080\"" : " = \"\"");
    return drafts(snapshot.config(), source, table, pair).stream()
        .filter(
            edit ->
                declares(new Source(file, Fix.apply(source.text(), List.of(edit))), table, name))
        .findFirst()
        .map(
            edit ->
                new Fix(
                    "Add `" + name + "` to `[" + table + "]` in " + file.name(), List.of(edit)));
  }

  /** TOML spells a table in several ways, and the reader knows best which of these fits. */
  private static List<Fix.Edit> drafts(Config config, Source source, String table, String pair) {
    List<Fix.Edit> drafts = new ArrayList<>();
    String lineBreak = source.lineBreak();
    config.variables().stream()
        .filter(it -> it.profile() == null && it.table().equals(table))
        .reduce((earlier, later) -> later)
        .ifPresent(
            last -> {
              int end = config.locate(table, last.name()).orElseThrow().span().end();
              String indent = source.indentAt(last.key().span().start());
              int below = source.lineAt(end).end();
              drafts.add(Fix.Edit.insert(source, below, lineBreak + indent + pair));
              drafts.add(Fix.Edit.insert(source, below, lineBreak + indent + table + "." + pair));
              drafts.add(Fix.Edit.insert(source, afterQuotes(source, end), ", " + pair));
            });
    Matcher empty =
        Pattern.compile("\\[\\s*" + table + "\\s*]|" + table + "\\s*=\\s*(\\{)")
            .matcher(source.text());
    while (empty.find()) {
      drafts.add(
          empty.group(1) == null
              ? Fix.Edit.insert(source, source.lineAt(empty.end()).end(), lineBreak + pair)
              : Fix.Edit.insert(source, empty.end(), " " + pair + " "));
    }
    boolean open = !source.lineSpan(source.lineCount() - 1).isEmpty();
    String gap = source.text().isBlank() ? "" : lineBreak.repeat(open ? 2 : 1);
    drafts.add(
        Fix.Edit.insert(
            source,
            source.text().length(),
            gap + "[" + table + "]" + lineBreak + pair + lineBreak));
    return drafts;
  }

  private static boolean declares(Source source, String table, String name) {
    Config config = Config.parse(source);
    return config.diagnostics().stream().noneMatch(Diagnostic::isError)
        && config.locate(table, name).isPresent();
  }

  private static int afterQuotes(Source source, int valueEnd) {
    int end = valueEnd;
    while (source.text().startsWith("\"", end) || source.text().startsWith("'", end)) {
      end++;
    }
    return end;
  }
}
