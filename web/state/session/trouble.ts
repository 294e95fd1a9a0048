import { signal } from "@preact/signals";
import type { Notice } from "../view.ts";

/** A failure that belongs to no panel. web/app/trouble.tsx shows it above the page, with Reload unless it has actions. */
export const trouble = signal<Omit<Notice, "tone"> | undefined>(undefined);
