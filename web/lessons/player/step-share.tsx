// A link to the step on show, a frame that holds it alone, and its lesson as one file.
import { Share2 } from "lucide-preact";
import { SNIPPETS } from "../../formats/embed/snippets.ts";
import { CopyField } from "../../panels/controls/copy.tsx";
import { Popover } from "../../panels/controls/popover.tsx";
import { SaveButton } from "../../panels/export/buttons.tsx";
import { shareAddress, site } from "../../state/site.ts";
import type { Lesson } from "../format/format.ts";
import { linkTo, type Place } from "../format/place.ts";

export const FRAME = { width: 900, height: 680 };

function Ways({ place, title }: { place: Place; title: string }) {
  const frame = SNIPPETS.Iframe.write({ address: shareAddress(linkTo({ ...place, alone: true })), title, ...FRAME });
  const ways = [
    { name: "link", text: shareAddress(linkTo(place)), about: "Opens the lesson at this step." },
    { name: "iframe", text: frame, about: "Shows this step alone, in a course page." },
  ];
  return ways.map(({ name, text, about }) => (
    <div key={name}>
      <CopyField name={`The step’s ${name}`} text={text} label={`Copy ${name}`} />
      <p>{about}</p>
    </div>
  ));
}

async function asOneFile(lesson: Lesson, place: Place): Promise<File> {
  const { makeOneFile } = await import("../../state/files/one-file.ts");
  // Any experiment, step or panel of the lesson may name a dataset.
  const sources = JSON.stringify(lesson).match(/(?<=source":")\w+/g) ?? [];
  return makeOneFile(place.id ?? "lesson", linkTo(place), sources);
}

export function StepShare({ lesson, ...props }: { lesson: Lesson; place: Place; title: string }) {
  return (
    <Popover title="Share this step" kind="icon" label="Share this step" button={<Share2 />}>
      <Ways {...props} />
      {!site.oneFile && <SaveButton make={() => asOneFile(lesson, props.place)}>Download as one file</SaveButton>}
    </Popover>
  );
}
