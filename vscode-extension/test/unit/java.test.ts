import assert from "node:assert/strict";
import { delimiter, join, relative } from "node:path";
import { test } from "node:test";
import { findJava } from "../../src/server/java";
import { scratch, writeFiles } from "../support/scratch";

const posix = { skip: process.platform === "win32" && "the stand-ins for Java are shell scripts" };
const root = scratch();
const home = (name: string) => join(root, name);
const path = (...names: string[]) => names.map((name) => join(root, name, "bin")).join(delimiter);
const prints = (line: string) => `#!/bin/sh\necho '${line}' >&2\n`;
writeFiles(
  root,
  {
    "8/bin/java": prints('java version "1.8.0_402"'),
    "17/bin/java": prints('openjdk version "17.0.15" 2025-04-15'),
    "25/bin/java": prints('Picked up JAVA_TOOL_OPTIONS: -Da=1\nopenjdk version "25-ea"'),
    "stub/bin/java": "#!/bin/sh\nexit 1\n",
  },
  0o755,
);

async function found(
  configured: string,
  env: NodeJS.ProcessEnv,
  bundled = "absent",
): Promise<string> {
  return relative(root, (await findJava(configured, home(bundled), env)).program);
}

test("the setting wins over JAVA_HOME, and JAVA_HOME over the PATH", posix, async () => {
  assert.equal(await found(home("25"), { JAVA_HOME: home("17") }), "25/bin/java");
  assert.equal(await found("", { JAVA_HOME: home("17"), PATH: path("25") }), "17/bin/java");
});

test("a bundled runtime that works gives way to the setting alone", posix, async () => {
  assert.equal(await found("", { JAVA_HOME: home("25") }, "17"), "17/bin/java");
  assert.equal(await found(home("25"), {}, "17"), "25/bin/java");
  assert.equal(await found("", { JAVA_HOME: home("25") }, "stub"), "25/bin/java");
});

test("an old or broken Java is passed over", posix, async () => {
  const env = { JAVA_HOME: home("8"), PATH: path("absent", "stub", "17") };
  assert.equal(await found("", env), "17/bin/java");
});

test("without a usable Java, the message says what was found and what to do", posix, async () => {
  await assert.rejects(found("", { PATH: path("8") }), /8.bin.java is Java 8\. Install a JDK/);
  await assert.rejects(found("", {}), /none in JAVA_HOME or on the PATH/);
  await assert.rejects(found(home("typo"), { PATH: path("17") }), /proef.java.home names .*typo/);
});

test("a relative path never supplies the program", posix, async () => {
  const nearby = relative(process.cwd(), home("17"));
  await assert.rejects(found("", { JAVA_HOME: nearby, PATH: join(nearby, "bin") }));
  await assert.rejects(found(nearby, {}));
});
