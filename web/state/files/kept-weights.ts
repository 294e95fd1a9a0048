// Weights from files, kept in the browser's storage so that a reload or a link finds them again.
import { get, update } from "idb-keyval";
import type { LoadedWeights } from "../../engine/trainer/protocol.ts";
import type { Tensor } from "../../engine/types.ts";
import { readSafetensors, writeSafetensors } from "../../formats/saved/safetensors.ts";
import type { Session } from "../session/session.ts";

/** A Blob stays on disk while the list around it is read and written. */
type Kept = { initSeed: number; name: string; safetensors: Blob };

/** A list, the latest first. A new layout takes a new key, and must go on reading this one. */
const KEY = "mlp-playground/v1/weights";
const MOST_KEPT_WEIGHTS = 10;

/** The `initSeed` that names these weights in a link. Loading a file again therefore gives the same run again. */
export function seedOf(tensors: Tensor[]): number {
  let hash = 0x811c9dc5;
  for (const { values } of tensors) {
    for (const bits of new Uint32Array(values.buffer, values.byteOffset, values.length)) {
      hash = Math.imul(hash ^ bits, 0x01000193) ^ (hash >>> 15);
    }
  }
  return 2 ** 32 + (hash >>> 0);
}

/** Gives them to the session, and answers whether storage took them too. */
export async function keepWeights(session: Session, initSeed: number, weights: LoadedWeights): Promise<boolean> {
  session.loadedWeights.set(initSeed, weights);
  const latest = { initSeed, name: weights.name, safetensors: new Blob([writeSafetensors(weights.tensors)]) };
  const others = (list: Kept[]) => list.filter((kept) => kept.initSeed !== initSeed);
  try {
    await update<Kept[]>(KEY, (list = []) => [latest, ...others(list)].slice(0, MOST_KEPT_WEIGHTS));
    return true;
  } catch {
    return false;
  }
}

/** Gives the session the weights that `initSeed` names, if this browser has them. */
export async function recallWeights(session: Session, initSeed: number): Promise<void> {
  if (session.loadedWeights.has(initSeed)) return;
  try {
    const kept = (await get<Kept[]>(KEY))?.find((it) => it.initSeed === initSeed);
    if (!kept) return;
    const tensors = readSafetensors(new Uint8Array(await kept.safetensors.arrayBuffer()));
    if (seedOf(tensors) === initSeed) session.loadedWeights.set(initSeed, { name: kept.name, tensors });
  } catch {
    // Storage is blocked or damaged. The page then asks for the file.
  }
}
