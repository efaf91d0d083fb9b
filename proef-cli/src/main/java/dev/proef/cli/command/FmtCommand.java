package dev.proef.cli.command;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.format.PackFormatter;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.yaml.YamlDocument;
import dev.proef.runner.project.AtomicFile;
import dev.proef.runner.project.Discovery;
import dev.proef.runner.project.FileNames;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.project.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fmt", description = "Tidy the white space in the hurl blocks of packs.")
final class FmtCommand implements Action {
  @Parameters(paramLabel = "PATH", description = "A pack, or a directory that holds packs.")
  Path path = Path.of("");

  @Option(
      names = "--check",
      description = "Change nothing, and exit with 1 if a pack would change.")
  boolean check;

  @Override
  public ExitCode run(Invocation invocation) {
    Path root = invocation.resolve(path);
    ExitCode verdict = ExitCode.OK;
    int changed = 0;
    List<Path> packs = packs(root, invocation);
    for (Path pack : packs) {
      String name = FileNames.slashed(path.resolve(root.relativize(pack)));
      Source source;
      try {
        source = new Source(new FileId(name), TextFiles.read(pack));
      } catch (IOException e) {
        CommandFailures.report(ProefException.unreadable(name, e), invocation.err(), false);
        verdict = verdict.max(ExitCode.USER_ERROR);
        continue;
      }
      YamlDocument document = YamlDocument.parse(source);
      List<Fix.Edit> edits = PackFormatter.format(source, document);
      if (!document.problems().isEmpty()) {
        invocation.show(problems(source, document), any -> Optional.of(source));
        verdict = verdict.max(ExitCode.USER_ERROR);
      } else if (!edits.isEmpty()) {
        if (!check) {
          AtomicFile.replace(pack, Fix.apply(source.text(), edits));
        }
        invocation.say((check ? "would change " : "changed ") + name);
        changed++;
      }
    }
    if (changed == 0 && verdict == ExitCode.OK) {
      invocation.say("nothing to change in " + Labels.count(packs.size(), "pack"));
    }
    return verdict.max(check && changed > 0 ? ExitCode.TEST_FAILURE : ExitCode.OK);
  }

  /** A directory's packs, or else the YAML files directly in it. */
  private List<Path> packs(Path root, Invocation invocation) {
    if (!Files.exists(root)) {
      throw ProefException.user("there is no file or directory " + path);
    }
    if (!Files.isDirectory(root)) {
      if (!Discovery.isYaml(root)) {
        throw ProefException.user(path + " is no pack: its name must end in .yaml or .yml");
      }
      return List.of(root);
    }
    List<Path> files = Discovery.walk(root, invocation::warn);
    List<Path> packs = files.stream().filter(Discovery::isPack).toList();
    if (packs.isEmpty()) {
      packs =
          files.stream()
              .filter(file -> Discovery.isYaml(file) && root.equals(file.getParent()))
              .toList();
    }
    if (packs.isEmpty()) {
      throw ProefException.user("there are no packs in " + path);
    }
    return packs;
  }

  private static List<Diagnostic> problems(Source source, YamlDocument document) {
    return document.problems().stream()
        .map(
            it ->
                (it.limit() ? Code.LIMIT_EXCEEDED : Code.PACK_YAML)
                    .at(source.at(it.span()), it.message()))
        .toList();
  }
}
