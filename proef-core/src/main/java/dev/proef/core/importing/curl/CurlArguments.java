package dev.proef.core.importing.curl;

import dev.proef.core.importing.curl.ShellCommands.ShellCommand;
import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.draft.WireText;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.ImportedAuth.BasicLogin;
import dev.proef.core.importing.model.ImportedBody.FileBody;
import dev.proef.core.importing.model.ImportedBody.FormBody;
import dev.proef.core.importing.model.ImportedBody.FormPart;
import dev.proef.core.importing.model.ImportedBody.MultipartBody;
import dev.proef.core.importing.model.ImportedBody.RawBody;
import dev.proef.core.importing.model.ImportedField;
import dev.proef.core.importing.model.MarkedText;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.openapi.MediaTypes;
import dev.proef.core.text.PercentEncoding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a request what curl's options say. */
final class CurlArguments {
  private static final Set<String> SWITCHES =
      words(
          "compressed insecure location location-trusted digest http1.0 http1.1 http2 ipv4 ipv6 path-as-is netrc http2-prior-knowledge");
  private static final Set<String> VALUED =
      words("cacert cert key proxy resolve connect-to unix-socket max-redirs aws-sigv4");

  /** These change only what curl prints, or how hard it tries. */
  private static final Set<String> IDLE =
      words(
          "silent show-error verbose include globoff no-buffer progress-bar no-progress-meter remote-name remote-header-name basic");

  private static final Set<String> IDLE_VALUED =
      words(
          "output write-out dump-header cookie-jar retry retry-delay retry-max-time trace trace-ascii");

  private final SuiteDraft suite;
  private final RequestDraft request;

  /** Lets a word be cut up as a string, with its shell variables in it. */
  private final MarkedText marked;

  private final Function<String, ImportText> references;
  private final Deque<String> rest = new ArrayDeque<>();
  private final List<String> data = new ArrayList<>();

  /** The pieces of the data in which curl encodes the value. */
  private final List<String> encoded = new ArrayList<>();

  private final List<FormPart> parts = new ArrayList<>();
  private final Set<String> removed = new HashSet<>();
  private String url = "";
  private String method = "";
  private String user = "";
  private String file = "";
  private String impliedMethod = "POST";
  private boolean json;
  private boolean asQuery;

  private CurlArguments(
      ShellCommand command, SuiteDraft suite, Function<String, ImportText> references) {
    this.suite = suite;
    this.request = suite.current();
    this.references = references;
    this.marked =
        new MarkedText(
            new ImportText(command.words().stream().flatMap(it -> it.parts().stream()).toList()));
  }

  /**
   * @param references reads those of a request file
   */
  static void read(ShellCommand command, SuiteDraft suite, Function<String, ImportText> references)
      throws UnreadableSource {
    new CurlArguments(command, suite, references).read(command);
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }

  private void read(ShellCommand command) throws UnreadableSource {
    command.words().stream().skip(1).forEach(it -> rest.add(it.withReferences(marked::word)));
    if (command.computed()) {
      request.unported("the shell works out a part of this command");
    }
    while (!rest.isEmpty()) {
      String word = rest.remove();
      if (word.startsWith("--")) {
        option(word.substring(2), this::value);
      } else if (word.startsWith("-")) {
        shortOptions(word);
      } else if (word.matches("\\d?>>?")) {
        value();
      } else if (!word.matches("\\d?>.*")) {
        option("url", () -> word);
      }
    }
    if (url.isEmpty()) {
      throw new UnreadableSource(request.at, "this curl command has no URL");
    }
    finish();
  }

  private ImportText text(String word) {
    return marked.restored(word).parts().stream()
        .map(
            it ->
                it.kind() == Kind.LITERAL
                    ? references.apply(it.text())
                    : ImportText.of(it.kind(), it.text()))
        .reduce(ImportText.EMPTY, ImportText::plus);
  }

  private String value() {
    return rest.isEmpty() ? "" : rest.remove();
  }

  private void shortOptions(String word) {
    boolean[] taken = {false};
    for (int i = 1; i < word.length() && !taken[0]; i++) {
      String attached = word.substring(i + 1);
      String name = longName(word.charAt(i));
      // What follows an unknown letter may be its value.
      taken[0] = name.length() == 1;
      option(
          name,
          () -> {
            taken[0] = true;
            return attached.isEmpty() ? value() : attached;
          });
    }
  }

