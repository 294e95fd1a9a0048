// A control that vanishes or is disabled drops the focus, and whoever uses a keyboard loses their place.

const CONTROLS = "a[href], button, select, textarea, input:not([type=radio]:not(:checked)), [tabindex='0']";

const controlsIn = (part: Element) => [...part.querySelectorAll<HTMLElement>(CONTROLS)];
const usable = (control: Element) => !control.matches(":disabled") && control.getClientRects().length > 0;
/** Unlike `usable` this costs no layout, which a frame of training should not pay. */
const isGone = (control: Element) => !control.isConnected || control.closest(":disabled, [hidden]") !== null;

/** Where a control is: each part of the page around it, from the inside out, and its place among that part's controls. */
function placesOf(control: Element): { part: Element; index: number }[] {
  const places = [];
  for (let part = control.parentElement; part; part = part.parentElement) {
    const before = controlsIn(part).filter(
      (it) => it.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    places.push({ part, index: before.filter(usable).length });
  }
  return places;
}

/**
 * Hands the focus on to the nearest control that is left. A panel may name its own successor, as a selector in
 * `data-opener`. After a click or a tap nothing is handed on, or Space would press a button that nobody chose.
 */
export function keepFocus(root: Element): void {
  let held: { control: Element; places: ReturnType<typeof placesOf> } | undefined;
  let typing = false;
  const hold = (control: EventTarget | null) => {
    if (typing && control instanceof Element && root.contains(control)) held = { control, places: placesOf(control) };
  };
  const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
    addEventListener(type, listener, true);

  on("keydown", ({ target }) => {
    typing = true;
    if (target !== held?.control) hold(target);
  });
  on("pointerdown", () => {
    typing = false;
    held = undefined;
  });
  on("focusin", ({ target }) => hold(target));
  // A control may go because the focus has left it, and must then not call it back. Chromium also sends this event
  // just before it removes a control, so the two cases can be told apart only once the running script has ended.
  on("focusout", ({ target }) =>
    queueMicrotask(() => {
      if (held?.control === target && target !== document.activeElement && !isGone(held.control)) held = undefined;
    }),
  );

  new MutationObserver(() => {
    if (!held || !isGone(held.control)) return;
    const { control, places } = held;
    held = undefined;
    if (!document.hasFocus() || ![control, document.body].includes(document.activeElement ?? control)) return;
    for (const { part, index } of places) {
      const opener = !part.isConnected && part.getAttribute("data-opener");
      const left = (opener ? [...root.querySelectorAll<HTMLElement>(opener)] : controlsIn(part)).filter(usable);
      const next = left[index] ?? left.at(-1);
      if (next) return next.focus();
    }
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
}
