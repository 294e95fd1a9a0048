// The PyTorch that does the same, with the present line lit.

import { useEffect, useRef } from "preact/hooks";
import { catalogue } from "../../../engine/types.ts";
import { modulesOf, sequentialLines } from "../../../formats/export/layers.ts";
import { LOSSES, OPTIMIZERS, penaltyLines } from "../../../formats/export/pytorch.ts";
import type { Beat, Phase } from "../../../state/looking/walk.ts";
import type { Traced } from "../arithmetic/traced.ts";

type CodeLine = { text: string; comment?: string; lit: boolean };

/** PyTorch puts each example in a row, so its shapes are those of the Matrix lens transposed. */
function modelLines(traced: Traced, { phase, stage }: Beat): CodeLine[] {
  const modules = modulesOf(
    traced.run.experiment.network,
    traced.stage(0).width,
    traced.stage(traced.lastStage).width,
    catalogue.activations,
  );
  return sequentialLines(modules).map(({ text, module }) => {
    const operation = traced.trace.operations.findLast(({ name }) => name === module?.name);
    const lit = operation?.stage === stage && (phase === "forward" || phase === "backward");
    if (!operation) return { text, lit };
    const shape = `(${traced.examples}, ${operation.width})`;
    const filled = module?.kind === "linear" && lit && phase === "backward";
    return {
      text,
      lit,
      comment: filled ? `weight.grad (${module.outputs}, ${module.inputs})` : shape,
    };
  });
}

function loopLines(traced: Traced, beat: Beat): CodeLine[] {
  const { training } = traced.run.experiment;
  const { clipNorm, optimizer } = training;
  const line = (phase: Phase | undefined, text: string, comment?: string) => ({
    text,
    comment,
    lit: phase === beat.phase,
  });
  const inputs = `(${traced.examples}, ${traced.stage(0).width})`;
  const { loss } = traced.run.description;
  if (!traced.training) {
    const link = { bce: "outputs.sigmoid()", "cross-entropy": "outputs.softmax(dim=1)" }[loss];
    const last = beat.stage === traced.lastStage ? "forward" : undefined;
    return [
      line("input", "model.eval()"),
      line("input", "with torch.no_grad():"),
      line("forward", "    outputs = model(x)", `x is ${inputs}`),
      ...(link ? [line(last, `    p = ${link}`)] : []),
    ];
  }
  return [
    line(undefined, "model.train()"),
    line("input", "optimizer.zero_grad()", "clear the old gradients"),
    line("forward", "outputs = model(x)", `x is ${inputs}`),
    line("loss", `loss = ${LOSSES[loss as keyof typeof LOSSES]}`),
    ...penaltyLines(training).map((text) => line("loss", text)),
    line("backward", "loss.backward()", "every gradient"),
    ...(clipNorm > 0 ? [line("update", `nn.utils.clip_grad_norm_(model.parameters(), ${clipNorm})`)] : []),
    line("update", "optimizer.step()", `then one update, by ${OPTIMIZERS[optimizer]}`),
  ];
}

function Listing({ lines }: { lines: CodeLine[] }) {
  const column = Math.max(...lines.map(({ text, comment }) => (comment ? text.length : 0))) + 1;
  return (
    <pre>
      {lines.map(({ text, comment, lit }, place) => {
        const Tag = lit ? "mark" : "span";
        return (
          <Tag key={place}>
            {comment ? text.padEnd(column) : text}
            {comment && <small> # {comment}</small>}
          </Tag>
        );
      })}
    </pre>
  );
}

export function CodeLens({ traced, beat }: { traced: Traced; beat: Beat }) {
  const listings = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const lens = listings.current?.parentElement;
    const lit = [...(lens?.querySelectorAll("mark") ?? [])].at(-1);
    if (lens && lit) lens.scrollTop = lit.offsetTop + 2 * lit.offsetHeight - lens.clientHeight;
  }, [beat]);
  return (
    <div ref={listings} class="listings">
      <Listing lines={loopLines(traced, beat)} />
      <Listing lines={modelLines(traced, beat)} />
    </div>
  );
}
