#!/usr/bin/env node
// The mlp-playground command. docs/command-line.md is its manual.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { version } from "../../package.json";
import { explained } from "../engine/threads/failure.ts";
import { HELP, parseCommand } from "./arguments.ts";
import { grade } from "./grade.ts";
import { say } from "./messages.ts";
import { serve } from "./serve.ts";
import { train } from "./train.ts";

const EXIT = { finished: 0, diverged: 1, refused: 2 };

// The built command is build/cli/main.js, and the built site is dist/.
const site = new URL("../../dist/", import.meta.url);

async function main(): Promise<void> {
  const command = parseCommand(process.argv.slice(2));
  if (command.name === "help") console.log(HELP);
  else if (command.name === "version") console.log(version);
  else if (command.name === "serve") await serve(site, command.port);
  else if (command.name === "grade") await grade(command.options, site);
  else process.exitCode = EXIT[await train(command.options, site)];
}

function refuse(error: unknown): void {
  if (process.exitCode === EXIT.refused) return;
  say(`mlp-playground: ${explained(error).message}`);
  process.exitCode = EXIT.refused;
}

/**
 * Node can hang as it exits: it waits for V8's optimiser, which waits for a collection of a full heap. process.exit()
 * hangs too, but collecting first does not. See https://github.com/nodejs/node/issues/54918.
 */
function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
}

// Left to Node, a stray error would print a stack trace and exit with 1, which scripts take for divergence.
process.on("uncaughtException", refuse);
// A reader such as head may stop early. Any other failure to write loses the result.
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || refuse(error));
main().catch(refuse).finally(collectGarbage);
