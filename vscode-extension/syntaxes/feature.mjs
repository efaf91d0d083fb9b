// Gherkin, with the keywords of the language that a file names in its `# language:` line.
import { dialects } from "@cucumber/gherkin";
import { groups, reference } from "./rules.mjs";

const HEADINGS = ["feature", "rule", "background", "scenario", "scenarioOutline", "examples"];
const STEPS = ["given", "when", "then", "and", "but"];

const placeholder = { match: "<[^<>]*>", name: "variable.parameter.gherkin" };

function keywords(dialect, kinds) {
  return [...new Set(kinds.flatMap((kind) => dialect[kind]))]
    .sort((a, b) => b.length - a.length)
    .map((keyword) => keyword.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join("|");
}

function lines(dialect) {
  return [
    { include: "#anyLanguage" },
    {
      match: String.raw`^\s*((?:${keywords(dialect, HEADINGS)}):)(.*)`,
      captures: groups("storage.type.heading.gherkin", [{ include: "#title" }]),
    },
    {
      match: String.raw`^\s*(${keywords(dialect, STEPS)})(.*)`,
      captures: groups("keyword.control.step.gherkin", [{ include: "#sentence" }]),
    },
  ];
}

export default {
  scopeName: "text.gherkin.proef",
  patterns: [
    ...Object.entries(dialects).map(([code, dialect]) => ({
      begin: String.raw`^\s*#\s*language\s*:\s*${code}\s*$`,
      beginCaptures: { 0: { name: "comment.line.number-sign.gherkin" } },
      while: "^",
      patterns: lines(dialect),
    })),
    ...lines(dialects.en),
  ],
  repository: {
    anyLanguage: {
      patterns: [
        { match: String.raw`^\s*#.*`, name: "comment.line.number-sign.gherkin" },
        {
          match: String.raw`^\s*(@.*?)(\s#.*)?$`,
          captures: groups("entity.name.type.tag.gherkin", "comment.line.number-sign.gherkin"),
        },
        {
          begin: '^\\s*("""|```)',
          end: String.raw`^\s*\1`,
          name: "string.quoted.docstring.gherkin",
          patterns: [placeholder, reference],
        },
        {
          begin: String.raw`^\s*(?=\|)`,
          end: "$",
          patterns: [
            { match: String.raw`\\.`, name: "constant.character.escape.gherkin" },
            { match: String.raw`\|`, name: "punctuation.separator.table.gherkin" },
            placeholder,
            reference,
            { match: String.raw`[^|\\\s][^|\\<$\n]*`, name: "string.unquoted.cell.gherkin" },
          ],
        },
      ],
    },
    title: {
      patterns: [placeholder, { match: "[^<]+", name: "entity.name.function.title.gherkin" }],
    },
    sentence: {
      patterns: [
        placeholder,
        reference,
        {
          match: '"([^"]*)"',
          name: "string.quoted.double.gherkin",
          captures: groups([placeholder, reference]),
        },
        { match: String.raw`(?<![\w.])-?\d+(?:\.\d+)?\b`, name: "constant.numeric.gherkin" },
      ],
    },
  },
};
