package dev.proef.runner.project;

import dev.proef.core.event.ExitCode;
import dev.proef.core.text.LongQuotes;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Why a command cannot go on, in words for the user. It is shown without a stack trace. */
public class ProefException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ExitCode exitCode;

  public ProefException(ExitCode exitCode, String message) {
    super(LongQuotes.cut(message));
    this.exitCode = exitCode;
  }

  public static ProefException user(String message) {
    return new ProefException(ExitCode.USER_ERROR, message);
  }

  public static ProefException system(String message) {
    return new ProefException(ExitCode.SYSTEM_ERROR, message);
  }

  /** A system error that reads {@code cannot <verb> <path>: <reason>}. */
  public static ProefException cannot(String verb, Object path, IOException cause) {
    return system("cannot " + verb + " " + path + ": " + reason(cause));
  }

  /** A user error, for a file that the user has named. */
  public static ProefException unreadable(Object path, IOException cause) {
    return user("cannot read " + path + ": " + reason(cause));
  }

  /** The cause of a failed file operation, without the path that the JDK's message repeats. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or directory";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    } else if (failure instanceof NotDirectoryException) {
      return "not a directory";
    } else if (failure instanceof CharacterCodingException) {
      return "it is not UTF-8 text; save it as UTF-8";
    } else if (failure instanceof FileSystemException other && other.getReason() != null) {
      return other.getReason();
    }
    return Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
  }

  public ExitCode exitCode() {
    return exitCode;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
