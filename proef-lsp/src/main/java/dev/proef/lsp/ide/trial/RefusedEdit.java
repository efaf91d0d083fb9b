package dev.proef.lsp.ide.trial;

/** Why a rename or a refactoring is not made. Its message is a sentence for the author. */
public final class RefusedEdit extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RefusedEdit(String reason) {
    super(reason, null, false, false);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
