package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.ImportedScenario;
import dev.proef.core.importing.model.ImportedScenario.Call;
import dev.proef.core.pattern.SentencePattern;
import dev.proef.core.yaml.YamlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Writes the macros that bind one file of fragments. */
final class PackWriter {
  private static final int WIDTH = 100;

  private final ProjectValues values;
  private final Set<String> addresses;
  private final Map<ImportedRequest, ImportedMacro> macros;
  private final Map<String, Call> cleanups = new HashMap<>();

  PackWriter(
      ProjectValues values,
      Set<String> addresses,
      Map<ImportedRequest, ImportedMacro> macros,
      List<ImportedScenario> scenarios) {
    this.values = values;
    this.addresses = addresses;
    this.macros = macros;
    scenarios.stream()
        .flatMap(it -> it.calls().stream())
        .forEach(call -> call.cleanup().ifPresent(it -> cleanups.put(macro(call).name(), it)));
  }

  /** Binds the addresses, and ends in {@code macros:}. */
  String head(List<ImportedMacro> pack) {
    Map<String, String> shared = new TreeMap<>();
    pack.forEach(it -> shared.putAll(binds(it, true)));
    return (shared.isEmpty()
            ? ""
            : String.join("\n", YamlText.DEFAULT.block("bind", shared)) + "\n\n")
        + "macros:\n";
  }

  String text(ImportedMacro macro) {
    SentencePattern pattern = macro.pattern().orElseThrow();
    List<String> lines = new ArrayList<>(List.of(YamlText.flow(macro.name()) + ":"));
    lines.add("  match: " + YamlText.scalar(pattern.toString()));
    if (!pattern.captures().isEmpty()) {
      lines.add("  " + YamlText.flow("params", pattern.captures()));
    }
    lines.add("  steps:");
    lines.add("    - ref: " + YamlText.scalar(macro.fragment()));
    table(lines, "bind", binds(macro, false));
    Call cleanup = cleanups.get(macro.name());
    if (cleanup != null && !macro(cleanup).name().isEmpty()) {
      Map<String, String> with = new LinkedHashMap<>();
      FeatureWriter.arguments(cleanup).forEach((name, it) -> with.put(name, values.spelt(it)));
      lines.add("  cleanup:");
      lines.add("    - use: " + YamlText.scalar(macro(cleanup).name()));
      table(lines, "with", with);
    }
    return String.join("\n", lines).indent(2);
  }

  private ImportedMacro macro(Call call) {
    return Objects.requireNonNull(macros.get(call.request()));
  }

  private Map<String, String> binds(ImportedMacro macro, boolean shared) {
    Map<String, String> binds = new LinkedHashMap<>();
    for (Map.Entry<String, Part> bind : macro.binds().entrySet()) {
      Part part = bind.getValue();
      if (shared == (part.kind() == Kind.VARIABLE && addresses.contains(part.text()))) {
        binds.put(bind.getKey(), values.spelt(part));
      }
    }
    return binds;
  }

  private static void table(List<String> lines, String key, Map<String, String> table) {
    String flow = YamlText.flow(key, table);
    if (!table.isEmpty()) {
      (flow.length() + 8 <= WIDTH ? List.of(flow) : YamlText.DEFAULT.block(key, table))
          .forEach(it -> lines.add("      " + it));
    }
  }
}
