// Tells a dead worker from a busy one. A worker that is ended sends no event, and its silence could as well be a long
// computation. But the browser takes back what it owned, and the page can see that without a word from the worker.

/** A lock that a worker holds, or where locks are refused, as in many frames, the address of a blob of its own. */
export type Token = { lock: string } | { blob: string };

const POLL_MS = 1000;

/** In the worker. */
export function makeToken(): Promise<Token> {
  return new Promise<Token>((held, refused) => {
    const lock = `mlp-playground worker ${crypto.randomUUID()}`;
    navigator.locks.request(lock, () => new Promise(() => held({ lock }))).catch(refused);
  }).catch(() => ({ blob: URL.createObjectURL(new Blob()) }));
}

/** On the page. A blob has to be asked for, which is done only while `isAwaited`, and no more once `signal` aborts. */
export async function watchToken(token: Token, isAwaited: () => boolean, signal: AbortSignal, onDeath: () => void) {
  if ("lock" in token) return navigator.locks.request(token.lock, onDeath).catch(() => undefined);
  const exists = () => fetch(token.blob).then(Boolean, () => false);
  // A host's policy may forbid blobs, and then nothing can be told.
  if (!(await exists())) return;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (signal.aborted) return;
    if (isAwaited() && !(await exists())) return onDeath();
  }
}
