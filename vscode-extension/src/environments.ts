import * as vscode from "vscode";
import type { Projects } from "./projects";
import type { Project } from "./protocol";
import type { Server } from "./server/server";
import { plainLabel } from "./text";

/** Switches a project's environment, and gives the choice back to each new server. */
export class Environments {
  private readonly restored = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly projects: Projects,
    private readonly memory: vscode.Memento,
  ) {
    // A project may also appear while the server runs.
    const restore = () => this.restore().catch((error: unknown) => server.showError(error));
    server.onHealth(restore);
    server.onTestsChanged(restore);
  }

  async switch(): Promise<void> {
    const project = await this.projects.pick();
    if (!project) return;
    const choices = [...project.environments, undefined].map((environment) => ({
      label: environment === undefined ? "No profile" : plainLabel(environment),
      description: environment === project.environment ? "active" : "",
      environment: environment ?? null,
    }));
    const choice = await vscode.window.showQuickPick(choices, {
      title: `Environment of ${project.name}`,
      placeHolder: "Each [env.<name>] table in proef.toml is an environment",
    });
    if (!choice) return;
    await this.select(project, choice.environment);
    await this.memory.update(key(project), choice.environment);
  }

  private async restore(): Promise<void> {
    if (this.server.health !== "running") {
      this.restored.clear();
      return;
    }
    // All at once, so that they reach the server before a run that waited for it to start.
    const choices = this.projects.all.map(async (project) => {
      if (this.restored.has(project.uri)) return;
      this.restored.add(project.uri);
      const chosen = this.memory.get<string | null>(key(project));
      if (chosen === null || (chosen !== undefined && project.environments.includes(chosen))) {
        await this.select(project, chosen);
      }
    });
    await Promise.all(choices);
  }

  private async select({ uri }: Project, environment: string | null): Promise<void> {
    await this.server.request("workspace/executeCommand", {
      command: "proef.selectEnvironment",
      arguments: [{ uri, environment }],
    });
  }
}

function key(project: Project): string {
  return `environment ${project.uri}`;
}
