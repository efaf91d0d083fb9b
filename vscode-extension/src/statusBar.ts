import * as vscode from "vscode";
import type { Projects } from "./projects";
import type { Server } from "./server/server";
import { plainLabel } from "./text";

/** Shows the server's health and, while it is well, the active environment. */
export function showStatus(server: Server, projects: Projects): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "proef";

  function show(text: string, tooltip: string, command: string): void {
    Object.assign(item, { text, tooltip, command });
    item.backgroundColor =
      server.health === "stopped"
        ? new vscode.ThemeColor("statusBarItem.errorBackground")
        : undefined;
    item.show();
  }

  function update(): void {
    if (server.health === "starting") {
      show("$(loading~spin) proef", "The proef server is starting", "proef.showLog");
    } else if (server.health === "stopped") {
      show("$(error) proef: stopped", "Restart the proef server", "proef.restartServer");
    } else if (!vscode.workspace.isTrusted) {
      show("$(shield) proef: restricted", "Trust the workspace to run", "workbench.trust.manage");
    } else {
      const project = projects.current();
      const environment = project ? `: ${plainLabel(project.environment ?? "no profile")}` : "";
      show(`$(beaker) proef${environment}`, "Switch environment", "proef.switchEnvironment");
    }
  }

  return vscode.Disposable.from(
    item,
    server.onHealth(update),
    projects.onChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}
