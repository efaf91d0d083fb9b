package dev.proef.cli.app;

import dev.proef.cli.command.Cli;
import dev.proef.cli.command.Host;
import dev.proef.lsp.debug.DebugAdapter;
import dev.proef.lsp.server.LanguageServer;
import dev.proef.runner.hurlengine.markup.XPathLimits;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The entry point of {@code proef}. */
public final class Main {
  /** The commands that read a whole project. */
  private static final List<String> READERS =
      List.of("test", "flows", "macros", "fragments", "artifacts", "lsp", "dap");

  private Main() {}

  public static void main(String[] arguments) {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    // Whatever a library prints must stay out of the protocol and of JSON output.
    PrintStream stray = new PrintStream(err, true, StandardCharsets.UTF_8);
    System.setOut(stray);
    System.setErr(stray);
    configureLibraries();
    String archive = System.getProperty("proef.archive");
    if (archive != null) {
      ClassArchive.makeInBackground(archive);
    }
    System.exit(run(List.of(arguments), out, err));
  }

  static void configureLibraries() {
    System.getProperties().putAll(XPathLimits.PROPERTIES);
    // picocli would load the classes of option types that no command has, and look for Groovy.
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    System.setProperty("picocli.disable.closures", "true");
  }

  private static int run(List<String> arguments, OutputStream out, OutputStream err) {
    Path directory = Path.of("").toAbsolutePath();
    int command = Cli.commandIndex(arguments);
    boolean help = arguments.contains("--help") || arguments.contains("-h");
    String name = command < 0 || help ? "" : arguments.get(command);
    if (READERS.contains(name)) {
      HeadStart.begin();
    }
    if (name.equals("lsp") || name.equals("dap")) {
      List<String> options = new ArrayList<>(arguments);
      if (options.remove(command).equals("dap")) {
        DebugAdapter.serve(System.in, out, directory, System.getenv(), options, Signals.listen());
        return 0;
      }
      return LanguageServer.serve(System.in, out, directory, System.getenv(), options);
    }
    return Cli.run(arguments, host(directory, System.getenv(), out, err));
  }

  static Host host(
      Path directory, Map<String, String> environment, OutputStream out, OutputStream err) {
    return new Host(
        directory,
        environment,
        System.in,
        out,
        err,
        Terminal.isAttached(1),
        Terminal.isAttached(2),
        Terminal::askHidden,
        Signals::listen);
  }
}
