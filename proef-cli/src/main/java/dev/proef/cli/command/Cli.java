package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.core.text.LongQuotes;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.ProefCommand;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Version;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line, from arguments to exit code. */
public final class Cli {
  @Command(
      name = "proef",
      synopsisSubcommandLabel = "COMMAND",
      description = "API tests written as prose, bound to Hurl requests.",
      footer = "%nExit codes: 0 fine, 1 a test failed, 2 a mistake in the input, 3 a system error.")
  static final class Root {
    @Mixin final GlobalOptions options = new GlobalOptions();

    @Option(
        names = {"-V", "--version"},
        versionHelp = true,
        description = "Show the version.")
    boolean version;
  }

  private Cli() {}

  /** Runs one command and returns its exit code. It neither throws nor ends the process. */
  public static int run(List<String> arguments, Host host) {
    return execute(arguments, host).number();
  }

  static ExitCode execute(List<String> arguments, Host host) {
    Output out = new Output(host.out(), false);
    PrintWriter err = new Output(host.err(), true).writer();
    ExitCode code;
    try {
      code = dispatch(arguments, host, out.writer(), err);
    } catch (ParameterException e) {
      err.println("error: " + LongQuotes.cut(String.valueOf(e.getMessage())));
      UnmatchedArgumentException.printSuggestions(e, err);
      String help = "See `" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`.";
      err.println(ProefCommand.plain(new Environment(host.environment())).completeHints(help));
      code = ExitCode.USER_ERROR;
    } catch (RuntimeException | VirtualMachineError e) {
      code = CommandFailures.report(e, err, host.environment().containsKey("PROEF_DEBUG"));
    }
    out.writer().flush();
    if (out.failure().isPresent()) {
      code =
          CommandFailures.report(
              ProefException.cannot("write to", "standard output", out.failure().get()),
              err,
              false);
    }
    err.flush();
    return code;
  }

  /** Where the command's name stands among the arguments, or -1. It loads nothing. */
  public static int commandIndex(List<String> arguments) {
    int index = 0;
    while (index < arguments.size() && arguments.get(index).startsWith("-")) {
      index += GlobalOptions.WITH_VALUE.contains(arguments.get(index)) ? 2 : 1;
    }
    return index < arguments.size() ? index : -1;
  }

  /** The whole command line, for completions and the manual page. */
  static CommandLine everyCommand() {
    return commandLine(new Root(), Commands.NAMES);
  }

  private static ExitCode dispatch(
      List<String> arguments, Host host, PrintWriter out, PrintWriter err) {
    if (arguments.equals(List.of("--version")) || arguments.equals(List.of("-V"))) {
      return version(out);
    }
    int index = commandIndex(arguments);
    String name = index < 0 ? "" : arguments.get(index);
    if (name.equals("help")) {
      List<String> asked = new ArrayList<>(arguments.subList(index + 1, arguments.size()));
      asked.add("--help");
      return dispatch(asked, host, out, err);
    }
    if (name.equals("test")) {
      ReportOptions.outdateFiles(arguments, host);
    }
    Root root = new Root();
    boolean one = Commands.NAMES.contains(name);
    ParseResult parsed =
        commandLine(root, one ? List.of(name) : Commands.NAMES)
            .parseArgs(arguments.toArray(String[]::new));
    if (root.version) {
      return version(out);
    }
    List<CommandLine> chain = parsed.asCommandLineList();
    CommandLine chosen = chain.get(chain.size() - 1);
    if (root.options.help) {
      chosen.usage(out, Ansi.OFF);
      return ExitCode.OK;
    }
    if (chosen.getCommand() instanceof Action action) {
      Invocation invocation = new Invocation(host, out, err, root.options);
      return invocation.attempt(
          () -> {
            invocation.requireConfigFile();
            return action.run(invocation);
          });
    }
    chosen.usage(err, Ansi.OFF);
    return ExitCode.USER_ERROR;
  }

  private static CommandLine commandLine(Root root, List<String> names) {
    CommandLine line = new CommandLine(root);
    names.forEach(name -> line.addSubcommand(name, Commands.create(name)));
    // Tags and scenario names may start with `@` or hold `${`, which picocli would expand.
    return line.setExpandAtFiles(false)
        .setInterpolateVariables(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28);
  }

  private static ExitCode version(PrintWriter out) {
    out.println("proef " + Version.NUMBER);
    return ExitCode.OK;
  }
}
