// The table of a deck's cards, to edit, add to and remove from.

import { showCard } from "./card-grid.js";
import { edit, made } from "./deck-making.js";
import { byId, clamp, element, fileName, option } from "./dom.js";
import { upload, whenOpened } from "./files.js";
import { roleMenu } from "./sheet-controls.js";
import { CROP_ROLES, chooseSheet, pictureColumn, roleName, sheet, withCell, withColumn, withPicture, withRow, withTable } from "./table-edits.js";

const ROWS_PER_PAGE = 100;
const body = byId("card-table").tBodies[0];
let chosen = 0;
let drawnShape = null;
let pictureCell = null;

export const chosenRow = () => chosen;
const firstShown = () => chosen - (chosen % ROWS_PER_PAGE);
const headingOf = (table, at) => table.headings[at] || `Column ${at + 1}`;
const setTable = (table, gesture) => edit(withTable(table), gesture);

/** As messages count it. An edited table is read as a new sheet, with its headings in row 1. */
const numberOf = ({ table, isEdited, is_folder }, index) => (isEdited || is_folder ? index + 2 : table.rows[index]?.number);

/** The place in the deck of the chosen row's card, or -1 if the row makes none. It is undefined while no table is shown. */
export function chosenCard() {
  const open = sheet();
  if (!open?.table || byId("table-view").hidden) return undefined;
  if (open.is_folder && !open.isEdited) return chosen;
  return made.cards.findIndex(({ row }) => row?.[0] === open.name && row[1] === numberOf(open, chosen));
}

function followCard({ detail: index }) {
  const [name, number] = made.cards[index]?.row ?? [];
  const own = made.sheets.find((one) => one.name === name);
  if (own) chooseSheet(own.key);
  const open = sheet();
  if (!open?.table || number === undefined) return;
  const row = own ? open.table.rows.findIndex((_, at) => numberOf(open, at) === number) : index;
  if (row < 0) return;
  chosen = row;
  draw();
  body.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

function choose(index) {
  if (index === chosen) return;
  chosen = index;
  draw();
  return showCard(chosenCard());
}

/** Enter goes down, as in a spreadsheet, and Shift+Enter starts a new line. */
function keyPressed(event, index, at) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (index + 1 === sheet().table.rows.length) return;
  choose(index + 1);
  body.querySelector(`[aria-current=true] textarea[data-at="${at}"]`)?.focus();
}

function cell(open, index, at) {
  const { table } = open;
  const label = `${headingOf(table, at)}, row ${numberOf(open, index)}`;
  const text = table.rows[index].cells[at];
  const pick = (content, words) => {
    const onclick = () => (pictureCell = [index, at]);
    return element("button", { "data-opens": "cell-picture", "aria-label": `Choose ${label}`, title: words, onclick }, content);
  };
  if (Object.hasOwn(table.pictures, text)) {
    const src = `/api/photos/picture?${new URLSearchParams({ id: table.pictures[text], small: "" })}`;
    const name = fileName(text);
    return element("td", { class: "picture" }, element("div", {}, element("img", { src, alt: "", loading: "lazy" }), element("span", { title: name }, name), pick("…", "Choose another picture")));
  }
  const box = element("textarea", {
    rows: 1, dir: "auto", "aria-label": label, "data-at": at,
    placeholder: open.isPhotos && table.roles[at] === "title" ? "Type a caption" : undefined,
    oninput: () => setTable(withCell(sheet().table, index, at, box.value), `cell ${index} ${at}`),
    onkeydown: (event) => keyPressed(event, index, at),
  });
  const isPicture = open.picture_roles.includes(table.roles[at]);
  return element("td", { class: table.roles[at] ? undefined : "unused" }, element("div", {}, box, isPicture ? pick("…", "Choose a picture") : undefined));
}

function remove(index) {
  const { table } = sheet();
  const done = setTable({ ...table, rows: table.rows.toSpliced(index, 1) });
  (body.querySelector("[aria-current=true] .remove") ?? byId("add-card")).focus();
  return done;
}

