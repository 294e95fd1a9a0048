// Which column of a new file stands for each column of the training table.
import type { Preparation } from "../../engine/types.ts";
import { FormatError } from "../error.ts";
import { toBlocks } from "../table/column-text.ts";
import { type Cells, findColumn } from "../table/index.ts";
import { columnsUsed } from "./recipe.ts";

type Found = Cells["columns"][number] | undefined;

/** By name or, if the file has no header, by position. */
export function matchColumns(cells: Cells, preparation: Preparation): Found[] {
  if (cells.columns.every(({ unnamed }) => unnamed)) return byPosition(cells, preparation);
  const given = cells.columns.map(({ name }) => name);
  return preparation.columns.map(({ name }) => cells.columns[findColumn(given, name)]);
}

function byPosition(cells: Cells, preparation: Preparation): Found[] {
  const names = preparation.columns.map(({ name }) => name);
  const withoutTargets = names.filter((name) => !preparation.targets.some((target) => target.name === name));

  // The reader drops an empty column, but it holds a place. At either end it may also be only a margin.
  const filled = new Map(cells.columns.map((column) => [column.name, column]));
  const blocks = toBlocks(cells.rowNumbers.map(() => ""));
  const whole = Array.from({ length: cells.unnamedWidth ?? filled.size }, (_, place) => {
    const name = `column${place + 1}`;
    return filled.get(name) ?? { name, unnamed: true, blocks };
  });
  const isFilled = ({ name }: { name: string }) => filled.has(name);
  const trimmed = whole.slice(whole.findIndex(isFilled), whole.findLastIndex(isFilled) + 1);
  const [first, second] = [whole, trimmed].flatMap((columns) => {
    const layout = [names, withoutTargets].find(({ length }) => length === columns.length);
    return layout ? [names.map((name) => columns[layout.indexOf(name)])] : [];
  });
  if (!first) {
    throw new FormatError(
      `With no header, it needs ${names.length} columns, or ${withoutTargets.length} without the target. It has ${whole.length}.`,
    );
  }
  if (second && columnsUsed(preparation).some((index) => first[index] !== second[index])) {
    throw new FormatError("With no header and an empty column at one end, its columns fit in two ways. Add a header.");
  }
  return first;
}
