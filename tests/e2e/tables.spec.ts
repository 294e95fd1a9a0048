import AxeBuilder from "@axe-core/playwright";
import { workbook } from "../web/workbook.ts";
import { expect, Stage, test } from "./site.ts";

const HEADER = ["id", "height", "soil", "<b>mass</b>", "kind"];
const ROWS = Array.from({ length: 120 }, (_, i) => {
  const height = ((i * 37) % 100) / 10;
  return [1000 + i, height, ["clay", "sand"][i % 2], i === 7 ? -200 : (i * 13) % 29, height > 5 ? "tree" : "shrub"];
});
const plants = (separator = ",", rows = ROWS) => [HEADER, ...rows].map((row) => row.join(separator)).join("\n");

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await expect(page.getByText("Drop a table")).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

async function choose(stage, button, name, content) {
  const [chooser] = await Promise.all([stage.page.waitForEvent("filechooser"), stage.button(button).click()]);
  await chooser.setFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

/** Someone else's browser, with nothing stored. */
async function elsewhere(browser, address) {
  const page = await browser.newPage();
  await page.goto(address);
  return new Stage(page, address);
}

test.beforeEach(({ stage }) => stage.open({ data: { source: "circle" } }));

test("the budget that suits a long table is not shown as the user's change, and a chip returns to it", async ({
  stage,
  page,
}) => {
  await drop(page, "plants.csv", plants(",", Array(20).fill(ROWS).flat()));
  await expect(page.getByText(/from 2,400 rows/)).toBeVisible();
  await expect(stage.button(/^Reset:/)).toHaveCount(0);

  await stage.button(/^Training:/).click();
  await stage.type("Batch size", "16");
  await stage.button("Close").click();
  await stage.button("Reset: Batch size 16").click();
  await expect.poll(() => stage.linked.document.training.batchSize).toBe(128);
  await expect(stage.button(/^Reset:/)).toHaveCount(0);
});

test("classes too many for a matrix are listed by their commonest mistakes", async ({ stage, page }) => {
  const rows = Array.from({ length: 600 }, (_, i) => `${(i * 37) % 101},${(i * 13) % 29},kind ${i % 30}`);
  await drop(page, "kinds.csv", ["a,b,kind", ...rows].join("\n"));
  await expect(stage.architecture).toHaveValue(/→30$/);
  const mistakes = page.getByRole("table", { name: /^Validation rows by kind: the commonest mistakes/ });
  await expect(mistakes.getByRole("row")).toHaveCount(1 + 12);
});

test("a dropped table trains with no other click, and survives a reload", async ({ stage, page }) => {
  await drop(page, "plants.csv", `${plants()}\n1,2\n1120,3,clay,4,`);
  await expect(stage.notice).toContainText('Predicting "kind" from 120 rows.');
  await expect(stage.notice).toContainText("row 122");
  await expect(stage.progress).toContainText("Finished", { timeout: 40_000 });
  expect(await stage.finish()).toBeGreaterThan(85);
  const checksum = await stage.checksum();
  await page.reload();
  await expect(stage.progress).toContainText("Finished");
  expect(await stage.checksum()).toBe(checksum);

  const address = page.url();
  await stage.button("Data: plants.csv").click();
  await stage.button("Remove plants.csv from this browser").click();
  await expect(stage.button("plants.csv")).toBeHidden();
  await page.goto(address);
  await expect(stage.notice).toContainText("needs its table");
});

test("the data view shows how the table was read, and changes it", async ({ stage, page }) => {
  await drop(page, "plants.csv", plants());
  await stage.button("Review").click();
  const line = (name) => page.getByRole("row").filter({ has: page.getByRole("rowheader", { name, exact: true }) });
  await expect(line("id")).toContainText("It is an identifier");
  await expect(line("height")).toContainText("Gives away kind");
  expect((await new AxeBuilder({ page }).include(".popover").analyze()).violations).toEqual([]);

  await stage.type("Also missing", "−200");
  await expect(line("<b>mass</b>").getByRole("cell").last()).toHaveText("1");
  await page.getByLabel("Use of height").selectOption("Set aside");
  await expect(stage.architecture).toHaveValue("3→32→1");
  await page.getByLabel("Use of height").selectOption("Target");
  await page.getByLabel("Use of <b>mass</b>").selectOption("Another target");
  await expect(stage.architecture).toHaveValue("4→32→2");
  await page.getByLabel("Type of soil").selectOption("Number");
  await expect(page.getByRole("dialog")).toContainText('Row 2, column "soil": "clay" is no number');
  await expect(page.getByLabel("Type of soil")).toHaveValue("categorical");

  await page.getByRole("radio", { name: "Rows" }).check();
  await expect(page.getByRole("cell", { name: "sand 0 1" }).first()).toBeVisible();
});

test("pasted cells train with storage blocked", async ({ stage, page }) => {
  await page.route("**/assets/shelf-worker-*.js", async (route) => {
    const block = 'IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };';
    const response = await route.fetch();
    await route.fulfill({ response, body: block + (await response.text()) });
  });
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, plants("\t"));
  await expect(stage.notice).toContainText("would not store the table");
  expect(await stage.finish()).toBeGreaterThan(85);
  // A worker may still be on its way through the route when the page closes.
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a workbook is picked, and then another of its sheets", async ({ stage, page }) => {
  const sheets = { Plants: [HEADER, ...ROWS], Sizes: [["height", "mass"], ...ROWS.map((row) => [row[1], row[3]])] };
  await stage.button(/^Data:/).click();
  await choose(stage, "Open a file", "plants.xlsx", workbook(sheets));
  await stage.button("Review").click();
  await page.getByRole("combobox", { name: "Sheet" }).selectOption("Sizes");
  await expect(stage.architecture).toHaveValue("1→32→1");
  await stage.button("Undo").click();
  await expect(stage.architecture).toHaveValue("4→32→1");
});

