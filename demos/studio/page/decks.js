// The deck page: what is chosen, and making the deck again when that changes.

import { Latest, ask } from "./api.js";
import * as grid from "./card-grid.js";
import { SEEDS_A_PAGE, drawTiles } from "./deck-tiles.js";
import { byId, element, fillMenu, select } from "./dom.js";
import * as exportDialog from "./export-dialog.js";
import { upload, whenOpened } from "./files.js";
import * as editor from "./layout-editor.js";
import { clearProblem, remark } from "./notices.js";

const SWITCHES = ["captions", "pairs", "two_sided"];
const NO_SOURCE = { cards: null, layout: null, captions: false, pairs: false, two_sided: false };
const LOOK_FOR_CHANGES = 700; // milliseconds between looks at the disk

const latest = new Latest();
const samples = new Map();
let offers;
let choices = { ...NO_SOURCE, theme: "classic", fonts: [], seed: 0, back: "", back_text: "", size: "", courts: {} };
let wanted = choices; // What has been asked for, and may yet be refused.
let made = null;
let own = null;
let firstSeed = 0;

export const isDeckFile = (path) => /\.(toml|csv|tsv|xlsx|xlsm|xls|ods)$/i.test(path);
const isFont = (path) => /\.(ttf|otf|ttc|otc|woff2?)$/i.test(path);
/** A font's download also holds its licence and notes. */
export const areFonts = (files) => files.some(({ path }) => isFont(path)) && files.every(({ path }) => isFont(path) || /\.txt$/i.test(path));
const withText = (deck) => ({ ...deck, text: editor.textOf(deck.layout) });
const folderOf = (id) => id.slice(0, id.lastIndexOf("/"));

function drawControls() {
  drawTiles({ offers, choices, own, samples, firstSeed, change, chooseCards, openSample });
  byId("earlier-seeds").disabled = firstSeed === 0;
  byId("own-switches").hidden = !choices.cards || Boolean(choices.layout);
  byId("captions").parentElement.hidden = choices.cards in offers.sets;
  byId("pairs").parentElement.hidden = !/\.\w{3,4}$/.test(choices.cards); // Only a sheet's cards come singly.
  byId("remove-fonts").hidden = byId("font-names").hidden = !choices.fonts.length;
  byId("font-names").textContent = choices.fonts.map((id) => id.split("/").at(-1)).join(", ");
  for (const name of SWITCHES) byId(name).checked = choices[name];
  for (const name of ["seed", "size", "back_text"]) {
    if (document.activeElement !== byId(name)) byId(name).value = choices[name];
  }
  select(byId("folder-cards"), choices.layout ?? choices.cards ?? "");
}

/**
 * A choice that spoils the deck is refused, so the work so far stays.
 * But cards with a fault are kept open: a layout is mended here, and a sheet in its own program.
 */
function change(changes = {}, { keepsFaults = false } = {}) {
  wanted = { ...wanted, ...changes };
  return latest.run(async (signal) => {
    let answer;
    byId("deck-scroll").ariaBusy = true;
    try {
      if (wanted.layout) await editor.read(wanted.layout);
      answer = await ask("/decks", withText(wanted), signal);
      signal.throwIfAborted();
      const isNewFault = answer.problems.length && !made?.problems.length && Object.keys(changes).length;
      if (isNewFault && !keepsFaults) throw new Error(answer.problems.map(({ text }) => text).join(" "));
    } catch (error) {
      if (signal.aborted) return;
      wanted = choices;
      drawControls();
      throw error;
    } finally {
      if (!signal.aborted) byId("deck-scroll").ariaBusy = false;
    }
    if (wanted.cards !== choices.cards || wanted.layout !== choices.layout) grid.clear();
    remarkOnUnseen(answer.warnings);
    [choices, made] = [wanted, answer];
    if (Object.keys(changes).length) clearProblem();
    await show();
  });
}

/** Warnings are listed above the cards, which is out of sight from a card far down or a large one. */
function remarkOnUnseen(warnings) {
  const fresh = warnings.filter(({ text }) => !made?.warnings.some((old) => old.text === text));
  if (fresh.length && (byId("card-dialog").open || byId("deck-scroll").scrollTop > 0)) remark(fresh[0].text);
}

