package dev.proef.cli.command;

import java.util.List;
import picocli.CommandLine.Command;

/** Every command by name. A class is loaded only when its command is asked for. */
final class Commands {
  /** In the order of the help. */
  static final List<String> NAMES =
      List.of(
          "test",
          "flows",
          "macros",
          "fragments",
          "artifacts",
          "explain",
          "report",
          "diff",
          "flaky",
          "merge",
          "accept",
          "recheck",
          "export",
          "secret",
          "init",
          "import",
          "demo",
          "fmt",
          "schema",
          "doctor",
          "lsp",
          "dap",
          "completions",
          "man");

  /** Only the help. The server starts before the command line is parsed. */
  @Command(name = "lsp", description = "Serve an editor, on standard input and output.")
  static final class LspHelp {}

  /** Likewise. */
  @Command(name = "dap", description = "Serve an editor's debugger, on standard input and output.")
  static final class DapHelp {}

  private Commands() {}

  static Object create(String name) {
    return switch (name) {
      case "test" -> new TestCommand();
      case "flows" -> new FlowsCommand();
      case "artifacts" -> new ArtifactsCommand();
      case "init" -> new InitCommand();
      case "import" -> new ImportCommand();
      case "demo" -> new DemoCommand();
      case "secret" -> new SecretCommand();
      case "explain" -> new ExplainCommand();
      case "report" -> new ReportCommand();
      case "diff" -> new DiffCommand();
      case "flaky" -> new FlakyCommand();
      case "merge" -> new MergeCommand();
      case "fmt" -> new FmtCommand();
      case "accept" -> new AcceptCommand();
      case "recheck" -> new RecheckCommand();
      case "export" -> new ExportCommand();
      case "schema" -> new SchemaCommand();
      case "completions" -> new CompletionsCommand();
      case "lsp" -> new LspHelp();
      case "dap" -> new DapHelp();
      case "man" -> new ManCommand();
      case "macros" -> new MacrosCommand();
      case "fragments" -> new FragmentsCommand();
      case "doctor" -> new DoctorCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }
}
