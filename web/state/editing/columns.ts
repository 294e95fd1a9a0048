// What a user can change about a table's columns, as pure changes to the experiment.
import type { Column, Description, Experiment } from "../../engine/types.ts";

export type Use = "input" | "target" | "aside";
type Columns = Description["columns"];

export function useOf({ target = [], inputs }: Experiment["data"], { name, type }: Columns[number]): Use {
  if (target.includes(name)) return "target";
  return (inputs?.includes(name) ?? type !== "ignored") ? "input" : "aside";
}

const unlessEmpty = <Item>(list: Item[]) => (list.length > 0 ? list : undefined);

/** Which losses and outputs make sense depends on the task, so those choices lapse with it. */
export function withTask(experiment: Experiment, task: NonNullable<Experiment["data"]["task"]>): Experiment {
  const { data, network, training } = experiment;
  return {
    ...experiment,
    data: { ...data, task },
    network: { ...network, output: "linear" },
    training: { ...training, loss: "auto" },
  };
}

/** "target" takes the place of the present targets, which become inputs. "another target" joins them. */
export function withUse(
  experiment: Experiment,
  columns: Columns,
  name: string,
  use: Use | "another target",
): Experiment {
  const { data } = experiment;
  const next = (column: Columns[number]): Use => {
    if (column.name === name) return use === "another target" ? "target" : use;
    return use === "target" && useOf(data, column) === "target" ? "input" : useOf(data, column);
  };
  const namesOf = (wanted: Use) => columns.filter((column) => next(column) === wanted).map(({ name }) => name);
  const target = namesOf("target");
  // Inputs are listed only once they are chosen by hand. Until then the reader decides.
  const listed = data.inputs !== undefined || use === "aside" || use === "input";
  const changed = { ...experiment, data: { ...data, target, inputs: listed ? namesOf("input") : undefined } };
  const sameTargets = target.length === data.target?.length && target.every((it) => data.target?.includes(it));
  return sameTargets ? changed : withTask(changed, "auto");
}

export function withType(experiment: Experiment, name: string, type: Column["type"]): Experiment {
  const { data } = experiment;
  const types = [...(data.types ?? []).filter((override) => override.name !== name), { name, type }];
  const changed = { ...experiment, data: { ...data, types } };
  return data.target?.includes(name) ? withTask(changed, "auto") : changed;
}

/** `text` lists the values. A comma parts them only with a space after it, so that "−200,5" is one. */
export function withMissing(experiment: Experiment, text: string): Experiment {
  const values = text.replaceAll("−", "-").split(/;|,\s/);
  const missing = unlessEmpty(values.map((value) => value.trim()).filter(Boolean));
  return { ...experiment, data: { ...experiment.data, missing } };
}
