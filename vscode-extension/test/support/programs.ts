import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** A test's `skip` option: the reason when a program is absent, which PROEF_TEST_ALL forbids. */
export function skipWithout(...programs: string[]): string | false {
  const absent = programs.filter((name) => !onPath(name));
  if (absent.length === 0) return false;
  const reason = `not on the PATH: ${absent.join(", ")}`;
  if (process.env.PROEF_TEST_ALL !== undefined) throw new Error(reason);
  return reason;
}

/**
 * The code-server on the PATH. conda-forge's wrapper takes any `node` and splits its arguments at
 * spaces, so the installation's own node and entry point are used directly.
 */
export function codeServer(): { node: string; home: string } {
  const prefix = dirname(dirname(realpathSync(onPath("code-server") ?? "code-server")));
  const conda = join(prefix, "share/code-server");
  return existsSync(conda)
    ? { node: join(prefix, "bin/node"), home: conda }
    : { node: join(prefix, "lib/node"), home: prefix };
}
