package dev.proef.cli.command;

import dev.proef.cli.demo.Example;
import dev.proef.cli.demo.PlantedFault;
import dev.proef.cli.demo.SampleApi;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.event.ExitCode;
import dev.proef.runner.project.Environment;
import dev.proef.runner.project.ProefCommand;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.Project;
import dev.proef.runner.project.SecretKey;
import dev.proef.runner.project.SecretStore;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "demo",
    description = {
      "Write out an example suite, start its sample API and run it.",
      "On a terminal the API then stays up, for trying the example in an editor."
    })
final class DemoCommand implements Action {
  /** Variables that move the secret store's key, and that an editor may not inherit. */
  private static final List<String> KEY_VARIABLES =
      List.of("PROEF_KEY", "PROEF_CONFIG_DIR", "XDG_CONFIG_HOME");

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "Where the example goes. Files that are there stay. Default: proef-demo.")
  Path directory = Path.of("proef-demo");

  @Option(
      names = "--serve",
      description = "Skip the run, and keep the API up even without a terminal.")
  boolean serveOnly;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The API's port; 0 is any free one. Default: the example's, if that is free.")
  @Nullable Integer port;

  @Option(
      names = "--plant",
      split = ",",
      paramLabel = "FAULT",
      description =
          "Give the API these faults, and run the suite that finds them. `all` stands for those of the contract, `properties` for those of properties.")
  List<String> plant = new ArrayList<>();

  private final Set<PlantedFault> faults = EnumSet.noneOf(PlantedFault.class);

  @Override
  public ExitCode run(Invocation invocation) {
    if (port != null && (port < 0 || port > 0xffff)) {
      throw ProefException.user("--port must be between 0 and 65535");
    }
    plant.forEach(this::plant);
    try {
      return run(invocation, new Example(invocation.resolve(directory)));
    } catch (IOException e) {
      throw ProefException.cannot("set up the example in", directory, e);
    }
  }

  private void plant(String name) {
    List<PlantedFault> named =
        Arrays.stream(PlantedFault.values())
            .filter(
                it ->
                    name.equals(it.isForProperties() ? "properties" : "all")
                        || name.equals(it.id()))
            .toList();
    if (named.isEmpty()) {
      throw ProefException.user(
          "--plant takes `all` (for the contract), `properties` or any of: "
              + Arrays.stream(PlantedFault.values())
                  .map(PlantedFault::id)
                  .collect(Collectors.joining(", ")));
    }
    faults.addAll(named);
  }

  private ExitCode run(Invocation invocation, Example example) throws IOException {
    if (example.isOtherProject()) {
      throw ProefException.user(
          directory + " holds another proef project; name a directory for the example");
    }
    int written = example.write();
    GitIgnore.complete(invocation.resolve(directory));
    invocation.say(
        written == 0
            ? "Using the example in " + directory
            : "Wrote " + written + " file(s) of the example to " + directory);
    boolean staysUp = serveOnly || invocation.host().outIsTerminal();
    Cancellation interrupt = invocation.host().interrupts().get();
    try (SampleApi api = start(staysUp ? example.port() : 0)) {
      ExitCode code = serveOnly ? ExitCode.OK : test(invocation, api, interrupt);
      if (staysUp && !interrupt.isCancelled()) {
        point(invocation, example, api);
        invite(invocation, api);
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        interrupt.onCancel(() -> stopped.complete(true));
        stopped.join();
      } else if ((code != ExitCode.OK || !faults.isEmpty()) && !interrupt.isCancelled()) {
        invocation.say(
            "The sample API has stopped. To repeat a request, first run `"
                + again(invocation, api)
                + "`");
      }
      return code;
    }
  }

  /** The command that brings the same API back. */
  private String again(Invocation invocation, SampleApi api) {
    List<String> words =
        new ArrayList<>(
            List.of(
                invocation.resolve(directory).toString(), "--serve", "--port", "" + api.port()));
    words.addAll(ProefCommand.option("--plant", plant.isEmpty() ? null : String.join(",", plant)));
    return ProefCommand.plain(invocation.environment()).line("demo", words);
  }

  private SampleApi start(int preferred) throws IOException {
    try {
      return SampleApi.start(port == null ? preferred : port, faults);
    } catch (BindException e) {
      if (port != null) {
        throw ProefException.cannot("listen on port", port, e);
      }
      return SampleApi.start(0, faults);
    }
  }

  private ExitCode test(Invocation invocation, SampleApi api, Cancellation interrupt) {
    Host host = invocation.host();
    Map<String, String> environment = new HashMap<>(host.environment());
    // A profile that the shell sets is another project's.
    environment.remove("PROEF_ENV");
    environment.putAll(Example.environment(api));
    String profile = invocation.options().profile;
    Path example = invocation.resolve(directory);
    // It runs where the user is, so that the commands that it suggests work there.
    List<String> arguments = new ArrayList<>(List.of("test"));
    arguments.addAll(ProefCommand.option("--config", directory.resolve(Project.CONFIG_NAME)));
    if (faults.stream().anyMatch(PlantedFault::isForProperties)) {
      arguments.add(example.resolve("properties").toString());
    } else if (!faults.isEmpty()) {
      arguments.addAll(
          List.of(
              example.resolve("contract").toString(),
              "--openapi",
              example.resolve("openapi.yaml").toString(),
              "--store"));
    }
    if (profile != null) {
      arguments.addAll(List.of("--env", profile));
    }
    invocation.out().flush();
    return Cli.execute(
        arguments,
        new Host(
            host.workingDirectory(),
            environment,
            host.in(),
            host.out(),
            host.err(),
            host.outIsTerminal(),
            host.errIsTerminal(),
            host.askHidden(),
            () -> interrupt));
  }

  /** An editor started from the desktop has none of our environment, so both go on disk. */
  private void point(Invocation invocation, Example example, SampleApi api) throws IOException {
    if (example.port() != 0 && example.port() != api.port()) {
      example.setPort(api.port());
      invocation.say("Set the port in the example's " + Project.CONFIG_NAME + " to " + api.port());
    }
    Environment environment = invocation.environment();
    Path keyFile = SecretKey.file(environment, invocation.host().workingDirectory());
    SecretKey key =
        SecretKey.find(environment, keyFile)
            .orElseGet(() -> SecretKey.create(environment, keyFile));
    new SecretStore(invocation.resolve(directory)).set(Example.SECRET, SampleApi.PASSWORD, key);
  }

  private void invite(Invocation invocation, SampleApi api) {
    Path example = invocation.resolve(directory);
    ProefCommand proef = ProefCommand.plain(invocation.environment());
    invocation.say("");
    if (!serveOnly && VsCode.open(invocation.environment(), example, Example.FIRST_FEATURE)) {
      invocation.say("Opening the example in VS Code, with the proef extension.");
    } else {
      invocation.say("Open " + example + " in an editor whose language server is");
      invocation.say(proef.completeHints("`proef lsp`; docs/editors.md has the set-up for each."));
    }
    invocation.say(
        "In "
            + Example.FIRST_FEATURE
            + ", change a word and watch, or click Run above a scenario.");
    invocation.say(
        proef.in(example).completeHints("From another terminal, `proef test` runs the suite."));
    KEY_VARIABLES.stream()
        .filter(invocation.environment()::isSet)
        .findFirst()
        .ifPresent(
            name ->
                invocation.say(
                    "The example's password is in its secret store, for which the editor needs your "
                        + name
                        + "."));
    invocation.say("");
    invocation.say("The sample API is at " + api.url() + " until you press Ctrl-C.");

    invocation.out().flush();
  }
}
