// Workbooks as ECMA-376 allows them and as programs write them.
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { readCells, rowCells } from "../../web/formats/table/index.ts";
import { workbook } from "./workbook.ts";

const rows = [
  ["kind", "size"],
  ["a", 1],
  ["b", 2],
  ["a", 3],
];
const changed = (from, to, sheets = { Data: rows }) => workbook(sheets, (xml) => xml.replace(from, to));
const column = (cells, index) => cells.rowNumbers.map((_, row) => rowCells(cells, row)[index]);
const LAST_CELL = '<c r="B4"><v>3</v></c>';
const afterRows = (xml) => changed("</sheetData>", `${xml}</sheetData>`);

test.each([
  ["a false dimension", changed("<sheetData>", '<dimension ref="A1:XFD1048576"/><sheetData>')],
  ["no addresses", changed(/ r="\w+"/g, "")],
  ["some addresses", changed(/ r="(B\d|3)"/g, "")],
  ["a namespace prefix", changed(/<(\/?)(worksheet|sheetData|row|c|v|is|t)\b/g, "<$1x:$2")],
  ["far cells that are only formatted", afterRows('<row r="90000"><c r="XFC90000" s="1"/><c r="XFD90000"></c></row>')],
  ["a formula with its result", changed(LAST_CELL, '<c r="B4"><f>1+2</f><v>3</v></c>')],
])("%s changes nothing", async (_, bytes) => {
  expect(await readCells(bytes)).toEqual(await readCells(workbook({ Data: rows })));
});

test.each([
  ['<c r="B4" t="b"><v>1</v></c>', "true"],
  ['<c r="B4" t="b"><v>false</v></c>', "false"],
  ['<c r="B4" t="inlineStr"><is><t>a <![CDATA[<b> &amp;]]></t></is></c>', "a <b> &amp;"],
  ['<c r="B4" t="inlineStr"><is><t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh></is></c>', "東京"],
  ['<c r="B4" t="e"><v>#DIV/0!</v></c>', ""],
  ['<c r="B4" t="str"><f>""</f><v></v></c>', ""],
  ['<c r="B4" t="inlineStr"><is><r><t>a &amp;</t></r><r><t> b</t></r></is></c>', "a & b"],
])("%s is read with no notice", async (cell, text) => {
  const cells = await readCells(changed(LAST_CELL, cell));
  expect([column(cells, 1), cells.notices]).toEqual([["1", "2", text], []]);
});

test.each(["1", "true"])("date1904=%s counts days from 1904", async (flag) => {
  const sheets = { Data: [["day"], [{ serial: 400 }], [{ serial: 401 }]] };
  const bytes = changed("<sheets>", `<workbookPr date1904="${flag}"/><sheets>`, sheets);
  expect(column(await readCells(bytes), 0)).toEqual(["1905-02-04", "1905-02-05"]);
});

test("a shared string may be a CDATA section", async () => {
  const relation = `<Relationship Id="z" Target="sharedStrings.xml"
    Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/sharedStrings"/>`;
  const edit = (xml) =>
    xml.replace(LAST_CELL, '<c r="B4" t="s"><v>0</v></c>').replace("<Relationships>", `$&${relation}`);
  const strings = { "xl/sharedStrings.xml": strToU8("<sst><si><t><![CDATA[R&D]]></t></si></sst>") };
  const bytes = zipSync({ ...unzipSync(workbook({ Data: rows }, edit)), ...strings });
  expect(column(await readCells(bytes), 1)).toEqual(["1", "2", "R&D"]);
});

test.for([
  ["<v>2024-03-05</v>", "2024-03-05"],
  ["<v>2024-03-05T00:00:00</v>", "2024-03-05"],
  ["<v>2024-03-05T13:07:59.9999997904</v>", "2024-03-05 13:08:00"],
  ["<v>2024-03-05T13:08:00Z</v>", "2024-03-05 13:08:00"],
  ["<f>NOW()</f><v>2024-03-05T13:08:00</v>", "2024-03-05 13:08:00"],
  ["<v>13:08:00</v>", "13:08:00"],
  ["<v>PT1H30M0S</v>", "01:30:00"],
  ["<v>PT36H</v>", "1.5"],
])("the ISO 8601 cell %s is %s in any time zone", async ([content, text]) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const zone of ["Asia/Tokyo", "America/Los_Angeles"]) {
    vi.stubEnv("TZ", zone);
    expect(new Date(0).getTimezoneOffset()).not.toBe(0);
    expect(column(await readCells(changed(LAST_CELL, `<c r="B4" t="d">${content}</c>`)), 1)[2]).toBe(text);
  }
});

test("durations that pass a day are days", async () => {
  const bytes = workbook({ Data: [["took"], [{ serial: 0.25 }], [{ serial: 1 }], [{ serial: 2.5 }]] });
  expect(column(await readCells(bytes), 0)).toEqual(["0.25", "1", "2.5"]);
});

test.each([
  [changed(LAST_CELL, '<c r="B4"><f>1+2</f><v/></c>'), /^Formulas with no stored result.*row 4/],
  [changed(LAST_CELL, '<c r="B4"><f t="shared" si="0"/></c>'), /^Formulas with no stored result.*row 4/],
  [changed("</sheetData>", '</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>'), /^Merged cells.*row 3/],
])("cells that show a value and hold none are pointed out", async (bytes, message) => {
  expect((await readCells(bytes)).notices).toMatchObject([{ urgent: true, message: expect.stringMatching(message) }]);
});

test.each([
  ["hidden", 'name="First"', 'name="First" state="hidden"', ["First", "Data"]],
  ["a chart", 'worksheet" Target="worksheets/sheet0', 'chartsheet" Target="chartsheets/sheet0', ["Data"]],
])("a first sheet that is %s is passed over", async (_, from, to, sheets) => {
  expect((await readCells(changed(from, to, { First: rows, Data: rows }))).workbook).toEqual({ sheet: "Data", sheets });
});

test.each([
  ['<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', /reaches column XFD and row 1048576/],
  ['<row r="5"><c r="XFD5"><v>1</v></c></row>', /5,000 columns/],
  ['<row r="2000000000"/>', /2,000,000 rows/],
])("%s is refused before it is laid out", async (row, message) => {
  await expect(readCells(afterRows(row))).rejects.toThrow(message);
});

test("a stray cell in another sheet does no harm", async () => {
  const bytes = changed('<row r="1"><c r="A1"><v>7', '<row r="999999"><c r="XFD999999"><v>7', {
    Data: rows,
    Other: [[7]],
  });
  expect(column(await readCells(bytes), 1)).toEqual(["1", "2", "3"]);
});
