package dev.proef.runner.report;

import java.io.PrintWriter;

/**
 * The one writer of standard output and standard error during a run. It keeps the two in order, and
 * a progress line below both. Any thread may call it.
 */
public final class Screen {
  private static final String ERASE_LINE = "\r\u001b[K";

  private final Channel out;
  private final Channel err;
  private final boolean live;
  private Channel last;
  private String progress = "";
  private String shown = "";
  private boolean midLine;

  /** One of the two streams. */
  public record Channel(PrintWriter writer, boolean colour) {}

  /**
   * @param live whether {@code err} is a terminal that can redraw a line
   */
  public Screen(Channel out, Channel err, boolean live) {
    this.out = out;
    this.err = err;
    this.live = live;
    this.last = out;
  }

  /** Writes text, which brings its own line breaks, to standard output. */
  public synchronized void out(String text) {
    write(out, painted(out, text));
  }

  public synchronized void err(String text) {
    write(err, painted(err, text));
  }

  /** Writes a text that the caller has both with its paint and without. */
  synchronized void write(boolean toErr, String painted, String plain) {
    Channel channel = toErr ? err : out;
    write(channel, channel.colour() ? painted : plain);
  }

  /** Writes a line that starts with {@code warning:} to standard error. */
  public void warn(String message) {
    err(Style.YELLOW.paint("warning:") + " " + SafeText.text(message) + "\n");
  }

  /** Brings the streams and the progress line up to date. */
  public synchronized void flush() {
    last.writer().flush();
    if (live && !midLine && !progress.equals(shown)) {
      err.writer().write(ERASE_LINE + painted(err, progress));
      err.writer().flush();
      shown = progress;
    }
  }

  /** Ends a line of dots, since a workflow command counts only at the start of a line. */
  synchronized void startLine() {
    if (midLine) {
      write(last, "\n");
    }
  }

  boolean isLive() {
    return live;
  }

  /** Sets the progress line for the next flush; the empty string removes it. */
  synchronized void progress(String line) {
    progress = line;
  }

  private void write(Channel channel, String text) {
    if (text.isEmpty()) {
      return;
    }
    if (!shown.isEmpty()) {
      err.writer().write(ERASE_LINE);
      err.writer().flush();
      shown = "";
    }
    if (!channel.equals(last)) {
      last.writer().flush();
      last = channel;
    }
    channel.writer().write(text);
    midLine = !text.endsWith("\n");
  }

  private static String painted(Channel channel, String text) {
    return channel.colour() ? text : Style.strip(text);
  }
}
