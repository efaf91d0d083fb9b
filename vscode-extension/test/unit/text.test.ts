import assert from "node:assert/strict";
import { test } from "node:test";
import { plainLabel, terminalText } from "../../src/text";
import { hexDump, indentMarkup, parseJson } from "../../webview/pretty";

test("a name cannot become an icon", () => {
  assert.equal(plainLabel("costs $(zap) and $5"), "costs \\$(zap) and $5");
});

test("an API cannot steer the terminal", () => {
  assert.equal(terminalText("a\x1b[2J\x9b\tb\rc\r\nd\ne"), "a\uFFFD[2J\uFFFD\tb\uFFFDc\r\nd\r\ne");
});

test("only strict JSON becomes a tree, and a repeated key stays", () => {
  assert.equal(parseJson(' {"a": 1, "a": 2}')?.children?.length, 2);
  for (const text of ["", "[1,]", '{"a": 1} // x', "{", "200 OK", "[".repeat(100_000)]) {
    assert.equal(parseJson(text), undefined);
  }
});

test("markup on one line is indented, and other text is left alone", () => {
  assert.equal(indentMarkup("<a><b>x</b><c/></a>"), "<a>\n  <b>x</b>\n  <c/>\n</a>");
  assert.equal(indentMarkup("<a>\n<b/><b/></a>"), "<a>\n<b/><b/></a>");
  assert.equal(indentMarkup("1 ><2"), "1 ><2");
});

test("bytes are shown in hexadecimal", () => {
  assert.equal(hexDump("\x89PNG"), `0000  ${"89 50 4e 47".padEnd(47)}  .PNG`);
});
