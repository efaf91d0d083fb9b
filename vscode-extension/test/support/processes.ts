import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Service {
  url: string;
  stop(): Promise<void>;
}

/** Starts a program, and waits until it prints a loopback URL that `announcement` captures. */
export async function startService(
  [command = "", ...args]: string[],
  announcement: RegExp,
  env = process.env,
): Promise<Service> {
  // In a process group of its own, so that its children stop with it.
  const child = spawn(command, args, { env, detached: true });
  const exited = once(child, "exit");
  const kill = () => {
    if (child.pid && child.exitCode === null && !child.signalCode) process.kill(-child.pid, 9);
  };
  process.once("exit", kill);
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data: Buffer) => {
        const found = announcement.exec((output += data.toString()))?.[1];
        if (found) resolve(found);
      });
    }
    exited.then(() => reject(new Error(`${command} ended early:\n${output}`)), reject);
  });
  return {
    url,
    stop: async () => {
      kill();
      await exited;
    },
  };
}
