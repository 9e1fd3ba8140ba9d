// What dropped and opened files do. They add to the deck in view, or open beside it.

import { ask } from "./api.js";
import { showLastRow } from "./card-table.js";
import { setCourt } from "./court-dialog.js";
import { change, edit, goTo, made, remake } from "./deck-making.js";
import * as store from "./deck-store.js";
import { byId, element, fileName, option } from "./dom.js";
import { upload, whenOpened } from "./files.js";
import { whileOpening } from "./notices.js";
import { pictureColumn, sheet, withPictures, withTable } from "./table-edits.js";

const PHOTOS = { headings: ["Picture", "Caption"], roles: ["image", "title"], has_headings: true, rows: [], pictures: {} };
const isDeckFile = (path) => /\.(toml|csv|tsv|xlsx|xlsm|xls|ods|zip|studio\.json)$/i.test(path);
const isFont = (path) => /\.(ttf|otf|ttc|otc|woff2?)$/i.test(path);
const isText = (path) => /\.txt$/i.test(path);
/** A font's download also holds its licence and notes. */
const areFonts = (files) => files.some(({ path }) => isFont(path)) && files.every(({ path }) => isFont(path) || isText(path));
const folderOf = (id) => id.slice(0, id.lastIndexOf("/"));
const isTopFolder = (id) => /^(given|uploads\/\d+)$/.test(id);

