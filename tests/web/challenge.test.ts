// Challenges from both sides, on the real engine: the student's page, and the teacher's marking.
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readEntries } from "../../web/formats/challenge/entries.ts";
import { readGoal, standingOf } from "../../web/formats/challenge/goal.ts";
import { describeGoal, describeStanding, formatScore } from "../../web/formats/challenge/goal-words.ts";
import { marksCsv } from "../../web/formats/challenge/sheet.ts";
import { encodeLink } from "../../web/formats/link/link.ts";
import { withPoints, withSetting, withWidths } from "../../web/state/editing/changes.ts";
import { Marking } from "../../web/state/marking.ts";
import { atRest, open } from "./page-state.ts";
import { layers, outcome } from "./runs.ts";

const goal = { metric: "accuracy", threshold: 0.95, parameters: 20, steps: 300 };
const set = { version: 1, data: { source: "circle" }, network: { hidden: layers(1, 2, "tanh") } };
const good = { ...set, network: { hidden: layers(1, 4, "tanh") } };
const view = { goal, controls: { activation: "locked", newStart: "locked", weights: "locked" } };
const linkTo = (experiment, step = 300, view = undefined) => encodeLink({ experiment, step, view });
const withData = (data) => ({ ...good, data: { ...good.data, ...data } });

async function marking(links, challenge = linkTo(set, 0, view)) {
  const marking = new Marking((await open()).session);
  marking.challengeLink.value = challenge;
  marking.entries.value = links.join("\n");
  await marking.mark();
  return { marks: marking.sheet.value?.marks, failure: marking.failure.value };
}

describe("a goal", () => {
  test.each([
    { ...goal, threshold: 95 },
    { ...goal, metric: "f1" },
    { ...goal, steps: 1.5 },
    { ...goal, epochs: 3 },
    { metric: "loss" },
  ])("%j is refused", (value) => expect(readGoal(value)).toBeUndefined());

  test("never rounds a near miss into a success", () => {
    const scores = { validation: { rows: 10_000, loss: 0.10001, metric: 0.9499 } };
    const attempt = { description: { task: "classification", parameters: 20 }, scores, step: 300 };
    const loss = { metric: "loss", threshold: 0.1 };
    expect([formatScore(goal, 0.9499), formatScore(goal, 0.57), formatScore(loss, 0.10001)]).toEqual([
      "94.9%",
      "57.0%",
      "0.101",
    ]);
    expect(describeStanding(goal, standingOf(goal, attempt))).toBe("0.1 points to go");
    expect(standingOf(loss, attempt).met).toBe(false);
    expect(describeGoal(goal)).toBe("Reach 95% validation accuracy with at most 20 parameters and 300 steps.");
  });
});

describe("a list of entries", () => {
  const link = linkTo(good, 300, view);
  const address = `https://example.edu/play/${link}`;
  test.each([
    [address, ""],
    [`Ada Lovelace ${address}`, "Ada Lovelace"],
    [`Zoë O'Neil: <${address}>`, "Zoë O'Neil"],
    [`Week 3\r\n\r\nName,Link\r\n"Lovelace, ""Ada""","${address}"\r\n`, 'Lovelace, "Ada"'],
    [`Timestamp\tName\tYour link\n1/4/2027\tAda\t${address}`, "1/4/2027, Ada"],
    [`${address};Ada;;`, "Ada"],
    [`- [Ada](${address})`, "Ada"],
    [`Ada - ${link}`, "Ada"],
    [`Ada:\n\n${address}`, "Ada"],
    [`> Ada ${address.slice(0, 60)}\n> ${address.slice(60, 120)}\n> ${address.slice(120)}`, "Ada"],
    [`Ada,https://filter.example/?url=${encodeURIComponent(address)}&data=05`, "Ada"],
  ])("%# reads as one entry", (text, name) => {
    const entries = readEntries(text).map((entry) => [entry.name, entry.link.replace("%23", "#")]);
    expect(entries).toEqual([[name, link]]);
  });

  test("loses nobody", () => {
    const entries = readEntries(`Ada,\n${link}\nBo ${link.slice(0, 50)}\nCy\nDi ${link} Ed ${link}`);
    expect(entries.map(({ name, link }) => `${name} ${link ? "+" : "-"}`).join()).toBe("Ada -, +,Bo +,Cy -,Di +,Ed +");
    expect(() => readEntries("Ada\nBo")).toThrow("no links");
  });
});

