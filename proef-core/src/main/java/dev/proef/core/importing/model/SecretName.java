package dev.proef.core.importing.model;

import java.util.List;
import java.util.stream.Stream;

/** Names a secret after its request, for when its plain name is taken. */
public final class SecretName {
  private SecretName() {}

  /** Only plain words count, and never the value, since a title may quote a credential. */
  public static String of(String plain, String value, String title, ImportText url, SourceLine at) {
    String path = url.beforeQuery().withReferences(it -> "0").replaceFirst("^\\w+://[^/]*", "");
    List<String> words =
        Stream.of((title.isEmpty() ? path : title).replace(value, " ").split("[\\s/]+"))
            .filter(it -> it.matches("[A-Za-z][a-z-]{0,14}"))
            .limit(4)
            .toList();
    return (words.isEmpty() ? "line " + at.line() : String.join(" ", words)) + " " + plain;
  }
}
