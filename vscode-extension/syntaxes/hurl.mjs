// Hurl, judged line by line: an `expect:` block holds asserts with no request or section above.
import { groups, reference, START } from "./rules.mjs";

const QUERIES =
  "status|version|url|ip|header|certificate|cookie|body|xpath|jsonpath|regex|variable|duration|" +
  "rawbytes|bytes|sha256|md5|redirects";
const PREDICATES =
  String.raw`==|!=|>=|<=|>|<|` +
  String.raw`\b(?:not|startsWith|endsWith|contains|includes|matches|exists|is[A-Z]\w*)\b`;

const inText = [{ include: "#template" }];
const comment = { match: String.raw`(?<!\\)#.*`, name: "comment.line.number-sign.hurl" };
const text = (name) => [comment, ...inText, { match: String.raw`\\.|[^\s#][^#{$\\]*`, name }];

export default {
  scopeName: "source.hurl.proef",
  patterns: [
    {
      match: String.raw`${START}\s*(#)\s*(@proef)\s+([^\s#]+)`,
      captures: groups(
        "comment.line.number-sign.hurl",
        "storage.type.annotation.hurl",
        "entity.name.function.fragment.hurl",
      ),
    },
    { begin: "```", end: "```", name: "string.quoted.multiline.hurl", patterns: inText },
    {
      match: String.raw`${START}\s*(HTTP(?:/[\d.]+)?)\s+(\d+|\*)?`,
      captures: groups("keyword.control.version.hurl", "constant.numeric.status.hurl"),
    },
    {
      match: String.raw`${START}\s*([A-Z]{3,})[ \t]+(.*)`,
      captures: groups("keyword.control.method.hurl", text("string.unquoted.url.hurl")),
    },
    {
      match: String.raw`${START}\s*(\[[A-Z][A-Za-z]+\])`,
      captures: groups("entity.name.type.section.hurl"),
    },
    {
      match: String.raw`${START}\s*(?:([\w-]+)\s*:\s*(?=(?:${QUERIES})(?:\s|$)))?(${QUERIES})(?=\s|$)(.*)`,
      captures: groups("variable.other.capture.hurl", "support.function.query.hurl", [
        { include: "#value" },
        { match: String.raw`/(?:\\.|[^/\\])+/`, name: "string.regexp.hurl" },
        { match: PREDICATES, name: "keyword.operator.expression.predicate.hurl" },
        { match: String.raw`\b[a-z]\w*`, name: "support.function.filter.hurl" },
      ]),
    },
    {
      match: String.raw`${START}\s*([\w.@][\w.@\[\]-]*)\s*:(.*)`,
      captures: groups("support.type.property-name.hurl", text("string.unquoted.value.hurl")),
    },
    { match: String.raw`"(?:\\.|[^"\\])*"(?=\s*:)`, name: "support.type.property-name.hurl" },
    { include: "#value" },
  ],
  repository: {
    template: {
      patterns: [
        reference,
        {
          match: String.raw`(\{\{)([^{}]*)(\}\})`,
          captures: groups(
            "punctuation.definition.template-expression.begin.hurl",
            "variable.other.hurl",
            "punctuation.definition.template-expression.end.hurl",
          ),
        },
      ],
    },
    value: {
      patterns: [
        comment,
        ...inText,
        {
          begin: '(["`])',
          end: String.raw`\1|$`,
          name: "string.quoted.hurl",
          patterns: [{ match: String.raw`\\.`, name: "constant.character.escape.hurl" }, ...inText],
        },
        { match: String.raw`\b(?:true|false|null)\b`, name: "constant.language.hurl" },
        { match: String.raw`-?\b\d+(?:\.\d+)?\b`, name: "constant.numeric.hurl" },
      ],
    },
  },
};
