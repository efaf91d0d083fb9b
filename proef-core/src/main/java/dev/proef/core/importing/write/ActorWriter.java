package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedAuth;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedAuth.HeaderAuth;
import dev.proef.core.importing.model.ImportedAuth.NoAuth;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.Cast;
import dev.proef.core.pack.PackKey;
import dev.proef.core.yaml.YamlText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes one actor of each way in which requests say who sends them. */
final class ActorWriter {
  private final Cast cast;
  private final ProjectValues values;
  private final Map<ImportedAuth, Set<String>> addresses = new LinkedHashMap<>();
  private final Map<ImportedAuth, String> names = new HashMap<>();
  private final List<String> declared = new ArrayList<>();

  ActorWriter(Cast cast, ProjectValues values, Collection<ImportedMacro> macros, Addresses known) {
    this.cast = cast;
    this.values = values;
    for (ImportedMacro macro : macros) {
      if (!(macro.actor() instanceof NoAuth)) {
        addresses
            .computeIfAbsent(macro.actor(), it -> new LinkedHashSet<>())
            .add(known.of(macro.request()).orElseThrow());
      }
    }
  }

  static List<ImportText> texts(ImportedAuth auth) {
    if (auth instanceof BasicLogin login) {
      return List.of(login.user(), login.password());
    }
    return auth instanceof HeaderAuth given
        ? given.headers().stream().map(ImportedField::value).toList()
        : List.of();
  }

  /** The YAML of each actor that {@link #name} was asked for and the project lacks. */
  List<String> declared() {
    return declared;
  }

  String name(ImportedAuth auth) {
    return auth instanceof NoAuth ? Actor.NOBODY : names.computeIfAbsent(auth, this::declare);
  }

  private String declare(ImportedAuth auth) {
    String secret =
        texts(auth).stream().flatMap(it -> it.all(Kind.SECRET).stream()).findFirst().orElse("");
    String wanted =
        Naming.camel(
            addresses.size() == 1
                ? "user"
                : auth instanceof BasicLogin ? "basic user" : "user with " + secret,
            "user");
    String name = values.chosen("actor", wanted, it -> cast.named(it).isPresent());
    if (cast.named(name).isPresent()) {
      return name;
    }
    Map<String, String> headers = new LinkedHashMap<>();
    if (auth instanceof BasicLogin login) {
      String pair = values.spelt(login.user().plus(":").plus(login.password()));
      headers.put(
          "Authorization", "Basic ${base64:vars:" + values.derived(name + "Login", pair) + "}");
    } else if (auth instanceof HeaderAuth given) {
      for (ImportedField it : given.headers()) {
        headers.put(it.name().asLiteral().orElseThrow(), values.spelt(it.value()));
      }
    }
    Map<String, Object> actor = new LinkedHashMap<>(Map.of(PackKey.HEADERS.spelling(), headers));
    actor.put(
        PackKey.URLS.spelling(),
        addresses.getOrDefault(auth, Set.of()).stream()
            .map(it -> values.key(new Part(Kind.VARIABLE, it)))
            .distinct()
            .toList());
    declared.add(String.join("\n", YamlText.DEFAULT.block(name, actor)).indent(2));
    return name;
  }
}
