// The present beat's calculation, through one of four lenses.
import { GraduationCap } from "lucide-preact";
import { lenses } from "../../state/looking/walk.ts";
import { usePlayground } from "../context.ts";
import { Segmented } from "../controls/segmented.tsx";
import { inputNames, outputNames } from "../names.ts";
import { digitsOf, nameText, textOf } from "./arithmetic/expression.ts";
import { NORM_PARTS, type Part } from "./arithmetic/traced.ts";
import { CodeLens } from "./lenses/code-lens.tsx";
import { FormulaLens } from "./lenses/formula-lens.tsx";
import { MatrixLens } from "./lenses/matrix-lens.tsx";
import { Equations, Inputs, NeuronCurve } from "./lenses/neuron-lens.tsx";
import type { Moment } from "./moment.ts";
import { sentenceOf, titleOf } from "./narration.ts";
import { Nudge, UpdateOutcome } from "./weight-notes.tsx";

type ChoiceProps = { label: string; value: number; names: string[]; onChange(value: number): void };

function Choice({ label, value, names, onChange }: ChoiceProps) {
  if (names.length < 2) return null;
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}>
      {names.map((name, index) => (
        <option key={index} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** The alternative to clicking a neuron or a wire, and the way to a norm's parameters. */
function FocusChoice({ traced, beat: { phase }, focus, setFocus }: Moment) {
  const { walk } = usePlayground();
  const { description } = traced.run;
  const { stage, unit, term, norm } = focus;
  if (phase === "input" || phase === "loss") return null;
  const numbered = (count: number, noun: string) => Array.from({ length: count }, (_, index) => `${noun} ${index + 1}`);
  const { width, inputs } = traced.stage(stage);
  const named = stage === 1 ? inputNames(description) : [];
  const sources = named.length > 0 ? named : numbered(inputs, stage === 1 ? "pixel" : "neuron");
  const parts: Part[] = traced.normOf(focus) && walk.lens.value === "neuron" ? ["weight", "bias"] : [];
  const parameters = [
    ...sources.map((name, input) => ({ name: `from ${name}`, term: input, norm: undefined })),
    { name: "bias", term: "bias" as const, norm: undefined },
    ...parts.map((part) => ({ name: `norm’s ${NORM_PARTS[part]}`, term, norm: part })),
  ];
  return (
    <>
      <Choice
        label="Neuron"
        value={unit}
        names={stage === traced.lastStage ? outputNames(description) : numbered(width, "neuron")}
        onChange={(to) => setFocus({ stage, unit: to, ...(phase !== "forward" && { term, norm }) })}
      />
      {phase !== "forward" && (
        <Choice
          label="Weight"
          value={parameters.findIndex((it) => it.term === term && it.norm === norm)}
          names={parameters.map(({ name }) => name)}
          onChange={(to) => setFocus({ stage, unit, term: parameters[to]?.term, norm: parameters[to]?.norm })}
        />
      )}
    </>
  );
}

function NeuronLens({ moment }: { moment: Moment }) {
  const { traced, beat, focus, lines, quiz, concealed } = moment;
  return (
    <div class="neuron-lens">
      <div>
        {beat.phase === "input" && <Inputs traced={traced} />}
        {lines && <Equations key={moment.subject} lines={lines} quiz={quiz} />}
        {!concealed && beat.phase === "backward" && <Nudge traced={traced} focus={focus} />}
        {!concealed && beat.phase === "update" && <UpdateOutcome traced={traced} focus={focus} />}
      </div>
      {!concealed && <NeuronCurve traced={traced} beat={beat} focus={focus} />}
    </div>
  );
}

export function Workings({ moment }: { moment: Moment }) {
  const { walk } = usePlayground();
  const { traced, beat, lines = [], quiz } = moment;
  const lens = walk.lens.value;
  const spoken = lines.map((line) => `${nameText(line.name)} = ${textOf(line.expression)} = ${digitsOf(line)}.`);

  function toggleQuiz(): void {
    walk.quiz.value = !quiz;
    walk.answers.value = { subject: "", settled: [] };
    walk.lens.value = "neuron";
    walk.playing.value = false;
    if (!quiz && beat.phase === "input") walk.move(1);
  }

  return (
    <section class="workings" aria-label="Calculation">
      <header>
        <h2>{titleOf(traced, beat)}</h2>
        {(lens === "neuron" || lens === "matrix") && <FocusChoice {...moment} />}
        <div class="lenses">
          <Segmented
            label="Show as"
            value={lens}
            choices={lenses.map((value) => ({ value, label: value.charAt(0).toUpperCase() + value.slice(1) }))}
            onChange={(to) => {
              walk.lens.value = to;
              walk.quiz.value = false;
            }}
          />
          <button type="button" class="button outlined" aria-label="Quiz me" aria-pressed={!!quiz} onClick={toggleQuiz}>
            <GraduationCap /> <span>Quiz me</span>
          </button>
        </div>
      </header>
      <p class="sentence">
        {lens === "formula"
          ? "The whole network is one formula. Training only ever changes its numbers."
          : sentenceOf(traced, beat)}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <div class="lens" tabIndex={0}>
        {lens === "neuron" && <NeuronLens moment={moment} />}
        {lens === "matrix" && <MatrixLens {...moment} />}
        {lens === "code" && <CodeLens {...moment} />}
        {lens === "formula" && <FormulaLens traced={traced} />}
      </div>
      <p class="unseen" role="status" aria-label="Equations">
        {[`${titleOf(traced, beat)}.`, ...(quiz ? [] : spoken)].join(" ")}
      </p>
    </section>
  );
}
