// What the Share button opens.
import { useEffect, useState } from "preact/hooks";
import { formatCount } from "../../plots/format.ts";
import { site } from "../../state/site.ts";
import { usePlayground } from "../context.ts";
import { lazy } from "../controls/lazy.tsx";
import { Segmented } from "../controls/segmented.tsx";
import { CopyLink } from "./copy-link.tsx";

const TableInLink = lazy(async () => (await import("../data/table-in-link.tsx")).TableInLink);

function Link() {
  const { link, session } = usePlayground();
  const [withTable, setWithTable] = useState<string>();
  const step = session.playing.value ? undefined : session.step.value;
  const weights = session.run.value?.startsFrom;
  return (
    <>
      <CopyLink fragment={withTable ?? link.value ?? ""}>
        {weights !== undefined
          ? `A link cannot hold the weights of ${weights}. Send that file too, or save the whole experiment under Files.`
          : `It replays this exact run ${step === undefined ? "from the start" : `to step ${formatCount(step)}`}, on any computer. Nothing is uploaded.`}
      </CopyLink>
      {session.run.value?.experiment.data.file && <TableInLink link={link.value ?? ""} onLink={setWithTable} />}
    </>
  );
}

function Checksum() {
  const { session } = usePlayground();
  const [snapshot, setSnapshot] = useState<{ step: number; checksum: string }>();
  const [run, resting] = [session.run.value, session.restingStep.value === undefined ? undefined : session.step.value];
  useEffect(() => {
    if (run && resting !== undefined) void session.call("snapshot").then(setSnapshot);
    else setSnapshot(undefined);
  }, [session, run, resting]);

  return (
    <p class="checksum">
      {snapshot ? (
        <>
          Checksum at step {formatCount(snapshot.step)}: <code>{snapshot.checksum}</code>
        </>
      ) : (
        "Pause to see the weights’ checksum."
      )}
    </p>
  );
}

const EmbedTab = lazy(async () => (await import("../embed/embed-tab.tsx")).EmbedTab);
const Code = lazy(async () => (await import("../export/code.tsx")).Code);
const Files = lazy(async () => (await import("../export/files.tsx")).Files);
// The builder shows a frame on the site, which the one file cannot.
const BUILT = site.oneFile ? [] : ["Embed", "Challenge"];
const WAYS = ["Link", ...BUILT, "Code", "Files"].map((label) => ({ value: label, label }));

export function Ways() {
  const run = usePlayground().session.run.value;
  const [way, setWay] = useState("Link");
  return (
    <>
      <Segmented label="What to share" value={way} choices={WAYS} onChange={setWay} />
      {way === "Link" && <Link />}
      {way === "Link" && <Checksum />}
      {way === "Embed" && <EmbedTab />}
      {way === "Challenge" && <EmbedTab challenge />}
      {way === "Code" && run && <Code run={run} />}
      {way === "Files" && run && <Files run={run} />}
    </>
  );
}
