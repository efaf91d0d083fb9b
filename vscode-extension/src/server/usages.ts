import * as vscode from "vscode";
import type { ExecuteCommandSignature, Location, Position } from "vscode-languageclient/node";
import { toLocation } from "../locations";

/** Passes a command on to the server, and shows a usage lens's answer in the peek view. */
export async function peekUsages(
  command: string,
  args: unknown[],
  next: ExecuteCommandSignature,
): Promise<unknown> {
  const answer: unknown = await next(command, args);
  if (command === "proef.showUsages" && Array.isArray(answer)) {
    const at = args[0] as { uri: string; position: Position };
    const usages = (answer as Location[]).map(toLocation);
    await vscode.commands.executeCommand(
      "editor.action.showReferences",
      vscode.Uri.parse(at.uri),
      new vscode.Position(at.position.line, at.position.character),
      usages,
    );
  }
  return answer;
}
