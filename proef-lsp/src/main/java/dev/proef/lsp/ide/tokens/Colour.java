package dev.proef.lsp.ide.tokens;

/** Each is the standard token type of LSP with the same name, so that every theme has it. */
public enum Colour {
  KEYWORD,
  COMMENT,
  STRING,
  NUMBER,
  REGEXP,
  OPERATOR,
  DECORATOR,
  NAMESPACE,
  PROPERTY,
  FUNCTION,
  METHOD,
  MACRO,
  PARAMETER,
  VARIABLE,
  TYPE
}
