import * as vscode from "vscode";
import { uriKey } from "./locations";
import type { Project } from "./protocol";
import type { Server } from "./server/server";
import { plainLabel } from "./text";

/** The projects that the server found, and the one that the user is working in. */
export class Projects {
  all: Project[] = [];

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onChange = this.changed.event;

  constructor(server: Server) {
    server.onTestsChanged(({ projects }) => {
      if (JSON.stringify(projects) === JSON.stringify(this.all)) return;
      this.all = projects;
      this.changed.fire();
    });
  }

  /** The innermost project around a file. */
  around(file: vscode.Uri): Project | undefined {
    const path = file.toString();
    return this.all
      .filter(({ uri }) => path.startsWith(uriKey(uri).replace(/\/?$/, "/")))
      .sort((a, b) => b.uri.length - a.uri.length)[0];
  }

  /** The project of the active editor, or the only one. */
  current(): Project | undefined {
    const file = vscode.window.activeTextEditor?.document.uri;
    return (file && this.around(file)) ?? (this.all.length === 1 ? this.all[0] : undefined);
  }

  /** The current project, or else the user's choice. */
  async pick(): Promise<Project | undefined> {
    if (this.all.length === 0) throw new Error("No proef project is loaded.");
    const choices = this.all.map((project) => ({
      label: plainLabel(project.name),
      description: vscode.Uri.parse(project.uri).fsPath,
      project,
    }));
    return (
      this.current() ?? (await vscode.window.showQuickPick(choices, { title: "Project" }))?.project
    );
  }
}
