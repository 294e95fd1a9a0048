// From a file, pasted cells or a link to a run on the user's own table. Whatever fails, the open experiment stays.
import { ensureString } from "ensure-string";
import type { Experiment, Problem, TableFile } from "../../engine/types.ts";
import { isRecord, readJson } from "../../formats/json.ts";
import { decodeLink, encodeLink } from "../../formats/link/link.ts";
import { count, quote } from "../../formats/table/notices.ts";
import type { Typing } from "../../formats/table/shelf.ts";
import { withSetting } from "../editing/changes.ts";
import type { Playground } from "../playground.ts";
import type { Action, Notice } from "../view.ts";
import { DATA_VIEW, reasonOf, tableShelf, typingOf } from "./tables.ts";

const PASTED = "Pasted table";

/** Chat programs and course forms cut links that are much longer. */
export const LONGEST_LINK = 16_000;
/** Even cells that all repeat do not fit beyond this, so there is no need to try. */
const MOST_LINKED_CELLS = 50_000;

/** Of several files opened in quick succession, the last one wins. */
const latest = new WeakMap<Playground, Blob>();

/** Starts and warms the reader's worker while a table is still on its way. If that fails, opening the table will say so. */
export function startReader(): void {
  tableShelf()
    .then((shelf) => shelf.rehearse())
    .catch(() => undefined);
}

export function chooseFile(playground: Playground): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && openFile(playground, input.files[0]));
  input.click();
  startReader();
}

export function openText(playground: Playground, text: string): Promise<void> {
  return openFile(playground, new File([text], PASTED));
}

/** A lesson travels in the address, so it must fit in a link. */
const MOST_LESSON_BYTES = 1_000_000;

async function openLesson({ view }: Playground, file: File): Promise<void> {
  view.popover.value = undefined;
  try {
    if (file.size > MOST_LESSON_BYTES) throw new Error(`A lesson may be at most ${MOST_LESSON_BYTES / 1e6} MB.`);
    const document = readJson(ensureString(await file.arrayBuffer()));
    if (!isRecord(document) || !document.steps)
      throw new Error("It has no steps. To learn from a table, save that as CSV.");
    view.lesson.value = { document };
  } catch (error) {
    view.notice.value = { tone: "problem", text: `${file.name} is not a lesson.`, details: [reasonOf(error)] };
  }
}

export async function openFile(playground: Playground, blob: File): Promise<void> {
  if (/\.(mlp|zip|safetensors|pth?)$/i.test(blob.name)) {
    const { openSaved, openWeights } = await import("./saving.ts");
    return (/(mlp|zip)$/i.test(blob.name) ? openSaved : openWeights)(playground, blob);
  }
  const { session, view } = playground;
  if (/\.json$/i.test(blob.name)) return openLesson(playground, blob);
  const take = view.tableTaker.peek();
  if (take) return void take(blob);
  const link = view.notice.peek()?.heldLink;
  const wanted = link === undefined ? undefined : fileIn(link);
  if (link === undefined && !view.allows("dataset")) {
    view.notice.value = refusal(blob.name, ["The data is locked here."]);
    return;
  }
  view.popover.value = undefined;
  latest.set(playground, blob);
  try {
    const shelf = await tableShelf();
    const file = await session.track(`Reading ${blob.name}`, (report) =>
      shelf.add(blob.name, blob, wanted?.sheet, report),
    );
    if (latest.get(playground) !== blob) return;
    if (link === undefined) await trainOn(playground, file);
    else if (!wanted || wanted.digest === file.digest) await resume(playground, link, file);
    else view.notice.value = otherTable(playground, link, wanted, file);
  } catch (error) {
    const actions = [{ label: "Choose another file", run: () => chooseFile(playground) }];
    view.notice.value = { ...refusal(blob.name, [reasonOf(error)], actions), heldLink: link };
  }
}

export async function openSheet(playground: Playground, of: TableFile, sheet: string): Promise<void> {
  try {
    const shelf = await tableShelf();
    const file = await playground.session.track(`Reading ${sheet}`, (report) => shelf.addSheet(of, sheet, report));
    await trainOn(playground, file);
  } catch (error) {
    playground.view.notice.value = refusal(`Sheet ${quote(sheet)}`, [reasonOf(error)]);
  }
}

/** Starts afresh on a table, with the engine's guess of a target and a network and budget to suit. */
export async function trainOn(playground: Playground, file: TableFile, setAside: string[] = []): Promise<void> {
  const { session, editor, view } = playground;
  const types = setAside.length > 0 ? setAside.map((name) => ({ name, type: "ignored" as const })) : undefined;
  const completed = await session.complete({ version: 1, data: { source: "table", file, types } });
  const problems = completed.ok
    ? await editor.apply(completed.experiment, { step: 0, play: true })
    : completed.problems;
  if (problems.length > 0) {
    const details = [...problems.map(sentence), ...(await whySetAside({ file, types }))];
    view.notice.value = refusal(file.name, details, await repairs(playground, file));
    return;
  }
  view.brush.value = view.selection.value = view.notice.value = undefined;
  const run = session.run.peek();
  const summary = await summarise(playground, file);
  if (session.run.peek() === run) view.notice.value ??= summary;
}

