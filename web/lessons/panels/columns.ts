// Columns for a table that a panel writes down.
import type { Column, Draft } from "../../engine/types.ts";

/** NaN is a missing value. */
export function numericColumn(name: string, values: ArrayLike<number>): Column {
  return { name, type: "numeric", values: Float64Array.from(values), labels: [] };
}

export function labelColumn(name: string, cells: string[]): Column {
  const labels = [...new Set(cells)].sort();
  return { name, type: "categorical", values: Float64Array.from(cells, (it) => labels.indexOf(it)), labels };
}

/** The engine wants a target. These panels show nothing that depends on it, so the rows' numbers will do. */
export function withAnyTarget(inputs: Column[], settings: { validation: number; standardize?: boolean }) {
  const target = numericColumn("target", [...(inputs[0]?.values.keys() ?? [])]);
  const data: Draft["data"] = {
    source: "table",
    inputs: inputs.map(({ name }) => name),
    target: [target.name],
    task: "regression",
    ...settings,
  };
  return { table: { columns: [...inputs, target] }, data };
}
