// A panel as a PNG: its canvases, boxes and text, painted where the browser has laid them out.
import { layoutBox, leastDensity } from "./canvas.tsx";

const SCALE = 2;
const MARGIN = 16;

/** Controls, and what only screen readers get, are no part of a chart. */
const LEFT_OUT =
  ".unseen, .popover, .inspector, .icon, .paint, .inspect-button, .add-layer, .segmented, .network-key > :not(.legend), svg, option";

function paintText(context: CanvasRenderingContext2D, element: Element, node: Node, style: CSSStyleDeclaration): void {
  const range = document.createRange();
  context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.fillStyle = style.color;
  // Word by word, since a text may wrap.
  for (const { 0: word, index } of (node.textContent ?? "").matchAll(/\S+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { x, y, width, height } = layoutBox(element, range.getBoundingClientRect());
    if (width > 0) context.fillText(word, x, y + height / 2, width);
  }
}

/** The keys to the plots are drawn with gradients and borders, which have to be drawn again here. */
function paintBox(context: CanvasRenderingContext2D, element: Element, box: DOMRect, style: CSSStyleDeclaration): void {
  if (element.matches(".dashed")) {
    context.fillStyle = style.color;
    for (let x = box.x; x < box.right; x += 7.5) context.fillRect(x, box.y, 5, box.height);
    return;
  }
  context.fillStyle = style.backgroundColor;
  const stops = element.matches(".ramp") ? (style.backgroundImage.match(/rgba?\(.*?\)/g) ?? []) : [];
  if (stops.length > 1) {
    const ramp = context.createLinearGradient(box.x, 0, box.right, 0);
    for (const [index, colour] of stops.entries()) ramp.addColorStop(index / (stops.length - 1), colour);
    context.fillStyle = ramp;
  }
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, Number.parseFloat(style.borderTopLeftRadius) || 0);
  context.fill();
  context.strokeStyle = style.borderTopColor;
  if (element.matches(".ring, .dot")) context.stroke();
}

function paint(context: CanvasRenderingContext2D, element: Element): void {
  const style = getComputedStyle(element);
  if (
    element.matches(LEFT_OUT) ||
    style.display === "none" ||
    style.visibility === "hidden" ||
    style.clipPath !== "none"
  )
    return;
  const box = layoutBox(element);
  context.save();
  context.globalAlpha *= Number(style.opacity);
  paintBox(context, element, box, style);
  if (style.overflow !== "visible") context.clip();
  if (element instanceof HTMLCanvasElement && element.width > 0)
    context.drawImage(element, box.x, box.y, box.width, box.height);
  if (element instanceof HTMLInputElement && element.type === "text") {
    Object.assign(context, {
      font: `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`,
      fillStyle: style.color,
    });
    context.fillText(element.value, box.x + Number.parseFloat(style.paddingLeft), box.y + box.height / 2);
  }
  for (const child of element.childNodes) {
    if (child instanceof Element) paint(context, child);
    else if (child instanceof Text) paintText(context, element, child, style);
  }
  context.restore();
}

export async function pictureOf(panel: Element, name: string): Promise<File> {
  leastDensity.value = SCALE;
  await new Promise(requestAnimationFrame);
  const { x, y, width, height } = layoutBox(panel);
  const size = { width: SCALE * (width + 2 * MARGIN), height: SCALE * (height + 2 * MARGIN) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = canvas.getContext("2d");
  if (context) {
    context.fillStyle = getComputedStyle(panel).getPropertyValue("--background");
    context.fillRect(0, 0, size.width, size.height);
    context.setTransform(SCALE, 0, 0, SCALE, SCALE * (MARGIN - x), SCALE * (MARGIN - y));
    context.textBaseline = "middle";
    paint(context, panel);
  }
  leastDensity.value = 0;
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("The browser would not make the picture.");
  return new File([png], name, { type: png.type });
}
