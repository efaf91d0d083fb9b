import { join } from "node:path";
import type { TestContext } from "node:test";
import { startService } from "./processes";
import { scratch } from "./scratch";

/** A copy of the example with its API up, and the environment under which it finds its secret. */
export async function example(
  test: TestContext,
): Promise<{ folder: string; url: string; env: NodeJS.ProcessEnv }> {
  const home = scratch();
  const folder = join(home, "tasks-api");
  const env = { PROEF_CONFIG_DIR: home };
  const api = await startService(
    ["java", "-jar", "dist/proef.jar", "demo", folder, "--serve", "--port=0"],
    /API is at (http:\S+) until/,
    { ...process.env, ...env },
  );
  test.after(() => api.stop());
  return { folder, url: api.url, env };
}
