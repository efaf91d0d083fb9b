package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.runner.history.RunFiles;
import dev.proef.runner.project.AtomicFile;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.report.SafeText;
import dev.proef.runner.store.Har;
import dev.proef.runner.store.StoredRun;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write the exchanges of a stored run as HAR or NDJSON.")
final class ExportCommand implements Action {
  enum Format {
    HAR,
    NDJSON
  }

  @Parameters(arity = "0..1", paramLabel = "RUN_ID", description = "Default: the latest run.")
  @Nullable String runId;

  @Option(
      names = "--format",
      required = true,
      paramLabel = "har|ndjson",
      description = "har: an HTTP Archive. ndjson: each attempt's document on a line.")
  Format format = Format.HAR;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Default: standard output.")
  @Nullable Path output;

  @Override
  public ExitCode run(Invocation invocation) {
    Path directory = invocation.runs().directoryOf(runId);
    try (StoredRun run = StoredRun.open(directory)) {
      if (output == null) {
        write(run, invocation.out()::print);
      } else {
        write(run, invocation.resolve(output), directory.resolve(RunFiles.STORE));
        invocation.out().println("wrote " + SafeText.line(invocation.resolve(output).toString()));
      }
    }
    return ExitCode.OK;
  }

  private void write(StoredRun run, Path file, Path store) {
    try {
      if (Files.exists(file) && Files.isSameFile(file, store)) {
        throw ProefException.user("--output names the store that is to be exported");
      }
      AtomicFile.directoryOf(file);
      try (Writer out = Files.newBufferedWriter(file)) {
        write(
            run,
            text -> {
              try {
                out.write(text);
              } catch (IOException e) {
                throw ProefException.cannot("write", file, e);
              }
            });
      }
    } catch (IOException e) {
      throw ProefException.cannot("write", file, e);
    }
  }

  private void write(StoredRun run, Consumer<String> out) {
    if (format == Format.HAR) {
      Har.write(run, out);
    } else {
      run.forEachDocument(document -> out.accept(document + "\n"));
    }
  }
}
