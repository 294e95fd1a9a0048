// A slower processor. DevTools' throttle spares workers and knows nothing of Node, so this stops whole processes.
import { Worker } from "node:worker_threads";

const STOP_AND_GO = `
  const { workerData: { group, factor, done } } = require("node:worker_threads");
  const sleep = (ms) => Atomics.wait(done, 0, 0, ms);
  try {
    while (done[0] === 0) {
      const began = performance.now();
      sleep(2);
      process.kill(-group, "SIGSTOP");
      sleep((factor - 1) * (performance.now() - began));
      process.kill(-group, "SIGCONT");
    }
  } catch {} // the group has ended
`;

/** Lets the process group that `group` leads run for 2 ms in every 2 × `factor`, until the answer is called. */
export function throttle(group: number, factor: number): () => void {
  const done = new Int32Array(new SharedArrayBuffer(4));
  if (factor > 1) new Worker(STOP_AND_GO, { eval: true, workerData: { group, factor, done } });
  return () => Atomics.store(done, 0, 1);
}
