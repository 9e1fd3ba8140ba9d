// How a sheet is read: its headings, columns, worksheet and encoding.

import { edit, made, remake } from "./deck-making.js";
import * as store from "./deck-store.js";
import { byId, element, option } from "./dom.js";
import { remark } from "./notices.js";
import { CROP_ROLES, chooseSheet, roleName, sheet, withTable } from "./table-edits.js";

const ENCODINGS = {
  "": "Automatic", "utf-8": "Unicode (UTF-8)",
  "windows-1252": "Western European", "windows-1250": "Central European", "windows-1251": "Cyrillic",
  "windows-1253": "Greek", "windows-1254": "Turkish", "windows-1255": "Hebrew", "windows-1256": "Arabic",
  "windows-1257": "Baltic", "windows-1258": "Vietnamese", "cp874": "Thai",
  "cp932": "Japanese", "cp949": "Korean", "gb18030": "Chinese, simplified", "big5": "Chinese, traditional",
  "mac-roman": "Western (old Mac)", "cp850": "Western (DOS)", "cp852": "Central European (DOS)", "cp866": "Cyrillic (DOS)",
  "iso-8859-2": "Central European (ISO)", "koi8-r": "Cyrillic (KOI8)", "utf-16": "Unicode (UTF-16)",
};
const USUAL_ROLES = ["title", "pair_title"];

/** A table from the server may be older than the last choice, whose answer is still on its way. */
function latestRoles(table) {
  const { columns } = store.current();
  return columns?.roles.length === table.roles.length ? columns.roles : table.roles;
}

/** A role belongs to one column, so another that has it gives it up. */
function setRole(at, role) {
  const { table, isEdited } = sheet();
  const before = isEdited ? table.roles : latestRoles(table);
  const roles = before.map((own, column) => (column === at ? role : own === role ? "" : own));
  const { headings, has_headings } = table;
  return edit(isEdited ? withTable({ ...table, roles }) : { columns: { headings, has_headings, roles } });
}

export function roleMenu(at) {
  const { table, roles } = sheet();
  const label = `What ${table.headings[at] || `column ${at + 1}`} holds`;
  const options = roles.filter((role) => !CROP_ROLES.includes(role)).map((role) => option(role, roleName(role)));
  const menu = element("select", { "aria-label": label, onchange: () => setRole(at, menu.value) }, option("", "Not used"), ...options);
  menu.value = table.roles[at];
  return menu;
}

/** Where no heading is known, the first two columns start as a flashcard's sides. Says whether it guessed. */
export function guessColumns() {
  const [table, choices] = [sheet()?.onDisk, store.current()];
  if (!made.problems.length || !table || sheet().isEdited || choices.layout || choices.columns) return false;
  if (table.roles.length < 2 || table.roles.some(Boolean)) return false;
  const { headings, has_headings } = table;
  const roles = headings.map((_, at) => USUAL_ROLES[at] ?? "");
  store.rewrite(store.key(), (deck) => (deck === choices ? { ...deck, two_sided: true, columns: { headings, has_headings, roles } } : deck));
  remark(`${headings[0] || "Column 1"} is on the front, and ${headings[1] || "column 2"} on the back. Change that under Columns.`);
  return true;
}

/** The file is read again, which its edits cannot follow. */
function readAgain(changes) {
  if (sheet().isEdited && !confirm("This reads the sheet again, without your changes to its table. Go on?")) return draw();
  return edit({ ...changes, ...withTable(null) });
}

function setHeadings(has_headings) {
  const { onDisk, roles: offered } = sheet();
  const usual = store.current().layout ? offered : USUAL_ROLES;
  const chosen = latestRoles(onDisk);
  const roles = chosen.some(Boolean) ? chosen : chosen.map((_, at) => usual[at] ?? "");
  const headings = has_headings && !onDisk.has_headings ? onDisk.rows[0].cells : onDisk.headings;
  return readAgain({ columns: { headings, has_headings, roles } });
}

/** Columns are known by their headings, and another encoding spells some of those differently. */
function setEncoding(encoding) {
  const { columns } = store.current();
  return readAgain({ encoding, columns: columns?.headings.some((heading) => /[^ -~]/.test(heading)) ? null : columns });
}

export function draw() {
  const [open, choices] = [sheet(), store.current()];
  byId("sheet-controls").hidden = !open || open.is_folder;
  byId("sheet-conflict").hidden = !open?.isEdited || !open.onDisk?.version || [open.onDisk.version, ...open.earlier_versions].includes(open.table.version);
  if (!open) return;
  const hasSeveral = made.sheets.length > 1;
  byId("which-sheet").parentElement.hidden = !hasSeveral;
  byId("which-sheet").replaceChildren(...made.sheets.map(({ key, name }) => option(key, name)));
  byId("which-sheet").value = open.key;
  byId("has-headings").disabled = !open.onDisk?.headings.length;
  byId("has-headings").value = (choices.columns ?? open.onDisk)?.has_headings ? "yes" : "no";
  byId("worksheet").parentElement.hidden = hasSeveral || !open.worksheets.length;
  byId("worksheet").replaceChildren(...open.worksheets.map((name) => option(name, name)));
  byId("worksheet").value = choices.worksheet || open.worksheet;
  byId("encoding").parentElement.hidden = open.worksheets.length > 0;
  byId("encoding").value = choices.encoding;
}

export function start() {
  byId("encoding").append(...Object.entries(ENCODINGS).map((entry) => option(...entry)));
  byId("encoding").onchange = ({ target }) => setEncoding(target.value);
  byId("has-headings").onchange = ({ target }) => setHeadings(target.value === "yes");
  byId("worksheet").onchange = ({ target }) => readAgain({ cards: sheet().id, worksheet: target.value, columns: null });
  byId("which-sheet").onchange = ({ target }) => {
    chooseSheet(target.value);
    return remake();
  };
  byId("load-sheet").onclick = () => edit(withTable(null));
}
