// How good the network is: its scores beside the baselines, where it goes wrong, and what it says to new rows.
import { ImageDown } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Judgement } from "../../engine/trainer/judging.ts";
import type { Run } from "../../engine/trainer/protocol.ts";
import type { Preparation } from "../../engine/types.ts";
import { pictureOf } from "../../plots/picture.ts";
import { stemOf } from "../../state/files/exporting.ts";
import { judgingOf, type Question } from "../../state/looking/judging.ts";
import { usePlayground } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { download } from "../export/buttons.tsx";
import { READING_MS, useLive, usePreparation } from "../live.ts";
import { exampleNoun } from "../names.ts";
import { Fit } from "./fit.tsx";
import { NewFile } from "./new-file.tsx";
import { Scoreboard } from "./scoreboard.tsx";
import { WhatIf } from "./what-if.tsx";
import { WorstRows } from "./worst-rows.tsx";

const questionsFor = ({ description }: Run): { value: Question; label: string }[] => [
  { value: "worst", label: `Worst ${exampleNoun(description)}s` },
  { value: "what-if", label: "What if" },
  { value: "file", label: "New file" },
];

type Props = { run: Run; judgement: Judgement; preparation: Preparation; selected: number | undefined };

function Questions({ run, judgement, preparation, selected }: Props) {
  const { question, row } = judgingOf(usePlayground().session);
  function ask(value: Question, index = selected ?? judgement.worst.rows[0] ?? run.examples.rows[0] ?? 0): void {
    if (value === "what-if") row.value = { run, index };
    question.value = value;
  }
  const asked = question.value === "what-if" && selected === undefined ? "worst" : question.value;
  return (
    <div class="questions">
      <Segmented label="Question" value={asked} choices={questionsFor(run)} onChange={ask} />
      {asked === "worst" && (
        <WorstRows {...{ run, judgement, preparation, selected }} onSelect={(index) => ask("what-if", index)} />
      )}
      {asked === "what-if" && selected !== undefined && (
        <WhatIf key={selected} run={run} preparation={preparation} row={selected} />
      )}
      {asked === "file" && <NewFile run={run} preparation={preparation} />}
    </div>
  );
}

/** Images have their own worst mistakes and their own what-if, the drawing pad, beside the network. */
function Details({ run }: { run: Run }) {
  const { session } = usePlayground();
  const judging = judgingOf(session);
  const chart = useRef<HTMLDivElement>(null);
  const preparation = usePreparation(run);
  const split = judging.split.value;
  const open = useLive(
    async ({ running }) => (split === "test" ? undefined : session.call("judge", run.id, split, !running)),
    [split],
    READING_MS,
  );
  const judgement = split === "test" ? judging.test.value : open;
  const selected = judging.row.value?.run === run ? judging.row.value.index : undefined;
  const savePicture = async () =>
    chart.current && download(await pictureOf(chart.current, `${stemOf(run)}-${split}.png`));
  return (
    <div class="judge-details">
      {preparation && judgement && (
        <>
          <div class="fit">
            <div ref={chart}>
              <Fit judgement={judgement} preparation={preparation} row={selected} noun={exampleNoun(run.description)} />
            </div>
            <IconButton icon={ImageDown} label="Save this chart as a picture" onClick={savePicture} />
          </div>
          {preparation.pixels === 0 && <Questions {...{ run, judgement, preparation, selected }} />}
        </>
      )}
    </div>
  );
}

export function JudgePanel({ run }: { run: Run }) {
  return (
    <>
      <Scoreboard run={run} />
      <Details key={run.id} run={run} />
    </>
  );
}
