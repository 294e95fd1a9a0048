// Questions about a network other than the run: one that a lesson's panel writes down, weights and all.
import type { Engine } from "../engine.ts";
import type { Table } from "../types.ts";

function questionsFor(engine: Engine) {
  return {
    ...engine.inside,
    probePoint: engine.probePoint.bind(engine),
    predict: engine.predict.bind(engine),
    pictures: engine.pictures.bind(engine),
    tensors: engine.tensors.bind(engine),
    preparation: engine.preparation.bind(engine),
    preparedRow: engine.preparedRow.bind(engine),
    scores: engine.scores.bind(engine),
  };
}

export type Sketches = ReturnType<typeof questionsFor>;

export function sketchCommands(spare: Engine) {
  const questions = questionsFor(spare);
  return {
    /** Opens a document on the spare engine, takes `steps` steps, and answers each question. Undefined if refused. */
    sketch(document: unknown, asked: [name: keyof Sketches, ...question: unknown[]][], steps = 0, table?: Table) {
      if (table) spare.setTable("table", table);
      if (!spare.open(document).ok) return undefined;
      spare.rewind(0);
      spare.advance(steps);
      return asked.map(([name, ...question]): unknown => Reflect.apply(questions[name], undefined, question));
    },
  };
}

export type SketchCommands = ReturnType<typeof sketchCommands>;