/** Sheets, layouts, fonts and lists of words are of no use for recolouring. A text file of colours is. */
export async function isForDecks(files) {
  if (files.some(({ path }) => isDeckFile(path)) || areFonts(files)) return true;
  if (!files.every(({ path }) => isText(path))) return false;
  const lines = (await files[0].file.slice(0, 10_000).text()).split("\n").slice(0, 20);
  return !lines.every((line) => /^\s*(;.*|#?[\da-f]{6,8})?\s*$/i.test(line));
}

/** A second file of one name goes in a folder of its own. */
function withOwnPaths(files) {
  const seen = new Map();
  return files.map(({ file, path }) => {
    const number = (seen.get(path.toLowerCase()) ?? 0) + 1;
    seen.set(path.toLowerCase(), number);
    return { file, path: number > 1 ? `copy ${number}/${path}` : path };
  });
}

/** Each is a --font. The first sets the words, so of a family's files the regular one leads. */
async function addFonts(files) {
  const fonts = (await upload(files)).map(({ id }) => id).filter(isFont);
  const depth = (id) => id.split("/").length;
  const ids = fonts.filter((id) => depth(id) === Math.min(...fonts.map(depth))); // Not a download's static folder.
  const place = (id) => (/italic/i.test(id) ? 2 : /regular|variable/i.test(id) ? 0 : 1);
  ids.sort((one, other) => place(one) - place(other));
  return change({ fonts: [...store.current().fonts, ...ids] });
}

/** A new deck keeps the look that is in view. A layout has its own backs and size. */
function withCurrentLook(source) {
  const { theme, fonts, seed, back, back_text, size, layout } = store.current();
  return { ...store.BLANK, theme, fonts, seed, ...(!source.layout && !layout && { back, back_text, size }), ...source };
}

function addDeck(name, deck, isSaved = true) {
  store.add(name, deck, { isSaved });
  // A sheet that cannot be read yet stays open, for its controls. One with nothing in it has no use for them.
  const isEmpty = ({ table, worksheets }) => table && !table.rows.length && !table.has_headings && !worksheets.length;
  return remake({ refuses: ({ problems, sheets }) => problems.length && !deck.layout && sheets.some(isEmpty) });
}

const keyOf = ({ layout = null, cards = null }) =>
  Object.keys(store.decks()).find((key) => store.decks()[key].layout === layout && store.decks()[key].cards === cards);

/** A corrected list takes over all that was chosen for the last one. On a layout, a sheet is its data. */
function openSheet(cards) {
  const now = store.current();
  const isInView = store.key() !== store.BUILT_IN && made?.key === store.key();
  if (isInView && made.sheets.some(({ id }) => id === cards)) return remake();
  if (isInView && now.cards && fileName(now.cards) === fileName(cards)) {
    const hasEdits = Object.keys(now.tables).length > 0;
    return hasEdits ? addDeck(fileName(cards), { ...now, cards, tables: {} }) : edit({ cards });
  }
  const { layout, text, textBefore, pairs, two_sided } = now;
  const kept = layout ? { layout, text, textBefore } : isInView && !sheet()?.isPhotos && { pairs, two_sided };
  return addDeck(fileName(cards), { ...withCurrentLook({ cards }), ...kept }, !layout);
}

function openDeck({ deck, is_project }, { isDropped }) {
  if (!is_project && !deck.layout && isDropped) return openSheet(deck.cards);
  if (keyOf(deck)) return goTo(keyOf(deck));
  const id = deck.layout ?? deck.cards ?? "";
  if (!id.includes("/") && id !== "given") return goTo(store.BUILT_IN, { ...store.BLANK, ...deck });
  const isUsualName = fileName(id) === "layout.toml" && !isTopFolder(folderOf(id));
  return addDeck(fileName(isUsualName ? folderOf(id) : id), is_project ? { ...store.BLANK, ...deck } : withCurrentLook(deck));
}

function openPictures({ pictures, folder, is_whole_folder }, { isDropped }) {
  if (isDropped && pictureColumn() >= 0) {
    const done = edit(withTable(withPictures(sheet().table, pictures, pictureColumn())));
    showLastRow();
    return done;
  }
  if (keyOf({ cards: folder })) return goTo(keyOf({ cards: folder }));
  const tables = is_whole_folder ? {} : { [`${folder}\0`]: withPictures(PHOTOS, pictures, 0) };
  const name = isTopFolder(folder) ? "Photos" : fileName(folder);
  return addDeck(name, withCurrentLook({ cards: folder, pairs: true, tables }), is_whole_folder);
}

/** It stays until it is dismissed, or more files come. */
function showLeftOut(lines) {
  byId("left-out").hidden = !lines.length;
  byId("left-out").querySelector("ul").replaceChildren(...lines.map((line) => element("li", {}, line)));
}

async function openFiles(ids, how) {
  const found = await whileOpening(ask("/projects/open", { ids }));
  showLeftOut(found.left_out);
  if (found.theme) return change({ theme: found.theme });
  if (!found.deck) return openPictures(found, how);
  await openDeck(found, how);
  if (found.has_pictures && !store.current().layout && pictureColumn() < 0) {
    showLeftOut([...found.left_out, "The pictures are not used, since no column of the sheet names them. Drop them without it for photo cards."]);
  }
}

/** A layout, a sheet or a folder of pictures, from the folder that the studio was given. */
export const open = ({ id }) => openFiles([id], { isDropped: false });

/** Returns the uploaded sheet or layout that lacks files, if these should be put beside it. */
function uploadLacking(files) {
  const { cards, layout } = store.current();
  const lacksFiles = made?.problems.some(({ text }) => text.includes("there is no file"));
  const bringsItsOwn = files.some(({ path }) => /\.(toml|zip)$/i.test(path) || (isDeckFile(path) && sheet()));
  return lacksFiles && !bringsItsOwn && (cards ?? layout)?.startsWith("uploads/") ? (cards ?? layout) : null;
}

async function takeCards(files) {
  if (uploadLacking(files)) return upload(files, uploadLacking(files)).then(() => remake());
  if (areFonts(files)) return addFonts(files);
  const uploaded = await upload(withOwnPaths(files));
  return openFiles(uploaded.map(({ id }) => id), { isDropped: true });
}

/** `place` is "back", "theme" or "court:NAME", if they were dropped on one. */
export async function take(files, place) {
  const isOneThing = place && files.length === 1 && !isFont(files[0].path) && !isText(files[0].path);
  if (!isOneThing || (isDeckFile(files[0].path) && !(place === "theme" && /\.toml$/i.test(files[0].path)))) return takeCards(files);
  const [{ id }] = await upload(files);
  return place.startsWith("court:") ? setCourt(place.slice("court:".length), { photo: id, crop: null }) : change({ [place]: id });
}

export function start(given, files) {
  const folders = new Set(files.filter(({ kind }) => kind === "picture").map(({ id }) => folderOf(id)));
  const named = [...folders].map((id) => ({ id, name: `Pictures in ${id.slice("given/".length) || given.name}` }));
  const offered = [...files.filter(({ kind }) => kind === "layout" || kind === "sheet"), ...named];
  byId("folder-cards").append(...offered.map(({ id, name }) => option(id, name)));
  byId("folder-cards").hidden = !offered.length;
  byId("folder-cards").onchange = ({ target }) => open({ id: target.value });
  for (const input of ["card-files", "card-folder", "more-photos"]) whenOpened(input, takeCards);
  whenOpened("font-files", addFonts);
  for (const place of ["back", "theme"]) whenOpened(`${place}-file`, (chosen) => take(chosen, place));
  whenOpened("court-file", (chosen) => take(chosen, byId("card-dialog").dataset.takes));
  byId("left-out").querySelector("button").onclick = () => showLeftOut([]);
}
