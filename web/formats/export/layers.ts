// A network as the modules of its torch.nn.Sequential. Every export, and the code shown while stepping, starts here.
import type { Activation, Experiment, Spelling } from "../../engine/types.ts";

export type Spellings = Record<Activation, Spelling>;
export type Spelled = { activation: Activation } & Spelling;

type Kind =
  | { kind: "linear"; inputs: number; outputs: number }
  | { kind: "norm"; norm: "batch" | "layer"; width: number }
  | ({ kind: "activation" } & Spelled)
  | { kind: "dropout"; rate: number }
  | { kind: "residual"; body: Module[] };

/** `name` begins its tensors' names: "2", or "2.body.0". `layer` indexes `network.hidden`, and is −1 for the output. */
export type Module = Kind & { name: string; layer: number };

export const NORM_EPSILON = 1e-5;

export function modulesOf(
  { hidden, output }: Experiment["network"],
  inputs: number,
  outputs: number,
  spellings: Spellings,
): Module[] {
  const linear = (from: number, to: number): Kind => ({ kind: "linear", inputs: from, outputs: to });
  const activate = (activation: Activation): Kind[] =>
    activation === "linear" ? [] : [{ kind: "activation", activation, ...spellings[activation] }];
  const modules: Module[] = [];
  const named = (kinds: Kind[], layer: number, prefix = "", first = modules.length) =>
    kinds.map((kind, index) => ({ ...kind, layer, name: `${prefix}${first + index}` }));

  let width = inputs;
  for (const [layer, { width: units, activation, norm, dropout, residual }] of hidden.entries()) {
    const norms: Kind[] = norm === "none" ? [] : [{ kind: "norm", norm, width: residual ? width : units }];
    const dropouts: Kind[] = dropout > 0 ? [{ kind: "dropout", rate: dropout }] : [];
    const after = [...activate(activation), ...dropouts];
    if (residual) {
      const body = [...norms, linear(width, units), ...after, linear(units, width)];
      modules.push(...named([{ kind: "residual", body: named(body, layer, `${modules.length}.body.`, 0) }], layer));
    } else {
      modules.push(...named([linear(width, units), ...norms, ...after], layer));
      width = units;
    }
  }
  return [...modules, ...named([linear(width, outputs), ...activate(output)], -1)];
}

/** Each module, followed by any inside it. */
export function flatten(modules: Module[]): Module[] {
  return modules.flatMap((module) => (module.kind === "residual" ? [module, ...module.body] : [module]));
}

/** Where torch.nn has no class for an activation, `definition` makes one. */
export function torchClass({ activation, torch }: Spelled): { name: string; definition?: string } {
  if (torch.startsWith("nn.")) return { name: torch };
  const name = activation.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  return { name, definition: `class ${name}(nn.Module):\n    def forward(self, z):\n        return ${torch}` };
}

/** The Python that makes a module, such as "nn.Linear(2, 4)". */
export function torchCall(module: Module): string {
  switch (module.kind) {
    case "linear":
      return `nn.Linear(${module.inputs}, ${module.outputs})`;
    case "norm":
      return `nn.${module.norm === "batch" ? "BatchNorm1d" : "LayerNorm"}(${module.width})`;
    case "activation":
      return `${torchClass(module).name}()`;
    case "dropout":
      return `nn.Dropout(${module.rate})`;
    case "residual":
      return `Residual(${module.body.map(torchCall).join(", ")})`;
  }
}

/** `model = nn.Sequential(…)`, a line at a time, each with the module that it makes. */
export function sequentialLines(modules: Module[]): { text: string; module?: Module }[] {
  const lines = (module: Module, indent: string): { text: string; module?: Module }[] =>
    module.kind === "residual"
      ? [
          { text: `${indent}Residual(`, module },
          ...module.body.flatMap((inner) => lines(inner, `${indent}    `)),
          { text: `${indent}),` },
        ]
      : [{ text: `${indent}${torchCall(module)},`, module }];
  return [{ text: "model = nn.Sequential(" }, ...modules.flatMap((module) => lines(module, "    ")), { text: ")" }];
}
