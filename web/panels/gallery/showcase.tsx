// Named experiments to start from. Each picture is of that very run, trained in the background as the gallery opens.
import { signal } from "@preact/signals";
import { useCallback, useEffect } from "preact/hooks";
import { hasEnded, type Job, type Trial } from "../../engine/trainer/trials.ts";
import { encodeLink } from "../../formats/link/link.ts";
import { Canvas, type Surface } from "../../plots/canvas.tsx";
import { drawSmallLoss } from "../../plots/loss/small-loss.ts";
import { drawThumbnail } from "../../plots/output/scatter.ts";
import { replayAll } from "../../state/compare/replays.ts";
import { needsTable } from "../../state/files/tables.ts";
import type { Session } from "../../state/session/session.ts";
import { Picture } from "../compare/picture.tsx";
import { usePlayground } from "../context.ts";
import { EMBLEMS } from "../data/gallery.tsx";
import { documentOf, SHELVES, SHOWPIECES, type Showpiece } from "./experiments.ts";
import "./showcase.css";

/** Kept for the next time that the gallery opens. */
const trials = SHOWPIECES.map(() => signal<Trial | undefined>(undefined));

const emblemOf = ({ experiment: { data } }: Showpiece) => data?.source && EMBLEMS[data.source];

async function trainMissing(session: Session, signal: AbortSignal): Promise<void> {
  const jobs: Job[] = [];
  for (const [id, piece] of SHOWPIECES.entries()) {
    const checked = trials[id]?.peek() || emblemOf(piece) ? undefined : await session.call("check", documentOf(piece));
    if (checked) jobs.push({ id, experiment: checked.experiment });
  }
  // Those that download nothing go first. A picture that fails stays blank, and its card still opens.
  for (const downloads of [false, true]) {
    const some = jobs.filter(({ experiment }) => needsTable(experiment.data.source) === downloads);
    await replayAll(session.host, some, signal, (reports) => {
      for (const report of reports.filter(hasEnded)) {
        const shown = trials[report.id];
        if (shown && "trial" in report) shown.value = report.trial;
      }
    }).catch(() => undefined);
  }
}

function Illustration({ piece }: { piece: Showpiece }) {
  const trial = trials[SHOWPIECES.indexOf(piece)]?.value;
  const draw = useCallback(
    (surface: Surface) =>
      trial && (piece.picture === "loss" ? drawSmallLoss(surface, trial.history) : drawThumbnail(surface, trial)),
    [trial, piece],
  );
  const emblem = emblemOf(piece);
  if (!emblem && !piece.picture) return <Picture data={trial} glimpse={trial} />;
  return <span class="glimpse">{emblem || <Canvas draw={draw} />}</span>;
}

export function Showcase() {
  const playground = usePlayground();
  const { session, view } = playground;
  useEffect(() => {
    const abort = new AbortController();
    void trainMissing(session, abort.signal);
    return () => abort.abort();
  }, [session]);

  function open(piece: Showpiece): void {
    view.popover.value = view.brush.value = undefined;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    void playground.links.open(encodeLink({ experiment: documentOf(piece), view: piece.view }), !calm);
  }

  return (
    <div class="showcase">
      {SHELVES.map(([title, pieces]) => (
        <section key={title} aria-label={title}>
          <h3>{title}</h3>
          {pieces.map((piece) => (
            <button key={piece.title} type="button" onClick={() => open(piece)}>
              <Illustration piece={piece} />
              <strong>{piece.title}</strong> <span>{piece.caption}</span>
            </button>
          ))}
        </section>
      ))}
    </div>
  );
}
