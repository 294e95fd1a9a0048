import type { ComponentChildren } from "preact";
import { formatNumber, formatPercent } from "../../plots/format.ts";
import type { Facts } from "../format/condition.ts";
import "./prose.css";
import { type Maths, parseMaths, spansOf } from "../format/text.ts";

function typeset(part: Maths): ComponentChildren {
  if (part.kind === "variable") return <var>{part.text}</var>;
  if ("text" in part) return <span class={part.kind}>{part.text}</span>;
  const parts = part.parts.map(typeset);
  if (part.kind === "sub") return <sub>{parts}</sub>;
  if (part.kind === "sup") return <sup>{parts}</sup>;
  if (part.kind === "group") return <span>{parts}</span>;
  return (
    <span class="fraction">
      <span>{parts[0]}</span>
      <span class="over"> / </span>
      <span>{parts[1]}</span>
    </span>
  );
}

export function Formula({ of }: { of: string }) {
  return <span class="maths">{parseMaths(of).map(typeset)}</span>;
}

export function formatFact(value: unknown, style?: string): string {
  if (typeof value !== "number") return typeof value === "string" ? value : "…";
  if (style === "percent") return formatPercent(value);
  return Number.isInteger(value) ? value.toLocaleString("en-US").replace("-", "−") : formatNumber(value);
}

export function Prose({ text, facts = {} }: { text: string; facts?: Facts }) {
  return (
    <>
      {spansOf(text).map((span) => {
        if (span.kind === "fact") return <span class="fact">{formatFact(facts[span.text], span.style)}</span>;
        if (span.kind === "maths") return <Formula of={span.text} />;
        if (span.kind === "term") return <strong>{span.text}</strong>;
        return span.kind === "code" ? <code>{span.text}</code> : span.text;
      })}
    </>
  );
}
