package dev.proef.cli.command;

import dev.proef.cli.schema.ConfigSchema;
import dev.proef.core.event.ExitCode;
import dev.proef.runner.project.Discovery;
import dev.proef.runner.project.ProefException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Print the JSON Schema of packs or of proef.toml.")
final class SchemaCommand implements Action {
  /** Lower case, since help and completions show the constants as they are. */
  enum Kind {
    pack,
    config
  }

  @Parameters(arity = "0..1", paramLabel = "KIND", description = "pack (the default) or config.")
  Kind kind = Kind.pack;

  @Option(
      names = "--add-to",
      arity = "1..*",
      paramLabel = "PACK",
      description =
          "Write the schema beside these packs instead, and point their first line at it.")
  List<Path> packs = new ArrayList<>();

  @Override
  public ExitCode run(Invocation invocation) {
    if (packs.isEmpty()) {
      invocation.out().print(kind == Kind.pack ? PackSchema.text() : ConfigSchema.text());
      return ExitCode.OK;
    } else if (kind != Kind.pack) {
      throw ProefException.user("--add-to is for packs only");
    }
    for (Path pack : packs) {
      if (!Discovery.isYaml(pack)) {
        throw ProefException.user(pack + " is no pack: its name must end in .yaml or .yml");
      } else if (!Files.isRegularFile(invocation.resolve(pack))) {
        throw ProefException.user("there is no file " + pack);
      }
    }
    for (Path pack : packs) {
      boolean changed = PackSchema.install(invocation.resolve(pack));
      invocation.say("wrote " + pack.resolveSibling(PackSchema.FILE_NAME));
      invocation.say(changed ? "pointed " + pack + " at it" : pack + " names a schema already");
    }
    return ExitCode.OK;
  }
}