function build(open, shown) {
  const { table } = open;
  const columns = [...table.roles.keys()].filter((at) => !CROP_ROLES.includes(table.roles[at]));
  const headings = columns.map((at) => element("th", { scope: "col" }, element("span", {}, headingOf(table, at)), open.is_folder ? undefined : roleMenu(at)));
  byId("card-table").tHead.replaceChildren(element("tr", { "aria-label": "Columns" }, element("th", {}, open.is_folder ? "" : "Columns"), ...headings, element("th")));
  const rows = shown.map((index) => {
    const number = numberOf(open, index);
    const button = element("button", { class: "remove", "aria-label": `Remove row ${number}`, title: "Remove this card", onclick: (event) => (event.stopPropagation(), remove(index)) }, "×");
    const chooses = { onfocusin: () => choose(index), onclick: () => choose(index) };
    return element("tr", chooses, element("th", { scope: "row" }, `${number}`), ...columns.map((at) => cell(open, index, at)), element("td", {}, button));
  });
  body.replaceChildren(...rows);
  const spare = open.roles.filter((role) => !table.roles.includes(role) && !CROP_ROLES.includes(role));
  const options = spare.map((role) => option(role, roleName(role)));
  byId("add-column").replaceChildren(option("", "Add a column…"), ...options);
  byId("add-column").hidden = !spare.length;
}

/** The boxes are made again only when they must be, so that typing is not disturbed. */
export function draw() {
  const open = sheet();
  const table = open?.table;
  byId("card-table").hidden = byId("table-tools").hidden = !table;
  byId("no-table").hidden = Boolean(table);
  if (!table) return;
  chosen = clamp(chosen, 0, Math.max(table.rows.length - 1, 0));
  const shown = [...table.rows.keys()].slice(firstShown(), firstShown() + ROWS_PER_PAGE);
  const pictures = shown.map((index) => table.rows[index].cells.filter((text) => Object.hasOwn(table.pictures, text)));
  const shape = JSON.stringify([open.key, open.roles, table.headings, table.roles, firstShown(), pictures]);
  if (shape !== drawnShape) build(open, shown);
  drawnShape = shape;
  for (const [place, index] of shown.entries()) {
    const row = body.rows[place];
    row.ariaCurrent = index === chosen;
    row.cells[0].textContent = numberOf(open, index);
    for (const box of row.querySelectorAll("textarea")) {
      const text = table.rows[index].cells[box.dataset.at];
      if (box.value !== text) box.value = text;
    }
  }
  byId("add-photos").hidden = pictureColumn() < 0;
  byId("table-pages").hidden = table.rows.length <= ROWS_PER_PAGE;
  byId("table-page").textContent = `${firstShown() + 1}–${firstShown() + shown.length} of ${table.rows.length.toLocaleString("en")}`;
}

export function clear() {
  [chosen, drawnShape] = [0, null];
  byId("card-table").parentElement.scrollTo(0, 0);
}

export function showLastRow() {
  chosen = sheet().table.rows.length - 1;
  draw();
  body.lastChild.scrollIntoView({ block: "nearest" });
}

export function start() {
  byId("cards").addEventListener("chosen", followCard);
  byId("add-card").onclick = () => {
    const done = setTable(withRow(sheet().table));
    showLastRow();
    body.lastChild.querySelector("textarea:only-child")?.focus(); // Words, and not a picture's name.
    return done;
  };
  byId("add-column").onchange = ({ target }) => setTable(withColumn(sheet().table, target.value, roleName(target.value)));
  const turn = (pages) => choose(clamp(firstShown() + pages * ROWS_PER_PAGE, 0, sheet().table.rows.length - 1));
  byId("earlier-rows").onclick = () => turn(-1);
  byId("later-rows").onclick = () => turn(1);
  whenOpened("cell-picture", async (files) => {
    const [picture] = await upload(files);
    return setTable(withPicture(sheet().table, ...pictureCell, picture));
  });
}