  private static String longName(char letter) {
    return switch (letter) {
      case 'X' -> "request";
      case 'H' -> "header";
      case 'd' -> "data";
      case 'F' -> "form";
      case 'u' -> "user";
      case 'b' -> "cookie";
      case 'A' -> "user-agent";
      case 'e' -> "referer";
      case 'G' -> "get";
      case 'I' -> "head";
      case 'L' -> "location";
      case 'k' -> "insecure";
      case 'T' -> "upload-file";
      case 'x' -> "proxy";
      case 'E' -> "cert";
      case 'm' -> "max-time";
      case 'f' -> "fail";
      case 'n' -> "netrc";
      case '4' -> "ipv4";
      case '6' -> "ipv6";
      case 's', 'S', 'v', 'i', 'g', 'N', '#', 'O', 'J' -> "silent";
      case 'o', 'w', 'D', 'c' -> "output";
      default -> String.valueOf(letter);
    };
  }

  private void option(String name, Supplier<String> value) {
    switch (name) {
      case "url" -> address(value.get());
      case "request" -> method = value.get();
      case "head" -> method = "HEAD";
      case "get" -> asQuery = true;
      case "header" -> header(value.get());
      case "user-agent", "referer" ->
          header((name.equals("referer") ? "Referer: " : "User-Agent: ") + value.get());
      case "oauth2-bearer" -> header("Authorization: Bearer " + value.get());
      case "cookie" -> cookies(value.get());
      case "user" -> user = value.get();
      case "data-raw" -> data.add(value.get());
      case "data", "data-ascii", "data-binary", "json" -> {
        json |= name.equals("json");
        dataOrFile(value.get());
      }
      case "data-urlencode" -> encoded(value.get());
      case "form", "form-string" -> part(value.get(), name.equals("form"));
      case "upload-file" -> {
        impliedMethod = "PUT";
        dataOrFile("@" + value.get());
      }
      case "fail", "fail-with-body" -> request.asserts.add(ImportText.literal("status < 400"));
      case "max-time", "connect-timeout" -> duration(name, value.get());
      default -> {
        if (SWITCHES.contains(name)) {
          request.option(name, "true");
        } else if (VALUED.contains(name)) {
          request.option(name, text(value.get()));
        } else if (IDLE_VALUED.contains(name)) {
          var unused = value.get();
        } else if (!IDLE.contains(name)) {
          request.unported(
              "curl's "
                  + (name.length() == 1 ? "-" : "--")
                  + name.replaceFirst("=.*", "")
                  + " has no counterpart");
        }
      }
    }
  }

  private void address(String value) {
    if (!url.isEmpty()) {
      request.unported("the command has more than one URL");
    }
    if (!url.contains("://")) {
      url = value;
    }
  }

  private void duration(String name, String seconds) {
    if (seconds.matches("\\d{1,6}(\\.\\d+)?")) {
      request.option(name, Math.round(Double.parseDouble(seconds) * 1000) + "ms");
    } else {
      request.unported("curl's --" + name + " is not a number");
    }
  }

  private void header(String line) {
    String[] halves = line.split(":", 2);
    if (halves.length == 2 && halves[1].isBlank()) {
      removed.add(halves[0].toLowerCase(Locale.ROOT));
      request.option("no-header", halves[0]);
    } else if (halves.length == 2) {
      request.headers.add(new ImportedField(text(halves[0]), text(halves[1].strip())));
    } else if (line.endsWith(";")) {
      request.headers.add(
          new ImportedField(line.substring(0, line.length() - 1), ImportText.EMPTY));
    } else {
      request.unported("a header is not written as `Name: value`");
    }
  }

  private void cookies(String value) {
    if (value.contains("=")) {
      header("Cookie: " + value);
    } else {
      request.unported("the cookies come from a file");
    }
  }

  private void dataOrFile(String value) {
    if (!value.startsWith("@")) {
      data.add(value);
    } else if (value.equals("@-") || value.contains(marked.mark()) || !file.isEmpty()) {
      request.unported("the body does not come from one named file");
    } else {
      file = value.substring(1);
    }
  }

  private void encoded(String value) {
    int equals = value.indexOf('=');
    if (equals < 0 && value.contains("@")) {
      request.unported("a field's value comes from a file");
    }
    String content = PercentEncoding.percent(value.substring(equals + 1), "{}");
    String piece = equals > 0 ? value.substring(0, equals + 1) + content : content;
    data.add(piece);
    encoded.add(piece);
  }

