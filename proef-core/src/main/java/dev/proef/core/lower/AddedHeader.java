package dev.proef.core.lower;

import dev.proef.core.hurl.Entry;
import dev.proef.core.hurl.HurlParser;
import dev.proef.core.hurl.HurlString;
import dev.proef.core.hurl.KeyValue;
import dev.proef.core.hurl.Option;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.Request;
import dev.proef.core.pack.Actor;
import dev.proef.core.pack.SharedTrees;
import dev.proef.core.template.HiddenValue;
import dev.proef.core.template.Resolved;
import dev.proef.core.template.Scope;
import dev.proef.core.template.TextRewriter;
import dev.proef.core.text.HeaderNames;
import dev.proef.core.text.Location;
import dev.proef.core.text.MappedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A header of an actor or of {@code [http.headers]}, written once for all requests of a scenario.
 *
 * @param request a stand-in with this one header
 * @param hidden what each secret variable that it reads holds
 */
record AddedHeader(String name, Payload request, Map<String, HiddenValue> hidden, UrlScope scope) {
  private static final String STAND_IN = "GET http://localhost\n";

  private static final Set<OptionKind> AUTHENTICATE =
      Set.of(OptionKind.USER, OptionKind.AWS_SIGV4, OptionKind.NETRC_FILE);

  private static final Pattern HAS_USER = Pattern.compile("[^/]*//[^/?#]*@");

  /** Null after an error, which has been reported. */
  static @Nullable AddedHeader of(
      LoweringContext context, String name, Location key, MappedText value, UrlScope scope) {
    Resolved resolved = context.resolve(value, Scope.EMPTY, key);
    Payload request = null;
    if (resolved != null) {
      MappedText start =
          new MappedText.Builder()
              .append(STAND_IN)
              .append(MappedText.replaced(Escapes.KEY.of(name) + ": ", key))
              .build();
      List<Resolved.Part> parts =
          List.of(
              new Resolved.Written(start),
              new Resolved.Spliced(resolved.asValue(), value.location().orElse(key)),
              new Resolved.Written(MappedText.generated("\n")));
      SharedTrees trees = context.trees();
      request = Filling.fill(context, trees, parts, 0, HurlParser::parse, key);
    }
    Map<String, HiddenValue> hidden = context.reads().endStep(request, List.of());
    if (request == null || !context.parses(request, key)) {
      context.markGap();
      return null;
    }
    return new AddedHeader(HeaderNames.folded(name), request, hidden, scope);
  }

  /** With other names for some of the variables that it reads. */
  AddedHeader renamed(Map<String, String> names) {
    Map<String, HiddenValue> held = new LinkedHashMap<>();
    hidden.forEach((variable, value) -> held.put(names.getOrDefault(variable, variable), value));
    return new AddedHeader(name, VariableRenaming.in(request, names), held, scope);
  }

  /**
   * A step with the headers that it lacks, in each entry that may go where they may.
   *
   * @param headers of two with one name, the first that may go there is taken
   */
  static LoweredStep addTo(LoweredStep step, List<AddedHeader> headers, @Nullable Actor actor) {
    Payload payload = step.payload();
    TextRewriter out = new TextRewriter(payload.text());
    Map<String, HiddenValue> hidden = new LinkedHashMap<>(step.hidden());
    List<List<UrlScope>> added = new ArrayList<>();

    for (Entry entry : payload.tree().entries()) {
      Set<String> present = ownHeaders(entry.request());
      List<UrlScope> scopes = new ArrayList<>();
      for (AddedHeader header : headers) {
        if (header.scope.mayCover(entry.request().url()) && present.add(header.name)) {
          AddedHeader apart = header.apartFrom(step, hidden);
          MappedText line = apart.request.text();
          out.insertBelow(entry.request().headEnd()).append(line, STAND_IN.length(), line.length());
          hidden.putAll(apart.hidden);
          scopes.add(header.scope);
        }
      }
      added.add(scopes);
    }
    Sender sender = new Sender(actor, false, out.changed() ? added : List.of());
    return step.with(payload.with(out)).sentBy(sender, out.changed() ? hidden : step.hidden());
  }

  /** With secret variables whose names mean nothing else in a step. */
  private AddedHeader apartFrom(LoweredStep step, Map<String, HiddenValue> taken) {
    if (hidden.isEmpty()) {
      return this;
    }
    Set<String> used = new HashSet<>(taken.keySet());
    StepVariable.of(step).forEach(it -> used.add(it.name().text()));
    Map<String, String> names = new HashMap<>();
    hidden.forEach(
        (variable, value) -> {
          String free = variable;
          while (used.contains(free) && !value.equals(taken.get(free))) {
            free += "_secret";
          }
          names.put(variable, free);
        });
    return renamed(names);
  }

  /** The headers that a request gives itself, in whichever way Hurl has for that. */
  static Set<String> ownHeaders(Request request) {
    Set<String> names = new HashSet<>();
    for (KeyValue header : request.headers()) {
      header.key().constant().map(HeaderNames::folded).ifPresent(names::add);
    }
    boolean authenticates =
        request.basicAuth() != null || HAS_USER.matcher(outline(request.url())).lookingAt();
    for (Option option : request.options()) {
      authenticates |= option.kind() != null && AUTHENTICATE.contains(option.kind());
      if (option.kind() == OptionKind.HEADER && option.value() instanceof HurlString line) {
        names.add(HeaderNames.folded(outline(line).split("[:;]", 2)[0].strip()));
      }
    }
    if (authenticates) {
      names.add("authorization");
    }
    if (!request.cookies().isEmpty()) {
      names.add("cookie");
    }
    if (!request.form().isEmpty() || !request.multipart().isEmpty()) {
      names.add("content-type");
    }
    return names;
  }

  /** A string without its placeholders. */
  private static String outline(HurlString string) {
    return string.filled(read -> "");
  }
}
