import { ChevronDown, X } from "lucide-preact";
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ControlId } from "../../formats/embed/controls.ts";
import { layoutBox, magnificationOf } from "../../plots/canvas.tsx";
import { usePlayground } from "../context.ts";
import { IconButton } from "./icon-button.tsx";

const MARGIN = 8;

const CLEARANCE = 44;

/** `beside` keeps clear of the column beneath the trigger, which is what the panel changes. */
type Shape = "plain" | "wide" | "beside";

/** Beneath the trigger, or above one low on the screen, and always within the window. */
function place(panel: HTMLElement, trigger: DOMRect, shape: Shape): void {
  const scale = magnificationOf(panel);
  const [innerWidth, innerHeight] = [window.innerWidth / scale, window.innerHeight / scale];
  const clamp = (value: number, most: number) => Math.max(MARGIN, Math.min(value, most - MARGIN));
  const above = trigger.top > innerHeight / 2;
  const top = above ? trigger.top - panel.offsetHeight - 6 : trigger.bottom + 6;
  const aligned = trigger.left + panel.offsetWidth > innerWidth ? trigger.right - panel.offsetWidth : trigger.left;
  const before = trigger.left - CLEARANCE - panel.offsetWidth;
  const left = shape !== "beside" ? aligned : before > -CLEARANCE / 2 ? before : trigger.right + CLEARANCE;
  panel.style.setProperty("--left", `${clamp(left, innerWidth - panel.offsetWidth)}px`);
  panel.style.setProperty("--top", `${clamp(top, innerHeight - panel.offsetHeight)}px`);
}

type PanelProps = { title: string; shape: Shape; trigger: RefObject<HTMLElement | null>; children: ComponentChildren };

function Panel({ title, shape, trigger, children }: PanelProps) {
  const { view } = usePlayground();
  const element = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const [panel, button] = [element.current, trigger.current];
    if (!panel || !button) return;
    // The trigger may move as the network changes, and a slider must not move under the hand. So it is measured
    // again only when the window changes size.
    let anchor = layoutBox(button);
    const observer = new ResizeObserver(() => place(panel, anchor, shape));
    observer.observe(panel);
    place(panel, anchor, shape);
    panel.focus({ preventScroll: true });

    const closeIfOutside = ({ target }: Event) => {
      if (target instanceof Node && !panel.contains(target) && !button.contains(target)) view.popover.value = undefined;
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, closeIfOutside, { signal: listening.signal });
    const follow = () => {
      anchor = layoutBox(button);
      place(panel, anchor, shape);
    };
    addEventListener("resize", follow, { signal: listening.signal });
    return () => {
      observer.disconnect();
      listening.abort();
      if (panel.contains(document.activeElement) || document.activeElement === document.body)
        button.focus({ preventScroll: true });
    };
  }, [trigger, view, shape]);

  return (
    <div ref={element} class={`popover ${shape}`} role="dialog" aria-label={title} tabIndex={-1}>
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => view.dismiss()} />
      </header>
      {children}
    </div>
  );
}

type Props = {
  /** Heads the panel, and is its name in `View.popover`. */
  title: string;
  button: ComponentChildren;
  /** The button's full name, where its text alone would be unclear. */
  label?: string;
  kind?: string;
  shape?: Shape;
  /** The controls inside. With all of them hidden, so is the button. */
  controls?: ControlId[];
  /** Those whose values the button states. With nothing else to see or change, it is only a label. */
  stated?: ControlId[];
  children: ComponentChildren;
};

/** A button and the panel that it opens. One is open at a time; on a phone it is a sheet. */
export function Popover({
  title,
  button,
  label,
  kind = "menu",
  shape = "plain",
  controls,
  stated = [],
  children,
}: Props) {
  const { view } = usePlayground();
  const trigger = useRef<HTMLButtonElement>(null);
  const visible = controls?.filter((id) => view.access(id) !== "hidden");
  const live = !visible || visible.some((id) => view.allows(id) || !stated.includes(id));
  const access = live ? undefined : visible.length > 0 ? "locked" : "hidden";
  const shut = !live && !view.arranging.value;
  const open = view.popover.value === title && !shut;
  return (
    <>
      <button
        ref={trigger}
        type="button"
        class={`button ${kind}`}
        aria-label={label}
        aria-haspopup="dialog"
        aria-expanded={open}
        data-access={access}
        hidden={shut && access === "hidden"}
        disabled={shut}
        onClick={() => view.togglePopover(title)}
      >
        {button}
        {kind.includes("menu") && !shut && <ChevronDown class="chevron" />}
      </button>
      {open && (
        <Panel title={title} shape={shape} trigger={trigger}>
          {children}
        </Panel>
      )}
    </>
  );
}
