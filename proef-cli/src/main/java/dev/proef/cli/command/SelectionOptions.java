package dev.proef.cli.command;

import dev.proef.core.tags.TagExpression;
import dev.proef.runner.history.Timings;
import dev.proef.runner.project.ProefCommand;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.run.Selection;
import dev.proef.runner.run.Shard;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code test} that say which scenarios run. */
final class SelectionOptions {
  @Option(
      names = "--tags",
      paramLabel = "EXPR",
      description = "Only scenarios whose tags match, as in 'smoke and not JIRA-*'.")
  @Nullable String tags;

  @Option(names = "--scenario", paramLabel = "NAME", description = "Only scenarios of this name.")
  @Nullable String scenario;

  @Option(
      names = "--scenario-file",
      paramLabel = "FILE",
      description = "Only scenarios in this file, spelled as `proef flows` does.")
  @Nullable String scenarioFile;

  @Option(names = "--rerun", description = "Only what the latest run failed or never reached.")
  boolean rerun;

  @Option(names = "--shard", paramLabel = "I/N", description = "Only part I of N, for one machine.")
  @Nullable String shard;

  @Option(
      names = "--shard-weights",
      paramLabel = "PATH",
      description = "An earlier run's timings.json, to make the shards equally long.")
  @Nullable Path shardWeights;

  @Option(
      names = "--merge-follows",
      description = "Leave [sla] p95-ms to `proef merge`, which judges the whole run.")
  boolean mergeFollows;

  Selection selection() {
    return new Selection(
        tags == null ? null : expression(tags), scenario, scenarioFile, id -> true);
  }

  /**
   * @param weighed whether to read the weights
   */
  Optional<Shard> shard(Invocation invocation, boolean weighed) {
    if (shard == null) {
      if (shardWeights != null || mergeFollows) {
        throw ProefException.user(
            (mergeFollows ? "--merge-follows" : "--shard-weights") + " needs --shard");
      }
      return Optional.empty();
    }
    Matcher parts = Pattern.compile("\\s*(\\d{1,9})\\s*/\\s*(\\d{1,9})\\s*").matcher(shard);
    int index = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
    if (index < 1 || index > Integer.parseInt(parts.group(2))) {
      throw ProefException.user("--shard takes I/N with I from 1 to N, not `" + shard + "`");
    }
    return Optional.of(
        new Shard(
            index,
            Integer.parseInt(parts.group(2)),
            shardWeights != null && weighed
                ? Timings.read(invocation.resolve(shardWeights))
                : Map.of(),
            mergeFollows));
  }

  /** The filters as they would be typed. */
  List<String> words() {
    List<String> words = new ArrayList<>(ProefCommand.option("--tags", tags));
    words.addAll(ProefCommand.option("--scenario", scenario));
    words.addAll(ProefCommand.option("--scenario-file", scenarioFile));
    return words;
  }

  /** The same, with what only a real run heeds. */
  List<String> everyWord() {
    List<String> words = words();
    words.addAll(rerun ? List.of("--rerun") : List.of());
    words.addAll(ProefCommand.option("--shard", shard));
    words.addAll(ProefCommand.option("--shard-weights", shardWeights));
    words.addAll(mergeFollows ? List.of("--merge-follows") : List.of());
    return words;
  }

  private static TagExpression expression(String text) {
    TagExpression.Parsed parsed = TagExpression.parse(text);
    if (parsed instanceof TagExpression.Invalid invalid) {
      throw ProefException.user("--tags `" + text + "`: " + invalid.message());
    }
    return ((TagExpression.Valid) parsed).expression();
  }
}
