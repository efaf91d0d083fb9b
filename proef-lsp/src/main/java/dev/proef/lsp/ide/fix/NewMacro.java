package dev.proef.lsp.ide.fix;

import dev.proef.core.diag.Fix;
import dev.proef.core.pack.PackKey;
import dev.proef.core.text.FileId;
import dev.proef.core.text.Source;
import dev.proef.core.yaml.YamlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A macro to write into a pack. */
record NewMacro(
    String name, String match, List<String> params, boolean rows, Map<String, Object> step) {
  NewMacro sending(String hurl) {
    return new NewMacro(name, match, params, rows, Map.of(PackKey.HURL.spelling(), hurl));
  }

  Optional<Fix.Edit> addTo(PackEdits pack) {
    return pack.addUnder(pack.pack().document().root(), PackKey.MACROS, Map.of(name, body()));
  }

  /** The whole text of a new pack, with the line breaks of the file that asks for it. */
  Fix.Edit create(FileId pack, Source like) {
    return Lines.create(
        pack, like, YamlText.DEFAULT.block(PackKey.MACROS.spelling(), Map.of(name, body())));
  }

  private Map<String, Object> body() {
    Map<String, Object> body = new LinkedHashMap<>();
    body.put(PackKey.MATCH.spelling(), match);
    if (!params.isEmpty()) {
      body.put(PackKey.PARAMS.spelling(), params);
    }
    if (rows) {
      body.put(PackKey.TABLE.spelling(), "rows");
    }
    body.put(PackKey.STEPS.spelling(), List.of(step));
    return body;
  }
}
