package dev.proef.core.pack;

import dev.proef.core.diag.Code;
import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import dev.proef.core.hurl.HurlError;
import dev.proef.core.text.Location;

/** Turns Hurl's syntax errors into diagnostics. */
public final class HurlProblems {
  private HurlProblems() {}

  /** The error at the place where its span was written. */
  public static Diagnostic at(Code code, HurlError error, Location location) {
    Diagnostic problem =
        (error.overLimit() ? Code.LIMIT_EXCEEDED : code).at(location, error.message());
    String replacement = error.replacement();
    return replacement != null && location.span().length() == error.span().length()
        ? problem.withFix(Fix.replace(location, replacement))
        : problem;
  }
}
