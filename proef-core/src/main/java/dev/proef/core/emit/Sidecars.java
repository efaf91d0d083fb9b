package dev.proef.core.emit;

import dev.proef.core.feature.Step;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.text.JsonString;
import java.util.stream.Collectors;

/** The {@code .map.json} and {@code .vars} files beside an artifact. */
final class Sidecars {
  private Sidecars() {}

  static String map(Artifact artifact) {
    String file = JsonString.quoted(artifact.id().file().path());
    StringBuilder out = new StringBuilder(2048).append("{\n  \"schema\": 1,\n  \"entries\": [");
    boolean any = false;
    for (ArtifactStep step : artifact.steps()) {
      if (step.firstLine() <= step.lastLine()) {
        entry(file, step, out.append(any ? ",\n    " : "\n    "));
        any = true;
      }
    }
    return out.append(any ? "\n  ]\n}\n" : "]\n}\n").toString();
  }

  private static void entry(String file, ArtifactStep step, StringBuilder out) {
    Step sentence = step.lowered().sentence();
    out.append("{\n      \"hurl_lines\": [\n        ").append(step.firstLine());
    out.append(",\n        ").append(step.lastLine());
    out.append("\n      ],\n      \"feature\": {\n        \"file\": ").append(file);
    out.append(",\n        \"line\": ").append(sentence.line());
    out.append(",\n        \"text\": ").append(JsonString.quoted(sentence.text()));
    out.append("\n      },\n      \"optional\": ")
        .append(step.lowered().optional() || step.cleanup() != null);
    out.append(",\n      \"captures\": [");
    for (int i = 0; i < step.captures().size(); i++) {
      out.append(i == 0 ? "\n        " : ",\n        ")
          .append(JsonString.quoted(step.captures().get(i)));
    }
    out.append(step.captures().isEmpty() ? "]" : "\n      ]");
    out.append(",\n      \"batch\": ").append(step.batch());
    out.append(",\n      \"step\": ").append(step.index()).append("\n    }");
  }

  static String vars(Artifact artifact) {
    StringBuilder out = new StringBuilder("# proef variables for " + artifact.slug() + ".hurl\n");
    artifact
        .globals()
        .shown()
        .forEach(
            (name, value) -> {
              boolean multiline =
                  value.filter(text -> text.contains("\n") || text.contains("\r")).isPresent();
              if (value.isEmpty() || multiline) {
                out.append("# global `")
                    .append(name)
                    .append(
                        multiline
                            ? "` is not line-representable (value contains a newline)\n"
                            : "` was unset at emit time\n");
              }
              out.append(name).append('=').append(multiline ? "" : value.orElse("")).append('\n');
            });
    artifact
        .secrets()
        .forEach(
            (variable, secret) ->
                out.append("# secret `")
                    .append(variable)
                    .append(
                        secret.equals(HiddenValue.of(HiddenValue.Source.SECRET, variable))
                            ? "`"
                            : "` (from " + secret.described() + steps(secret) + ")")
                    .append(" — supply at replay: --secret ")
                    .append(variable)
                    .append("=<value>\n"));
    return out.toString();
  }

  private static String steps(HiddenValue secret) {
    return secret.transforms().stream()
        .filter(transform -> !transform.suffix().isEmpty())
        .map(transform -> ", then " + transform.suffix().substring(1))
        .collect(Collectors.joining());
  }
}