  private void part(String field, boolean special) {
    String[] halves = field.split("=", 2);
    String value = halves.length == 2 ? halves[1] : "";
    String[] typed = special ? value.split(";\\s*type=", 2) : new String[] {value};
    boolean isFile = special && value.startsWith("@");
    if (special
        && (value.startsWith("<") || value.matches(".*;\\s*(filename|headers|encoder)=.*"))) {
      request.unported("the part " + halves[0] + " is read from a file, or renames one");
    }
    String content = isFile ? typed[0].substring(1) : typed[0];
    if (special && content.matches("(?s)\".*\"")) {
      content = content.substring(1, content.length() - 1).replaceAll("\\\\([\"\\\\])", "$1");
    }
    Optional<String> type = typed.length == 2 ? Optional.of(typed[1]) : Optional.empty();
    parts.add(new FormPart(new ImportedField(text(halves[0]), text(content)), isFile, type));
  }

  /** A URL takes its values as they come, so the data becomes fields from where curl encodes it. */
  private void query() {
    int first = encoded.isEmpty() ? data.size() : data.indexOf(encoded.get(0));
    List<String> tail = data.subList(first, data.size());
    Optional<FormBody> fields =
        tail.stream().allMatch(it -> encoded.contains(it) || text(it).asLiteral().isPresent())
            ? WireText.form(String.join("&", tail), this::text)
            : Optional.empty();
    if (fields.isPresent()) {
      request.query.addAll(fields.get().fields());
    } else if (text(String.join("&", encoded)).asLiteral().isEmpty()) {
      request.unported(
          "a variable of --data-urlencode needs ${urlencode:…}, as it stands in the URL");
    }
    List<String> inUrl = fields.isPresent() ? data.subList(0, first) : data;
    if (!inUrl.isEmpty()) {
      url += (url.contains("?") ? "&" : "?") + String.join(json ? "" : "&", inUrl);
    }
  }

  private void finish() {
    String body = String.join(json ? "" : "&", data);
    boolean sendsData = !asQuery && (!data.isEmpty() || !file.isEmpty());
    if (!file.isEmpty() && (asQuery || !data.isEmpty())) {
      request.unported("the data of a file is joined to other data");
    }
    if (asQuery) {
      query();
    }
    Matcher login = Pattern.compile("(\\w+://)([^/@?#]+)@(.*)").matcher(url);
    if (login.matches()) {
      user = user.isEmpty() ? PercentEncoding.decode(login.group(2)) : user;
      url = login.group(1) + login.group(3);
    }
    // Browsers escape the characters of curl's URL patterns.
    request.url = WireText.url(text(url.replaceAll("\\\\([\\[\\]{}])", "$1")));
    request.method =
        !method.isEmpty() ? method : sendsData || !parts.isEmpty() ? impliedMethod : "GET";
    if (!request.method.matches("[A-Z]+")) {
      request.method = "GET";
      request.unported("the method is not a word in capitals");
    }
    request.removeHeader("Content-Length");
    if (!parts.isEmpty()) {
      request.removeHeader("Content-Type");
      request.body = new MultipartBody(parts);
    } else if (sendsData) {
      body(body);
    }
    if (!user.isEmpty()) {
      login();
    }
  }

  private void body(String body) {
    if (json) {
      request.defaultHeader("Content-Type", "application/json");
      request.defaultHeader("Accept", "application/json");
    } else if (impliedMethod.equals("POST") && !removed.contains("content-type")) {
      request.defaultHeader("Content-Type", MediaTypes.FORM);
    }
    if (!file.isEmpty()) {
      request.body = new FileBody(file);
      return;
    }
    List<String> pasted = new ArrayList<>(data);
    encoded.forEach(pasted::remove);
    WireText.body(suite, body, String.join("&", pasted), this::text);
    if (request.body instanceof RawBody && text(String.join("&", encoded)).asLiteral().isEmpty()) {
      request.unported(
          "a variable of --data-urlencode needs ${urlencode:…}, as the rest of the body is sent as text");
    }
  }

  private void login() {
    String[] halves = user.split(":", 2);
    ImportText password =
        halves.length == 2 ? text(halves[1]) : ImportText.of(Kind.SECRET, "password");
    if (request.options.stream().anyMatch(it -> it.isNamed("digest") || it.isNamed("aws-sigv4"))) {
      suite.user(text(halves[0]), "password", password);
    } else {
      request.auth = new BasicLogin(text(halves[0]), password);
    }
  }
}