test("a file that cannot be read keeps the experiment, and an ambiguous column can be set aside", async ({
  stage,
  page,
}) => {
  await drop(page, "open.csv", 'a,b\n1,"2\n3,4\n');
  await expect(stage.notice).toContainText("Row 2 has a quote");
  await drop(page, "doubt.csv", "a;b;c\n1,234;3;7\n2,345;1;9\n3,456;2;11\n");
  await expect(stage.notice).toContainText('Row 2, column "a"');
  await expect(stage.button("Data: Rings")).toBeVisible();
  await stage.button("Set aside that column").click();
  await expect(stage.button("Data: doubt.csv")).toBeVisible();
});

test("a table with nothing to learn from says what was set aside, and a code page is pointed out", async ({ page }) => {
  await drop(page, "flat.csv", "size,kind\n1,a\n1,b\n1,a\n1,b\n");
  await expect(page.getByText(/no column left.*"size" is set aside: it never changes/)).toBeVisible();

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from("size,kind\n1,\xe4\xe0\n2,b\n3,b\n", (letter) => letter.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], "old.csv"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(page.getByText(/not UTF-8.*"äà" looks wrong/)).toBeVisible();
});

test("a link holds the table only on request, and otherwise asks for that file", async ({ stage, page, browser }) => {
  await drop(page, "plants.csv", plants());
  await expect(stage.notice).toContainText("Predicting");
  await stage.finish();
  const checksum = await stage.checksum();
  await stage.button("Share").click();
  const field = page.getByRole("textbox", { name: "Link" });
  const short = await field.inputValue();
  await page.getByRole("checkbox", { name: "Put the table in the link" }).check();
  await expect(field).not.toHaveValue(short);
  expect(stage.linked.table).toBeUndefined();

  const given = await elsewhere(browser, await field.inputValue());
  await expect(given.progress).toContainText("Finished");
  expect(await given.checksum()).toBe(checksum);
  await given.page.close();

  const asked = await elsewhere(browser, short);
  await expect(asked.notice).toContainText('needs its table, "plants.csv"');
  await choose(asked, "Choose the file", "plants.csv", plants(",", ROWS.slice(1)));
  await expect(asked.notice).toContainText("not the link’s table");
  expect(asked.page.url()).toBe(short);
  await drop(asked.page, "saved again.txt", plants(";").replaceAll("\n", "\r\n"));
  await expect(asked.progress).toContainText("Finished");
  expect(await asked.checksum()).toBe(checksum);
  await asked.page.close();
});
