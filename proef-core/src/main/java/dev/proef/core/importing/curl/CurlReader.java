package dev.proef.core.importing.curl;

import dev.proef.core.importing.curl.ShellCommands.ShellCommand;
import dev.proef.core.importing.draft.RequestDraft;
import dev.proef.core.importing.draft.SuiteDraft;
import dev.proef.core.importing.model.ImportInput;
import dev.proef.core.importing.model.ImportText;
import dev.proef.core.importing.model.ImportText.Kind;
import dev.proef.core.importing.model.Imported;
import dev.proef.core.importing.model.ImportedRequest;
import dev.proef.core.importing.model.SourceLine;
import dev.proef.core.importing.model.UnreadableSource;
import dev.proef.core.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads curl commands, each of which becomes a scenario. */
public final class CurlReader {
  /** Programs whose exit code judges what is piped into them. */
  private static final Pattern CHECK =
      Pattern.compile(
          "(?s)(?:[ef]?grep|rg|diff|cmp|findstr|jq\\b.*\\s(?:-[a-zA-Z]*e[a-zA-Z]*|--exit-status))(?!\\S)");

  /** A command in a larger text, and its request. */
  public record PastedCurl(Span span, ImportedRequest request) {}

  private CurlReader() {}

  public static Imported read(ImportInput input) throws UnreadableSource {
    String file = input.source().name();
    String text = input.source().normalized();
    ShellCommands commands = new ShellCommands(file, text, 0);
    boolean readsReply = false;
    int end = 0;
    SuiteDraft suite = new SuiteDraft();
    while (commands.hasNext()) {
      ShellCommand command = commands.next();
      SourceLine at = commands.lineAt(command.span().start());
      boolean piped = text.substring(end, command.span().start()).strip().equals("|");
      readsReply = isCurl(command) || (readsReply && piped);
      end = command.span().end();
      String code = text.substring(command.span().start(), end).replaceFirst("^\\\\\\s+", "");
      if (isCurl(command)) {
        suite.begin(at, List.of(), "");
        CurlArguments.read(command, suite, ImportText::literal);
      } else if (readsReply && CHECK.matcher(code).lookingAt()) {
        suite.current().unportedCode(at, "| " + code);
      } else {
        suite.leaveOut(at, "a command other than curl");
      }
    }
    Imported imported =
        suite.finish(file.matches("-|<.*>|standard input") ? "Requests" : input.source().title());
    if (imported.requests().isEmpty()) {
      throw new UnreadableSource(new SourceLine(file, 1), "no command here starts with `curl`");
    }
    return imported;
  }

  /** The command that starts at an offset, if all of it can be translated. */
  public static Optional<PastedCurl> pasted(String text, int offset) {
    try {
      ShellCommand command = new ShellCommands("pasted", text, offset).next();
      if (!isCurl(command)) {
        return Optional.empty();
      }
      SuiteDraft suite = new SuiteDraft();
      RequestDraft draft = suite.begin(new SourceLine("pasted", 1), List.of(), "");
      CurlArguments.read(command, suite, ImportText::literal);
      return Optional.of(new PastedCurl(command.span(), draft.build()))
          .filter(it -> it.request().checks().unported().isEmpty());
    } catch (UnreadableSource halfPasted) {
      return Optional.empty();
    }
  }

  /** Fills the current request from a command that may hold a request file's variables. */
  public static void readInto(SuiteDraft suite, String text) {
    try {
      CurlArguments.read(new ShellCommands("command", text, 0).next(), suite, suite::text);
    } catch (UnreadableSource e) {
      suite.current().url = ImportText.of(Kind.VARIABLE, "baseUrl");
      suite.current().unported("the curl command has no URL, or a quote that is never closed");
    }
  }

  private static boolean isCurl(ShellCommand command) {
    return !command.words().isEmpty()
        && command.words().get(0).asLiteral().orElse("").matches("(.*/)?curl(\\.exe)?");
  }
}
