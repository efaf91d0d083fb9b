package dev.proef.lsp.ide.fix;

import dev.proef.core.analysis.Snapshot;
import dev.proef.core.bind.Arguments;
import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.pack.Macro;
import dev.proef.core.pack.PackKey;
import dev.proef.core.text.Location;
import dev.proef.core.yaml.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Declares a param that a macro is given, or reads, and does not have. */
final class ParamFixes {
  private ParamFixes() {}

  static Optional<Fix> declare(Snapshot snapshot, Diagnostic problem) {
    Code code = problem.code();
    String name =
        code == Code.DOCSTRING_UNUSED ? Arguments.DOCSTRING : snapshot.text(problem.location());
    boolean byCaller =
        code == Code.DOCSTRING_UNUSED
            || code == Code.UNKNOWN_TABLE_KEY
            || code == Code.UNKNOWN_WITH_KEY;
    Location inMacro = byCaller ? problem.related().get(0).location() : problem.location();
    PackEdits pack = PackEdits.of(snapshot, inMacro.file()).orElse(null);
    Macro macro = pack == null ? null : pack.macroAt(inMacro.span()).orElse(null);
    if (pack == null
        || macro == null
        || macro.declares(name)
        || !name.matches("[^{}:\\\\\\r\\n]+")
        || !macro.span().contains(macro.pair().value().span())) {
      return Optional.empty();
    }
    Node body = macro.pair().value();
    Node.Pair params = PackEdits.pair(body, PackKey.PARAMS).orElse(null);
    Node.Pair match = PackEdits.pair(body, PackKey.MATCH).orElse(null);
    Optional<Fix.Edit> edit =
        params == null
            ? pack.add(body, match, Map.of(PackKey.PARAMS.spelling(), List.of(name)))
            : pack.append(body, params, name);
    String title = "Declare `" + name + "` as a param of `" + macro.name().text() + "`";
    return edit.map(it -> new Fix(title, List.of(it)));
  }
}
