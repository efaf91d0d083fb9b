package dev.proef.core.lower;

import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.VariableAccess;
import dev.proef.core.template.TextRewriter;
import dev.proef.core.text.MappedText;
import dev.proef.core.text.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives variables of lowered Hurl other names, wherever they are set or read. */
final class VariableRenaming {
  private VariableRenaming() {}

  static Payload in(Payload payload, Map<String, String> names) {
    List<VariableAccess> accesses = new ArrayList<>();
    payload.tree().entries().forEach(entry -> accesses.addAll(VariableAccess.in(entry)));
    return payload.with(in(payload.text(), accesses, names));
  }

  static Bind in(Bind bind, Map<String, String> names) {
    if (bind.secret() != null) {
      return bind;
    }
    MappedText value = bind.value();
    return new Bind(
        names.getOrDefault(bind.name(), bind.name()),
        bind.key(),
        in(value, VariableAccess.inValue(value.text(), HurlParser.Mode.PLAIN), names).finish(),
        bind.held(),
        null);
  }

  private static TextRewriter in(
      MappedText text, List<VariableAccess> accesses, Map<String, String> names) {
    List<Name> inOrder =
        accesses.stream()
            .map(VariableAccess::name)
            .filter(name -> !names.getOrDefault(name.text(), name.text()).equals(name.text()))
            .distinct()
            .sorted(Comparator.comparingInt(name -> name.span().start()))
            .toList();
    TextRewriter out = new TextRewriter(text);
    for (Name name : inOrder) {
      String other = Objects.requireNonNull(names.get(name.text()));
      out.replace(name.span()).append(Escapes.instead(other, text, name.span()));
    }
    return out;
  }
}
