// Where each part of the network diagram goes.
import type { Unit } from "../../engine/trainer/protocol.ts";
import type { Stage } from "../../engine/types.ts";
import type { Area, Size } from "../canvas.tsx";

/** `tiles`: a column of pictures with their wires. `grid`: small pictures. `cells`: one colour per unit. */
type Detail = "tiles" | "grid" | "cells";

export const WIDEST_PICTURED = 64;
const WIDEST_WIRED = 8;
/** Inputs and outputs have names, which are worth a longer column. */
const WIDEST_NAMED = 12;
const LARGEST_TILE = 76;
const LEGIBLE_TILE = 52;
/** Tiles that are small for want of width still spread down the column, far enough apart to tap. */
const FINGER = 44;

/** A stage's units, in reading order in a block `across` units wide. */
export type Block = Area & { detail: Detail; count: number; across: number; tile: number; pitch: number };
type Margins = { left: number; right: number; top: number };
export type Layout = { blocks: Block[] };
export type Point = { x: number; y: number };

export function detailOf({ role, width }: Pick<Stage, "role" | "width">): Detail {
  if (width <= (role === "input" || role === "output" ? WIDEST_NAMED : WIDEST_WIRED)) return "tiles";
  return width <= WIDEST_PICTURED ? "grid" : "cells";
}

/** The arrangement that gives each unit the most room. */
function pack(count: number, room: Size, largestPitch: number): { across: number; pitch: number } {
  let best = { across: 1, pitch: 0 };
  for (let across = 1; across <= Math.ceil(Math.sqrt(count)); across++) {
    const pitch = Math.min(largestPitch, room.width / across, room.height / Math.ceil(count / across));
    if (pitch > best.pitch) best = { across, pitch };
  }
  return best;
}

function sizeBlock(stage: Stage, room: Size, sharedTile: number): Omit<Block, "x" | "y"> {
  const detail = detailOf(stage);
  const count = stage.width;
  let { across, pitch } = pack(count, room, detail === "grid" ? 44 : 14);
  let tile = detail === "grid" ? pitch - Math.max(1, Math.round(pitch / 9)) : pitch;
  if (detail === "tiles") {
    across = 1;
    pitch = Math.min(Math.max(sharedTile * 1.42, FINGER), room.height / count);
    tile = Math.floor(Math.min(sharedTile, pitch * 0.86));
  }
  const span = (units: number) => (units - 1) * pitch + tile;
  return { detail, count, across, tile, pitch, width: span(across), height: span(Math.ceil(count / across)) };
}

/** An image keeps its shape. */
function sizeImage(side: number, room: Size): Omit<Block, "x" | "y"> {
  const pitch = Math.min(6, (1.2 * room.width) / side, room.height / side);
  return {
    detail: "cells",
    count: side * side,
    across: side,
    tile: pitch,
    pitch,
    width: side * pitch,
    height: side * pitch,
  };
}

/** The first and last blocks touch the margins, and the gaps between blocks are equal. */
export function layOut(stages: Stage[], { width, height }: Size, margins: Margins, imageSide = 0): Layout {
  const inner = Math.max(1, width - margins.left - margins.right);
  const columnWidth = inner / stages.length;
  // A residual block's skip path runs beneath the tiles.
  const bottom = stages.some(({ role }) => role === "projection") ? 26 : 6;
  const room = { width: columnWidth * 0.66, height: Math.max(1, height - margins.top - bottom) };
  const tallest = Math.max(
    1,
    ...stages.filter(({ role, width }) => role === "hidden" && width <= WIDEST_WIRED).map(({ width }) => width),
  );
  const largestTile = Math.min(LARGEST_TILE, columnWidth * 0.52);
  const sharedTile = Math.min(largestTile, (room.height / tallest) * 0.84);

  // Inputs and outputs need not shrink all the way with a crowded hidden layer.
  const namedTile = Math.min(largestTile, Math.max(sharedTile, Math.min(LEGIBLE_TILE, sharedTile * 1.5)));
  const sizes = stages.map((stage) =>
    sizeBlock(stage, room, stage.role === "input" || stage.role === "output" ? namedTile : sharedTile),
  );
  if (imageSide > 0) sizes[0] = sizeImage(imageSide, room);
  const gap = (inner - sizes.reduce((sum, size) => sum + size.width, 0)) / (stages.length - 1);
  let x = margins.left;
  const blocks = sizes.map((size) => {
    const block = { ...size, x: Math.round(x), y: Math.round(margins.top + (room.height - size.height) / 2) };
    x += size.width + gap;
    return block;
  });
  return { blocks };
}

