import { expect, test } from "vitest";
import { poolSize } from "../../web/state/compare/pool.ts";

const job = (data, ...widths) => ({ experiment: { data, network: { hidden: widths.map((width) => ({ width })) } } });
const SMALL = job({ samples: 500 }, 8, 8);
const TABLE_OF_100_MB = { columns: [{ values: { byteLength: 1e8 } }] };

test.each([
  ["small runs", [], [SMALL], 7],
  ["a large table", [TABLE_OF_100_MB], [SMALL], 2],
  ["one run on a million generated rows", [], [SMALL, job({ samples: 1e6, dimensions: 59 }, 8)], 1],
  ["one run of 16 million parameters", [], [SMALL, job({ samples: 500 }, 4000, 4000)], 1],
])("eight cores are used as far as memory allows: %s", (_, tables, jobs, workers) => {
  expect(poolSize(8, tables, jobs)).toBe(workers);
});