describe("the student's page", () => {
  test("pauses at the budget, and hands in a link that is marked as it was shown", async () => {
    const { playground, session } = await open(set, 0, { ...view, speed: "instant" });
    playground.toggle();
    await atRest(playground);
    expect(session.step.value).toBe(300);
    await playground.change((it) => withWidths(it, [4]));
    await atRest(playground);
    const { marks } = await marking([playground.link.value]);
    const { checksum } = await session.call("snapshot");
    const score = session.frame.value.scores.validation.metric;
    expect(marks).toMatchObject([{ verdict: "met", result: { steps: 300, parameters: 17, score, checksum } }]);
    playground.toggle();
    await atRest(playground);
    expect((await marking([playground.link.value])).marks[0].flags).toEqual(["Over budget by 220 steps."]);
  });

  test("keeps a locked activation through a network with no layers", async () => {
    const { playground } = await open({ ...set, network: { hidden: layers(1, 2, "relu") } }, 0, view);
    for (const widths of [[], [3]]) await playground.change((it) => withWidths(it, widths));
    expect(playground.experiment.network.hidden).toMatchObject([{ width: 3, activation: "relu" }]);
  });

  test("keeps it when the page is reloaded with no layers", async () => {
    const { playground } = await open({ ...set, network: { hidden: layers(1, 2, "relu") } }, 0, view);
    await playground.change((it) => withWidths(it, []));
    const { playground: reloaded } = await open();
    await reloaded.links.open(playground.link.value, false);
    await reloaded.change((it) => withWidths(it, [3]));
    expect(reloaded.experiment.network.hidden).toMatchObject([{ width: 3, activation: "relu" }]);
  });

  test("keeps the data as it was set, though the teacher locked none of it", async () => {
    const { playground } = await open(set, 0, { goal });
    expect(await playground.change((it) => withPoints(it, [[0, 0, 1]]))).toBe(false);
    expect(await playground.change((it) => withSetting(it, "data", "validation", 0.01))).toBe(false);
    expect(await playground.change((it) => withSetting(it, "data", "inputs", ["x1^2", "x2^2"]))).toBe(true);
  });
});

