// A small network as one formula, with its real weights.
import type { ComponentChildren } from "preact";
import { inputNames } from "../../names.ts";
import { digitsOf } from "../arithmetic/expression.ts";
import { activationAt } from "../arithmetic/forward-lines.ts";
import type { Term, Traced } from "../arithmetic/traced.ts";
import { useWire, Variable } from "../equation.tsx";

/** A nested formula repeats each layer once for every neuron that reads it, so it grows quickly. */
const MOST_TERMS = 120;

/** How many weights and biases the formula writes out for one unit of a stage. */
function termsIn(traced: Traced, stage: number): number {
  if (stage === 0) return 0;
  const { inputs, role } = traced.stage(stage);
  return 1 + inputs * (1 + termsIn(traced, stage - 1)) + (role === "projection" ? termsIn(traced, stage - 2) : 0);
}

function Weight({ traced, wire, first }: { traced: Traced; wire: Term; first: boolean }) {
  const { value } = traced.parameter(wire);
  const { lit, handlers } = useWire(wire);
  return (
    <>
      {(value < 0 || !first) && <mo>{value < 0 ? "−" : "+"}</mo>}
      <mn class={`wired ${lit ? "lit" : ""} ${value < 0 ? "negative" : "positive"}`} {...handlers}>
        {digitsOf({ value: Math.abs(value) })}
      </mn>
    </>
  );
}

function applied(name: string, to: ComponentChildren) {
  return (
    <mrow>
      <mi mathvariant="normal" class="function">
        {name}
      </mi>
      <mrow class="bracketed">{to}</mrow>
    </mrow>
  );
}

/** The value of `unit` after operation `at`, in evaluation mode. */
function formulaOf(traced: Traced, at: number, unit: number): ComponentChildren {
  const { kind, stage } = traced.operation(at);
  const before = (of = unit) => formulaOf(traced, at - 1, of);
  if (kind === "input") return <Variable>{inputNames(traced.run.description)[unit]}</Variable>;
  if (kind === "activation") return applied(activationAt(traced, at), before());
  if (kind === "batch-norm" || kind === "layer-norm") return applied("norm", before());
  if (kind === "add")
    return applied("", [formulaOf(traced, traced.otherEnd(at), unit), <mo key="+">+</mo>, applied("", before())]);
  if (kind !== "linear") return before();

  const source = traced.trace.operations
    .slice(0, at)
    .findLast(({ kind }) => kind !== "dropout" && kind !== "fork")?.kind;
  const terms = Array.from({ length: traced.stage(stage).inputs }, (_, term) => [
    <Weight key={term} traced={traced} wire={{ stage, unit, term }} first={term === 0} />,
    source === "linear" ? applied("", before(term)) : before(term),
  ]);
  terms.push([<Weight key="bias" traced={traced} wire={{ stage, unit, term: "bias" }} first={false} />]);
  // A sum of plain inputs fits on a line. A sum of neurons gives each a line of its own.
  if (source === "input" && terms.length <= 5) return <mrow>{terms}</mrow>;
  return (
    <mtable>
      {terms.map((term, place) => (
        <mtr key={place}>
          <mtd>{term}</mtd>
        </mtr>
      ))}
    </mtable>
  );
}

export function FormulaLens({ traced }: { traced: Traced }) {
  const { lastStage } = traced;
  const { width, activation } = traced.stage(lastStage);
  if (width * termsIn(traced, lastStage) > MOST_TERMS) {
    return (
      <p class="aside">
        Written out, this network would take more than {MOST_TERMS} terms. That is why layers are written as matrices.
        Try 2→4→1, or 2→4→3→1.
      </p>
    );
  }
  const linked = ["bce", "cross-entropy"].includes(traced.run.description.loss);
  const outputs = Array.from({ length: width }, (_, unit) => formulaOf(traced, traced.last(lastStage), unit));
  const vector = (
    <mtable class="outputs">
      {outputs.map((output, unit) => (
        <mtr key={unit}>
          <mtd>{width > 1 ? applied("", output) : output}</mtd>
        </mtr>
      ))}
    </mtable>
  );
  return (
    <math class="formula" display="block">
      <Variable>{linked ? "p" : "ŷ"}</Variable>
      <mo>=</mo>
      {linked ? applied(activation, vector) : vector}
    </math>
  );
}
