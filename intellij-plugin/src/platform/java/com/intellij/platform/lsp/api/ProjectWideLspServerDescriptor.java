package com.intellij.platform.lsp.api;

import com.intellij.openapi.project.Project;

/** Compile-only. Its signature is in intellij-community's platform/lsp/api-dump.txt. */
public abstract class ProjectWideLspServerDescriptor extends LspServerDescriptor {
  public ProjectWideLspServerDescriptor(Project project, String presentableName) {}
}
