// Measures what the page and its workers hold after a full collection, through the DevTools protocol.
import { expect } from "@playwright/test";
import { editScripts } from "./lookout.ts";

/**
 * How far each figure may rise and still be flat. A worker's heap includes compiled code, which grows a little as V8
 * optimises. A WebAssembly memory grows by a fifth at a time, and may need that once for a block that fits no gap.
 */
const SLACK = {
  "page kB": 1000,
  "workers kB": 500,
  "wasm in use kB": 8,
  "wasm reserved kB": 8000,
  workers: 0,
  nodes: 20,
  listeners: 5,
};

/** Runs in a worker before its own code. */
function noteMemories() {
  globalThis.memories = [];
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const instantiate = WebAssembly[name];
    WebAssembly[name] = async (...parameters) => {
      const made = await instantiate(...parameters);
      const exported = Object.values((made.instance ?? made).exports);
      globalThis.memories.push(...exported.filter((it) => it instanceof WebAssembly.Memory));
      return made;
    };
  }
}

/** Call it before the page opens. */
export function watchMemory(page) {
  return editScripts(page, "**/assets/worker-*.js", (code) => `(${noteMemories})();${code}`);
}

/**
 * Runs in a worker. A leak can hide in the free part of a memory for a long time, so
 * this walks the regions of Emscripten's emmalloc and adds up those in use. A region has its size in its first word and
 * its last, where it is one more if the region is free. The heap begins where the longest such chain does.
 */
function weighMemories() {
  const STACK_AND_STATICS = 2 ** 21;
  const total = { inUse: 0, reserved: 0 };
  for (const { buffer } of globalThis.memories ?? []) {
    const words = new Uint32Array(buffer);
    let longest = { regions: 0, inUse: 0 };
    for (let start = 0; start < STACK_AND_STATICS; start += 4) {
      const chain = { regions: 0, inUse: 0 };
      for (let at = start; ; chain.regions++) {
        const size = words[at / 4];
        const free = words[(at + size) / 4 - 1] - size;
        if (size < 16 || (free !== 0 && free !== 1)) break;
        if (!free) chain.inUse += size;
        at += size;
      }
      if (chain.regions > longest.regions) longest = chain;
    }
    total.inUse += longest.inUse;
    total.reserved += buffer.byteLength;
  }
  return total;
}

/** Playwright has no protocol session for a worker, so its messages go through the page's. */
function tunnel(session, sessionId) {
  const answers = [];
  session.on("Target.receivedMessageFromTarget", (event) => {
    const answer = JSON.parse(event.message);
    if (event.sessionId === sessionId && answer.id === answers.length) answers.push(answer.result);
  });
  return async (method) => {
    const id = answers.length;
    await session.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id, method }) });
    await expect.poll(() => answers[id], `a worker answers ${method}`).toBeDefined();
    return answers[id];
  };
}

/** With the contents of typed arrays. What is freed by a finaliser goes only in a later collection. */
async function workerBytes(send): Promise<number> {
  for (let round = 0; round < 3; round++) await send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}

/** From a heap snapshot, so as to leave out compiled code: V8 goes on optimising for as long as the page runs. */
async function pageBytes(session): Promise<number> {
  const chunks = [];
  session.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => chunks.push(chunk));
  await session.send("HeapProfiler.collectGarbage");
  await session.send("HeapProfiler.takeHeapSnapshot");
  const { snapshot, nodes, strings } = JSON.parse(chunks.join(""));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    const [type, name, size] = ["type", "name", "self_size"].map((field) => nodes[at + fields.indexOf(field)]);
    // The browser's own objects are counted as nodes and listeners, but the contents of typed arrays belong here.
    if (types[type] === "native" ? strings[name].includes("ArrayBuffer") : types[type] !== "code") bytes += size;
  }
  return bytes;
}

/** Brings the page to rest first. */
export async function measureMemory(hands) {
  const { page } = hands;
  await hands.lookout("rest");
  // A worker that was ended takes a moment to go.
  const living = await hands.lookout("workers");
  await expect.poll(() => page.workers().length).toBe(living);

  const session = await page.context().newCDPSession(page);
  const workers = [];
  session.on("Target.attachedToTarget", ({ sessionId }) => workers.push(tunnel(session, sessionId)));
  await session.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  await expect.poll(() => workers.length).toBe(living);

  const sums = { heap: 0, inUse: 0, reserved: 0 };
  for (const send of workers) sums.heap += await workerBytes(send);
  for (const worker of page.workers()) {
    const { inUse, reserved } = await worker.evaluate(weighMemories);
    sums.inUse += inUse;
    sums.reserved += reserved;
  }
  expect(sums.inUse, "the engine's memory is found").toBeGreaterThan(0);
  const pageHeap = await pageBytes(session);
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  await session.detach();
  const kB = (bytes) => Math.round(bytes / 1000);
  return {
    "page kB": kB(pageHeap),
    "workers kB": kB(sums.heap),
    "wasm in use kB": kB(sums.inUse),
    "wasm reserved kB": kB(sums.reserved),
    workers: living,
    nodes,
    listeners: jsEventListeners,
  };
}

/** Prints the samples, and holds the last to the first. */
export function expectFlat(title, samples): void {
  console.log(title);
  console.table(samples);
  for (const [figure, slack] of Object.entries(SLACK)) {
    expect.soft(samples.at(-1)[figure] - samples[0][figure], `the rise in ${figure}`).toBeLessThanOrEqual(slack);
  }
}
