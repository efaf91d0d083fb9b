import type { Body } from "../src/protocol";
import { type Child, el, send } from "./dom";
import { JsonTree } from "./jsonTree";
import { hexDump, indentMarkup, parseJson } from "./pretty";

const HEX_BYTES = 4096;

export function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20
    ? `${(bytes / 1024).toFixed(1)} KiB`
    : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** With `entry`, picking a JSON value offers an assert or a capture for that entry. */
export function bodyView({ text, base64 = "", truncated, size }: Body, entry?: number): Child[] {
  const cut = el("p", "note", "Only the start of this body is shown.");
  if (text === undefined) {
    const dump = hexDump(atob(base64).slice(0, HEX_BYTES));
    return [el("pre", "body", dump), size > HEX_BYTES && cut];
  }
  const root = parseJson(text);
  if (!root) return [el("pre", "body", indentMarkup(text)), truncated && cut];
  if (entry === undefined) return [new JsonTree(text, root).element];
  const tree = new JsonTree(text, root, (path, json) =>
    send({ kind: "pick", value: { entry, path, json } }),
  );
  return [
    tree.element,
    el("p", "hint", "Click a value, or press Enter on it, to assert or capture it."),
  ];
}
