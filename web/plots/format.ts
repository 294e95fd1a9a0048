const trueMinus = (text: string) => text.replaceAll("-", "−");

/** A measurement to a few significant digits. Trailing zeros stay, so that a live number keeps its width. */
export function formatNumber(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "∞";
  if (value === 0) return "0";
  const size = Math.abs(value);
  if (size >= 1e6 || size < 1e-4) return trueMinus(value.toExponential(digits - 1).replace("+", ""));
  return trueMinus(size >= 10 ** digits - 0.5 ? formatCount(Math.round(value)) : value.toPrecision(digits));
}

/** Enough digits to tell a number from what it changes to, as far as a 32-bit float can. */
export function digitsToTell(before: number, after: number): number {
  const needed = Math.ceil(Math.log10(Math.abs(before / (after - before)))) + 1;
  return before === after ? 3 : Math.max(3, Math.min(7, needed || 3));
}

/** A value someone chose, with no digits added or taken away. */
export function formatSetting(value: number): string {
  return trueMinus(Number.isInteger(value) && value >= 1e4 ? formatCount(value) : String(value));
}

const grouped = new Intl.NumberFormat("en-US");

export function formatCount(value: number): string {
  return grouped.format(value);
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15) return trueMinus(value.toExponential(0).replace("+", ""));
  return trueMinus(size >= 1e4 || size < 0.01 ? compact.format(value) : grouped.format(value));
}

/** Never rounds up to 100%, which would claim that there are no mistakes. */
export function formatPercent(share: number, decimals = 0): string {
  if (Number.isNaN(share)) return "–";
  const steps = 100 * 10 ** decimals;
  return `${share < 1 ? ((100 * Math.min(steps - 1, Math.round(share * steps))) / steps).toFixed(decimals) : 100}%`;
}

/** To thousandths, since it is read against 1 and against other R². */
export function formatR2(value: number): string {
  const rounded = Math.round(1000 * value) / 1000;
  return Math.abs(rounded) < 10 ? trueMinus(rounded.toFixed(3)) : formatNumber(value);
}

/** Cuts a name until it `fits`. In "column = label" the column goes first, since the label is what tells them apart. */
export function shortened(name: string, fits: (text: string) => boolean): string {
  const column = name.indexOf(" = ");
  const spare = Math.max(0, column - 2);
  const without = (count: number) => {
    if (count === 0) return name;
    const text = spare > 1 ? `${name.slice(0, column - Math.min(spare, count + 1))}…${name.slice(column)}` : name;
    const rest = spare > 1 ? count + 1 - spare : count;
    return rest > 0 ? `${text.slice(0, Math.max(1, text.length - rest - 1))}…` : text;
  };
  // Measuring is slow and happens in every frame, so the fewest characters to lose are found by halving.
  let [low, high] = [0, fits(name) ? 0 : Math.max(0, name.length - 2)];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(without(middle))) high = middle;
    else low = middle + 1;
  }
  return without(low);
}

/**
 * For names that would read alike if cut at the end: drops the words that one starts with in common with another, but
 * for `kept` characters. In "column = label" the column stays.
 */
export function withoutSharedStart(name: string, names: string[], kept = 0): string {
  let shared = 0;
  for (const other of names) {
    while (other !== name && shared < name.length && other.startsWith(name.slice(0, shared + 1))) shared++;
  }
  const start = name.slice(0, shared);
  const from = (/^.* = /.exec(start)?.[0].length ?? 0) + kept;
  const to = /^.*[ _-]/.exec(start)?.[0].length ?? shared;
  return to > from + 1 ? `${name.slice(0, from)}…${name.slice(to)}` : name;
}

/** A name that is too long for one line, broken at the space that loses least of it. */
export function inTwoLines(name: string, fits: (text: string) => boolean): string[] {
  if (fits(name)) return [name];
  // Each way is measured in every frame, so a sentence gets only its first few.
  const spaces = [...name.matchAll(/ (?!=)/g)].slice(0, 4);
  const breaks = spaces.map(({ index }) => [name.slice(0, index), name.slice(index + 1)]);
  const ways = [...breaks, [name]].map((lines) => lines.map((line) => shortened(line, fits)));
  const kept = (lines: string[]) => lines.join("").replaceAll("…", "").length;
  return ways.reduce((best, lines) => (kept(lines) > kept(best) ? lines : best));
}

/** Each name's lines as `cut` makes them, but those that would then read alike lose what they share instead. */
export function toldApart(names: string[], cut: (name: string) => string[]): string[][] {
  const texts = names.map(cut);
  const joined = texts.map((lines) => lines.join());
  return texts.map((lines, at) => {
    const alike = names.filter((_, other) => joined[other] === joined[at]);
    return alike.length > 1 ? cut(withoutSharedStart(names[at] ?? "", alike)) : lines;
  });
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Reads a typed number, with a true minus sign, thousands separators or a decimal comma. */
export function parseNumber(text: string): number | undefined {
  const signed = text.trim().replaceAll("−", "-");
  const thousands = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(signed);
  const value = Number(signed.replaceAll(",", thousands ? "" : "."));
  return signed !== "" && Number.isFinite(value) ? value : undefined;
}
