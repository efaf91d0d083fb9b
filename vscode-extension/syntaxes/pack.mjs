// Hurl inside the `hurl: |` blocks of a YAML file, for both YAML grammars that users have.
import { groups, START } from "./rules.mjs";

const block = {
  begin: String.raw`(?<!\S)(hurl)\s*(:)\s+(\|[-+\d]*)[ \t]*(#.*)?\n`,
  beginCaptures: groups(
    "entity.name.tag.yaml",
    "punctuation.separator.key-value.mapping.yaml",
    "keyword.control.flow.block-scalar.literal.yaml",
    "comment.line.number-sign.yaml",
  ),
  contentName: "meta.embedded.block.hurl",
};
const patterns = [{ include: "source.hurl.proef" }];
const outsideText = "-comment -string -meta.embedded";

/** VS Code's grammar takes a mapping's indentation off each line, and only the block has more. */
export const nested = {
  scopeName: "proef.pack.nested",
  injectionSelector: `L:source.yaml meta.mapping.yaml ${outsideText}`,
  patterns: [{ ...block, while: String.raw`\G(?= |$)`, patterns }],
};

/** Red Hat's grammar leaves lines whole, so the block's first line gives its indentation. */
export const flat = {
  scopeName: "proef.pack.flat",
  injectionSelector: `L:source.yaml -meta.mapping.yaml ${outsideText}`,
  patterns: [
    {
      ...block,
      end: String.raw`(?=\s*\S)`,
      applyEndPatternLast: true,
      patterns: [
        { begin: String.raw`\G( +)(?=\S)`, while: String.raw`${START}(?:\1|[ \t]*$)`, patterns },
      ],
    },
  ],
};
