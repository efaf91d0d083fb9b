package dev.proef.lsp.ide.completion;

import dev.proef.core.config.Config;
import dev.proef.core.config.ConfigKey;
import dev.proef.core.config.ConfigTable;
import dev.proef.core.text.Span;
import dev.proef.lsp.ide.cursor.ConfigCursor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completion of the tables and keys of {@code proef.toml}. */
final class ConfigCompletion {
  private static final Pattern HEADER = Pattern.compile("^\\[ *([\\w.-]*)\\z");
  private static final Pattern KEY = Pattern.compile("^[\\w-]*\\z");
  private static final Pattern VALUE = Pattern.compile("^([\\w-]+) *= *([a-z]*)\\z");

  private ConfigCompletion() {}

  static List<Proposal> at(Config config, Line line) {
    Optional<Matcher> header = line.endsIn(HEADER);
    if (header.isPresent()) {
      return tables(config, line, line.word(header.get().group(1).length()));
    }
    ConfigCursor cursor = ConfigCursor.at(line.source(), line.offset()).orElse(null);
    if (cursor == null) {
      return List.of();
    }
    if (line.endsIn(KEY).isPresent()) {
      return keys(config, cursor, line, line.word(line.before().length()));
    }
    Matcher typed = line.endsIn(VALUE).orElse(null);
    ConfigKey key = typed == null ? null : cursor.table().key(typed.group(1)).orElse(null);
    return typed != null && key != null && key.type() == ConfigKey.Type.BOOLEAN
        ? Proposal.values(Proposal.FLAGS, line.word(typed.group(2).length()), "")
        : List.of();
  }

  private static List<Proposal> tables(Config config, Line line, Span word) {
    String closer = line.lacking("]", word);
    Map<String, String> helps = new LinkedHashMap<>();
    ConfigTable.ALL.forEach(table -> helps.put(table.name(), table.help()));
    for (String profile : config.profiles()) {
      String lead = ConfigTable.PROFILES + "." + profile + ".";
      ConfigTable.ALL.stream()
          .filter(ConfigTable::inProfile)
          .forEach(table -> helps.put(lead + table.name(), table.help()));
    }
    IntStream.range(0, line.source().lineCount())
        .filter(number -> number != line.number())
        .forEach(number -> ConfigCursor.header(line.trimmed(number)).ifPresent(helps::remove));
    List<Proposal> proposals = new ArrayList<>();
    helps.forEach(
        (name, help) ->
            proposals.add(
                Proposal.of(name, Proposal.Kind.KEY, word)
                    .inserting(name + closer)
                    .documented(help)));
    proposals.add(
        Proposal.of(ConfigTable.PROFILES + ".<name>.url", Proposal.Kind.KEY, word)
            .inserting(
                Snippet.of(ConfigTable.PROFILES + ".")
                    .slot(1, "name")
                    .text(".")
                    .slot(2, "url")
                    .text(closer))
            .documented(ConfigTable.PROFILES_HELP));
    return proposals;
  }

  private static List<Proposal> keys(Config config, ConfigCursor cursor, Line line, Span word) {
    boolean assigned = line.lacking("=", word).isEmpty();
    List<Proposal> proposals = new ArrayList<>();
    for (ConfigKey key : cursor.table().keys()) {
      if (key.inProfile() || !cursor.inProfile()) {
        Snippet value =
            switch (key.type()) {
              case STRING, PATH, TAG_EXPRESSION -> quotedValue(key.name());
              case BOOLEAN ->
                  Snippet.of(key.name() + " = ")
                      .slot(1, String.valueOf(!Boolean.TRUE.equals(key.fallback())));
              case COUNT, POSITIVE_COUNT, NUMBER ->
                  Snippet.of(key.name() + " = ").slot(1, Objects.toString(key.fallback(), ""));
            };
        proposals.add(
            Proposal.of(key.name(), Proposal.Kind.KEY, word)
                .inserting(assigned ? Snippet.of(key.name()) : value)
                .documented(key.help()));
      }
    }
    if (cursor.inProfile()) {
      Stream.concat(config.variables().stream(), config.headers().stream())
          .filter(it -> it.profile() == null && it.table().equals(cursor.table().name()))
          .map(
              it ->
                  Proposal.of(it.name(), Proposal.Kind.VARIABLE, word)
                      .inserting(assigned ? Snippet.of(it.name()) : quotedValue(it.name()))
                      .detailed("overrides " + it.value().text()))
          .forEach(proposals::add);
    }
    proposals.removeIf(it -> cursor.otherKeys().contains(it.label()));
    return proposals;
  }

  private static Snippet quotedValue(String key) {
    return Snippet.of(key + " = \"").slot(1, "").text("\"");
  }
}
