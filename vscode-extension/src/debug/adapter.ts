import { resolve } from "node:path";
import * as vscode from "vscode";
import type { Projects } from "../projects";
import type { Server } from "../server/server";

export const DEBUG_TYPE = "proef";

/** Starts `proef dap` for each session, under the environment that a run would have. */
export function addAdapter(server: Server, projects: Projects): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
      async createDebugAdapterDescriptor({ workspaceFolder }) {
        const { command, args, options } = (await server.launcher()).service("dap");
        return new vscode.DebugAdapterExecutable(command, args, {
          env: options.env as Record<string, string>,
          ...(workspaceFolder && { cwd: workspaceFolder.uri.fsPath }),
        });
      },
    }),
    vscode.debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
      resolveDebugConfiguration: (_, given) => (given.type ? given : atCursor()),
      resolveDebugConfigurationWithSubstitutedVariables: (folder, given) =>
        withSettings(given, folder, projects),
    }),
  );
}

/** F5 without a launch.json. */
function atCursor(): vscode.DebugConfiguration {
  return {
    type: DEBUG_TYPE,
    request: "launch",
    name: "Scenario at the cursor",
    file: "${file}",
    line: "${lineNumber}",
  };
}

function withSettings(
  given: vscode.DebugConfiguration,
  folder: vscode.WorkspaceFolder | undefined,
  projects: Projects,
): vscode.DebugConfiguration {
  if (typeof given.file !== "string") return given;
  const file = vscode.Uri.file(resolve(folder?.uri.fsPath ?? "", given.file));
  const settings = vscode.workspace.getConfiguration("proef", file);
  const project = projects.around(file);
  return {
    // Null stands for "No profile", which wins over PROEF_ENV.
    env: project && (project.environment ?? null),
    envFile: settings.get<string>("envFile"),
    ...given,
    variables: { ...settings.get<object>("variables"), ...(given.variables as object | undefined) },
  };
}
