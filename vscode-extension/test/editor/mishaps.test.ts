// Two projects in one window, and what the extension shows when Java, a run or the server fails.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { IN_EDITOR, launch } from "../support/launch";
import { onPath } from "../support/programs";
import { scratch, writeFiles } from "../support/scratch";

const NAME = `Say "hi" to a/b\\c 🌷 'é'`;

const PACK = `macros:
  fetch:
    match: "{path} is fetched"
    params: [path]
    steps:
      - hurl: |
          GET \${url:base}/\${vars:stage}/\${path}
          HTTP 200
  signIn:
    match: the user signs in
    steps:
      - hurl: |
          GET \${url:base}/session
          Authorization: Bearer \${secret:absent}
          HTTP 200
`;

test("mishaps in VS Code", IN_EDITOR, async (t) => {
  const paths: string[] = [];
  const api = createServer(({ url = "" }, response) => {
    paths.push(url);
    if (!url.endsWith("/silence")) response.writeHead(url.includes("/usual/db") ? 503 : 200).end();
  });
  await once(api.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    api.close();
    api.closeAllConnections();
  });
  const config = (run: string) => `[run]
suite = "suite"
${run}
[url]
base = "http://127.0.0.1:${(api.address() as AddressInfo).port}"
[http]
timeout-ms = 600000
[vars]
stage = "usual"
[env.staging.vars]
stage = "staging"
`;
  const folder = scratch();
  const jdk = scratch();
  writeFiles(folder, {
    ".vscode/settings.json": JSON.stringify({ "proef.java.home": join(folder, "jdk") }),
    "bank/proef.toml": config(""),
    "bank/suite/packs/api.yaml": PACK,
    "bank/suite/bank.feature": `Feature: Accounts
  Scenario: ${NAME}
    When greeting is fetched

  Scenario: Needs a secret
    When the user signs in

  Scenario: No answer
    When silence is fetched
`,
    "depot/proef.toml": config(`setup = "suite/setup.feature"`),
    "depot/suite/packs/api.yaml": PACK,
    "depot/suite/setup.feature": "Feature: Setup\n  Scenario: Seed\n    When db is fetched\n",
    "depot/suite/depot.feature": "Feature: Stock\n  Scenario: Count\n    When stock is fetched\n",
  });
  writeFiles(folder, { "jdk/bin/java": `#!/bin/sh\ntouch "${folder}/executed"\n` }, 0o755);
  const code = await launch(t, folder, { settings: { "proef.java.home": jdk } });
  const { page } = code;
  const message = (text: string) =>
    code.editor.locator(".test-error-content-widget", { hasText: text }).first();

  await code.step("without Java it says what to install, and takes no workspace's", async () => {
    await code.status("proef: stopped").waitFor();
    await code.command("Notifications: Show Notifications");
    await page.locator(".notifications-center", { hasText: "proef needs Java 17" }).waitFor();
    await code.command("Notifications: Clear All Notifications");
    assert.ok(!existsSync(join(folder, "executed")));
  });

  await code.step("once there is one, a click starts the server on both projects", async () => {
    const java = `#!/bin/sh
case "$*" in *" lsp") echo $$ >"${jdk}/pid" ;; esac
exec "${onPath("java")}" "$@"
`;
    writeFiles(jdk, { "bin/java": java }, 0o755);
    await code.status("proef: stopped").click();
    await code.open("bank/suite/bank.feature");
    await code.status("proef: no profile").waitFor();
    await code.command("Testing: Focus on Test Explorer View");
    await code.expandTests("depot", "suite", "Stock", "bank", "suite", "Accounts");
  });

  await code.step("a name may hold any character", async () => {
    await code.runTest(NAME);
    await code.testItem(NAME, "Passed").waitFor();
    assert.deepEqual(paths.splice(0), ["/usual/greeting"]);
  });

  await code.step("a refused run names the missing secret", async () => {
    await code.runTest("Needs a secret");
    await code.testItem("Needs a secret", "Errored").waitFor();
    await message("absent").waitFor();
  });

  await code.step("a failed setup shows on its own sentence", async () => {
    await code.runTest("Count");
    await code.testItem("Count", "Errored").waitFor();
    await code.open("depot/suite/setup.feature");
    await message("503").waitFor();
    assert.deepEqual(paths.splice(0), ["/usual/db"]);
  });

  await code.step("each project has its own environment", async () => {
    await code.status("proef: no profile").click();
    await code.choice("staging").click();
    await code.status("proef: staging").waitFor();
    await code.open("bank/suite/bank.feature");
    await code.status("proef: no profile").waitFor();
    await code.lens("Response").first().waitFor();
  });

  await code.step("a killed server ends its run, and the next has the environment", async () => {
    const asked = once(api, "request");
    await code.runTest("No answer");
    await asked;
    process.kill(Number(readFileSync(join(jdk, "pid"), "utf8")), "SIGKILL");
    await code.testItem("No answer", "Errored").waitFor();
    await code.runTest("Count");
    await code.testItem("Count", "Passed").waitFor();
    await code.screenshot("restarted");
    assert.deepEqual(paths, ["/usual/silence", "/staging/db", "/staging/stock"]);
  });

  await code.step("a changed setting reaches the server, and its text makes no link", async () => {
    await code.command("Notifications: Clear All Notifications");
    const settings = {
      "proef.envFile": "[absent](command:proef.showLog)",
      "proef.variables": { PROEF_ENV: "staging" },
    };
    writeFiles(folder, { ".vscode/settings.json": JSON.stringify(settings) });
    await code.open("bank/suite/bank.feature");
    await code.status("proef: staging").waitFor();
    await code.command("Notifications: Show Notifications");
    const text = page
      .locator(".notifications-center .notification-list-item-message", { hasText: "absent" })
      .first();
    await text.waitFor();
    assert.equal(await text.locator("a").count(), 0);
    await code.command("Notifications: Clear All Notifications");
  });

  await code.step("No profile holds for debugging too, whatever PROEF_ENV says", async () => {
    writeFiles(folder, { "bank/[absent](command:proef.showLog)": "" });
    await code.status("proef: staging").click();
    await code.choice("No profile").click();
    await code.status("proef: no profile").waitFor();
    await code.goToEndOf("greeting is fetched");
    const asked = once(api, "request");
    await code.command("Test: Debug Test at Cursor");
    await asked;
    assert.equal(paths.at(-1), "/usual/greeting");
  });
});
