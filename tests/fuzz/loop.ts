// A coverage-guided fuzzer for the readers: an input that runs new code joins those that the next ones are made from.
import { readFileSync, writeFileSync } from "node:fs";
import { Reach, takeCoverage } from "./coverage.ts";
import { Mutator } from "./mutations.ts";

/** Asking for coverage takes longer than most inputs, so they are tried alone only if their batch ran new code. */
const BATCH = 100;
/** Of the processor, so that other work on the machine does not count. A stretched input should take a twentieth. */
const MOST_SECONDS = 4;

const { runs, seed, input, folder } = JSON.parse(process.argv[2]);
const readers = await import("./readers.ts");
const { seeds } = await import("./seeds.ts");
const everything = new Reach();
everything.add(await takeCoverage());

function seconds() {
  return process.cpuUsage().user / 1e6;
}

async function attempt(name, text) {
  const start = seconds();
  try {
    await readers[name](Buffer.from(text, "latin1"));
    if (seconds() - start > MOST_SECONDS) throw new Error(`It took over ${MOST_SECONDS} seconds.`);
  } catch (cause) {
    writeFileSync(`${folder}/${name}-finding`, text, "latin1");
    throw new Error(`The input is in ${folder}/${name}-finding`, { cause });
  }
}

async function fuzz(name) {
  const [mutator, reach] = [new Mutator(seed), new Reach()];
  const corpus = seeds[name].map((it) => Buffer.from(it).toString("latin1"));
  const coverageOf = async (inputs) => {
    for (const text of inputs) await attempt(name, text);
    return takeCoverage();
  };
  reach.add(await coverageOf(corpus));
  for (let done = 0; done < runs[name]; done += BATCH) {
    await attempt(name, mutator.stretched(mutator.mutated(corpus)));
    await takeCoverage();
    const batch = Array.from({ length: BATCH - 1 }, () => mutator.mutated(corpus));
    if (reach.countNew(await coverageOf(batch)) === 0) continue;
    for (const text of batch) {
      const coverage = await coverageOf([text]);
      if (reach.countNew(coverage) === 0) continue;
      reach.add(coverage);
      corpus.push(text);
    }
  }
  everything.add(reach.files);
  console.log(`${name}: ${runs[name]} inputs, of which ${corpus.length - seeds[name].length} ran new code`);
}

function reportCoverage() {
  const shares = [...everything.files].map(([file, ran]) => {
    const { length } = readFileSync(`${folder}/code/${file}.js`, "utf8");
    return `${file.split("/").at(-1)} ${Math.floor((100 * ran.reduce((sum, it) => sum + it, 0)) / length)}%`;
  });
  console.log(`Share of each file that ran: ${shares.join(", ")}`);
}

for (const name of Object.keys(runs)) {
  await (input ? attempt(name, readFileSync(input, "latin1")) : fuzz(name)).catch((error) => {
    console.error(`${name}:`, error);
    process.exitCode = 1;
  });
}
if (!input) reportCoverage();
