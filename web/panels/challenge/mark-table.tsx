import { Check, CircleHelp, Ellipsis, Minus, TriangleAlert } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { formatScore, METRIC_LABELS } from "../../formats/challenge/goal-words.ts";
import { type Mark, nameOf, type SetChallenge } from "../../formats/challenge/marking.ts";
import { encodeLink } from "../../formats/link/link.ts";
import { formatCount } from "../../plots/format.ts";

const VERDICTS = {
  met: { label: "Met", Icon: Check },
  "not met": { label: "Not met", Icon: Minus },
  flagged: { label: "Flagged", Icon: TriangleAlert },
  unreadable: { label: "Unreadable", Icon: CircleHelp },
  waiting: { label: "Waiting", Icon: Ellipsis },
};

function Row({ challenge: { goal, controls, table }, mark }: { challenge: SetChallenge; mark: Mark }) {
  const { run, result, verdict, flags, notes } = mark;
  const { label, Icon } = VERDICTS[verdict];
  // It opens on this site and under the teacher's goal, wherever the student's link pointed and whatever it claimed.
  const step = run?.step ?? result?.steps;
  const href = useMemo(
    () => run && encodeLink({ experiment: run.experiment, step: step ?? 0, view: { goal, controls }, table }),
    [run, step, goal, controls, table],
  );
  return (
    <tr data-verdict={verdict}>
      <th scope="row">
        {href ? (
          <a href={href} target="_blank" rel="noreferrer" title="Open this run">
            {nameOf(mark)}
          </a>
        ) : (
          nameOf(mark)
        )}
      </th>
      <td>
        <span class="verdict-tag">
          <Icon /> {label}
        </span>
      </td>
      <td>{result && formatScore(goal, result.score)}</td>
      <td>{result && formatCount(result.parameters)}</td>
      <td>{result && formatCount(result.steps)}</td>
      <td>
        {flags.join(" ")} <span>{notes.join(" ")}</span>
      </td>
    </tr>
  );
}

export function MarkTable({ challenge, marks }: { challenge: SetChallenge; marks: Mark[] }) {
  const { metric } = challenge.goal;
  const [sorted, setSorted] = useState<string>();
  // Whatever has no such number goes last.
  const by = (key: (mark: Mark) => number | undefined) => (a: Mark, b: Mark) => {
    const [left = Infinity, right = Infinity] = [a, b].map(key).map((it) => (Number.isNaN(it) ? undefined : it));
    return left - right || 0;
  };
  const orders: Record<string, (a: Mark, b: Mark) => number> = {
    Name: (a, b) => nameOf(a).localeCompare(nameOf(b), undefined, { numeric: true }),
    Result: by(({ verdict }) => Object.keys(VERDICTS).indexOf(verdict)),
    [METRIC_LABELS[metric]]: by(({ result }) => result && (metric === "loss" ? result.score : -result.score)),
    Parameters: by(({ result }) => result?.parameters),
    Steps: by(({ result }) => result?.steps),
  };
  const rows = [...marks.entries()].sort(([, a], [, b]) => orders[sorted ?? ""]?.(a, b) ?? 0);
  const direction = sorted === METRIC_LABELS[metric] && metric !== "loss" ? "descending" : "ascending";
  return (
    <div class="mark-table">
      <table>
        <thead>
          <tr>
            {Object.keys(orders).map((name) => (
              <th key={name} scope="col" aria-sort={name === sorted ? direction : undefined}>
                <button type="button" title="Sort" onClick={() => setSorted(name === sorted ? undefined : name)}>
                  {name}
                </button>
              </th>
            ))}
            <th scope="col">Flags and notes</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([index, mark]) => (
            <Row key={index} challenge={challenge} mark={mark} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
