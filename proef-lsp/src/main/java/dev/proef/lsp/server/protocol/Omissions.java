package dev.proef.lsp.server.protocol;

import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.jsonrpc.messages.MessageIssue;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.jspecify.annotations.Nullable;

/**
 * Finds a required field that a message lacks. It is asked only once a handler has failed, so an
 * editor may still leave out what is not read.
 */
public final class Omissions extends ReflectiveMessageValidator {
  private static final Pattern ACCESSOR = Pattern.compile("(?s).*Path: \\$\\.?");

  private Omissions() {}

  /** Says what the parameters lack, if anything. */
  public static Optional<String> in(@Nullable Object params) {
    return new Omissions()
        .validate(params).stream()
            .map(MessageIssue::getText)
            .filter(text -> ACCESSOR.matcher(text).lookingAt())
            .map(text -> "the message lacks `" + ACCESSOR.matcher(text).replaceFirst("") + "`")
            .sorted()
            .findFirst();
  }
}
