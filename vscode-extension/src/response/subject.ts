import * as vscode from "vscode";
import type { ScenarioRef } from "../protocol";
import type { TestTree } from "../testing/tree";

/**
 * The scenario that Show Response is about. The explorer and the lens pass a test item, a failure
 * passes `{ test }`, and the palette and the editor's title leave it to the cursor.
 */
export function scenarioToShow(tree: TestTree, argument: unknown): ScenarioRef {
  const given = (argument ?? {}) as Partial<vscode.TestItem> & { test?: vscode.TestItem };
  const item = given.test ?? (given.children && (given as vscode.TestItem));
  const scenario = item ? tree.scenariosUnder([item])[0] : atCursor(tree);
  if (!scenario)
    throw new Error("Put the cursor in a scenario, or choose one in the Testing view.");
  return scenario.ref;
}

function atCursor(tree: TestTree) {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return undefined;
  const startsAbove = (item: vscode.TestItem | undefined) =>
    item?.range !== undefined && item.range.start.line <= editor.selection.active.line;
  const scenarios = tree.scenariosIn(editor.document.uri).sort((a, b) => line(a) - line(b));
  const above = scenarios.findLastIndex(({ item }) => startsAbove(item));
  const next = scenarios[above + 1];
  // In an outline's steps, the cursor is above the first of its rows.
  const entered = next?.item.parent !== scenarios[above]?.item.parent;
  return entered && startsAbove(next?.item.parent) ? next : (scenarios[above] ?? next);
}

function line({ item }: { item: vscode.TestItem }): number {
  return item.range?.start.line ?? 0;
}
