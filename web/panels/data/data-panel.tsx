import { LayoutGrid, TableProperties } from "lucide-preact";
import type { ControlId } from "../../formats/embed/controls.ts";
import { formatCount } from "../../plots/format.ts";
import { datasetOf } from "../../state/editing/changes.ts";
import { DATA_VIEW } from "../../state/files/tables.ts";
import { usePlayground } from "../context.ts";
import { Settings } from "../controls/field.tsx";
import { lazy } from "../controls/lazy.tsx";
import { Popover } from "../controls/popover.tsx";
import { useEmbedded } from "../panel.tsx";
import { CreditsLink } from "../shell/credits-link.tsx";
import { Credit } from "./credit.tsx";
import { DatasetButton, entryFor, Gallery } from "./gallery.tsx";
import { LoadingNotice } from "./loading.tsx";

const ColumnsAndRows = lazy(async () => (await import("./data-view.tsx")).ColumnsAndRows);
const OwnTables = lazy(async () => (await import("./own-tables.tsx")).OwnTables);

const TITLE = "Data";
const AT_HAND = (["circle", "xor", "spiral", "curve", "mnist"] as const).map(entryFor);
const GENERATOR_OPTIONS = ["shape", "samples", "noise", "classes", "dimensions", "outputs", "separation"] as const;
const CONTROLS: ControlId[] = ["dataset", ...GENERATOR_OPTIONS, "validation"];

function DataSettings() {
  const { experiment, session, view } = usePlayground();
  const { source, file } = experiment.data;
  const { label, summary } = datasetOf(source);
  const { trainRows = 0, validationRows = 0 } = session.run.value?.description ?? {};
  return (
    <section class="data-settings" aria-label={`${label} settings`}>
      <h3>{file?.name ?? label}</h3>
      <p>{summary}</p>
      <Settings section="data" names={[...(source === "drawn" ? [] : GENERATOR_OPTIONS), "validation"]} />
      <p>
        {formatCount(trainRows)} to learn from, {formatCount(validationRows)} held out to check on.
      </p>
      <Credit source={source} />
      <CreditsLink />
      {session.loading.value && <LoadingNotice {...session.loading.value} />}
      {view.allows("dataset") && <OwnTables />}
    </section>
  );
}

export function DataPanel() {
  const { experiment, view } = usePlayground();
  const { source, file } = experiment.data;
  const label = file?.name ?? datasetOf(source).label;
  const railed = !useEmbedded() && view.allows("dataset");
  return (
    <section class="data-panel" aria-label="Data">
      <Popover
        title={TITLE}
        kind="menu heading"
        label={`Data: ${label}`}
        button={<span>{label}</span>}
        shape="wide"
        controls={CONTROLS}
        stated={["dataset"]}
      >
        <div class="data-popover">
          <Gallery />
          <DataSettings />
        </div>
      </Popover>
      {"task" in experiment.data && source !== "drawn" && (
        <Popover
          title={DATA_VIEW}
          kind="outlined columns"
          label={DATA_VIEW}
          shape="wide"
          controls={["columns"]}
          button={
            <>
              <TableProperties /> <span>Columns</span>
            </>
          }
        >
          <ColumnsAndRows />
        </Popover>
      )}
      {railed && (
        <div class="rail">
          {AT_HAND.map((entry) => (
            <DatasetButton key={entry.label} {...entry} />
          ))}
          <button type="button" class="button" onClick={() => view.togglePopover(TITLE)}>
            <LayoutGrid /> All data
          </button>
        </div>
      )}
    </section>
  );
}
