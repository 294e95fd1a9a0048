// One neuron's sum, with every number in it editable.

import { ChevronLeft, ChevronRight, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Run } from "../../engine/trainer/protocol.ts";
import { formatNumber } from "../../plots/format.ts";
import type { Selection } from "../../state/view.ts";
import { useFrameRequest, usePlayground } from "../context.ts";
import { useGate } from "../controls/gate.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { NumberInput, Slider } from "../controls/inputs.tsx";
import { symbolOf, unitName } from "../names.ts";

const TERMS_SHOWN = 5;
const SLIDER_REACH = 5;

type Term = Required<Selection>["term"];
type Props = { run: Run; selection: Selection };

/** What is written either side of the weighted sum, and around each of its inputs. */
function notation({ description, experiment }: Run, stage: number) {
  const { role, layer = -1, activation } = description.stages[stage] ?? {};
  const { norm = "none", residual = false } = experiment.network.hidden[layer] ?? {};
  if (role === "projection") return { outer: [], input: (symbol: string) => symbol, lead: "block input +" };
  const squashed = role === "output" && experiment.network.output === "tanh" && activation !== "tanh";
  const outer = [activation !== "linear" && activation, squashed && "tanh", norm !== "none" && !residual && "norm"];
  return {
    outer: outer.filter(Boolean),
    input: (symbol: string) => (norm !== "none" && residual ? `norm(${symbol})` : symbol),
    lead: "",
  };
}

function Sum({ run, selection }: Props) {
  const playground = usePlayground();
  const { session, view } = playground;
  const { stage, unit, term } = selection;
  const [page, setPage] = useState(0);
  // The sum can be read even where it cannot be changed.
  const { hidden: _, ...gate } = useGate("weights");
  useFrameRequest({ inspected: { stage, unit } });
  const inspected = session.frame.value?.inspected;
  if (inspected?.stage !== stage || inspected.unit !== unit) return <div class="sum" />;

  const { weights, bias } = inspected;
  const perPage = weights.length === TERMS_SHOWN + 1 ? weights.length : TERMS_SHOWN;
  const pages = Math.ceil(weights.length / perPage);
  const shownPage = typeof term === "number" ? Math.floor(term / perPage) : Math.min(page, pages - 1);
  const first = shownPage * perPage;
  const inputs = Array.from({ length: Math.min(perPage, weights.length - first) }, (_, index) => first + index);
  const { outer, input, lead } = notation(run, stage);

  // Past the first layer the inputs are called a too, so the result takes a prime.
  const own = symbolOf(run.description, selection).replace("a", stage > 1 ? "a′" : "a");
  const result = stage === run.description.stages.length - 1 ? "ŷ" : own;
  // Without brackets, "island = Dream" would read as part of the equation.
  const symbol = (of: number) => symbolOf(run.description, { stage: stage - 1, unit: of }).replace(/.* = .*/s, "[$&]");
  const nameOf = (of: Term) => (of === "bias" ? "Bias" : `Weight from ${symbol(of)}`);
  const numberOf = (of: Term) => (of === "bias" ? bias : (weights[of] ?? 0));
  const set = (of: Term) => (value: number) => playground.setParameter({ stage, unit, term: of }, value);
  const turnTo = (to: number) => {
    setPage(to);
    view.select({ stage, unit });
  };
  const field = (of: Term) => (
    <NumberInput
      class={`number ${numberOf(of) < 0 ? "negative" : "positive"} ${of === term ? "chosen" : ""}`}
      aria-label={nameOf(of)}
      text={formatNumber(numberOf(of), of === term ? 5 : 3)}
      onFocus={() => view.select({ stage, unit, term: of })}
      onChange={set(of)}
      {...gate}
    />
  );

  return (
    <>
      {term !== undefined && !gate.disabled && (
        <div class="nudge">
          <span>{nameOf(term)}</span>
          <Slider
            label={`Drag ${nameOf(term).toLowerCase()}`}
            valueText={formatNumber(numberOf(term))}
            min={-SLIDER_REACH}
            max={SLIDER_REACH}
            step={0.05}
            value={numberOf(term)}
            onInput={set(term)}
          />
        </div>
      )}
      <div class="sum">
        <span>
          {result} = {lead || outer.map((name) => `${name}(`).join("")}
        </span>
        {shownPage > 0 && <IconButton icon={ChevronLeft} label="Earlier terms" onClick={() => turnTo(shownPage - 1)} />}
        {inputs.map((of) => (
          <span key={of} class="term">
            {field(of)} {input(symbol(of))} +
          </span>
        ))}
        {shownPage < pages - 1 && (
          <button type="button" class="button quiet" onClick={() => turnTo(shownPage + 1)}>
            {weights.length - first - perPage} more <ChevronRight />
          </button>
        )}
        <span class="term">
          {shownPage < pages - 1 && "+"} {field("bias")} {")".repeat(outer.length)}
        </span>
      </div>
    </>
  );
}

export function Inspector({ run, selection }: Props) {
  const { view } = usePlayground();
  const name = unitName(run.description, selection);
  return (
    <section class="inspector" aria-label="Inspector" data-opener=".diagram-picture">
      <h2>{name}</h2>
      {selection.stage === 0 ? (
        <p class="sum">An input has no weights. It passes the data on as prepared.</p>
      ) : (
        <Sum key={name} run={run} selection={selection} />
      )}
      <IconButton icon={X} label="Close inspector" onClick={() => view.select(undefined)} />
    </section>
  );
}
