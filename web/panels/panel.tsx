import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { PanelId } from "../formats/embed/presentation.ts";

/** In an embed, those that were chosen and that fit. The full stage has them all. */
export const ShownPanels = createContext<PanelId[] | undefined>(undefined);

/** Where an embed's views take turns, brings one forward. */
export const GiveTurn = createContext<((id: PanelId) => void) | undefined>(undefined);

export const useEmbedded = () => useContext(ShownPanels) !== undefined;
export const useShown = (id: PanelId) => useContext(ShownPanels)?.includes(id) ?? true;

/** A part of the stage that an embed may leave out. It then asks the engine for nothing. */
export function Panel({ id, children }: { id: PanelId; children: ComponentChildren }) {
  return useShown(id) ? children : null;
}
