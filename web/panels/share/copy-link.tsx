import type { ComponentChildren } from "preact";
import { shareAddress } from "../../state/site.ts";
import { CopyField } from "../controls/copy.tsx";

/** A link to give away, and beneath it a sentence about it. */
export function CopyLink({ fragment, children }: { fragment: string; children: ComponentChildren }) {
  return (
    <>
      <CopyField name="Link" text={shareAddress(fragment)} label="Copy link" kind="solid" />
      <p aria-live="polite">{children}</p>
    </>
  );
}