describe("marking", () => {
  const measured = (label) => ["flagged", `Changed what is measured: ${label}.`];
  const locked = (label) => ["flagged", `Changed what was locked: ${label}.`];
  const edit = { step: 0, parameter: "0.weight", index: 0, value: 2 };
  const huge = { ...good, network: { hidden: layers(2, 4000, "tanh") } };
  const endless = { ...good, training: { epochs: 1e6, batchSize: 1 } };
  const cases = [
    [linkTo(good), "met"],
    [linkTo(good, 0), "not met"],
    [linkTo(set, 300, { goal: { ...goal, threshold: 0 }, score: 1 }), "not met"],
    [linkTo(good, 301), "flagged", "Over budget by 1 step."],
    [encodeLink({ experiment: good }), "flagged", "Over budget by 220 steps."],
    [linkTo({ ...good, training: { epochs: 20 } }, 1e9), "met"],
    [linkTo({ ...good, network: { hidden: layers(1, 5, "tanh") } }), "flagged", "Over budget by 1 parameter."],
    [linkTo({ ...good, network: { hidden: layers(1, 4, "relu") } }, 300, { controls: {} }), ...locked("Activation")],
    [linkTo({ ...good, initSeed: 3 }), ...locked("New random start")],
    [linkTo({ ...good, edits: [edit] }), ...locked("Weights by hand")],
    [linkTo({ ...good, seed: 2 }), ...measured("Seed")],
    [linkTo(withData({ textSeed: "0.5" })), ...measured("Seed")],
    [linkTo(withData({ source: "gauss" })), ...measured("Dataset")],
    [linkTo(withData({ validation: 0.01 })), ...measured("Validation share")],
    [linkTo(withData({ points: [[0, 0, 1]] })), ...measured("Paint")],
    [linkTo(endless, 1e9), "flagged", "Too long to replay."],
    [linkTo(huge), "flagged", "Too long to replay."],
    [linkTo(endless, 0), "not met"],
    [linkTo(good).slice(0, -9), "unreadable", "The link is cut off or damaged. Ask for it again."],
    [linkTo({ ...good, training: { learningRate: -1 } }), "unreadable", expect.stringContaining("learningRate")],
    ["Ada,", "unreadable", "No link."],
  ];

  test("flags each unfair entry for its own reason, and no fair one", async () => {
    const { marks } = await marking(cases.map(([link]) => link));
    expect(marks.map(({ verdict, flags }) => [verdict, ...flags])).toEqual(cases.map(([, ...expected]) => expected));
  });

  test("gives each entry the bits of a run of its own, in any order", async () => {
    const steps = [300, 7, 0, 120, 299, 8];
    const { marks } = await marking(steps.map((step) => linkTo(good, step)));
    const alone = await Promise.all(steps.map((step) => outcome(good, step)));
    expect(marks.map(({ result }) => result.checksum)).toEqual(alone.map(({ checksum }) => checksum));
  });

  test("notes twins, and weights set by hand where those are allowed", async () => {
    const links = [
      `Ada ${linkTo(good)}`,
      `Bo ${linkTo(good)}`,
      linkTo({ ...good, edits: [edit] }, 300, { weights: "w" }),
    ];
    const { marks } = await marking(links, linkTo(set, 0, { goal }));
    expect(marks.map(({ notes }) => notes)).toEqual([
      ["Same weights as Bo."],
      ["Same weights as Ada."],
      ["1 weight set by hand.", expect.stringContaining("file of weights")],
    ]);
  });

  test("holds added layers to the locks, where the challenge has none", async () => {
    const [bare, other] = [[], layers(1, 4, "sin")].map((hidden) => ({ ...set, network: { hidden } }));
    const { marks } = await marking([linkTo(bare), linkTo(good), linkTo(other)], linkTo(bare, 0, view));
    expect(marks.map(({ flags }) => flags)).toEqual([[], [], ["Changed what was locked: Activation."]]);
  });

  test("keeps a loss on one scale", async () => {
    const challenge = linkTo(set, 0, { goal: { metric: "loss", threshold: 0.2 } });
    const { marks } = await marking([linkTo({ ...set, training: { loss: "half-mse" } })], challenge);
    expect(marks[0].flags).toEqual(["Changed what is measured: Loss."]);
  });

  test.each([
    [linkTo(set), "has no goal"],
    [linkTo(set, 0, view).slice(0, -3), "cut off"],
    [linkTo(set, 0, { goal: { metric: "r2", threshold: 0.9 } }), "no validation R²"],
    [linkTo(withData({ validation: 0 }), 0, view), "no validation accuracy"],
  ])("refuses challenge %#", async (challenge, reason) => {
    expect(await marking([linkTo(good)], challenge)).toEqual({ failure: expect.stringContaining(reason) });
  });

  test("exports names as text", async () => {
    const { marks } = await marking([
      `=SUM(A1)\t${linkTo(good)}`,
      `"Zoë, ""Z""",${linkTo(good, 0)}`,
      `@x\t${linkTo(set)}`,
    ]);
    const { data } = Papa.parse(marksCsv(goal, marks), { header: true, skipEmptyLines: true });
    expect(data.map(({ name }) => name)).toEqual(["'=SUM(A1)", 'Zoë, "Z"', "'@x"]);
    expect(data[0]).toMatchObject({ result: "met", "validation accuracy": `${marks[0].result.score}`, steps: "300" });
  });
});

test("a list's quoted line breaks and code fences make no entries", () => {
  const link = linkTo(good);
  const list = ["```csv", `Zoë,"Hard.\n\nI tried ""ReLU""",${link}`, `"Bo, ${link}`, `Cy,${link}`, "```"].join("\n");
  expect(readEntries(list)).toEqual([
    { line: 2, name: 'Zoë, Hard. I tried "ReLU"', link },
    { line: 5, name: "Bo", link },
    { line: 6, name: "Cy", link },
  ]);
});
