// Seeded changes to an input. Inputs are strings here, with one byte in each character.

const LONGEST = 4096;
const STRETCHED = 100_000;

const WORDS = [
  ..."\0\t\n\r \"'\\,;|.:-+eE09()[]{}<>#%&=*$_^`/\x80\xff",
  ...["null", "true", "[]", "{}", '""', "-1", "1e999", "4294967296", "9007199254740993", "\\ud800", "%20", "\r\n"],
  ...["__proto__", "constructor", "length", "\\frac", "\\text", "é", "−", "€", "\ufeff", "\u200b", "９"].map((word) =>
    Buffer.from(word).toString("latin1"),
  ),
];
/** A run of text or digits, or a JSON list or object that has none inside it. */
const TOKEN = /"[^"]*"|[\w.-]+|\[[^[\]]*\]|\{[^{}]*\}/g;

export class Mutator {
  private state;

  constructor(state) {
    this.state = state;
  }

  /** A linear congruential generator, of which only the high bits are used. */
  below(limit) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** One to four changes to one of the corpus, some of which borrow from the others. */
  mutated(corpus) {
    let input = this.pick(corpus);
    for (let left = this.pick([1, 1, 2, 4]); left > 0; left--) input = this.#changed(input, this.pick(corpus));
    return input.slice(0, LONGEST);
  }

  /** With a few characters repeated to a great length, which shows up backtracking and deep recursion. */
  stretched(input) {
    const at = this.below(input.length + 1);
    const piece = (this.below(2) && input.slice(at, at + this.pick([1, 1, 2, 3, 8, 30]))) || this.pick(WORDS);
    return input.slice(0, at) + piece.repeat(STRETCHED / piece.length) + input.slice(at);
  }

  #changed(input, other) {
    const token = (text) => this.pick([...text.matchAll(TOKEN)]);
    const piece = (text) => {
      const at = this.below(text.length + 1);
      return Object.assign([text.slice(at, at + this.pick([0, 1, 1, 2, 8, 60]))], { index: at });
    };
    const whole = this.below(2) === 0;
    const part = (text) => (whole && token(text)) || piece(text);
    const { 0: old, index } = part(input);
    const put = this.pick([
      () => part(other)[0],
      () => this.pick(WORDS),
      () => old + this.pick(WORDS),
      () => old.repeat(this.below(4)),
      () => String.fromCharCode(this.below(256)),
    ])();
    return input.slice(0, index) + put + input.slice(index + old.length);
  }
}