function show() {
  const isSound = !made.problems.length;
  const messages = [
    ...made.problems.map((message) => ({ ...message, kind: "error" })),
    ...made.warnings.map((message) => ({ ...message, kind: "warning" })),
  ];
  const isOwn = own && own.source.cards === choices.cards && own.source.layout === choices.layout;
  if (isOwn && isSound) own.picture ??= `/api${grid.cardPath(made, 0, 64)}`;
  editor.show(choices.layout);
  editor.mark(messages);
  grid.showMessages(messages);
  byId("deck-scroll").classList.toggle("stale", !isSound);
  byId("open-export").disabled = !isSound;
  const drawn = isSound && grid.showDeck(made); // Before the tiles, whose pictures matter less.
  drawControls();
  return drawn;
}

const chooseCards = (source, options) => change({ ...NO_SOURCE, ...source }, options);

async function openSample(name) {
  if (!samples.has(name)) samples.set(name, await ask("/layouts/sample", { name }));
  await chooseCards({ layout: samples.get(name).id });
}

async function chooseOwn(source, keepsFaults) {
  const before = own;
  own = { source: { cards: null, layout: null, ...source } };
  try {
    await chooseCards(source, { keepsFaults });
  } catch (error) {
    own = before;
    drawControls();
    throw error;
  }
}

/** A layout, a sheet or a folder of pictures. */
export function open({ id, kind }) {
  return chooseOwn(kind === "layout" ? { layout: id } : { cards: id }, kind === "layout" || id.startsWith("given"));
}

/** One that lacks its pictures or a font stays open, so that they can be dropped next. */
async function openSheet(sheet) {
  try {
    await open(sheet);
  } catch (error) {
    if (!/there is no file|no font has/.test(error.message)) throw error;
    await chooseOwn({ cards: sheet.id }, true);
  }
}

function setCourt(card, changes) {
  return change({ courts: { ...wanted.courts, [card]: changes && { ...wanted.courts[card], ...changes } } });
}

/** The uploaded layout or sheet that these files belong with, if there is one. */
function uploadToJoin(files) {
  const current = choices.layout ?? (isDeckFile(choices.cards ?? "") ? choices.cards : null);
  if (!current?.startsWith("uploads/") || files.some(({ path }) => /\.toml$/i.test(path))) return null;
  const hasSheet = files.some(({ path }) => isDeckFile(path));
  const belongs = hasSheet ? Boolean(choices.layout) : made.problems.length > 0;
  return belongs ? current : null;
}

/** Beside files of other kinds, a text file is a note, and not a list of words. */
function firstOfKind(files, kind) {
  const found = files.filter((file) => file.kind === kind);
  const first = found.find(({ id }) => !/\.txt$/i.test(id));
  return first ?? (found.length === files.length ? found[0] : undefined);
}

/** Each is a --font. The first sets the words, so of a family's files the regular one leads. */
async function addFonts(files) {
  const fonts = (await upload(files)).map(({ id }) => id).filter(isFont);
  const depth = (id) => id.split("/").length;
  const ids = fonts.filter((id) => depth(id) === Math.min(...fonts.map(depth))); // Not a download's static folder.
  const place = (id) => (/italic/i.test(id) ? 2 : /regular|variable/i.test(id) ? 0 : 1);
  ids.sort((one, other) => place(one) - place(other));
  return change({ fonts: [...wanted.fonts, ...ids] });
}

/** A sheet dropped on a layout is its new data, and pictures dropped on either are the art that it names. */
async function takeCards(files) {
  const joins = uploadToJoin(files);
  const isAwaited = joins && made.problems.some(({ text }) => text.includes("there is no file"));
  if (!isAwaited && areFonts(files)) return addFonts(files);
  const uploaded = await upload(files, joins);
  uploaded.sort((one, other) => one.id.split("/").length - other.id.split("/").length); // The outermost first.
  const [layout, theme, sheet, picture] = ["layout", "theme", "sheet", "picture"].map((kind) => firstOfKind(uploaded, kind));
  if (layout) return open(layout);
  if (sheet && choices.layout) return chooseOwn({ layout: choices.layout, cards: sheet.id }, true);
  if (joins) return change();
  if (sheet) return openSheet(sheet);
  if (theme) return change({ theme: theme.id });
  if (picture) return open({ id: folderOf(picture.id), kind: "folder" });
  throw new Error(`${uploaded[0].name} is no picture, sheet, layout or font. Drop one of those.`);
}

