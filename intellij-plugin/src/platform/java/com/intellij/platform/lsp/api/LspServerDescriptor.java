package com.intellij.platform.lsp.api;

import com.intellij.execution.configurations.GeneralCommandLine;
import com.intellij.openapi.vfs.VirtualFile;

/**
 * Compile-only. Its signatures are in intellij-community's platform/lsp/api-dump.txt, where newer
 * builds inherit both methods from {@code LspClientDescriptor}.
 */
public abstract class LspServerDescriptor {
  public abstract boolean isSupportedFile(VirtualFile file);

  public GeneralCommandLine createCommandLine() {
    throw new UnsupportedOperationException();
  }
}
