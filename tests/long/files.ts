// What there is to drop on the page, and the contents behind the names that its address holds.

/** A small table, with a column of labels and some cells missing. Its last column is a class or a number. */
export function smallTable(variant: number): string {
  const rows = Array.from({ length: 40 + (variant % 5) * 10 }, (_, row) => {
    const [a, b] = [((row * 37 + variant) % 101) / 10, ((row * row) % 23) - variant / 7];
    const target = variant % 2 ? (a + b > 12 ? "high" : "low") : (a - 0.3 * b).toFixed(2);
    return [a, row % 13 === 0 ? "" : b.toFixed(3), ["red", "green", "blue"][row % 3], target].join();
  });
  return ["a,b,colour,answer", ...rows].join("\n");
}

const file = (extension, bytes) => ({ extension, bytes: Buffer.from(bytes) });

export class Files {
  /** Few enough that the browser keeps them all. */
  readonly tables = [0, 1, 2, 3].map((variant) => file("csv", smallTable(variant)));
  /** These two are what the page itself has saved. */
  readonly weights = [];
  readonly saved = [];
  private readonly dropped = new Map();

  /** Files of every kind that cannot be used. */
  get bad() {
    const cutOff = [...this.weights.slice(-1), ...this.saved.slice(-1)].map(({ extension, bytes }) =>
      file(extension, bytes.subarray(0, bytes.length >> 1)),
    );
    return [
      file("csv", ""),
      file("csv", "only,a,header\n"),
      file("png", [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 0, 0, 0, 0]),
      file("xlsx", "PK\x03\x04 and no more"),
      file("json", "{ not a lesson"),
      file("mlp", "not a zip"),
      file("safetensors", "not weights"),
      ...cutOff,
    ];
  }

  /** Gives a file a name of its own. */
  named({ extension, bytes }) {
    const name = `file-${this.dropped.size}.${extension}`;
    this.dropped.set(name, bytes);
    return { name, bytes };
  }

  contentsOf(name: string): Uint8Array {
    if (!this.dropped.has(name)) throw new Error(`The address names ${name}, which was never dropped`);
    return Uint8Array.from(this.dropped.get(name));
  }
}
