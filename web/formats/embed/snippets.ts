// What a teacher pastes into a course page. docs/embedding.md says why each host gets what it does.
import { decodeLink } from "../link/link.ts";

/** `address` is a whole link, with its presentation in it. */
export type Embed = { address: string; title: string; width: number; height: number };

/** Braces too, which site generators would read as their own templates. */
function escaped(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[&<>"'{}`]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function iframe({ address, title, width, height }: Embed, source = "src", extra = 'loading="lazy"'): string {
  const style = "max-width: 100%; border: 1px solid #8885; border-radius: 12px; box-sizing: border-box";
  const size = `width="${width}" height="${height}"`;
  return `<iframe ${source}="${escaped(address)}" title="${escaped(title)}" ${size} style="${style}" ${extra}></iframe>`;
}

/** A preloaded frame keeps its run while the deck is on a nearby slide, but would also start playing there. */
const preloading = ({ address }: Embed) => (decodeLink(address).view?.autoplay ? 'loading="lazy"' : "data-preload");

function element({ address, title, width }: Embed): string {
  const { hash } = new URL(address);
  return [
    `<script type="module" src="${escaped(new URL("element.js", address).href)}"></script>`,
    `<mlp-playground experiment="${escaped(hash)}" title="${escaped(title)}" style="max-width: ${width}px"></mlp-playground>`,
  ].join("\n");
}

/** A JSON string is a Python string too. */
function jupyter({ address, title, height }: Embed): string {
  const extras = [`title="${escaped(title)}"`, 'loading="lazy"'].map((it) => JSON.stringify(it)).join(", ");
  const call = `IFrame(${JSON.stringify(address)}, width="100%", height=${height}, extras=[${extras}])`;
  return `from IPython.display import IFrame\n${call}`;
}

export const SNIPPETS = {
  Link: { write: ({ address }) => address, hint: "Opens with your prompt and locks, on any computer or phone." },
  Iframe: { write: (embed) => iframe(embed), hint: "For Canvas, Blackboard, Google Sites or any page." },
  Moodle: {
    write: (embed) => `${iframe(embed)}\n<p><a href="${escaped(embed.address)}">Open in a page of its own</a></p>`,
    hint: "For the source of a Page. Where Moodle strips frames, the link remains.",
  },
  Quarto: {
    write: (embed) => `\`\`\`{=html}\n${iframe(embed, "src", 'loading="lazy" data-external="1"')}\n\`\`\``,
    hint: "For a .qmd file, as a document or as slides.",
  },
  "Reveal.js": {
    write: (embed) => `<section>\n  ${iframe(embed, "data-src", preloading(embed))}\n</section>`,
    hint: "One slide. It pauses when you move on.",
  },
  Element: { write: element, hint: "For pages that may run scripts. It has methods and events, and fits its height." },
  Jupyter: { write: jupyter, hint: "For a code cell, also in Colab." },
} satisfies Record<string, { write(embed: Embed): string; hint: string }>;
