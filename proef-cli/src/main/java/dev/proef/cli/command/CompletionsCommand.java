package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

@Command(name = "completions", description = "Print a completion script for a shell.")
final class CompletionsCommand implements Action {
  /** Lower case, since help and completions show the constants as they are. */
  enum Shell {
    bash,
    zsh,
    fish,
    powershell,
    elvish
  }

  /** A word that may follow a command or an option, and what it does. */
  private record Candidate(String word, String help) {}

  private static final Pattern OPTION_VALUES = Pattern.compile("(?<=_args=\\()[\"\\w ]*");

  // Each script walks the words typed so far down the table of candidates. Where the table has
  // nothing to offer, the shell completes file names.
  private static final String POWERSHELL =
      """
      Register-ArgumentCompleter -Native -CommandName proef -ScriptBlock {
          param($word, $ast, $cursor)
          $table = @{
      %s
          }
          $path = 'proef'
          $last = ''
          foreach ($element in $ast.CommandElements | Select-Object -Skip 1) {
              if ($element.Extent.EndOffset -ge $cursor) { break }
              $last = $element.Extent.Text
              if ($last -notlike '-*' -and $table.ContainsKey("$path $last")) { $path = "$path $last" }
          }
          if ($table.ContainsKey("$path $last")) { $path = "$path $last" }
          $table[$path] |
              Where-Object { $_.StartsWith($word) -and ($word -or $_ -notlike '-*') } |
              ForEach-Object { [System.Management.Automation.CompletionResult]::new($_) }
      }
      """;

  private static final String ELVISH =
      """
      use str
      set edit:completion:arg-completer[proef] = {|@words|
          var table = [
      %s
          ]
          var path = proef
          for word $words[1..-1] {
              if (and (not (str:has-prefix $word -)) (has-key $table $path' '$word)) {
                  set path = $path' '$word
              }
          }
          if (has-key $table $path' '$words[-2]) { set path = $path' '$words[-2] }
          all $table[$path]
          edit:complete-filename $words[-1]
      }
      """;

  private static final String FISH =
      """
      function __proef_at
          set -l paths %s
          set -l words (commandline -opc)
          set -l path proef
          for word in $words[2..]
              if not string match -q -- '-*' $word; and contains -- "$path $word" $paths
                  set path "$path $word"
              end
          end
          contains -- "$path $words[-1]" $paths; and set path "$path $words[-1]"
          test "$path" = "$argv[1]"
      end
      """;

  @Parameters(paramLabel = "SHELL", description = "bash, zsh, fish, powershell or elvish.")
  Shell shell = Shell.bash;

  @Override
  public ExitCode run(Invocation invocation) {
    CommandLine root = Cli.everyCommand();
    Map<String, List<Candidate>> table = new LinkedHashMap<>();
    collect(root.getCommandSpec(), table);
    invocation
        .out()
        .print(
            switch (shell) {
              case bash, zsh -> bash(root);
              case fish -> fish(table);
              case powershell -> POWERSHELL.formatted(rows(table, "        '%s' = @(%s)", ", "));
              case elvish -> ELVISH.formatted(rows(table, "        &'%s'=[%s]", " "));
            });
    return ExitCode.OK;
  }

  /** picocli offers an option's values as their constants are spelt, and ours are typed small. */
  private static String bash(CommandLine root) {
    return OPTION_VALUES
        .matcher(AutoComplete.bash("proef", root))
        .replaceAll(values -> values.group().toLowerCase(Locale.ROOT));
  }

  private static void collect(CommandSpec command, Map<String, List<Candidate>> table) {
    List<Candidate> own = new ArrayList<>();
    table.put(command.qualifiedName(), own);
    command.positionalParameters().forEach(parameter -> own.addAll(values(parameter)));
    for (CommandSpec sub : ManCommand.subcommands(command)) {
      own.add(new Candidate(sub.name(), String.join(" ", sub.usageMessage().description())));
      collect(sub, table);
    }
    for (var option : command.options()) {
      own.add(new Candidate(option.longestName(), String.join(" ", option.description())));
      if (option.arity().max() > 0) {
        table.put(command.qualifiedName() + " " + option.longestName(), values(option));
      }
    }
  }

  private static List<Candidate> values(ArgSpec argument) {
    List<Candidate> values = new ArrayList<>();
    if (argument.completionCandidates() != null) {
      argument
          .completionCandidates()
          .forEach(value -> values.add(new Candidate(value.toLowerCase(Locale.ROOT), "")));
    }
    return values;
  }

  private static String rows(Map<String, List<Candidate>> table, String format, String separator) {
    return table.entrySet().stream()
        .map(
            row ->
                format.formatted(
                    row.getKey(),
                    row.getValue().stream()
                        .map(one -> quoted(one.word()))
                        .collect(Collectors.joining(separator))))
        .collect(Collectors.joining("\n"));
  }

  private static String fish(Map<String, List<Candidate>> table) {
    StringBuilder script =
        new StringBuilder(
            FISH.formatted(
                table.keySet().stream()
                    .map(CompletionsCommand::quoted)
                    .collect(Collectors.joining(" "))));
    for (Map.Entry<String, List<Candidate>> row : table.entrySet()) {
      for (Candidate candidate : row.getValue()) {
        String word = candidate.word();
        String offer = word.startsWith("--") ? "-l " + word.substring(2) : "-f -a " + word;
        script.append(
            "complete -c proef -n \"__proef_at '%s'\" %s -d %s\n"
                .formatted(row.getKey(), offer, quoted(candidate.help())));
      }
    }
    return script.toString();
  }

  /** Only descriptions hold quotes or backslashes, and only fish shows descriptions. */
  private static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
