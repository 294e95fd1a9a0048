import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Palette, readPalette } from "./palette.ts";

export type Size = { width: number; height: number };
export type Area = Size & { x: number; y: number };

/** A cleared context in CSS pixels, with the colours in force. */
export type Surface = Size & { context: CanvasRenderingContext2D; palette: Palette };

/** Read on first use after each change of colour scheme: reading styles forces a recalculation. */
const theme = signal<{ palette?: Palette }>({});

/** Sets the colours of the page and of every canvas. */
export function setScheme(wanted: "light" | "dark"): void {
  // Forced colours replace the page's background whatever is wanted, and the plots must show on it.
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const scheme = matchMedia("(forced-colors: active)").matches ? system : wanted;
  const { dataset } = document.documentElement;
  if (dataset.scheme === scheme) return;
  dataset.scheme = scheme;
  theme.value = {};
}

/** Raised for a moment while a picture is saved, so that it is sharp whatever the screen. */
export const leastDensity = signal(0);

/** How much a transform enlarges an element. Client coordinates include this, and layout does not. */
export function magnificationOf(element: Element): number {
  const stage = element.closest<HTMLElement>("dialog, #playground");
  return (stage && Math.round((20 * stage.getBoundingClientRect().width) / stage.offsetWidth) / 20) || 1;
}

/** An element's place in the window, in the pixels that it is laid out in. */
export function layoutBox(element: Element, { x, y, width, height } = element.getBoundingClientRect()): DOMRect {
  const scale = magnificationOf(element);
  return new DOMRect(x / scale, y / scale, width / scale, height / scale);
}

type Measured = Size & { magnification: number };

const watchers = new Map<Element, (size: Measured) => void>();
/** One for all, so that every element is measured before any is drawn. In turns, each would cost a layout of the page. */
let observer: ResizeObserver | undefined;

function tellWatchers(entries: ResizeObserverEntry[]): void {
  for (const {
    target,
    contentRect: { width, height },
  } of entries) {
    watchers.get(target)?.({ width, height, magnification: magnificationOf(target) });
  }
}

export function useSize(element: RefObject<Element | null>): Measured {
  const [size, setSize] = useState({ width: 0, height: 0, magnification: 1 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    watchers.set(target, setSize);
    observer ??= new ResizeObserver(tellWatchers);
    observer.observe(target);
    return () => {
      watchers.delete(target);
      observer?.unobserve(target);
    };
  }, [element]);
  return size;
}

type Props = {
  /** Called whenever it changes, and after a change of size or theme. */
  draw(surface: Surface): void;
  /** What a screen reader says. Without one, the canvas must be decoration or be named by what holds it. */
  summary?: string;
};

/** A canvas that fills its positioned parent, sharp at any pixel density. */
export function Canvas({ draw, summary }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height, magnification } = useSize(canvas);
  const colours = theme.value;
  const density = Math.max(devicePixelRatio * magnification, leastDensity.value);

  useLayoutEffect(() => {
    const element = canvas.current;
    const context = element?.getContext("2d");
    if (!element || !context || width < 1 || height < 1) return;
    const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
    if (element.width !== pixels.width || element.height !== pixels.height) Object.assign(element, pixels);
    colours.palette ??= readPalette(element);
    context.save();
    context.scale(pixels.width / width, pixels.height / height);
    context.clearRect(0, 0, width, height);
    draw({ context, width, height, palette: colours.palette });
    context.restore();
  }, [draw, width, height, colours, density]);

  return (
    <canvas
      ref={canvas}
      class="canvas"
      {...(summary ? { role: "img", "aria-label": summary } : { "aria-hidden": true })}
    />
  );
}
