import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";

const OLDEST = 17;
const PROGRAM = process.platform === "win32" ? "java.exe" : "java";

export interface Java {
  program: string;
  /** All that `java -version` prints, which tells one build from another. */
  build: string;
}

/** No usable Java was found. The message says what to do. */
export class NoJava extends Error {}

/**
 * Finds Java in the configured folder or, without one, in the `bundled` folder, in `JAVA_HOME` and
 * then on the `PATH`. Relative paths are left out: they would let the open folder supply the
 * program.
 */
export async function findJava(
  configured: string,
  bundled: string,
  env: NodeJS.ProcessEnv,
): Promise<Java> {
  const folders = configured
    ? [join(configured, "bin")]
    : [
        join(bundled, "bin"),
        join(env.JAVA_HOME ?? "", "bin"),
        ...(env.PATH ?? "").split(delimiter),
      ];
  const programs = folders.filter(isAbsolute).map((folder) => join(folder, PROGRAM));
  let tooOld = "";
  for (const program of new Set(programs.filter(existsSync))) {
    const build = await buildOf(program);
    const release = Number(/version "(?:1\.)?(\d+)/.exec(build)?.[1]);
    if (release >= OLDEST) return { program, build };
    if (release > 0) tooOld ||= `${program} is Java ${release}`;
  }
  const found =
    tooOld ||
    (configured
      ? `the setting proef.java.home names ${configured}, which has no working bin/${PROGRAM}`
      : "there is none in JAVA_HOME or on the PATH");
  throw new NoJava(
    `proef needs Java ${OLDEST} or later, but ${found}. ` +
      "Install a JDK such as Eclipse Temurin, or set proef.java.home to the folder of one.",
  );
}

async function buildOf(program: string): Promise<string> {
  try {
    return (await promisify(execFile)(program, ["-version"], { timeout: 60_000 })).stderr;
  } catch {
    // macOS has a /usr/bin/java that only fails while no JDK is installed.
    return "";
  }
}
