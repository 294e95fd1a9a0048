export type Rgb = readonly [number, number, number];

const ROLES = ["background", "surface", "ink", "muted", "line", "positive", "negative", "gradient"] as const;

/** The style sheet's colours, for canvases, which cannot use custom properties. */
export type Palette = Record<(typeof ROLES)[number], Rgb> & { font: string; dark: boolean };

/**
 * Petroff's ten colours (arXiv:2107.02270). Orange comes before blue, so that with two classes the colour of a
 * class is the colour of the sign of the logit that picks it.
 */
const CLASS_COLOURS = [
  "#ffa90e",
  "#3f90da",
  "#bd1f01",
  "#94a4a2",
  "#832db6",
  "#a96b59",
  "#e76300",
  "#b9ac70",
  "#717581",
  "#92dadd",
].map(parseHex);

function parseHex(hex: string): Rgb {
  const digits = hex.trim().slice(1);
  const value = Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function readPalette(element: Element): Palette {
  const style = getComputedStyle(element);
  const colours = ROLES.map((role) => [role, parseHex(style.getPropertyValue(`--${role}`))]);
  return { ...Object.fromEntries(colours), font: style.fontFamily, dark: style.colorScheme === "dark" };
}

export function classColour(index: number): Rgb {
  return CLASS_COLOURS[index % CLASS_COLOURS.length] ?? [0, 0, 0];
}

export function css([red, green, blue]: Rgb, alpha = 1): string {
  return `rgb(${red} ${green} ${blue} / ${alpha})`;
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: 0 | 1 | 2) => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

function luminance(colour: Rgb): number {
  const [red = 0, green = 0, blue = 0] = colour.map((it) =>
    it <= 10 ? it / 3294.6 : ((it / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio, from 1 to 21. */
function contrast(one: Rgb, other: Rgb): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** A colour for a line: with as much ink mixed in as it needs to have the `least` contrast with the page. */
export function legible(colour: Rgb, { background, surface, ink }: Palette, least = 3): Rgb {
  for (let share = 0; share < 1; share += 0.05) {
    const mixed = mix(colour, ink, share);
    if (Math.min(contrast(mixed, background), contrast(mixed, surface)) >= least) return mixed;
  }
  return ink;
}

/** Fills are the first two class colours; lines use the palette's darker pair, which stands out from the page. */
export const NEGATIVE_FILL = classColour(0);
export const POSITIVE_FILL = classColour(1);

/** Blue at +1, orange at −1, and the surface at zero. */
export function signedColour(value: number, palette: Palette): Rgb {
  return mix(palette.surface, value < 0 ? NEGATIVE_FILL : POSITIVE_FILL, Math.min(1, Math.abs(value)));
}
