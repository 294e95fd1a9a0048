// A network drawn in columns, each to be labelled.
import { Check } from "lucide-preact";
import { list, oneOf, whole } from "../format/rules.ts";
import "./labels.css";
import { definePanel, type PanelProps, withAnswer } from "./panel.ts";

const ROLES = ["input", "hidden", "output"];
const [INPUTS, OUTPUTS] = [3, 2];
const [COLUMN, ROW, HEIGHT] = [150, 38, 270];

type State = { hidden: number[]; labels: string[] };
type Measured = { stages: { width: number; role: string }[]; labelled: boolean; matrices: number };

function View({ state: { labels }, measured: { stages, labelled }, set }: PanelProps<State, Measured>) {
  const columns = stages.map(({ width }, at) =>
    Array.from({ length: width }, (_, unit) => ({ x: COLUMN * (at + 0.5), y: 150 + ROW * (unit - (width - 1) / 2) })),
  );
  const wires = columns.flatMap((column, at) =>
    column.flatMap((to) => (columns[at - 1] ?? []).map((from) => `M${from.x} ${from.y}L${to.x} ${to.y}`)),
  );
  const choose = (at: number, label: string) => set({ labels: withAnswer(labels, stages.length, at, label) });
  return (
    <div class="labelling">
      <svg
        viewBox={`0 0 ${COLUMN * stages.length} ${HEIGHT}`}
        role="img"
        aria-label={`Columns of ${stages.map(({ width }) => width).join(", ")}, wired from left to right.`}
      >
        <path d={wires.join("")} />
        {columns.flat().map(({ x, y }) => (
          <circle key={`${x} ${y}`} cx={x} cy={y} r="13" />
        ))}
        {labelled &&
          stages.slice(1).map((_, at) => (
            <text key={at} x={COLUMN * (at + 1)} y="24">
              layer {at + 1}
            </text>
          ))}
      </svg>
      <div>
        {stages.map(({ role }, at) => (
          <span key={at}>
            <select
              aria-label={`Column ${at + 1}`}
              value={labels[at] ?? ""}
              onChange={({ currentTarget }) => choose(at, currentTarget.value)}
            >
              <option value="">Label…</option>
              {ROLES.map((it) => (
                <option key={it}>{it}</option>
              ))}
            </select>
            <small role="status">
              {labels[at] === role ? <Check class="right" aria-label="Right" /> : labels[at] && "Not yet."}
            </small>
          </span>
        ))}
      </div>
    </div>
  );
}

export const panel = definePanel<State, Measured>({
  label: "Label a network",
  initial: { hidden: [5, 4], labels: [] },
  rules: { hidden: list(whole(1, 6), 0, 3), labels: list(oneOf(["", ...ROLES])) },
  async measure({ hidden, labels }, { playground }) {
    const preview = await playground.session.preview({
      version: 1,
      data: { source: "linear", dimensions: INPUTS, outputs: OUTPUTS, samples: 16 },
      network: { hidden: hidden.map((width) => ({ width })) },
    });
    if (!preview?.ok) return undefined;
    const { stages } = preview.description;
    return { stages, labelled: stages.every(({ role }, at) => labels[at] === role), matrices: stages.length - 1 };
  },
  View,
});
