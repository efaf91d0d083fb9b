package dev.proef.core.importing.script;

/** A piece of a script has no counterpart. The statement around it becomes a comment. */
final class Untranslatable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Untranslatable() {
    super(null, null, false, false);
  }

  static void unless(boolean translatable) {
    if (!translatable) {
      throw new Untranslatable();
    }
  }
}
