import { parseArgs } from "node:util";

export const HELP = `MLP Playground: learn feedforward neural networks by handling one.

Usage:
  mlp-playground [--port N]            serve the page on this computer and print its address
  mlp-playground train [EXPERIMENT]    train without a browser, and print the scores
  mlp-playground grade CHALLENGE LIST  replay a class's links, and print their marks as CSV

EXPERIMENT is a link from the page's Share button or from TensorFlow Playground, a saved .mlp
file, or a JSON file such as the "experiment" that --json prints. Put links in quotes.
CHALLENGE is the link that the class was given (Share > Challenge), or a file that holds it.
LIST is a text or CSV file with a link on each line. The rest of a line is the student's name.

Options of train:
  --data FILE      a table: CSV, TSV, space-separated text or .xlsx
  --sheet NAME     the sheet of a workbook, by name or number
  --target NAME    the column to predict, or else it is guessed; repeat it for several
  --task TASK      auto, regression, classification or multilabel
  --missing VALUE  one more spelling of "no value", such as -200; may be repeated
  --epochs N       passes over the training rows; 0 only evaluates
  --weights FILE   start from these weights (safetensors, or those of a .mlp file)
  --save FILE      write the trained weights (safetensors)
  --json           print the result as JSON

Options of grade:
  --data FILE      the challenge's table, if its link does not hold it; also --sheet NAME
  --json           print the marks as JSON

Other options:
  -h, --help       show this text
  --version        show the version

Examples:
  mlp-playground train --data homes.csv --target price
  mlp-playground train 'https://example.edu/playground/#v1.…' --save model.safetensors
  mlp-playground grade challenge.txt class.csv > marks.csv

To see a run, put the link that train prints after the page's address.
Exit status: 0 trained or marked, 1 diverged, 2 refused.`;

export type TrainOptions = {
  experiment?: string;
  data?: string;
  sheet?: string;
  target?: string[];
  task?: string;
  missing?: string[];
  epochs?: number;
  weights?: string;
  save?: string;
  json?: boolean;
};

export type GradeOptions = Pick<TrainOptions, "data" | "sheet" | "json"> & { challenge: string; entries: string };

export type Command =
  | { name: "grade"; options: GradeOptions }
  | { name: "help" }
  | { name: "version" }
  | { name: "serve"; port?: number }
  | { name: "train"; options: TrainOptions };

const OPTIONS = {
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
  port: { type: "string" },
  data: { type: "string" },
  sheet: { type: "string" },
  target: { type: "string", multiple: true },
  task: { type: "string" },
  missing: { type: "string", multiple: true },
  epochs: { type: "string" },
  weights: { type: "string" },
  save: { type: "string" },
  json: { type: "boolean" },
} as const;

export function parseCommand(args: string[]): Command {
  const { values, positionals } = parse(args);
  const { help, version, port, epochs, ...options } = values;
  const [command, experiment, surplus] = positionals;
  if (help || command === "help") return { name: "help" };
  if (version) return { name: "version" };
  if (command === undefined) {
    const misplaced = Object.keys(values).find((option) => option !== "port");
    if (misplaced) throw misuse(`--${misplaced} is an option of "mlp-playground train"`);
    return { name: "serve", port: wholeNumber("port", port, 65_535) };
  }
  if (command === "grade") {
    const misplaced = Object.keys(values).find((option) => !["data", "sheet", "json"].includes(option));
    if (misplaced) throw misuse(`--${misplaced} is not an option of grade`);
    const [, challenge, entries, ...more] = positionals;
    if (!challenge || !entries || more.length > 0)
      throw misuse("grade takes the challenge's link and one file of links");
    return { name: "grade", options: { ...options, challenge, entries } };
  }
  if (command !== "train") throw misuse(`Unknown command "${command}"`);
  if (port !== undefined) throw misuse("--port is not an option of train");
  if (surplus !== undefined) throw misuse(`train takes one experiment, but "${surplus}" follows "${experiment}"`);
  return { name: "train", options: { ...options, experiment, epochs: wholeNumber("epochs", epochs) } };
}

function parse(args: string[]) {
  // parseArgs takes "--missing -200" for two options, and wants "--missing=-200".
  const joined: string[] = [];
  for (const arg of args) {
    const isNegativeValue = /^-[\d.]/.test(arg) && /^--\w+$/.test(joined.at(-1) ?? "");
    joined.push(isNegativeValue ? `${joined.pop()}=${arg}` : arg);
  }
  try {
    return parseArgs({ args: joined, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    const [firstSentence = ""] = (error as Error).message.split(/\.\s/);
    throw misuse(firstSentence);
  }
}

function wholeNumber(option: string, text: string | undefined, most?: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && (most === undefined || Number(text) <= most)) return Number(text);
  throw misuse(`--${option} must be a whole number from 0${most ? ` to ${most}` : ""}, not "${text}"`);
}

function misuse(sentence: string): Error {
  return new Error(`${sentence}. See mlp-playground --help.`);
}
