// What the features are timed on. Nothing else uses these inputs, so nothing has been tuned to them.
import Papa from "papaparse";
import { encodeLink } from "../../../web/formats/link/link.ts";
import { workbook } from "../../web/workbook.ts";
import { randomNumbers } from "../workloads.ts";

const EPOCHS = 100;
const BATCH = 25;
const READINGS = 12;

/** A shop's orders as a spreadsheet saves them: an identifier, a date, labels, prices, readings and gaps. */
function orders(count: number): string[][] {
  const draws = randomNumbers(count * READINGS, 7);
  const sensors = Array.from({ length: READINGS }, (_, k) => `Reading ${k + 1}`);
  const rows = Array.from({ length: count }, (_, row) => {
    const readings = [...draws.subarray(row * READINGS, (row + 1) * READINGS)];
    const [a, b, c] = readings;
    return [
      `A-${row}`,
      new Date(Date.UTC(2024, 0, 1 + (row % 700))).toISOString().slice(0, 10),
      ["Post", "Courier", "Collected", "Locker"][Math.floor(2 * c + 2)],
      `$${Math.round(2500 + 2000 * b).toLocaleString("en")}`,
      ...readings.map((value, k) => ((row + k) % 41 === 0 ? "N/A" : (40 * value).toFixed(2))),
      a * b > 0.1 ? "returned" : a > 0.6 ? "late" : "kept",
    ];
  });
  return [["Order ID", "Placed", "Delivery", "Total", ...sensors, "Outcome"], ...rows];
}

/** `scale` multiplies the points, the parameters, the table's rows and the class. */
export function inputsOf(scale: number) {
  const width = Math.round(13 * Math.sqrt(scale));
  const experiment = {
    version: 1,
    data: { source: "checkerboard", samples: 500 * scale },
    network: { hidden: Array(2).fill({ width, activation: "silu" }) },
    training: { batchSize: BATCH, epochs: EPOCHS },
  };
  const steps = (EPOCHS * 400 * scale) / BATCH;
  const rows = orders(2000 * scale);
  const rings = { version: 1, data: { source: "circle" } };
  const entry = (student) =>
    `Student ${student}\t${encodeLink({ experiment: { ...rings, initSeed: student }, step: 500 })}`;
  return {
    width,
    steps,
    link: (step = 0, view = {}) => encodeLink({ experiment, step, view: { speed: "instant", ...view } }),
    digits: encodeLink({ experiment: { version: 1, data: { source: "mnist" } }, step: 0 }),
    files: { "orders.csv": Buffer.from(Papa.unparse(rows)), "orders.xlsx": Buffer.from(workbook({ Orders: rows })) },
    challenge: encodeLink({ experiment: rings, view: { goal: { metric: "accuracy", threshold: 0.95, steps: 500 } } }),
    entries: Array.from({ length: 30 * scale }, (_, student) => entry(student)).join("\n"),
  };
}
