// The network's answer over the plane: a field of colour, and the lines where it changes its mind.
import { contours } from "d3-contour";
import type { Pictures } from "../../engine/trainer/protocol.ts";
import type { Description } from "../../engine/types.ts";
import type { Area, Surface } from "../canvas.tsx";
import { Heatmap, peakOf, pictureAt } from "../heatmap.ts";
import { classColour, css, legible } from "../palette.ts";

/** Fields stay pale, so that points of the same colour show on top of them. */
const strengthOn = ({ palette }: Surface) => (palette.dark ? 0.24 : 0.36);
const ISOLINES = [-0.75, -0.5, -0.25, 0.25, 0.5, 0.75];

function strokeLevels({ context }: Surface, area: Area, values: Float32Array, side: number, levels: number[]): void {
  const tracer = contours().size([side, side]);
  const onEdge = (coordinate: number) => coordinate <= 0 || coordinate >= side;
  context.beginPath();
  for (const level of levels) {
    // d3 only indexes the values, so a typed array serves.
    for (const ring of tracer.contour(values as unknown as number[], level).coordinates.flat()) {
      // Rings are closed along the edge of the grid, which is no part of the level line.
      let drawing = false;
      for (const [column = 0, row = 0] of ring) {
        const inside = !onEdge(column) && !onEdge(row);
        // Cell centres are stretched to the frame, half a cell, so that lines reach it.
        const x = area.x + ((column - 0.5) / (side - 1)) * area.width;
        const y = area.y + ((row - 0.5) / (side - 1)) * area.height;
        if (inside) context[drawing ? "lineTo" : "moveTo"](x, y);
        drawing = inside;
      }
    }
  }
  context.lineJoin = "round";
  context.stroke();
}

function setLine({ context, palette }: Surface, width: number, alpha: number, colour = palette.ink): void {
  context.lineWidth = width;
  context.strokeStyle = css(colour, alpha);
}

/** A signed picture with faint level lines and a firm one at zero. */
export function drawValues(surface: Surface, area: Area, picture: Pictures, scale = peakOf(picture.values)): void {
  const { resolution } = picture;
  const values = pictureAt(picture, 0);
  const heatmap = new Heatmap(resolution, resolution, surface.palette.surface);
  heatmap.tintSigned(0, values, scale, strengthOn(surface) + 0.24);
  heatmap.draw(surface, area);
  setLine(surface, 1, 0.14);
  strokeLevels(
    surface,
    area,
    values,
    resolution,
    ISOLINES.map((level) => level * scale),
  );
}

function drawTwoClasses(surface: Surface, area: Area, { values, resolution }: Pictures): void {
  const heatmap = new Heatmap(resolution, resolution, surface.palette.surface);
  heatmap.tintSigned(0, values, 0.5, strengthOn(surface), 0.5);
  heatmap.draw(surface, area);
  setLine(surface, 1.5, 0.75);
  strokeLevels(surface, area, values, resolution, [0.5]);
}

/** Each cell takes the colour of its likeliest class, as strongly as that class leads the next. */
function drawManyClasses(surface: Surface, area: Area, { count, resolution, values }: Pictures): void {
  const cells = resolution * resolution;
  const heatmap = new Heatmap(resolution, resolution, surface.palette.surface);
  const leads = new Float32Array(values.length);
  for (let cell = 0; cell < cells; cell++) {
    let [winner, best, second] = [0, 0, 0];
    for (let index = 0; index < count; index++) {
      const probability = values[index * cells + cell] ?? 0;
      second = Math.max(second, Math.min(best, probability));
      if (probability > best) {
        winner = index;
        best = probability;
      }
    }
    heatmap.tint(cell, classColour(winner), (best - second) * strengthOn(surface));
    for (let index = 0; index < count; index++) {
      leads[index * cells + cell] = (values[index * cells + cell] ?? 0) - (index === winner ? second : best);
    }
  }
  heatmap.draw(surface, area);
  setLine(surface, 1.25, 0.45);
  for (let index = 0; index < count; index++) {
    strokeLevels(surface, area, pictureAt({ count, resolution, values: leads }, index), resolution, [0]);
  }
}

function drawLabels(surface: Surface, area: Area, field: Pictures): void {
  const labels = Array.from({ length: field.count }, (_, label) => pictureAt(field, label));
  const heatmap = new Heatmap(field.resolution, field.resolution, surface.palette.surface);
  for (const [label, values] of labels.entries()) {
    for (const [cell, probability] of values.entries()) heatmap.tint(cell, classColour(label), probability * 0.3);
  }
  heatmap.draw(surface, area);
  for (const [label, values] of labels.entries()) {
    setLine(surface, 2, 1, legible(classColour(label), surface.palette));
    strokeLevels(surface, area, values, field.resolution, [0.5]);
  }
}

/** `scale` is the regression value that gets the strongest colour. */
export function drawField(
  surface: Surface,
  area: Area,
  field: Pictures,
  task: Description["task"],
  scale: number,
): void {
  if (task === "regression") drawValues(surface, area, field, scale);
  else if (task === "multilabel") drawLabels(surface, area, field);
  else if (field.count === 1) drawTwoClasses(surface, area, field);
  else drawManyClasses(surface, area, field);
}
