// The Python that the PyTorch and NumPy exports have in common: preparing a table, and reading the outputs.
// A user's text enters the code only through literal(): never as a name, and never in a comment.
import type { Module } from "./layers.ts";
import { type Ingredient, type Model, type Recipe, thresholdOf } from "./recipe.ts";

/** Lines of code. A false one is left out. */
export type Lines = (string | false | undefined | Lines)[];

export const text = (lines: Lines): string =>
  lines
    .flatMap((line) =>
      Array.isArray(line) ? (line.length > 0 && text(line)) || [] : typeof line === "string" ? line : [],
    )
    .join("\n");

export const indent = (lines: Lines): string => text(lines).replace(/^(?=.)/gm, "    ");

/** Top-level definitions, two blank lines apart. */
export const program = (blocks: Lines): string =>
  `${blocks
    .map((block) => text([block]))
    .filter(Boolean)
    .join("\n\n\n")}\n`;

/** JSON's escapes are all Python's too. Invisible characters are escaped as well, so the code reads as it runs. */
export function literal(value: string | number | (string | number)[]): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  const escaped = (character: string) => `\\U${(character.codePointAt(0) ?? 0).toString(16).padStart(8, "0")}`;
  return JSON.stringify(value).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escaped);
}

/** The forward pass, a layer to a line. `call` wraps an expression in one module. */
export function forwardLines(modules: Module[], call: (module: Module, argument: string) => string): Lines {
  const through = (chain: Module[]): string =>
    chain.reduce((x, module) => (module.kind === "residual" ? `x + ${through(module.body)}` : call(module, x)), "x");
  return [...new Set(modules.map(({ layer }) => layer))].map(
    (layer) => `${layer < 0 ? "return" : "x ="} ${through(modules.filter((module) => module.layer === layer))}`,
  );
}

const numberHelper = ({ missing }: Recipe) => `def number(column, fill, mean, spread):
    """Fills gaps with the training rows' median, then scales as they were scaled."""
    values = np.array(column, dtype=np.float64)
    values[np.isnan(values)${missing.length > 0 ? ` | np.isin(values, ${literal(missing)})` : ""}] = fill
    return (values - mean) / spread`;

const DAYS = `def days(column):
    """Dates such as "2024-01-31" as days since 1970. A number is taken to be that already."""
    start, day = np.datetime64("1970-01-01"), np.timedelta64(1, "D")
    return [x if isinstance(x, (int, float, np.number)) else (np.datetime64(x, "ms") - start) / day for x in column]`;

export const ONE_HOT = `def one_hot(column, labels):
    """A column of 0 and 1 for each label. An unknown or missing label is all zeros."""
    def fold(text):
        return unicodedata.normalize("NFKC", text).lower().removesuffix(".0").removesuffix(".")

    places = {fold(label): i for i, label in enumerate(labels)} | {label: i for i, label in enumerate(labels)}
    cells = ["" if cell is None else " ".join(str(cell).split()) for cell in column]
    found = np.array([places.get(cell, places.get(fold(cell), -1)) for cell in cells])
    return found[:, None] == np.arange(len(labels))`;

export const columnOf = (name: string) => `table[${literal(name)}]`;

export function scaled(value: string, { mean, spread }: { mean: number; spread: number }): string {
  return mean === 0 && spread === 1 ? value : `(${value} ${mean < 0 ? "+" : "-"} ${Math.abs(mean)}) / ${spread}`;
}

function expressionOf(input: Ingredient): string {
  if (input.kind === "category") return `one_hot(${columnOf(input.column)}, ${literal(input.labels)})`;
  if (input.kind === "feature")
    return scaled(input.formula.replace("*", " * ").replace("^", "**").replace("sin", "np.sin"), input);
  const column = input.kind === "date" ? `days(${columnOf(input.column)})` : columnOf(input.column);
  return `number(${column}, fill=${input.fill}, mean=${input.mean}, spread=${input.spread})`;
}

export const stacked = (columns: string[]): Lines => [
  "return np.column_stack([",
  indent(columns.map((column) => `${column},`)),
  "]).astype(np.float32)",
];

