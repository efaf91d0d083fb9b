package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.core.template.Credentials;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.SecretKey;
import dev.proef.runner.project.SecretStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "secret",
    description = "Keep secrets in the project's encrypted store.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {SecretCommand.Put.class, SecretCommand.Names.class, SecretCommand.Remove.class})
final class SecretCommand {
  @Command(name = "set", description = "Store a secret. Its value is asked for without echo.")
  static final class Put implements Action {
    private static final int MAX_BYTES = 1 << 20;

    @Parameters(paramLabel = "NAME", description = "What packs call it.")
    String name = "";

    @Option(names = "--stdin", description = "Read the value from standard input.")
    boolean stdin;

    @Override
    public ExitCode run(Invocation invocation) {
      SecretStore store = store(invocation);
      Environment environment = invocation.environment();
      Path keyFile = SecretKey.file(environment, invocation.host().workingDirectory());
      Optional<SecretKey> key = SecretKey.find(environment, keyFile);
      String value = stdin ? read(invocation.host()) : ask(invocation.host());
      if (value.isEmpty()) {
        throw ProefException.user("the value of `" + name + "` is empty, so nothing was stored");
      }
      store
          .set(name, value, key.orElseGet(() -> SecretKey.create(environment, keyFile)))
          .ifPresent(moved -> invocation.warn("the store was corrupt, and is kept as " + moved));
      if (key.isEmpty()) {
        invocation.err().println("made a new key in " + keyFile + "; keep it to yourself");
      }
      invocation.say("stored `" + name + "` in " + store.file());
      String variable = Credentials.variable(name, environment::isSet);
      if (environment.isSet(variable)) {
        invocation.warn(variable + " is set, and overrides the stored value until you unset it");
      }
      return ExitCode.OK;
    }

    private String ask(Host host) {
      return host.askHidden()
          .apply("Value of " + name + ": ")
          .orElseThrow(
              () -> ProefException.user("there is no terminal to ask on; pipe it in with --stdin"));
    }

    private static String read(Host host) {
      try {
        byte[] bytes = host.in().readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
          throw ProefException.user("the value is larger than 1 MiB, which is the limit");
        }
        int end = bytes.length;
        while (end > 0 && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
          end--;
        }
        return StandardCharsets.UTF_8
            .newDecoder()
            .decode(ByteBuffer.wrap(bytes, 0, end))
            .toString();
      } catch (java.nio.charset.CharacterCodingException e) {
        throw ProefException.user("the value is not UTF-8 text");
      } catch (IOException e) {
        throw ProefException.cannot("read", "standard input", e);
      }
    }
  }

  @Command(name = "list", description = "List the names of the stored secrets.")
  static final class Names implements Action {
    @Override
    public ExitCode run(Invocation invocation) {
      SecretStore store = store(invocation);
      List<String> names = store.names();
      if (names.isEmpty()) {
        invocation.say("no secrets stored (" + store.file() + ")");
      }
      names.forEach(invocation.out()::println);
      return ExitCode.OK;
    }
  }

  @Command(name = "rm", description = "Remove a stored secret.")
  static final class Remove implements Action {
    @Parameters(paramLabel = "NAME", description = "The secret to remove.")
    String name = "";

    @Override
    public ExitCode run(Invocation invocation) {
      SecretStore store = store(invocation);
      if (!store.remove(name)) {
        throw ProefException.user("no secret `" + name + "` is stored in " + store.file());
      }
      invocation.say("removed `" + name + "` from " + store.file());
      return ExitCode.OK;
    }
  }

  private static SecretStore store(Invocation invocation) {
    return new SecretStore(invocation.project().root());
  }
}
