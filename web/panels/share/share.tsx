import { Share2 } from "lucide-preact";
import { lazy } from "../controls/lazy.tsx";
import { Popover } from "../controls/popover.tsx";

const Ways = lazy(async () => (await import("./share-ways.tsx")).Ways);

export function Share() {
  return (
    <Popover
      title="Share"
      kind="outlined share"
      label="Share"
      button={
        <>
          <Share2 /> <span>Share</span>
        </>
      }
    >
      <Ways />
    </Popover>
  );
}
