package dev.proef.lsp.ide.hints;

/**
 * A few words that the editor shows between two characters.
 *
 * @param parameter whether it names the argument after it, or else follows its line
 */
public record Hint(int offset, String label, boolean parameter) {}
