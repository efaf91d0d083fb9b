package dev.proef.core.importing.httpfile;

import dev.proef.core.importing.curl.CurlReader;
import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.ImportInput.InputFile;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.script.ScriptSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines from one {@code ###} to the next: comments, variables, and at most one request. */
final class HttpBlock {
  private static final Pattern VARIABLE = Pattern.compile("\\s*@([^\\s=]+)\\s*=(.*)");
  private static final Pattern COMMENT = Pattern.compile("\\s*(?:#+|//+)(.*)");
  private static final Pattern DIRECTIVE = Pattern.compile("@([\\w-]+)[\\s=]*(.*)");
  private static final Pattern REQUEST_LINE =
      Pattern.compile("(?:([A-Z]+|(?i:get|post|put|patch|delete|head|options))\\s+)?(\\S.*)");
  private static final Pattern BARE_URL =
      Pattern.compile("(\\w+://|\\{\\{|/|[\\w-]+[.:][\\w.:-]+(/|$)).*");
  private static final Pattern VERSION =
      Pattern.compile("\\sHTTP/([\\d.]+)( \\(Prior Knowledge\\))?$");
  private static final Pattern AFTER_BODY =
      Pattern.compile("(>\\s*\\{%|>\\s+\\S+\\.js\\s*$|>>!?\\s|<>\\s).*");

  private final ImportInput input;
  private final List<String> lines;
  private final int firstLine;
  private final SuiteDraft suite;
  private final Map<String, String> directives = new LinkedHashMap<>();
  private final List<ScriptSource> before = new ArrayList<>();
  private final List<String> missing = new ArrayList<>();
  private String title = "";
  private int at;

  HttpBlock(ImportInput input, List<String> lines, int firstLine, SuiteDraft suite) {
    this.input = input;
    this.lines = lines;
    this.firstLine = firstLine;
    this.suite = suite;
  }

  /** Defines the variable of a line that declares one. */
  static boolean declares(String line, SuiteDraft suite) {
    Matcher variable = VARIABLE.matcher(line);
    if (variable.matches()) {
      suite.define(variable.group(1), variable.group(2).strip());
    }
    return variable.matches();
  }

  Optional<RequestDraft> read() {
    preamble();
    if (at == lines.size()) {
      return Optional.empty();
    }
    String first = lines.get(at).strip();
    Matcher line = REQUEST_LINE.matcher(first);
    boolean curl = first.startsWith("curl ");
    if (!line.matches() || !(curl || line.group(1) != null || BARE_URL.matcher(first).matches())) {
      suite.leaveOut(here(), "this line does not start a request");
      return Optional.empty();
    }
    String id = directives.getOrDefault("name", "");
    RequestDraft request = suite.begin(here(), List.of(), title.isEmpty() ? id : title);
    request.id = id;
    before.forEach(script -> script.translateBefore(suite));
    if (curl) {
      CurlReader.readInto(suite, String.join("\n", lines.subList(at, lines.size())).strip());
    } else {
      request.method = Objects.requireNonNullElse(line.group(1), "GET").toUpperCase(Locale.ROOT);
      at++;
      String target = target(line.group(2), request);
      new HttpMessage(suite).read(target, headers(request), body());
      options(request);
      handlers(request);
    }
    missing.forEach(path -> request.unported("the script " + path + " cannot be read"));
    return Optional.of(request);
  }

  private SourceLine here() {
    return new SourceLine(input.source().name(), firstLine + at);
  }

  private void preamble() {
    while (at < lines.size()) {
      String line = lines.get(at);
      Matcher comment = COMMENT.matcher(line);
      if (comment.matches()) {
        note(comment.group(1).strip(), line.startsWith("###"));
      } else if (line.matches("<\\s*\\{%.*|<\\s+\\S+\\.js\\s*")) {
        script().ifPresent(before::add);
      } else if (line.isBlank() || declares(line, suite)) {
        // A comment names a request only if no empty line parts them.
        title = line.isBlank() && !lines.get(0).contains("### " + title) ? "" : title;
      } else {
        return;
      }
      at++;
    }
  }

  private void note(String text, boolean separator) {
    Matcher directive = DIRECTIVE.matcher(text);
    if (directive.matches()) {
      directives.put(directive.group(1), directive.group(2));
    } else if (separator || (title.isEmpty() && !text.contains("://"))) {
      title = text.replaceFirst("[\\s#.]+$", "");
    }
  }

  /** The URL, which may go on in the lines below. */
  private String target(String first, RequestDraft request) {
    StringBuilder target = new StringBuilder(first);
    while (at < lines.size() && lines.get(at).matches("\\s*[?&].*|\\s+(/|#|//).*")) {
      String more = lines.get(at++).strip();
      target.append(COMMENT.matcher(more).matches() ? "" : more);
    }
    Matcher version = VERSION.matcher(target);
    if (!version.find()) {
      return target.toString();
    }
    if (version.group(1).startsWith("2")) {
      request.option(version.group(2) == null ? "http2" : "http2-prior-knowledge", "true");
    }
    return target.substring(0, version.start()).strip();
  }

  private List<Map.Entry<String, String>> headers(RequestDraft request) {
    List<Map.Entry<String, String>> headers = new ArrayList<>();
    for (; inMessage() && !lines.get(at).isBlank(); at++) {
      String[] halves = lines.get(at).strip().split(":", 2);
      if (COMMENT.matcher(lines.get(at)).matches()) {
        continue;
      }
      if (halves.length == 2 && halves[0].strip().matches("([\\w.-]|\\{\\{\\w+}})++")) {
        headers.add(Map.entry(halves[0].strip(), halves[1].strip()));
      } else {
        request.unported("line " + here().line() + " is no header, and no empty line is above it");
        break;
      }
    }
    return headers;
  }

  private String body() {
    List<String> body = new ArrayList<>();
    for (; inMessage(); at++) {
      if (!COMMENT.matcher(lines.get(at)).matches() && !declares(lines.get(at), suite)) {
        body.add(lines.get(at));
      }
    }
    return String.join("\n", body).strip();
  }

  private boolean inMessage() {
    return at < lines.size() && !AFTER_BODY.matcher(lines.get(at).stripLeading()).matches();
  }

  private void options(RequestDraft request) {
    if (!directives.containsKey("no-redirect")) {
      request.option("location", "true");
    }
    if (directives.containsKey("no-cookie-jar")) {
      request.ignored("@no-cookie-jar: a scenario keeps its cookies");
    }
    for (String name : List.of("timeout", "connection-timeout")) {
      String time = directives.getOrDefault(name, "").replace(" ", "");
      if (time.matches("\\d{1,9}(ms|s|m)?")) {
        request.option(
            name.equals("timeout") ? "max-time" : "connect-timeout",
            time.matches("\\d+") ? time + "s" : time);
      }
    }
  }

  private void handlers(RequestDraft request) {
    for (; at < lines.size(); at++) {
      String line = lines.get(at).strip();
      if (line.startsWith(">>")) {
        request.ignored("the reply is not saved to a file");
      } else if (line.startsWith(">")) {
        script().ifPresent(script -> script.translateAfter(suite));
      } else if (!(line.isEmpty()
          || line.startsWith("<>")
          || COMMENT.matcher(line).matches()
          || declares(line, suite))) {
        request.unportedCode(here(), line);
      }
    }
  }

  /** Reads a script in place or from its file, and stays on its last line. */
  private Optional<ScriptSource> script() {
    SourceLine start = here();
    String first = lines.get(at).strip().substring(1).strip();
    if (!first.startsWith("{%")) {
      Optional<InputFile> file = input.neighbours().apply(first);
      if (file.isEmpty()) {
        missing.add(first);
      }
      return file.map(it -> new ScriptSource(it.normalized(), new SourceLine(it.name(), 1), false));
    }
    StringBuilder text = new StringBuilder(first.substring(2));
    while (!lines.get(at).stripTrailing().endsWith("%}") && at + 1 < lines.size()) {
      text.append('\n').append(lines.get(++at));
    }
    return Optional.of(new ScriptSource(text.toString().replaceFirst("%}\\s*$", ""), start, false));
  }
}
