// node with-runtime.mjs RUNTIME VSIX packages the built extension for this platform, with a Java.
import { createVSIX } from "@vscode/vsce";
import { cp, rm } from "node:fs/promises";

const [runtime, packagePath] = process.argv.slice(2);
const cwd = "target/with-runtime";

await rm(cwd, { recursive: true, force: true });
for (const name of ["package.json", "README.md", ".vscodeignore", "dist"]) {
  await cp(name, `${cwd}/${name}`, { recursive: true });
}
await cp(runtime, `${cwd}/dist/runtime`, { recursive: true, dereference: true });
await createVSIX({
  cwd,
  packagePath,
  target: `${process.platform}-${process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
