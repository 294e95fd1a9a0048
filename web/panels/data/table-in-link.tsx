import { useEffect, useState } from "preact/hooks";
import { withTableInside } from "../../state/files/importing.ts";
import { usePlayground } from "../context.ts";
import { Field } from "../controls/field.tsx";

const OPTION = { label: "Put the table in the link", kind: "flag", default: false } as const;

/** Tells `onLink` of the link with the table inside, for as long as the user asks for that. */
export function TableInLink({ link, onLink }: { link: string; onLink(link: string | undefined): void }) {
  const { rows = 0, columns = [] } = usePlayground().session.run.value?.description ?? {};
  const [asked, setAsked] = useState(false);
  const [tooLarge, setTooLarge] = useState(false);
  const cells = rows * columns.length;

  useEffect(() => {
    let current = true;
    onLink(undefined);
    if (!asked) return undefined;
    void withTableInside(link, cells).then((longer) => {
      if (!current) return;
      onLink(longer);
      setTooLarge(!longer);
      setAsked(longer !== undefined);
    });
    return () => {
      current = false;
    };
  }, [asked, link, cells, onLink]);

  return (
    <>
      <Field name="table" option={OPTION} value={asked} onChange={(value) => setAsked(value === true)} />
      <p aria-live="polite">
        {tooLarge
          ? "This table is too large for a link. Send its file too: the link will ask for it."
          : asked
            ? "Anyone with the link can read every cell, also in the columns that are set aside."
            : "The link names the file and some columns, but holds no cells. It will ask for the file."}
      </p>
    </>
  );
}
