// A lesson's words: plain text with **terms**, `code`, $maths$ and {{facts}}. Nothing in it is ever read as HTML.

export type Span =
  | { kind: "plain" | "term" | "code" | "maths"; text: string }
  | { kind: "fact"; text: string; style: string | undefined };

const MARKED = /(\*\*[^*]+\*\*|`[^`]+`|\$[^$\s](?:[^$]*[^$\s])?\$(?!\d)|\{\{[\w.]+(?:\|\w+)?\}\})/;

export function spansOf(source: string): Span[] {
  return source.split(MARKED).map((piece, index): Span => {
    if (index % 2 === 0) return { kind: "plain", text: piece };
    if (piece.startsWith("*")) return { kind: "term", text: piece.slice(2, -2) };
    if (!piece.startsWith("{")) return { kind: piece.startsWith("`") ? "code" : "maths", text: piece.slice(1, -1) };
    const [text = "", style] = piece.slice(2, -2).split("|");
    return { kind: "fact", text, style };
  });
}

export const factsIn = (source: string) => spansOf(source).flatMap(({ kind, text }) => (kind === "fact" ? text : []));

export type Maths =
  | { kind: "variable" | "upright" | "operator"; text: string }
  | { kind: "group" | "sub" | "sup" | "fraction"; parts: Maths[] };

const TOKEN = /\\[a-z]+|(?:softmax|sigmoid|ReLU|GELU|tanh|max|min|exp|log|ln|loss)|\d+(?:[.,]\d+)*|\S/g;
const OPERATORS = "=+−×·<>≤≥≈≠→←";

/** A little of TeX: x_1, e^{-z}, \frac{a}{b} and \text{word}. Other symbols are written as themselves. */
export function parseMaths(source: string): Maths[] {
  const tokens = source.replaceAll("-", "−").match(TOKEN) ?? [];
  let at = 0;

  function sequence(): Maths[] {
    const parts: Maths[] = [];
    while (at < tokens.length && tokens[at] !== "}") parts.push(atom());
    at++;
    return parts;
  }

  function atom(): Maths {
    const before = tokens[at - 1] ?? "{";
    const text = tokens[at++] ?? "";
    if (text === "{") return { kind: "group", parts: sequence() };
    if (text === "_" || text === "^") return { kind: text === "_" ? "sub" : "sup", parts: [atom()] };
    if (text === "\\frac") return { kind: "fraction", parts: [atom(), atom()] };
    if (text === "\\text") {
      const start = ++at;
      sequence();
      return { kind: "upright", text: tokens.slice(start, at - 1).join("") };
    }
    const isSign = text === "−" && `{(,${OPERATORS}`.includes(before);
    if (text && OPERATORS.includes(text) && !isSign) return { kind: "operator", text };
    if (/^[a-zA-Zα-ωŷ]$/.test(text)) return { kind: "variable", text };
    const spaced = text === "," || (/^[a-z]{2}/i.test(text) && /^[\p{L}\d]/u.test(tokens[at] ?? ""));
    return { kind: "upright", text: spaced ? `${text}\u2009` : text };
  }

  const parts: Maths[] = [];
  while (at < tokens.length) parts.push(...sequence());
  return parts;
}
