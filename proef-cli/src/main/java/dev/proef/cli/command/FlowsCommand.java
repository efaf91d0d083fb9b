package dev.proef.cli.command;

import dev.proef.core.analysis.Phase;
import dev.proef.core.event.ExitCode;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.json.JsonBuilder;
import dev.proef.core.tags.ReservedTags;
import dev.proef.runner.launch.Validation;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "flows", description = "List the scenarios, with their files and tags.")
final class FlowsCommand implements Action {
  @Mixin final SuiteArgument suite = new SuiteArgument();

  @Mixin final JsonOption json = new JsonOption();

  @Override
  public ExitCode run(Invocation invocation) {
    Validation validation = Validation.of(suite.loadAlone(invocation), "flows").checkedQuietly();
    for (FeatureFile feature : validation.snapshot().features(Phase.MAIN)) {
      if (json.wanted()) {
        json(feature).forEach(invocation.out()::println);
      } else {
        print(feature, invocation);
      }
    }
    return ExitCode.OK;
  }

  private static Stream<String> json(FeatureFile feature) {
    String description = feature.description().orElse(null);
    return feature.scenarios().stream()
        .map(
            scenario ->
                JsonBuilder.object()
                    .put("file", feature.id())
                    .put("line", scenario.line())
                    .put("name", scenario.name())
                    .put("tags", scenario.tags())
                    .put("featureDescription", description)
                    .put("skip", ReservedTags.skipReason(scenario.tags()).orElse(null))
                    .compact());
  }

  private static void print(FeatureFile feature, Invocation invocation) {
    invocation.say(
        feature.id() + feature.feature().map(it -> " — " + it.heading().name().text()).orElse(""));
    feature
        .description()
        .ifPresent(prose -> prose.lines().forEach(line -> invocation.say("    " + line)));
    for (Scenario scenario : feature.scenarios()) {
      String tags =
          scenario.tags().isEmpty() ? "" : "  [@" + String.join(" @", scenario.tags()) + "]";
      invocation.say("  " + feature.id() + ":" + scenario.line() + "  " + scenario.name() + tags);
    }
  }
}
