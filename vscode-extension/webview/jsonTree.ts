import { getNodePath, type Node } from "jsonc-parser";
import { el } from "./dom";

/** How many members appear at a time, and roughly how many rows are open at the start. */
const PAGE = 200;

type Pick = (path: (string | number)[], json: string) => void;

interface Row {
  activate(): void;
  expand?(open: boolean): void;
}

/** Pretty-printed JSON as an ARIA tree. Rows are built as they are opened, so size costs little. */
export class JsonTree {
  readonly element = el("div", "body json");
  private readonly rows = new WeakMap<Element, Row>();
  private rowsToOpen = PAGE;
  private current: HTMLElement;

  constructor(
    private readonly text: string,
    root: Node,
    private readonly pick?: Pick,
  ) {
    this.element.role = "tree";
    this.element.ariaLabel = "JSON body";
    this.element.classList.toggle("pickable", pick !== undefined);
    this.current = this.item(root, true);
    this.current.tabIndex = 0;
    this.element.append(this.current);
    this.element.addEventListener("click", (event) => this.click(event.target as HTMLElement));
    this.element.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && this.press(event.key)) event.preventDefault();
    });
  }

  private item(member: Node, last: boolean): HTMLElement {
    const [key, node = member] = member.type === "property" ? (member.children ?? []) : [];
    this.rowsToOpen--;
    const comma = last ? "" : ",";
    const line = el("div", "line", key && el("span", "key", this.source(key)), key && ": ");
    const row: Row = { activate: () => this.pick?.(getNodePath(node), this.source(node)) };
    const item = this.treeItem(line, row);
    const members = node.children ?? [];
    if (members.length === 0) {
      line.append(el("span", `value ${node.type}`, this.source(node)), comma);
      return item;
    }

    const [open, close] = node.type === "array" ? ["[", "]"] : ["{", "}"];
    const count = `${members.length} ${node.type === "array" ? "item" : "key"}`;
    const folded = el("span", "muted", ` ${count}${members.length > 1 ? "s" : ""} `);
    line.prepend(el("span", "twisty"));
    line.append(el("span", "value", open), el("span", "folded", folded, close + comma));
    const group = el("div", "members");
    group.role = "group";
    item.append(group, el("div", "close", close + comma));
    row.expand = (expanded) => {
      item.ariaExpanded = String(expanded);
      if (expanded && !group.hasChildNodes()) this.addPage(group, members, 0);
    };
    row.expand(this.rowsToOpen > 0);
    return item;
  }

  private addPage(group: HTMLElement, members: Node[], start: number): void {
    const page = members.slice(start, start + PAGE);
    const rest = members.length - start - page.length;
    group.append(...page.map((member) => this.item(member, member === members.at(-1))));
    if (rest === 0) return;
    const more = this.treeItem(el("div", "line", el("span", "value more", `${rest} more…`)), {
      activate: () => {
        this.addPage(group, members, start + PAGE);
        this.focus(more.nextElementSibling);
        more.remove();
      },
    });
    group.append(more);
  }

  private treeItem(line: HTMLElement, row: Row): HTMLElement {
    const item = el("div", "", line);
    item.role = "treeitem";
    item.tabIndex = -1;
    this.rows.set(item, row);
    return item;
  }

  private click(target: HTMLElement): void {
    const item = target.closest("[role=treeitem]");
    if (!item || getSelection()?.isCollapsed === false) return;
    this.focus(item);
    if (target.matches(".value, .key")) this.rows.get(item)?.activate();
    else if (target.closest(".line")) this.rows.get(item)?.expand?.(item.ariaExpanded !== "true");
  }

  private press(key: string): boolean {
    const row = this.rows.get(this.current);
    const expanded = this.current.ariaExpanded;
    const visible = [...this.element.querySelectorAll("[role=treeitem]")].filter((item) =>
      item.checkVisibility(),
    );
    const index = visible.indexOf(this.current);
    if (key === "Enter" || key === " ") row?.activate();
    else if (key === "ArrowRight" && expanded === "false") row?.expand?.(true);
    else if (key === "ArrowLeft" && expanded === "true") row?.expand?.(false);
    else if (key === "ArrowLeft")
      this.focus(this.current.parentElement?.closest("[role=treeitem]"));
    else if (key === "ArrowDown" || (key === "ArrowRight" && expanded))
      this.focus(visible[index + 1]);
    else if (key === "ArrowUp") this.focus(visible[index - 1]);
    else if (key === "Home") this.focus(visible[0]);
    else if (key === "End") this.focus(visible.at(-1));
    else return false;
    return true;
  }

  private focus(item: Element | null | undefined): void {
    if (!(item instanceof HTMLElement)) return;
    this.current.tabIndex = -1;
    this.current = item;
    item.tabIndex = 0;
    item.focus({ preventScroll: true });
    item.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  private source({ offset, length }: Node): string {
    return this.text.slice(offset, offset + length);
  }
}
