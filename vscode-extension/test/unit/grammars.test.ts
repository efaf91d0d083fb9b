import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, type IRawGrammar, Registry } from "vscode-textmate";
import { codeServer, skipWithout } from "../support/programs";

const onigLib = loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm")).then(
  () => ({
    createOnigScanner: (patterns: string[]) => new OnigScanner(patterns),
    createOnigString: (text: string) => new OnigString(text),
  }),
);

const read = (file: string) => JSON.parse(readFileSync(file, "utf8")) as IRawGrammar;
const ours = ["feature", "hurl", "pack-flat", "pack-nested"].map((name) =>
  read(`dist/syntaxes/${name}.json`),
);

/** Asserts that each piece of the text is a token, whose innermost scope starts as given. */
async function assertScopes(
  scopeName: string,
  text: string,
  expected: Record<string, string>,
  others: IRawGrammar[] = [],
): Promise<void> {
  const all = [...ours, ...others];
  const grammar = await new Registry({
    onigLib,
    loadGrammar: (name) => Promise.resolve(all.find((it) => it.scopeName === name)),
    getInjections: (name) =>
      name === "source.yaml" ? ["proef.pack.flat", "proef.pack.nested"] : [],
  }).loadGrammar(scopeName);
  assert.ok(grammar);
  const scopes = new Map<string, string | undefined>();
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const token of tokens) {
      scopes.set(line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1));
    }
    state = ruleStack;
  }
  const actual = Object.entries(expected).map(([piece, scope]) => {
    const found = scopes.get(piece);
    return [piece, found?.startsWith(scope) ? scope : found];
  });
  assert.deepEqual(Object.fromEntries(actual), expected);
}

test("a feature", () =>
  assertScopes(
    "text.gherkin.proef",
    `@smoke
Feature: Orders
  Scenario Outline: Buying
    Given a note: "hello" for <who>
      """
      When this is text
      """
    Examples:
      | Ada |`,
    {
      "@smoke": "entity.name.type.tag",
      "Scenario Outline:": "storage.type",
      Buying: "entity.name.function",
      Given: "keyword.control",
      hello: "string",
      "<who>": "variable",
      "When this is text": "string",
      Ada: "string",
    },
  ));

test("a feature has the keywords of its own language", () =>
  assertScopes(
    "text.gherkin.proef",
    "# language: fr\nFonctionnalité: F\n  Étant donné que x\n  Lorsqu'il y\n  Given z",
    {
      "Fonctionnalité:": "storage.type",
      "Étant donné que": "keyword.control",
      "Lorsqu'": "keyword.control",
      "Given z": "text.gherkin",
    },
  ));

test("a Hurl file", () =>
  assertScopes(
    "source.hurl.proef",
    `# @proef orders.get
POST {{base}}/orders # why
Accept: text/plain
{"qty": 2}
HTTP 201
[Captures]
id: header "Location"
[Asserts]
jsonpath "$.items" count >= 1`,
    {
      "orders.get": "entity.name.function",
      POST: "keyword",
      base: "variable",
      "# why": "comment",
      Accept: "support.type",
      '"qty"': "support.type",
      "201": "constant.numeric",
      "[Asserts]": "entity.name.type",
      id: "variable.other.capture",
      jsonpath: "support.function.query",
      count: "support.function.filter",
      ">=": "keyword.operator",
    },
  ));

const PACK = `macros:
  ping:
    steps:
      - hurl: |
          GET \${url:base}/ping

          HTTP 200
        name: after
      - optional: true
        hurl: |-
          DELETE /x
  fine:
    expect:
      - hurl: |
          status == 204
    description: last`;

const IN_PACK = {
  GET: "keyword.control.method",
  base: "variable.other.proef",
  HTTP: "keyword.control.version",
  name: "entity.name.tag",
  optional: "entity.name.tag",
  DELETE: "keyword.control.method",
  fine: "entity.name.tag",
  status: "support.function.query",
  description: "entity.name.tag",
};

test("Hurl in a pack, under VS Code's YAML grammar", { skip: skipWithout("code-server") }, () => {
  const folder = join(codeServer().home, "lib/vscode/extensions/yaml/syntaxes");
  const yaml = ["yaml", "yaml-1.2", "yaml-embedded"].map((name) =>
    read(join(folder, `${name}.tmLanguage.json`)),
  );
  return assertScopes("source.yaml", PACK, IN_PACK, yaml);
});

test("Hurl in a pack, under a YAML grammar that leaves indentation alone", () => {
  const flat = {
    scopeName: "source.yaml",
    patterns: [{ match: "\\w+(?=:)", name: "entity.name.tag" }],
  };
  return assertScopes("source.yaml", PACK, IN_PACK, [flat as unknown as IRawGrammar]);
});
