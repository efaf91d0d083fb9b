package dev.proef.core.event;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The message of a failure that lists its differences. A message is one line in every record and
 * report, so those that have room break it up again.
 */
public final class DifferenceList {
  private static final String ITEM = " • ";
  private static final Pattern START = Pattern.compile("[0-9]+ differences?:" + ITEM);

  private DifferenceList() {}

  public static String message(int count, List<String> listed) {
    return Labels.count(count, "difference") + ":" + ITEM + String.join(ITEM, listed);
  }

  /** Whether a message is such a list, which says all that its two sides would. */
  public static boolean isOne(String message) {
    return START.matcher(message).lookingAt();
  }

  /** Whether a list has a difference at just this path. */
  public static boolean names(String message, String path) {
    return message.contains(ITEM + path + ": ");
  }

  /** Any other message is one line. */
  public static List<String> lines(String message) {
    return isOne(message) ? message.replace(ITEM, "\n " + ITEM).lines().toList() : List.of(message);
  }
}
