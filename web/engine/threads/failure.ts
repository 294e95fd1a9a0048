// What a person is told when work fails for a reason that is not in their input.

export const NOT_DOWNLOADED = "Part of the page could not be downloaded. Check the connection, then reload.";
export const WORKER_GONE = "The browser ended the work, perhaps for lack of memory. Try again.";

const MAKE_ROOM = "Close other tabs or programs, or use a smaller network, batch or table.";
/** Each browser has its own words for it. The last are Comlink's, for an answer that could not be copied. */
const NO_MEMORY = /out of memory|allocation failed|(not|n't) allocate|^Unserializable return value/i;

/** Errors with these names are ours, and may quote a user's text. */
const WORDED = ["Error", "FormatError"];

export const isOutOfMemory = ({ name, message }: Error) => !WORDED.includes(name) && NO_MEMORY.test(message);
export const fault = (message: string) => new Error(`The work ended in an error (${message}). Try again.`);

/** An error whose message is whole sentences that say what to do. One that we worded ourselves stays as it is. */
export function explained(thrown: unknown): Error {
  // A C++ exception cannot be read from here, but std::bad_alloc is the only one that a valid call can raise.
  if (`${thrown}` === "[object WebAssembly.Exception]") return new Error(`Memory seems to have run out. ${MAKE_ROOM}`);
  if (!(thrown instanceof Error)) return fault(`${thrown}`);
  if (isOutOfMemory(thrown)) return new Error(`Memory ran out. ${MAKE_ROOM}`);
  return WORDED.includes(thrown.name) ? thrown : fault(thrown.message);
}
