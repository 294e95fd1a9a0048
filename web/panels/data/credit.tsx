import { useEffect, useState } from "preact/hooks";
import type { Source } from "../../engine/types.ts";
import { loadCredit } from "../../state/files/tables.ts";

export function Credit({ source }: { source: Source }) {
  const [credit, setCredit] = useState<string>();
  useEffect(() => void loadCredit(source).then(setCredit), [source]);
  return credit ? <p class="credit">{credit}</p> : null;
}
