// Commands that run the bundled command line.
import * as vscode from "vscode";
import type { Projects } from "./projects";
import type { Server } from "./server/server";

export async function createSuite(server: Server): Promise<void> {
  requireTrust();
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error("Open a folder first: the suite is created in it.");
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  if (!folder) return;
  await (await server.launcher()).run(["init"], folder.uri.fsPath);
  const features = new vscode.RelativePattern(folder, "suite/*.feature");
  const [feature] = await vscode.workspace.findFiles(features, null, 1);
  await vscode.window.showTextDocument(feature ?? vscode.Uri.joinPath(folder.uri, "proef.toml"));
}

export async function setSecret(server: Server, projects: Projects): Promise<void> {
  requireTrust();
  const project = await projects.pick();
  if (!project) return;
  const name = await vscode.window.showInputBox({
    title: `Set a secret of ${project.name}`,
    prompt: "Its name, as in ${secret:name}",
    ignoreFocusOut: true,
    validateInput: (text) => (/[\s{}]/.test(text) ? "A name has no spaces or braces." : undefined),
  });
  if (!name) return;
  const value = await vscode.window.showInputBox({
    title: `Value of ${name}`,
    prompt: "It is stored encrypted, in .proef-secrets.json",
    password: true,
    ignoreFocusOut: true,
  });
  if (value === undefined) return;
  // Through stdin, since other users of the machine can read a command line.
  const root = vscode.Uri.parse(project.uri).fsPath;
  await (await server.launcher()).run(["secret", "set", "--stdin", "--", name], root, value);
  void vscode.window.showInformationMessage(`Stored the secret ${name}.`);
}

function requireTrust(): void {
  if (!vscode.workspace.isTrusted) throw new Error("Trust this workspace first.");
}
