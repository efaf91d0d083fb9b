package com.intellij.execution.configurations;

import java.util.List;

/**
 * Compile-only. Its signature is in intellij-community's platform/platform-util-io/api-dump.txt.
 */
public class GeneralCommandLine {
  public GeneralCommandLine(List<String> command) {}
}
