package dev.proef.core.importing.write;

import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportText.Part;
import dev.proef.core.importing.model.ImportedAuth;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedAuth.HeaderAuth;
import dev.proef.core.importing.model.ImportedAuth.NoAuth;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.MarkedText;
import dev.proef.core.text.FreeName;
import dev.proef.core.text.PercentEncoding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes each URL start with one variable, which is a key of {@code [url]}. */
final class Addresses {
  private static final Pattern ORIGIN =
      Pattern.compile("([^/?]*://)?(?:([^/?@:]*)(?::([^/?@]*))?@)?([^/?]*)");

  private final Map<String, ImportText> variables;
  private final Set<String> taken;
  private final Map<ImportText, String> named = new HashMap<>();
  private final Set<String> keys = new LinkedHashSet<>();

  /**
   * @param variables gets one more for each address that is written out
   * @param taken the names of all variables
   */
  Addresses(Map<String, ImportText> variables, Set<String> taken) {
    this.variables = variables;
    this.taken = taken;
  }

  /** The variables that are addresses. */
  Set<String> keys() {
    return keys;
  }

  /** The variable that a request's URL starts with, if that is an address. */
  Optional<String> of(ImportedRequest request) {
    return request.url().parts().stream()
        .limit(1)
        .filter(it -> it.kind() == Kind.VARIABLE && keys.contains(it.text()))
        .map(Part::text)
        .findFirst();
  }

  /** A user in the URL, or an {@code Authorization} header, becomes the request's auth. */
  ImportedRequest lifted(ImportedRequest request) {
    MarkedText url = new MarkedText(request.url());
    Matcher origin = ORIGIN.matcher(url.text());
    if (!origin.lookingAt()) {
      return request;
    }
    ImportedAuth auth = request.auth();
    List<ImportedField> headers = new ArrayList<>(request.headers());
    List<ImportedField> own = headers.stream().filter(it -> it.isNamed("Authorization")).toList();
    if (auth instanceof NoAuth && own.size() == 1) {
      auth = new HeaderAuth(own);
      headers.removeAll(own);
    } else if (auth instanceof NoAuth && origin.group(2) != null) {
      auth =
          new BasicLogin(
              url.restored(PercentEncoding.decode(origin.group(2))),
              url.restored(
                  PercentEncoding.decode(Objects.requireNonNullElse(origin.group(3), ""))));
    }
    ImportText address =
        url.restored(Objects.requireNonNullElse(origin.group(1), "") + origin.group(4));
    if (!address.parts().isEmpty() && !address.has(Kind.CAPTURE) && !address.has(Kind.ARGUMENT)) {
      boolean single = address.parts().size() == 1 && address.has(Kind.VARIABLE);
      String key =
          single ? address.parts().get(0).text() : named.computeIfAbsent(address, this::declare);
      keys.add(key);
      address = ImportText.of(Kind.VARIABLE, key);
    }
    return request.with(
        address.plus(url.restored(url.text().substring(origin.end()))), headers, auth);
  }

  private String declare(ImportText address) {
    String host =
        address.asLiteral().orElse("").replaceAll(".*://(www\\.)?|(\\.[a-z]+)?(:[0-9]+)?$", "");
    String wanted =
        keys.isEmpty() || !host.matches("[A-Za-z].*") ? "base" : Naming.camel(host, "base");
    String key = FreeName.like(wanted, it -> !taken.add(it));
    variables.put(key, address);
    return key;
  }
}
