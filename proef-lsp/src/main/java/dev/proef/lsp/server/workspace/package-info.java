/**
 * What the editor has open and what lies on disk: buffers, projects and settings, each project with
 * its running analysis. Everything here belongs to the analysis thread.
 */
@NullMarked
package dev.proef.lsp.server.workspace;

import org.jspecify.annotations.NullMarked;
