import { type Node, type ParseError, parseTree } from "jsonc-parser";

/** A tree with offsets. `JSON.parse` would round large numbers and reorder or drop keys. */
export function parseJson(text: string): Node | undefined {
  if (!/^\s*[-\d"[{tfn]/.test(text)) return undefined;
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors, { disallowComments: true });
    return errors.length === 0 ? root : undefined;
  } catch {
    // Nested too deeply for the parser's stack: it is shown as text.
    return undefined;
  }
}

/** Gives XML or HTML that came on one line a line for each element. Other text stays as it is. */
export function indentMarkup(text: string): string {
  if (!text.startsWith("<") || text.trim().includes("\n")) return text;
  let depth = 0;
  const lines = text.split(/(?<=>)(?=<)/).map((line) => {
    const closes = line.startsWith("</");
    if (closes) depth = Math.max(depth - 1, 0);
    const indented = "  ".repeat(Math.min(depth, 20)) + line;
    if (/^<\w/.test(line) && !line.includes("</") && !line.endsWith("/>")) depth++;
    return indented;
  });
  return lines.join("\n");
}

/** Sixteen bytes to a line, from a string that holds one byte in each character. */
export function hexDump(bytes: string): string {
  const hex = (value: number, digits: number) => value.toString(16).padStart(digits, "0");
  const lines = [];
  for (let start = 0; start < bytes.length; start += 16) {
    const line = bytes.slice(start, start + 16);
    const codes = Array.from(line, (byte) => hex(byte.charCodeAt(0), 2)).join(" ");
    lines.push(`${hex(start, 4)}  ${codes.padEnd(47)}  ${line.replace(/[^ -~]/g, ".")}`);
  }
  return lines.join("\n");
}
