package dev.proef.cli.verdict;

import dev.proef.cli.command.Shell;
import dev.proef.core.engine.Cancellation;
import dev.proef.runner.testing.MockServer;
import dev.proef.runner.testing.Reply;
import dev.proef.runner.testing.SamplePack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A project of one scenario, with its API. */
final class Trial implements AutoCloseable {
  static final String FEATURE = "suite/a.feature";
  static final String SCENARIO = "the till adds up";

  private static final String FILES =
      SamplePack.GET
          + """
        try:
          match: I try {path}
          params: [path]
          steps:
            - optional: true
              hurl: |
                GET ${url:base}/${path}
                HTTP 200
      === api.yaml
      openapi: 3.1.0
      paths:
        /{name}:
          get:
            responses:
              200:
                content:
                  application/json:
                    schema: { type: integer }
      """;

  final Shell shell;
  private final MockServer api = MockServer.start();
  private final List<String> config = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private volatile Cancellation interrupt = new Cancellation();
  private volatile Runnable onInterrupt = () -> interrupt.cancel();
  private String tag = "";
  private String step = "I get ok";

  Trial(Path directory) {
    shell = new Shell(directory).files(FILES);
    api.on("/ok", request -> Reply.json("1"))
        .on("/odd", request -> Reply.json("true"))
        .on("/bad", request -> Reply.status(404))
        .on("/drop", request -> Reply.raw(""))
        .on(
            "/slow",
            request -> {
              // Only a lower bound, so a busy machine changes nothing.
              Thread.sleep(20);
              return Reply.json("1");
            })
        .on(
            "/interrupt",
            request -> {
              onInterrupt.run();
              return Reply.hang();
            });
    config("run.suite = 'suite'")
        .config("url.base = '" + api.url() + "'")
        .config("url.alias = 'http://localhost:" + api.port() + "'")
        .step(step);
  }

  Trial config(String line) {
    config.add(line);
    shell.write("proef.toml", String.join("\n", config) + "\n");
    return this;
  }

  Trial contract(boolean strict) {
    return config("contract.openapi = 'api.yaml'").config("contract.strict = " + strict);
  }

  Trial tag(String written) {
    tag = written;
    return step(step);
  }

  Trial step(String sentence) {
    step = sentence;
    shell.write(FEATURE, "Feature: F\n%s\nScenario: %s\nWhen %s\n".formatted(tag, SCENARIO, step));
    return this;
  }

  Trial phase(String name, String sentence) {
    String file = "suite/" + name + ".feature";
    shell.write(file, "Feature: P\nScenario: the %s\nWhen %s\n".formatted(name, sentence));
    return config("run.%s = '%s'".formatted(name, file));
  }

  Trial options(String... words) {
    options.addAll(List.of(words));
    return this;
  }

  /** Names a directory as the file for GitHub's summary. */
  Trial blockTheSummary() {
    shell.env("GITHUB_STEP_SUMMARY", "suite");
    return this;
  }

  /** Says what stands for Ctrl-C, which the request for {@code /interrupt} presses. */
  void interruptWith(Runnable action) {
    onInterrupt = action;
  }

  /** Runs {@code proef test}. */
  Shell.Result test(String... more) {
    List<String> words = new ArrayList<>(List.of("test"));
    words.addAll(options);
    words.addAll(List.of(more));
    interrupt = new Cancellation();
    return shell.run("", interrupt, words);
  }

  @Override
  public void close() {
    api.close();
  }
}
