import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { FrameRequest, Preview } from "../engine/trainer/protocol.ts";
import type { Draft } from "../engine/types.ts";
import type { Playground } from "../state/playground.ts";

export const PlaygroundContext = createContext<Playground | undefined>(undefined);

export function usePlayground(): Playground {
  const playground = useContext(PlaygroundContext);
  if (!playground) throw new Error("A panel must be inside a PlaygroundContext");
  return playground;
}

/** Asks for these parts in every frame, for as long as the component is on show. */
export function useFrameRequest(request: FrameRequest): void {
  const { session } = usePlayground();
  const wanted = JSON.stringify(request);
  useLayoutEffect(() => session.show(JSON.parse(wanted)), [session, wanted]);
}

/** The data of an experiment other than the running one. */
export function usePreview(experiment: Draft, picturedStage?: number): Preview | undefined {
  const { session } = usePlayground();
  const [preview, setPreview] = useState<Preview>();
  const wanted = JSON.stringify(experiment);
  useEffect(() => {
    void session
      .preview(JSON.parse(wanted), picturedStage)
      .then((answer) => setPreview(answer?.ok ? answer : undefined));
  }, [session, wanted, picturedStage]);
  return preview;
}
