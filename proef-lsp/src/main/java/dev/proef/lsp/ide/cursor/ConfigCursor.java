package dev.proef.lsp.ide.cursor;

import dev.proef.core.config.ConfigTable;
import dev.proef.core.text.Source;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The table of {@code proef.toml} that a cursor is in or on the header of. It goes by lines, since
 * the TOML reader keeps nothing of a half-typed one.
 *
 * @param otherKeys those on the table's other lines
 */
public record ConfigCursor(ConfigTable table, boolean inProfile, Set<String> otherKeys) {
  private static final Pattern HEADER = Pattern.compile("\\[([^\\]]*+)]");

  public static Optional<ConfigCursor> at(Source source, int offset) {
    int own = source.line(offset);
    String header = "";
    Set<String> keys = new HashSet<>();
    for (int line = 0; line < source.lineCount(); line++) {
      String text = source.trimmedLine(line).of(source.text());
      Optional<String> opened = header(text);
      if (opened.isPresent() && line > own) {
        break;
      } else if (opened.isPresent()) {
        header = opened.get();
        keys.clear();
      } else if (line != own && text.contains("=")) {
        keys.add(text.substring(0, text.indexOf('=')).strip());
      }
    }
    boolean inProfile = header.startsWith(ConfigTable.PROFILES + ".");
    String inside =
        header.endsWith("." + ConfigTable.HEADERS)
            ? ConfigTable.HEADERS
            : header.substring(header.lastIndexOf('.') + 1);
    return ConfigTable.named(inProfile ? inside : header)
        .map(table -> new ConfigCursor(table, inProfile, keys));
  }

  /** The dotted name in a trimmed line that opens a table. */
  public static Optional<String> header(String line) {
    Matcher matcher = HEADER.matcher(line);
    return matcher.lookingAt() ? Optional.of(matcher.group(1).replace(" ", "")) : Optional.empty();
  }
}
