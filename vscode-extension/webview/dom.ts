import type { FromView } from "../src/response/messages";

declare function acquireVsCodeApi(): { postMessage(message: FromView): void };

const host = acquireVsCodeApi();

export function send(message: FromView): void {
  host.postMessage(message);
}

export type Child = Node | string | false | undefined;

/** Makes an element. A string always becomes a text node, which keeps an API's bytes text. */
export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

export function button(className: string, label: string, act: () => void): HTMLButtonElement {
  const element = el("button", className, label);
  element.addEventListener("click", act);
  return element;
}

/** A section that opens and closes, and builds its content when it is first opened. */
export function fold(
  className: string,
  summary: Child[],
  open: boolean,
  content: () => Child[],
): HTMLDetailsElement {
  const details = el("details", className, el("summary", "", ...summary));
  const build = () => details.append(el("div", "content", ...content()));
  details.open = open;
  if (open) build();
  else details.addEventListener("toggle", build, { once: true });
  return details;
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}
