import * as vscode from "vscode";
import type { ExecuteCommandSignature, Location, Position } from "vscode-languageclient/node";

/** Passes a command on to the server, and shows a usage lens's answer in the peek view. */
export async function peekUsages(
  command: string,
  args: unknown[],
  next: ExecuteCommandSignature,
): Promise<unknown> {
  const answer: unknown = await next(command, args);
  if (command === "proef.showUsages" && Array.isArray(answer)) {
    const at = args[0] as { uri: string; position: Position };
    const usages = (answer as Location[]).map(
      ({ uri, range }) =>
        new vscode.Location(
          vscode.Uri.parse(uri),
          new vscode.Range(position(range.start), position(range.end)),
        ),
    );
    await vscode.commands.executeCommand(
      "editor.action.showReferences",
      vscode.Uri.parse(at.uri),
      position(at.position),
      usages,
    );
  }
  return answer;
}

function position({ line, character }: Position): vscode.Position {
  return new vscode.Position(line, character);
}
