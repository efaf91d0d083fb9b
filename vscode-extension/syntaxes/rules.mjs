/** The start of a line, or of what is left of it once an enclosing rule took the indentation. */
export const START = String.raw`(?:^|\G)`;

/** Scopes for a rule's groups, from the first on. A list of rules colours a group's inside. */
export function groups(...scopes) {
  return Object.fromEntries(
    scopes.map((scope, i) => [i + 1, Array.isArray(scope) ? { patterns: scope } : { name: scope }]),
  );
}

/** A `${…}` reference, which proef resolves before Hurl sees the text. */
export const reference = {
  match: String.raw`(?<!\$)(\$\{)(?:(\w+)(:))?([^}]*)(\})`,
  captures: groups(
    "punctuation.definition.template-expression.begin.proef",
    "support.class.namespace.proef",
    "punctuation.separator.proef",
    "variable.other.proef",
    "punctuation.definition.template-expression.end.proef",
  ),
};
