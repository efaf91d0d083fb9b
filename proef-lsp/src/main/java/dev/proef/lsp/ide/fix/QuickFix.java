package dev.proef.lsp.ide.fix;

import dev.proef.core.diag.Diagnostic;
import dev.proef.core.diag.Fix;
import java.util.List;

/**
 * A repair to offer. An edit in a file that the snapshot lacks creates that file.
 *
 * @param mends the diagnostics that it answers
 * @param preferred whether an editor may apply it without showing the others
 */
public record QuickFix(Fix fix, List<Diagnostic> mends, boolean preferred) {}