/** `place` is "back", "theme" or "court:NAME", if they were dropped on one. */
export async function take(files, place) {
  const isOneThing = place && files.length === 1 && !isFont(files[0].path) && (place === "theme" || !isDeckFile(files[0].path));
  if (!isOneThing) return takeCards(files);
  const [{ id }] = await upload(files);
  return place.startsWith("court:") ? setCourt(place.slice("court:".length), { photo: id }) : change({ [place]: id });
}

export async function restore() {}

export const shown = () => made || change();

async function followDisk() {
  const looked = made;
  if (looked && wanted === choices && !byId("decks").hidden && !document.hidden) {
    const forgotten = (error) => ({ changed: error.status === 410 });
    const { changed } = await ask(`/decks/${looked.number}/changed`).catch(forgotten);
    // A program that saves in steps may have left no file for a moment. The next look finds it.
    if (changed && made === looked) await editor.followDisk().then(() => change()).catch(() => {});
  }
  setTimeout(followDisk, LOOK_FOR_CHANGES);
}

function offerFolder(given, files) {
  const folders = new Set(files.filter(({ kind }) => kind === "picture").map(({ id }) => folderOf(id)));
  const named = [...folders].map((id) => ({ id, kind: "folder", name: `Pictures in ${id.slice("given/".length) || given.name}` }));
  const sources = [...files.filter(({ kind }) => kind === "layout" || kind === "sheet"), ...named];
  fillMenu(byId("folder-cards"), "In this folder…", sources);
  byId("folder-cards").onchange = ({ target }) => open(sources.find(({ id }) => id === target.value));
}

function turnSeeds(pages) {
  firstSeed += pages * SEEDS_A_PAGE;
  drawControls();
}

function startCourtDialog() {
  const card = () => grid.currentCard().name;
  byId("card-dialog").addEventListener("turned", () => (byId("court-name").value = choices.courts[card()]?.name ?? ""));
  byId("court-name").oninput = ({ target }) => setCourt(card(), { name: target.value });
  byId("clear-court").onclick = () => {
    byId("court-name").value = "";
    return setCourt(card(), undefined);
  };
  whenOpened("court-file", (files) => take(files, `court:${card()}`));
}

export async function start(given, files) {
  offers = await ask("/decks/offers");
  grid.start();
  editor.start(() => change());
  exportDialog.start(offers.exports, () => withText(choices));
  offerFolder(given, files);
  startCourtDialog();
  for (const input of ["card-files", "card-folder"]) whenOpened(input, takeCards);
  whenOpened("font-files", addFonts);
  byId("remove-fonts").onclick = () => change({ fonts: [] }, { keepsFaults: true });
  for (const place of ["back", "theme"]) whenOpened(`${place}-file`, (chosen) => take(chosen, place));
  byId("size").append(...offers.sizes.map(([name, measures]) => element("option", { value: name }, `${name}, ${measures}`)));
  byId("size").onchange = ({ target }) => change({ size: target.value });
  byId("back_text").oninput = ({ target }) => change({ back_text: target.value });
  byId("captions").onchange = ({ target }) => change({ captions: target.checked });
  byId("pairs").onchange = ({ target }) => change({ pairs: target.checked, two_sided: false });
  byId("two_sided").onchange = ({ target }) => change({ two_sided: target.checked, pairs: false });
  byId("seed").oninput = ({ target }) => {
    if (!target.value || !target.validity.valid) return;
    firstSeed = target.valueAsNumber - (target.valueAsNumber % SEEDS_A_PAGE);
    return change({ seed: target.valueAsNumber });
  };
  byId("earlier-seeds").onclick = () => turnSeeds(-1);
  byId("more-seeds").onclick = () => turnSeeds(1);
  followDisk();
}
