// A matrix in brackets, with its shape. A large one shows a window around the cell in hand.
import type { ComponentChildren } from "preact";
import { formatCount } from "../../plots/format.ts";
import type { Selection } from "../../state/view.ts";
import { digitsOf } from "./arithmetic/expression.ts";
import { useWire } from "./equation.tsx";
import "./matrix.css";

const MOST = { rows: 6, columns: 4 };

export type Grid = {
  label: ComponentChildren;
  rows: number;
  columns: number;
  /** The columns or rows that `at` can answer for, where that is not all of them. */
  known?: [first: number, count: number];
  knownRows?: [first: number, count: number];
  at(row: number, column: number): number;
  /** The row and column to mark and keep in view. */
  row?: number;
  column?: number;
  /** The column and row to keep in view, where none is marked. */
  near?: number;
  nearRow?: number;
  wire?(row: number, column: number): Selection;
  gradient?: boolean;
  /** In place of three significant digits. */
  write?(value: number): string;
};

/** Indices in view, with undefined for each run of those left out. */
function windowOf(size: number, most: number, around = 0, [start, count] = [0, size]): (number | undefined)[] {
  const shown = count <= most + 2 && count === size ? count : Math.min(count, most);
  const first = Math.min(start + count - shown, start + Math.max(0, Math.floor((around - start) / shown)) * shown);
  const indices = Array.from({ length: shown }, (_, index) => first + index);
  return [...(first > 0 ? [undefined] : []), ...indices, ...(first + shown < size ? [undefined] : [])];
}

function WiredCell({ wire, text, marked }: { wire: Selection; text: string; marked: boolean }) {
  const { lit, handlers } = useWire(wire);
  return (
    <td class={`wired ${lit ? "lit" : ""} ${marked ? "marked" : ""}`} {...handlers}>
      {text}
    </td>
  );
}

export function MatrixFigure({ grid }: { grid: Grid }) {
  const { label, rows, columns, known, at, wire, gradient } = grid;
  const across = windowOf(columns, known ? 3 : MOST.columns, grid.column ?? grid.near, known);

  function cell(row: number | undefined, column: number | undefined, key: number) {
    if (row === undefined || column === undefined)
      return <td key={key}>{row === undefined ? (column === undefined ? "" : "⋮") : "⋯"}</td>;
    const text = grid.write?.(at(row, column)) ?? digitsOf({ value: at(row, column) });
    const marked =
      (grid.row ?? grid.column) !== undefined && (grid.row ?? row) === row && (grid.column ?? column) === column;
    if (wire) return <WiredCell key={key} wire={wire(row, column)} text={text} marked={marked} />;
    return (
      <td key={key} class={marked ? "marked" : ""}>
        {text}
      </td>
    );
  }

  return (
    <figure class={gradient ? "matrix gradient" : "matrix"}>
      <table>
        <tbody>
          {windowOf(rows, MOST.rows, grid.row ?? grid.nearRow, grid.knownRows).map((row, place) => (
            <tr key={place}>{across.map((column, key) => cell(row, column, key))}</tr>
          ))}
        </tbody>
      </table>
      <figcaption>
        {label} {formatCount(rows)}×{formatCount(columns)}
      </figcaption>
    </figure>
  );
}

/** Matrices and the signs between them, read from left to right. */
export function MatrixRow({ items }: { items: (Grid | string)[] }) {
  return (
    <div class="matrix-row">
      {items.map((item, place) =>
        typeof item === "string" ? <i key={place}>{item}</i> : <MatrixFigure key={place} grid={item} />,
      )}
    </div>
  );
}
