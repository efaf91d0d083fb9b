package dev.proef.core.emit;

import dev.proef.core.hurl.Capture;
import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlFile;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.KeyValue;
import dev.proef.core.hurl.Operand;
import dev.proef.core.hurl.Option;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.QueryKind;
import dev.proef.core.hurl.Request;
import dev.proef.core.template.CredentialText;
import dev.proef.core.template.Credentials;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a Hurl file is going to send as credentials. It is known before the first request, so a
 * token can be masked in the very reply that hands it out.
 */
public final class CredentialFlow {
  /** Stands for a placeholder in a text. The placeholder's name lies between two of them. */
  private static final char GAP = '\0';

  private final Set<String> variables = new HashSet<>();
  private final List<String> literals = new ArrayList<>();
  private final Deque<String> toFollow = new ArrayDeque<>();

  private CredentialFlow() {}

  public static CredentialFlow of(HurlFile file) {
    CredentialFlow flow = new CredentialFlow();
    for (Entry entry : file.entries()) {
      flow.read(entry.request());
      for (String name : Credentials.readIntoFields(entry, file.text())) {
        flow.credential(GAP + name + GAP);
      }
    }
    if (!flow.toFollow.isEmpty()) {
      flow.followBack(file);
    }
    return flow;
  }

  /** The variables whose values become a credential, at once or by way of other variables. */
  public Set<String> variables() {
    return variables;
  }

  /** The credentials that are written out. */
  public List<String> literals() {
    return literals;
  }

  private void read(Request request) {
    for (KeyValue header : request.headers()) {
      header(header.key().constant().orElse(""), header.value());
    }
    request.cookies().forEach(cookie -> credential(sketch(cookie.value())));
    KeyValue basic = request.basicAuth();
    if (basic != null) {
      login(sketch(basic.key()) + ":" + sketch(basic.value()));
    }
    loginIn(request.url());
    for (Option option : request.options()) {
      if (option.value() instanceof HurlString value) {
        if (option.kind() == OptionKind.USER) {
          login(sketch(value));
        } else if (option.kind() == OptionKind.PROXY) {
          loginIn(value);
        } else if (option.kind() == OptionKind.HEADER) {
          String[] halves = sketch(value).split(":", 2);
          if (halves.length == 2 && Credentials.isCredentialHeader(halves[0].strip())) {
            CredentialText.find(halves[0].strip(), halves[1].strip(), this::credential);
          }
        }
      }
    }
  }

  private void header(String name, HurlString value) {
    if (Credentials.isCredentialHeader(name)) {
      CredentialText.find(name, sketch(value), this::credential);
    }
  }

  private void login(String login) {
    CredentialText.findInLogin(login, this::credential);
  }

  private void loginIn(HurlString url) {
    String text = sketch(url);
    // A proxy may lack its scheme, and a variable may give that of a URL.
    int start = text.contains("://") ? text.indexOf("://") + "://".length() : 0;
    CredentialText.loginOf("http://" + text.substring(start)).ifPresent(this::login);
  }

  private void credential(String sketch) {
    if (sketch.indexOf(GAP) < 0) {
      literals.add(sketch);
      return;
    }
    String[] parts = sketch.split(String.valueOf(GAP));
    for (int i = 1; i < parts.length; i += 2) {
      if (variables.add(parts[i])) {
        toFollow.add(parts[i]);
      }
    }
  }

  private void followBack(HurlFile file) {
    Map<String, List<String>> sources = new HashMap<>();
    for (Entry entry : file.entries()) {
      for (Operand.Definition definition : entry.definitions()) {
        if (definition.value() instanceof HurlString value) {
          sourcesOf(definition.name().text(), sources).accept(sketch(value));
        }
      }
      for (Capture capture : entry.captures()) {
        if (capture.query().kind() == QueryKind.VARIABLE
            && capture.query().argument() instanceof HurlString other) {
          sourcesOf(sketch(capture.name()), sources).accept(GAP + sketch(other) + GAP);
        }
      }
    }
    while (!toFollow.isEmpty()) {
      sources.getOrDefault(toFollow.remove(), List.of()).forEach(this::credential);
    }
  }

  private static Consumer<String> sourcesOf(String variable, Map<String, List<String>> sources) {
    return sources.computeIfAbsent(variable, name -> new ArrayList<>())::add;
  }

  /** A string as plain text, which can be taken apart just as the value on the wire is. */
  private static String sketch(HurlString string) {
    return string.filled(read -> GAP + read.name().text() + GAP);
  }
}