/** prepare(table) and its helpers. */
export function preparing(recipe: Recipe, needsOneHot = false): Lines {
  const { inputs, pixels } = recipe;
  const has = (kind: Ingredient["kind"]) => inputs.some((input) => input.kind === kind);
  const body: Lines = pixels
    ? [
        `"""table["pixels"] holds images of ${pixels.count} values from 0 to 255, light on dark."""`,
        `pixels = np.asarray(table["pixels"], dtype=np.float32).reshape(-1, ${pixels.count})`,
        `return pixels${pixels.order ? "[:, PIXEL_ORDER]" : ""} / 255`,
      ]
    : [
        `"""The network's inputs, a row for each example. \`table\` is a dict of columns, or a DataFrame."""`,
        has("feature") && `x1, x2 = np.array(table["x1"], dtype=np.float64), np.array(table["x2"], dtype=np.float64)`,
        stacked(inputs.map(expressionOf)),
      ];
  return [
    pixels?.order && ["PIXEL_ORDER = [", indent([pixels.order.join(", ").replace(/(.{90,}?,) /g, "$1\n")]), "]"],
    (has("number") || has("date")) && numberHelper(recipe),
    has("date") && DAYS,
    (has("category") || needsOneHot) && ONE_HOT,
    ["def prepare(table):", indent(body)],
  ];
}

/** How a library turns outputs_for(table) into an array: as it is, or through a link. */
export type Links = Record<Recipe["link"], string>;

/** predict(table) and, for classes and labels, probabilities(table). */
export function predicting({ recipe, outputs }: Model, links: Links): Lines {
  const { task, targets, link, no } = recipe;
  const yes = (k: number) => `outputs[:, ${k}] > ${thresholdOf(recipe)}`;
  const answers = targets.map(({ name, labels, mean, spread }, k) => {
    const value = `outputs[:, ${k}].astype(np.float64)${mean === 0 && spread === 1 ? "" : ` * ${spread} + ${mean}`}`;
    const label = `np.where(${yes(k)}, ${labels
      .toReversed()
      .map((it) => literal(it as string))
      .join(", ")})`;
    const choice = outputs > 1 && task === "classification" ? "np.array(CLASSES)[outputs.argmax(axis=1)]" : label;
    return `${literal(name)}: ${task === "regression" ? value : choice},`;
  });
  const linked =
    link === "identity" ? `np.clip(${scaled(links.identity, { mean: no, spread: 1 - no })}, 0, 1)` : links[link];
  const order = task === "multilabel" ? "label, in the order of predict()" : "of CLASSES";
  return [
    task === "classification" && `CLASSES = ${literal(targets[0]?.labels as string[])}`,
    [
      "def predict(table):",
      indent([
        `"""The answers, by the name of their column."""`,
        `outputs = ${links.identity}`,
        "return {",
        indent(answers),
        "}",
      ]),
    ],
    task !== "regression" && [
      "def probabilities(table):",
      indent([
        `"""A row for each example, and a column for each ${order}."""`,
        task === "classification" && outputs === 1
          ? [`second = ${linked}`, "return np.hstack([1 - second, second])"]
          : `return ${linked}`,
      ]),
    ],
  ];
}

/** read_rows(split) and report(), which work on the files that come with the code. */
export function reporting({ recipe: { task, pixels } }: Model): Lines {
  const score =
    task === "regression"
      ? ["r2 = 1 - np.mean((predicted - actual) ** 2) / np.var(actual)", `print(f"{split}, {name}: R^2 {r2:.4f}")`]
      : [`print(f"{split}, {name}: accuracy {np.mean(predicted == actual):.4f}")`];
  return [
    [
      "def read_rows(split):",
      indent([
        `"""The page's "train" or "validation" rows."""`,
        `table = json.loads((FOLDER / f"{split}.json").read_text(encoding="utf-8"))`,
        pixels && `table["pixels"] = np.fromfile(FOLDER / f"{split}.pixels", dtype=np.uint8)`,
        "return table",
      ]),
    ],
    [
      "def report(split):",
      indent([
        "table = read_rows(split)",
        "for name, predicted in predict(table).items():",
        indent(["actual = np.array(table[name])", score]),
      ]),
    ],
  ];
}

export function reportCalls({ validates }: Model): Lines {
  return ['report("train")', validates && 'report("validation")'];
}