/** With no run there is no data view, where these reasons would otherwise be. */
async function whySetAside(typing: Typing): Promise<string[]> {
  const review = await (await tableShelf()).review("table", typing, []).catch(() => undefined);
  return (review?.notices ?? []).flatMap(({ column, message }) => (column ? [message] : [])).slice(0, 3);
}

/** For a table with columns that can be read in two ways, the offer to go on without them. */
async function repairs(playground: Playground, file: TableFile): Promise<Action[]> {
  const names = await (await tableShelf()).unreadableColumns(file).catch(() => []);
  if (names.length === 0) return [];
  const label = `Set aside ${names.length > 1 ? count(names.length, "such column") : "that column"}`;
  return [{ label, run: () => trainOn(playground, file, names) }];
}

async function summarise({ session, view }: Playground, file: TableFile): Promise<Notice | undefined> {
  const run = session.run.peek();
  // A later change may have overtaken the table.
  if (run?.experiment.data.file?.digest !== file.digest) return undefined;
  const { trainRows, validationRows, testRows, targets, columns } = run.description;
  const shelf = await tableShelf();
  // One after the other: the review waits for storage, and meanwhile the engine takes its first steps.
  const review = await shelf.review("table", typingOf(run.experiment.data), targets);
  const profiles = (await session.call("profileColumns")) ?? [];
  const setAside = columns.filter(({ type }) => type === "ignored").length;
  const telling = columns.filter((_, index) => profiles[index]?.givesAway.length).map(({ name }) => quote(name));
  const urgent = review.notices.filter((notice) => notice.urgent);
  const details = [
    ...urgent.map(({ message }) => message),
    setAside > 0 && `Set aside: ${count(setAside, "column")}.`,
    telling.length > 0 && `The answer is given away by ${telling.slice(0, 3).join(", ")}.`,
    review.sheets.length > 1 && `This is sheet ${quote(file.sheet ?? "")}, one of ${review.sheets.length}.`,
    ...review.notices.map(({ rows, column, urgent, message }) => rows && !column && !urgent && message),
    !review.stored && "This browser would not store the table, so a reload will ask for it again.",
  ];
  return {
    tone: "prompt",
    passing: urgent.length === 0,
    text: `Predicting ${targets.map(quote).join(", ")} from ${count(trainRows + validationRows + testRows, "row")}.`,
    details: details.filter((detail) => typeof detail === "string"),
    actions: [{ label: "Review", run: () => view.togglePopover(DATA_VIEW) }],
  };
}

/** The link's experiment, if its table came with it or is in this browser. */
export async function withItsTable(experiment: Experiment, packed: unknown): Promise<Experiment | undefined> {
  const shelf = await tableShelf();
  const { file } = experiment.data;
  const linked = packed === undefined ? undefined : await shelf.adopt(packed).catch(() => undefined);
  if (linked) return linked.digest === file?.digest ? experiment : withSetting(experiment, "data", "file", linked);
  return file && (await shelf.has(file).catch(() => false)) ? experiment : undefined;
}

export function askForTable(playground: Playground, link: string, damage?: string): Notice {
  const file = fileIn(link);
  return {
    tone: "problem",
    text: `This link needs its table${file ? `, ${quote(file.name)}` : ""}.`,
    details: [damage ?? "The table is neither in the link nor in this browser.", "Drop, paste or choose it."],
    actions: [{ label: "Choose the file", run: () => chooseFile(playground) }],
    heldLink: link,
  };
}

function otherTable(playground: Playground, link: string, wanted: TableFile, given: TableFile): Notice {
  return {
    tone: "problem",
    text: "This is not the link’s table.",
    details: [`Its cells differ from those of the ${quote(wanted.name)} that the link was made with.`],
    actions: [
      { label: "Use it anyway", run: () => resume(playground, link, given) },
      { label: "Start afresh", run: () => trainOn(playground, given) },
    ],
    heldLink: link,
  };
}

function resume(playground: Playground, link: string, file: TableFile): Promise<void> {
  const { document, step, view } = decodeLink(link);
  const experiment = withSetting(document as Experiment, "data", "file", file);
  return playground.links.open(encodeLink({ experiment, step, view }), true);
}

function fileIn(link: string): TableFile | undefined {
  const { file } = (decodeLink(link).document as Experiment).data;
  return typeof file?.name === "string" && typeof file.digest === "string" ? file : undefined;
}

/** A link with the cells of its table in it, or undefined if that would be too long. */
export async function withTableInside(link: string, cells: number): Promise<string | undefined> {
  const { document, step, view } = decodeLink(link);
  const file = fileIn(link);
  if (!file || cells > MOST_LINKED_CELLS) return undefined;
  const table = await (await tableShelf()).pack(file);
  const longer = encodeLink({ experiment: document as Experiment, step, view, table });
  return longer.length <= LONGEST_LINK ? longer : undefined;
}

function refusal(subject: string, details: string[], actions: Action[] = []): Notice {
  return { tone: "problem", text: `${subject} was not opened.`, details, actions };
}

function sentence({ message }: Problem): string {
  return message.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");
}
