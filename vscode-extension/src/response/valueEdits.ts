import * as vscode from "vscode";
import { reveal, toRange } from "../locations";
import type { ValueEditsParams } from "../protocol";
import type { Server } from "../server/server";
import { plainLabel } from "../text";

/** Offers the asserts and the capture for a value of a response, and writes the chosen one. */
export async function offerEdits(server: Server, value: ValueEditsParams): Promise<void> {
  const { target, offers, captureName } = await server.request("proef/valueEdits", value);
  const choice = await vscode.window.showQuickPick(
    offers.map((offer, index) => ({
      label: plainLabel(offer.line),
      description: offer.kind,
      iconPath: new vscode.ThemeIcon(offer.kind === "assert" ? "check" : "symbol-variable"),
      index,
    })),
    { title: `Add to ${target}`, placeHolder: "Choose an assert or a capture" },
  );
  if (!choice) return;
  const name = choice.description === "capture" ? await askName(captureName) : captureName;
  if (!name) return;

  // Asked again, since the file may have changed while the user was choosing.
  const fresh = await server.request("proef/valueEdits", { ...value, captureName: name });
  const offer = fresh.offers[choice.index];
  const uri = vscode.Uri.parse(fresh.uri);
  const edit = new vscode.WorkspaceEdit();
  if (offer) edit.replace(uri, toRange(offer.edit.range), offer.edit.newText);
  if (!offer || !(await vscode.workspace.applyEdit(edit))) {
    throw new Error(`Could not change ${target}.`);
  }
  const document = await vscode.workspace.openTextDocument(uri);
  const start = document.offsetAt(toRange(offer.edit.range).start);
  const line = start + offer.edit.newText.lastIndexOf(offer.line);
  await reveal(
    uri,
    new vscode.Range(document.positionAt(line), document.positionAt(line + offer.line.length)),
  );
}

function askName(value: string): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: "Name of the capture",
    prompt: "Later steps read it as {{name}}",
    value,
    validateInput: (text) =>
      /^[A-Za-z][\w-]*$/.test(text) ? undefined : "Use a letter, then letters, digits, _ or -.",
  });
}
