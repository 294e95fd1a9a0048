// Questions that share one list of answers. A right answer shows its reason.
import { Check } from "lucide-preact";
import { fields, list, text } from "../format/rules.ts";
import { Prose } from "../player/prose.tsx";
import "./match.css";
import { definePanel, type PanelProps, withAnswer } from "./panel.ts";

type Item = { question: string; answer: string; reason: string };
type State = { choices: string[]; items: Item[]; picks: string[] };
type Measured = { right: number; done: boolean };

function View({ state: { choices, items, picks }, set }: PanelProps<State, Measured>) {
  const pick = (at: number, choice: string) => set({ picks: withAnswer(picks, items.length, at, choice) });
  return (
    <ul class="matching">
      {items.map(({ question, answer, reason }, at) => (
        <li key={question}>
          <label>
            <span>
              <Prose text={question} />
            </span>
            <select value={picks[at] ?? ""} onChange={({ currentTarget }) => pick(at, currentTarget.value)}>
              <option value="">Choose…</option>
              {choices.map((it) => (
                <option key={it}>{it}</option>
              ))}
            </select>
          </label>
          <small role="status">
            {picks[at] === answer ? (
              <>
                <Check class="right" aria-label="Right." /> <Prose text={reason} />
              </>
            ) : (
              picks[at] && "Not the best fit. Try another."
            )}
          </small>
        </li>
      ))}
    </ul>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Matching",
  initial: { choices: [], items: [], picks: [] },
  rules: {
    choices: list(text(40), 2, 10),
    items: list(fields({ question: text(200), answer: text(40), reason: text(200) }), 1, 12),
    picks: list(text(40), 0, 12),
  },
  async measure({ items, picks }) {
    const right = items.filter(({ answer }, at) => picks[at] === answer).length;
    return { right, done: right === items.length };
  },
  View,
});
