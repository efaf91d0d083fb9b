/** Keeps `$(name)` in a label from turning into an icon. */
export function plainLabel(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

/** Keeps `[text](command:…)` in a notification from turning into a link. It has no escape. */
export function plainNotice(text: string): string {
  return text.replaceAll("](", "]\u200B(");
}

/** Text for a terminal, where a control character from an API could move the cursor or worse. */
export function terminalText(text: string): string {
  return text
    .split(/\r?\n/)
    .map((line) => line.replace(/[^\P{Cc}\t]/gu, "\uFFFD"))
    .join("\r\n");
}

export function duration(ms: number): string {
  if (ms >= 1000) return `${(ms / 1000).toFixed(2)} s`;
  return `${ms < 10 ? Number(ms.toFixed(1)) : Math.round(ms)} ms`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
