import { strToU8, zipSync } from "fflate";

/** The smallest .xlsx file with these sheets, each a list of rows. `edit` can change the XML of each part. */
export function workbook(sheets, edit = (xml) => xml) {
  const cell = (value, at) => {
    if (value.serial) return `<c r="${at}" s="${value.serial < 1 ? 2 : 1}"><v>${value.serial}</v></c>`;
    if (Number.isNaN(Number(value))) return `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c r="${at}"><v>${value}</v></c>`;
  };
  const row = (cells, r) =>
    `<row r="${r + 1}">${cells.map((x, c) => cell(x, `${String.fromCharCode(65 + c)}${r + 1}`)).join("")}</row>`;
  const each = (write) => Object.keys(sheets).map(write).join("");
  const kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${kind}"><sheets>${each((name, i) => `<sheet name="${name}" r:id="s${i}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="t" Type="${kind}/styles" Target="styles.xml"/>${each((_, i) => `<Relationship Id="s${i}" Type="${kind}/worksheet" Target="worksheets/sheet${i}.xml"/>`)}</Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="20"/></cellXfs></styleSheet>`,
  };
  Object.values(sheets).forEach((rows, i) => {
    parts[`xl/worksheets/sheet${i}.xml`] = `<worksheet><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(edit(xml))])));
}