/** The room beneath the layers for the bars that show a vanishing gradient. */
export const gradientsHeight = ({ height }: Size) => 26 + Math.min(48, height / 12);

/** The left edge of each block's head: centred above it, unless that would overlap a neighbour or leave the room. */
export function placeHeads({ blocks }: Layout, headWidth: number, room: number): number[] {
  let free = 0;
  return blocks.map(({ x, width }, index) => {
    const left = Math.min(Math.max(free, x + (width - headWidth) / 2), room - (blocks.length - index) * headWidth);
    free = left + headWidth;
    return left;
  });
}

export function tileOf({ x, y, across, tile, pitch }: Block, unit: number): Area {
  return { x: x + (unit % across) * pitch, y: y + Math.floor(unit / across) * pitch, width: tile, height: tile };
}

export function unitAt({ blocks }: Layout, point: Point): Unit | undefined {
  for (const [stage, block] of blocks.entries()) {
    const slack = (block.pitch - block.tile) / 2;
    // Beside a tile the wires must stay within reach.
    const beside = Math.min(slack, block.tile / 4);
    if (point.x < block.x - beside || point.x > block.x + block.width + beside) continue;
    const column = Math.floor((point.x - block.x + slack) / block.pitch);
    const row = Math.floor((point.y - block.y + slack) / block.pitch);
    const unit = row * block.across + column;
    if (column >= 0 && column < block.across && row >= 0 && unit < block.count) return { stage, unit };
  }
  return undefined;
}

/** A wire is a cubic curve that leaves one tile and meets the next level. */
export type Wire = { from: Point; to: Point };

export function wireBetween(source: Block, input: number, target: Block, unit: number): Wire {
  const start = tileOf(source, input);
  const end = tileOf(target, unit);
  // Wires fan out a little along a tile's edge, so that each can be told apart where it lands.
  const fan = (index: number, { count }: Block, side: number) =>
    side * (0.5 + (0.4 * (index - (count - 1) / 2)) / Math.max(count, 4));
  return {
    from: { x: start.x + start.width, y: start.y + fan(unit, target, start.height) },
    to: { x: end.x, y: end.y + fan(input, source, end.height) },
  };
}

/** `t` runs from 0 at the wire's start to 1 at its end. */
export function pointOn({ from, to }: Wire, t: number): Point {
  return {
    x: from.x + (to.x - from.x) * (1.5 * t * (1 - t) + t ** 3),
    y: from.y + (to.y - from.y) * t * t * (3 - 2 * t),
  };
}

function distanceToWire(wire: Wire, point: Point): number {
  let nearest = Number.POSITIVE_INFINITY;
  for (let t = 0; t <= 1; t += 1 / 96) {
    const { x, y } = pointOn(wire, t);
    nearest = Math.min(nearest, Math.hypot(x - point.x, y - point.y));
  }
  return nearest;
}

/** The nearest of the wires that are always drawn, if one is within reach. */
export function wireAt({ blocks }: Layout, point: Point, reach: number): (Unit & { term: number }) | undefined {
  const stage = blocks.findIndex((block) => block.x > point.x);
  const [source, target] = [blocks[stage - 1], blocks[stage]];
  if (source?.detail !== "tiles" || target?.detail !== "tiles") return undefined;
  let found: ReturnType<typeof wireAt>;
  let nearest = reach;
  for (let unit = 0; unit < target.count; unit++) {
    for (let term = 0; term < source.count; term++) {
      const distance = distanceToWire(wireBetween(source, term, target, unit), point);
      if (distance < nearest) {
        nearest = distance;
        found = { stage, unit, term };
      }
    }
  }
  return found;
}
