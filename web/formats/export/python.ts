// A folder of Python that runs as it is: the code, the weights, and the rows that the page trained and validated on.
import { strToU8, zipSync } from "fflate";
import type { Column, Table, Tensor } from "../../engine/types.ts";
import { numpyCode } from "./numpy.ts";
import { pytorchCode } from "./pytorch.ts";
import { columnsRead, type Model, type Recipe, weightsFile } from "./recipe.ts";

export type Style = "sequential" | "module" | "numpy";

/** The test rows are not among these: they stay unseen. */
export type Belongings = { weights: Tensor[]; start: Tensor[]; train: Table; validation: Table };

export function pythonCode(model: Model, style: Style): string {
  return style === "numpy" ? numpyCode(model) : pytorchCode(model, style);
}

/** The columns in use, by name. Labels are text, classes are spelt as the recipe spells them, and a gap is null. */
export function plainColumns(recipe: Recipe, table: Table): Record<string, (string | number | null)[]> {
  const used = new Set([...columnsRead(recipe), ...recipe.targets.map(({ name }) => name)]);
  const cellsOf = ({ name, type, values, labels }: Column) => {
    const classes = recipe.targets.find((target) => target.name === name)?.labels as string[] | undefined;
    const classOf = new Map(classes?.map((label) => [Number(label), label]));
    const cell = (value: number) =>
      type === "categorical"
        ? String(labels[value])
        : classes?.length
          ? classOf.get(Number(value.toPrecision(15)))
          : value;
    return Array.from(values, (value) => (Number.isNaN(value) ? null : (cell(value) ?? null)));
  };
  return Object.fromEntries(
    table.columns.filter(({ name }) => used.has(name)).map((column) => [column.name, cellsOf(column)]),
  );
}

function pythonFiles(model: Model, style: Style, belongings: Belongings): Record<string, Uint8Array> {
  const files: Record<string, Uint8Array> = {
    "model.py": strToU8(pythonCode(model, style)),
    "weights.safetensors": weightsFile(model, belongings.weights),
    ...(style !== "numpy" && { "start.safetensors": weightsFile(model, belongings.start) }),
  };
  for (const split of ["train", "validation"] as const) {
    const table = belongings[split];
    files[`${split}.json`] = strToU8(JSON.stringify(plainColumns(model.recipe, table)));
    if (table.images) files[`${split}.pixels`] = table.images.pixels;
  }
  return files;
}

export function pythonZip(model: Model, style: Style, belongings: Belongings): Uint8Array<ArrayBuffer> {
  return zipSync(pythonFiles(model, style, belongings), { level: 1 }) as Uint8Array<ArrayBuffer>;
}
