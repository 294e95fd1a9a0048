// A worksheet: each answer is marked as it is entered, and then shows its working.
import { Check, Dices } from "lucide-preact";
import { Fragment } from "preact";
import { CopyButton } from "../../panels/controls/copy.tsx";
import { TextInput } from "../../panels/controls/inputs.tsx";
import { readingsOf } from "../../panels/step/arithmetic/quiz.ts";
import { MatrixRow } from "../../panels/step/matrix.tsx";
import { flag, list, oneOf, text } from "../format/rules.ts";
import { Formula } from "../player/prose.tsx";
import "./exercise.css";
import { definePanel, type PanelProps, withAnswer } from "./panel.ts";
import { type Given, WORKSHEETS, type Worksheet } from "./worksheets.ts";
import { written } from "./written.ts";

type State = { kind: keyof typeof WORKSHEETS; answers: string[]; shown: boolean };
type Measured = { sheet: Worksheet; done: boolean };

/** Two decimals are enough, rounded either way. */
const ALLOWED = 0.011;

const isRight = (answer: string | undefined, value: number) =>
  readingsOf(answer ?? "").some((it) => Math.abs(it - value) <= ALLOWED);

function Givens({ given }: { given: Given[] }) {
  if (given.every(({ values }) => values.length === 1)) {
    return (
      <p class="spaced">
        {given.map(({ name, values: [value = 0] }) => (
          <Formula key={name} of={`${name} = ${written(value)}`} />
        ))}
      </p>
    );
  }
  const items = given.map(({ name, rows, values }) => {
    const columns = values.length / rows;
    const at = (row: number, column: number) => values[row * columns + column] ?? 0;
    return { label: <Formula of={name} />, rows, columns, at, write: (value: number) => written(value, 3) };
  });
  return <MatrixRow items={items} />;
}

function View({ state: { answers, shown }, measured: { sheet, done }, set, redraw }: PanelProps<State, Measured>) {
  const enter = (index: number) => (typed: string) => {
    set({ answers: withAnswer(answers, sheet.questions.length, index, typed) });
    return true;
  };
  return (
    <div class={sheet.numpy ? "worksheet with-code" : "worksheet"}>
      <p class="spaced">
        {sheet.rules.map((rule) => (
          <Formula key={rule} of={rule} />
        ))}
      </p>
      <Givens given={sheet.given} />
      <div class="questions">
        {sheet.questions.map(({ name, value, working }, index) => {
          const right = isRight(answers[index], value);
          const flipped = isRight(answers[index], -value);
          return (
            <Fragment key={name}>
              <Formula of={`${name} =`} />
              <TextInput
                aria-label={name.replace("_", "")}
                text={shown && !right ? written(value, 3) : (answers[index] ?? "")}
                onCommit={enter(index)}
              />
              <span role="status">
                {right && <Check class="right" aria-label="Right" />}
                {right || shown ? (
                  <Formula of={`${working} = ${written(value, 3)}`} />
                ) : (
                  answers[index] && <span class="wrong">{flipped ? "Check the sign." : "Not yet."}</span>
                )}
              </span>
            </Fragment>
          );
        })}
      </div>
      {done && sheet.numpy && <pre>{sheet.numpy}</pre>}
      <p class="spaced">
        <button type="button" class="button outlined" onClick={redraw}>
          <Dices /> Fresh numbers
        </button>
        {done ? (
          sheet.numpy && <CopyButton text={sheet.numpy} label="Copy as NumPy" />
        ) : (
          <small>Enter checks an answer.</small>
        )}
      </p>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Exercise",
  initial: { kind: "neuron", answers: [], shown: false },
  rules: { kind: oneOf(Object.keys(WORKSHEETS)), answers: list(text(20)), shown: flag },
  async measure({ kind, answers, shown }, bench) {
    const sheet = await WORKSHEETS[kind](bench);
    return (
      sheet && { sheet, done: shown || sheet.questions.every(({ value }, index) => isRight(answers[index], value)) }
    );
  },
  View,
});
