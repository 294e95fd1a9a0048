import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { trouble } from "../../state/session/trouble.ts";

const OVERDUE_MS = 15_000;
const OVERDUE = { text: "Part of the page is slow to download. Wait, or check the connection and reload." };

/** A component whose code and styles are fetched when it is first shown. web/app/trouble.tsx hears if that fails. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);

  async function fetchOnce(): Promise<void> {
    if (loaded.peek()) return;
    const overdue = setTimeout(() => (trouble.value = OVERDUE), OVERDUE_MS);
    const component = await load().finally(() => clearTimeout(overdue));
    if (trouble.peek() === OVERDUE) trouble.value = undefined;
    loaded.value ??= component;
  }

  return (props: Props) => {
    useLayoutEffect(() => void fetchOnce(), []);
    const Component = loaded.value;
    return Component ? <Component {...props} /> : null;
  };
}
