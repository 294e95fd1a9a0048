// The real datasets. scripts/datasets.ts writes their files, gzipped, into the site's data/ folder.

export const credits = {
  penguins: "Palmer penguins: Kristen Gorman and Palmer Station LTER (CC0).",
  iris: "Iris: measured by Edgar Anderson, published by Ronald Fisher in 1936.",
  cars: "Cars: the 1983 ASA Data Exposition.",
  diamonds: "Diamonds: from the ggplot2 package.",
  mnist: "MNIST: Yann LeCun, Corinna Cortes and Christopher Burges (CC BY-SA 3.0).",
};

export type BuiltinSource = keyof typeof credits;

export function isBuiltin(source: string): source is BuiltinSource {
  return Object.hasOwn(credits, source);
}

/** Not ".gz": some hosts would unpack such a file on its way and others would not. */
export function packedName(file: string): string {
  return `${file}.bin`;
}

/** The files in the site's data/ folder that a dataset needs. */
export function filesOf(source: BuiltinSource): string[] {
  const idx = (split: string) => [`${split}-images-idx3-ubyte`, `${split}-labels-idx1-ubyte`];
  return (source === "mnist" ? ["train", "t10k"].flatMap(idx) : [`${source}.csv`]).map(packedName);
}
