package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.core.importing.ImportFormat;
import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.ImportInput.InputFile;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.importing.openapi.OpenApiReader;
import dev.proef.core.importing.write.ImportPlan;
import dev.proef.core.importing.write.SuiteWriter;
import dev.proef.runner.project.FileNames;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description =
        "Make a suite from an OpenAPI document, a Postman collection, .http files or curl commands.")
final class ImportCommand implements Action {
  private static final String STDIN = "-";

  @Parameters(index = "0", paramLabel = "KIND", description = "openapi, postman, http or curl.")
  String kind = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "What to import; - is standard input.")
  Path file = Path.of(STDIN);

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "The project to create or add to. Default: the working directory.")
  Path directory = Path.of("");

  @Option(
      names = "--environment",
      paramLabel = "FILE",
      description = "A Postman environment, which becomes a profile.")
  @Nullable Path environment;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "OpenAPI: the API's address, with its base path.")
  @Nullable String url;

  @Option(
      names = "--tags",
      paramLabel = "TAG",
      split = ",",
      description = "OpenAPI: only operations with one of these tags.")
  List<String> tags = new ArrayList<>();

  @Option(
      names = "--paths",
      paramLabel = "PATH",
      split = ",",
      description = "OpenAPI: only these paths and those below them; * matches anything.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--properties", description = "OpenAPI: add a property for each operation.")
  boolean properties;

  @Override
  public ExitCode run(Invocation invocation) {
    ImportFormat format = format();
    boolean piped = file.toString().equals(STDIN);
    InputFile source = piped ? standardInput(invocation) : read(invocation, file);
    Path beside = piped ? Path.of("") : Objects.requireNonNullElse(file.getParent(), Path.of(""));
    ImportInput input =
        new ImportInput(
            source,
            Optional.ofNullable(environment).map(it -> read(invocation, it)),
            path -> neighbour(invocation, beside, path));
    try {
      Imported imported = format.read(input, choices());
      ImportDirectory target = new ImportDirectory(invocation, invocation.resolve(directory));
      Optional<String> contract =
          Optional.of(format)
              .filter(ImportFormat.OPENAPI::equals)
              .map(
                  any ->
                      piped
                          ? target.placeFor(source.text())
                          : target.relative(invocation.resolve(file)));
      ImportPlan plan = SuiteWriter.plan(imported, target.destination(contract));
      Map<String, String> files = new LinkedHashMap<>(plan.files());
      if (piped && !files.isEmpty()) {
        contract
            .filter(target::lacks)
            .ifPresent(it -> files.put(it, plan.mask().apply(source.text())));
      }
      target.write(files);
      new ImportSummary(invocation, directory).print(plan, files.size());
      return ExitCode.OK;
    } catch (UnreadableSource e) {
      throw ProefException.user(String.valueOf(e.getMessage()));
    }
  }

  private OpenApiReader.Choices choices() {
    return new OpenApiReader.Choices(
        List.copyOf(tags), List.copyOf(paths), properties, Optional.ofNullable(url));
  }

  private ImportFormat format() {
    List<String> kinds = Stream.of(ImportFormat.values()).map(ImportFormat::spelling).toList();
    if (!kinds.contains(kind)) {
      throw ProefException.user(
          "`" + kind + "` is no kind of source; write one of " + String.join(", ", kinds));
    }
    ImportFormat format = ImportFormat.valueOf(kind.toUpperCase(Locale.ROOT));
    if (format != ImportFormat.OPENAPI && !choices().equals(OpenApiReader.Choices.ALL)) {
      throw ProefException.user(
          "--url, --tags, --paths and --properties are for an OpenAPI document");
    } else if (environment != null && !kind.matches("postman|http")) {
      throw ProefException.user("--environment is for a Postman collection or a .http file");
    } else if (url != null && !url.matches("https?://\\S+")) {
      throw ProefException.user("--url must start with http:// or https://");
    }
    return format;
  }

  private static InputFile read(Invocation invocation, Path typed) {
    try {
      return new InputFile(FileNames.slashed(typed), TextFiles.read(invocation.resolve(typed)));
    } catch (IOException e) {
      throw ProefException.user("cannot read " + typed + ": " + ProefException.reason(e));
    }
  }

  private static InputFile standardInput(Invocation invocation) {
    try {
      return new InputFile("<stdin>", TextFiles.read(invocation.host().in()));
    } catch (IOException e) {
      throw ProefException.user("cannot read standard input: " + ProefException.reason(e));
    }
  }

  private static Optional<InputFile> neighbour(Invocation invocation, Path beside, String path) {
    try {
      Path typed = beside.resolve(path);
      return Files.exists(invocation.resolve(typed))
          ? Optional.of(read(invocation, typed))
          : Optional.empty();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
