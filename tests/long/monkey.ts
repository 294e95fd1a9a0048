// Random actions on the built page as it trains, with checks at intervals. The seed decides what is tried; how far
// training has got by then depends on the machine.
import { expect } from "@playwright/test";
import { ACTIONS, lotsFor } from "./actions.ts";
import { Files } from "./files.ts";
import { Hands, randomStream } from "./hands.ts";
import { checkComparison, checkNumbers, checkReload, checkSaving, checkUndo } from "./oracles.ts";

/** Each check comes after the first `after` actions and then every `every`, so that a short run meets them all. */
const CHECKS = {
  saving: { after: 5, every: 400, check: checkSaving },
  numbers: { after: 25, every: 40, check: checkNumbers },
  undo: { after: 40, every: 100, check: checkUndo },
  comparison: { after: 70, every: 400, check: checkComparison },
  reload: { after: 120, every: 250, check: checkReload },
};
const ACTIONS_TOLD = 40;

const countIn = (counts, name) => Object.assign(counts, { [name]: (counts[name] ?? 0) + 1 });

export class Monkey {
  readonly files = new Files();
  /** How many of each kind were done. */
  readonly actions = {};
  readonly checks = {};
  private readonly log = [];
  readonly hands;
  private readonly seed;

  static async on({ page }, seed) {
    return new Monkey(await Hands.on(page), seed);
  }

  constructor(hands, seed) {
    this.hands = hands;
    this.seed = seed;
  }

  async perform(kind, act): Promise<boolean> {
    const done = await act(this);
    if (done) {
      countIn(this.actions, kind);
      this.log.push(done);
    }
    expect(this.hands.errors, "nothing goes wrong in the page or its workers").toEqual([]);
    return Boolean(done);
  }

  /** Makes `count` random actions, beside those of the checks. */
  async run(count: number): Promise<void> {
    try {
      await this.hands.lookout("answered");
      for (let turn = 1; turn <= count; turn++) {
        this.hands.random = randomStream(`${this.seed} ${turn}`);
        await this.actAtRandom();
        if (turn % 500 === 0) console.log(`${turn} actions`);
        for (const [name, { after, every, check }] of Object.entries(CHECKS)) {
          if (turn >= after && (turn - after) % every === 0) await this.check(name, check);
        }
      }
      await this.check("numbers", checkNumbers);
      expect(this.hands.errors).toEqual([]);
    } catch (error) {
      const last = this.log.slice(-ACTIONS_TOLD).join("\n");
      console.log(`MONKEY_SEED=${this.seed} failed at ${this.hands.page.url()} after:\n${last}`);
      throw error;
    }
  }

  private async actAtRandom(): Promise<void> {
    for (let done = false; !done;) {
      const kind = this.hands.pick(lotsFor(ACTIONS));
      done = await this.perform(kind, ACTIONS[kind].act);
    }
  }

  private async check(name, check): Promise<void> {
    this.log.push(`-- check ${name}`);
    if (await check(this)) countIn(this.checks, name);
    const trouble = await this.hands.page.locator(".trouble.problem, .trouble:has-text('stopped')").allTextContents();
    expect(trouble, "the page reports no failure").toEqual([]);
    // Most actions should meet a run in motion.
    await this.perform("play", ACTIONS.play.act);
  }
}
