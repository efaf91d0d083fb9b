package dev.proef.runner.fuzz;

import static dev.proef.runner.fuzz.Syntaxes.holds;
import static dev.proef.runner.fuzz.Syntaxes.within;

import dev.proef.core.analysis.Analysis;
import dev.proef.core.analysis.Inputs;
import dev.proef.core.analysis.Phase;
import dev.proef.core.analysis.PreparedScenario;
import dev.proef.core.analysis.Snapshot;
import dev.proef.core.config.Config;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.format.FeatureFormatter;
import dev.proef.core.format.PackFormatter;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.pack.Pack;
import dev.proef.core.testing.Fixture;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Location;
import dev.proef.core.text.Source;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What holds for a project's files, whatever their text. */
final class Projects {
  /** The files of the suite target, whose input holds their texts between lines of {@code ===}. */
  private static final List<String> SUITE =
      List.of("a.feature", "packs/p.yaml", "api.hurl", "proef.toml");

  private Projects() {}

  static void pack(String text) {
    Source source = new Source(new FileId("packs/p.yaml"), text);
    Pack pack = Pack.parse(source);
    placed(pack.problems(), Map.of(source.id(), text));
    String formatted = Fix.apply(text, PackFormatter.format(source, pack.document()));
    holds(
        Pack.parse(new Source(source.id(), formatted)).macros().size() == pack.macros().size(),
        "formatting keeps the macros");
  }

  static void feature(String text) {
    FileId id = new FileId("a.feature");
    FeatureFile file = FeatureFile.parse(new Source(id, text));
    placed(file.diagnostics(), Map.of(id, text));
    String formatted = Fix.apply(text, FeatureFormatter.format(file, "  "));
    holds(
        sentences(FeatureFile.parse(new Source(id, formatted))).equals(sentences(file)),
        "formatting keeps the sentences");
  }

  private static List<String> sentences(FeatureFile file) {
    return file.scenarios().stream()
        .flatMap(scenario -> scenario.steps().stream())
        .map(step -> step.text())
        .toList();
  }

  static void config(String text) {
    FileId id = new FileId("proef.toml");
    Config config = Config.parse(new Source(id, text));
    placed(config.diagnostics(), Map.of(id, text));
    config.settings(null);
    config.profiles().forEach(config::settings);
  }

  static void suite(String text) {
    String[] parts = text.split("\n===\n", SUITE.size());
    Map<FileId, String> files = new TreeMap<>();
    for (int i = 0; i < parts.length; i++) {
      files.put(new FileId(SUITE.get(i)), parts[i] + "\n");
    }
    Inputs inputs = new Fixture(files, null).inputs();
    Analysis analysis = new Analysis(inputs);
    List<Diagnostic> found = analysis.allDiagnostics();
    placed(found, files);
    Snapshot snapshot = analysis.snapshot();
    boolean valid = found.stream().noneMatch(Diagnostic::isError);
    for (FeatureFile feature : snapshot.features(Phase.MAIN)) {
      for (Scenario scenario : feature.scenarios()) {
        PreparedScenario prepared = snapshot.preparer().emit(scenario);
        placed(prepared.diagnostics(), files);
        if (valid) {
          holds(prepared.errors().isEmpty(), "a valid suite's scenarios can be written");
          prepared.artifact().ifPresent(artifact -> artifact.files().forEach(Projects::written));
        }
      }
    }
  }

  private static void written(String name, String text) {
    holds(!name.endsWith(".hurl") || HurlParser.parse(text).ok(), "an artifact is valid Hurl");
  }

  static void placed(List<Diagnostic> diagnostics, Map<FileId, String> files) {
    for (Diagnostic diagnostic : diagnostics) {
      placed(diagnostic.location(), files);
      diagnostic.related().forEach(related -> placed(related.location(), files));
      diagnostic.fixes().forEach(fix -> fix.edits().forEach(it -> placed(it.location(), files)));
    }
  }

  /** A built-in pack is no file of the project. */
  private static void placed(Location location, Map<FileId, String> files) {
    if (files.containsKey(location.file())) {
      within(files.get(location.file()), location.span());
    }
  }
}
