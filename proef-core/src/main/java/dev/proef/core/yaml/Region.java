package dev.proef.core.yaml;

import dev.proef.core.text.CodePoints;
import dev.proef.core.text.Span;
import java.util.Arrays;
import java.util.List;

/** A stretch of a file without its gaps, and where its characters stand in the file. */
final class Region {
  private final String text;

  /** Where each part starts in the text, and in the file. */
  private final int[] inText;

  private final int[] inFile;

  /** The gaps are in order, and inside the span. */
  Region(StringBuilder file, Span span, List<Span> gaps) {
    inText = new int[gaps.size() + 1];
    inFile = new int[gaps.size() + 1];
    inFile[0] = span.start();
    StringBuilder parts = new StringBuilder();
    for (int i = 0; i < gaps.size(); i++) {
      parts.append(file.substring(inFile[i], gaps.get(i).start()));
      inText[i + 1] = parts.length();
      inFile[i + 1] = gaps.get(i).end();
    }
    String last = file.substring(inFile[gaps.size()], span.end());
    text = gaps.isEmpty() ? last : parts.append(last).toString();
  }

  String text() {
    return text;
  }

  /** An index between two parts counts as the end of the first. */
  int offset(int index) {
    int part = part(inText, index);
    return inFile[part] + index - inText[part];
  }

  int index(int offset) {
    int part = part(inFile, offset);
    return inText[part] + offset - inFile[part];
  }

  /** Whether the first word after a gap starts at an offset. */
  boolean resumesAt(int gap, int offset) {
    return gap + 1 < inFile.length
        && offset >= inFile[gap + 1]
        && offset == offset(CodePoints.trimmed(text, inText[gap + 1], text.length()).start());
  }

  private static int part(int[] starts, int at) {
    int found = Arrays.binarySearch(starts, at);
    return Math.max(0, found >= 0 ? found - 1 : -found - 2);
  }
}
