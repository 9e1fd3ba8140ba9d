// The sheet in view, and its table with one thing changed. A table is never changed in place, so that it can be undone.

import { made } from "./deck-making.js";
import * as store from "./deck-store.js";

const ROLE_NAMES = {
  title: "Title", text: "Text", image: "Picture", count: "Copies", color: "Colour", corner: "Corner",
  pair_title: "Answer", pair_image: "Pair picture", image_focus: "Image focus", image_zoom: "Image zoom",
};
export const CROP_ROLES = ["image_focus", "image_zoom"]; // They are dragged, and not typed.
let chosenKey = null;

export const chooseSheet = (key) => (chosenKey = key);
export const roleName = (role) => (!store.current().layout && ROLE_NAMES[role]) || role;

/** A layout takes a column by its heading, also one that it has only just begun to ask for. */
function withNamedRoles(table, offered) {
  const named = (heading) => offered.find((role) => role.toLowerCase() === heading.toLowerCase() && !table.roles.includes(role));
  return { ...table, roles: table.roles.map((role, at) => role || (named(table.headings[at]) ?? "")) };
}

/** Its `table` has the edits, and `onDisk` has none. */
export function sheet() {
  const sheets = made?.key === store.key() ? made.sheets : [];
  const found = sheets.find(({ key }) => key === chosenKey) ?? sheets[0];
  if (!found) return null;
  const edited = store.current().tables[found.key];
  const table = edited && store.current().layout ? withNamedRoles(edited, found.roles) : (edited ?? found.table);
  const isPhotos = found.is_folder || (table?.roles[0] === "image" && table.headings[1] === "Caption");
  return { ...found, table, onDisk: found.table, isEdited: Boolean(edited), isPhotos };
}

/** The choices that put this table in place of the sheet's. Without one, the file is read again. */
export function withTable(table) {
  const { [sheet().key]: _, ...others } = store.current().tables;
  return { tables: table ? { ...others, [sheet().key]: table } : others };
}

export function cellsOf(role) {
  const at = sheet()?.table?.roles.indexOf(role) ?? -1;
  return at < 0 ? [] : sheet().table.rows.map(({ cells }) => cells[at]);
}

export const pictureColumn = () => sheet()?.table?.roles.findIndex((role) => sheet().picture_roles.includes(role)) ?? -1;

export const withCell = (table, index, at, text) => ({
  ...table,
  rows: table.rows.with(index, { ...table.rows[index], cells: table.rows[index].cells.with(at, text) }),
});

export const withRow = (table) => ({ ...table, rows: [...table.rows, { number: 0, cells: table.headings.map(() => "") }] });

export const withColumn = (table, role, heading) => ({
  ...table,
  headings: [...table.headings, table.has_headings ? heading : ""],
  roles: [...table.roles, role],
  rows: table.rows.map((row) => ({ ...row, cells: [...row.cells, ""] })),
});

/** A picture keeps its file's name, which may be its caption. A second of that name gets a folder. */
function freeName(name, taken) {
  let free = `pictures/${name}`;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `pictures/${number}/${name}`;
  taken.add(free.toLowerCase());
  return free;
}

const namesIn = (table) => new Set([...Object.keys(table.pictures), ...table.rows.flatMap(({ cells }) => cells)].map((name) => name.toLowerCase()));

export function withPicture(table, index, at, { id, name }) {
  const free = freeName(name, namesIn(table));
  return { ...withCell(table, index, at, free), pictures: { ...table.pictures, [free]: id } };
}

/** Adds a row for each. */
export function withPictures(table, pictures, at) {
  const taken = namesIn(table);
  const named = pictures.map(({ id, name }) => [freeName(name, taken), id]);
  const rows = named.map(([name]) => ({ number: 0, cells: table.headings.map((_, column) => (column === at ? name : "")) }));
  return { ...table, rows: [...table.rows, ...rows], pictures: { ...table.pictures, ...Object.fromEntries(named) } };
}
