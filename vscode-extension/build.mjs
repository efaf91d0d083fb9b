// Fills dist/ with everything that the extension loads. With --tests, compiles the tests instead.
import { build } from "esbuild";
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import feature from "./syntaxes/feature.mjs";
import hurl from "./syntaxes/hurl.mjs";
import { flat, nested } from "./syntaxes/pack.mjs";

// jsonc-parser's CommonJS build hides its imports from bundlers.
const common = { bundle: true, logLevel: "warning", mainFields: ["module", "main"] };
const node = { ...common, platform: "node", target: "node20" };

if (process.argv.includes("--tests")) {
  await rm("target/test", { recursive: true, force: true });
  await build({
    ...node,
    entryPoints: ["test/**/*.test.ts"],
    outbase: "test",
    outdir: "target/test",
    packages: "external",
    sourcemap: "inline",
  });
} else {
  await mkdir("dist/syntaxes", { recursive: true });
  await mkdir("target", { recursive: true });
  await Promise.all([
    build({
      ...node,
      entryPoints: ["src/extension.ts"],
      outdir: "dist",
      external: ["vscode"],
      minify: true,
      keepNames: true,
    }),
    build({
      ...common,
      entryPoints: { response: "webview/main.ts" },
      outdir: "dist",
      target: "es2022",
      minify: true,
    }),
    ...Object.entries({ feature, hurl, "pack-flat": flat, "pack-nested": nested }).map(
      ([name, grammar]) => writeFile(`dist/syntaxes/${name}.json`, JSON.stringify(grammar)),
    ),
    copyFile("../proef-lsp/target/proef.jar", "dist/proef.jar"),
    ...["LICENSE-MIT", "LICENSE-APACHE"].map((name) => copyFile(`../${name}`, `dist/${name}`)),
  ]);
}
