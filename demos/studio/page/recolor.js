// The recolour page: what is open, what is chosen, and what each control changes.

import { Latest, ask, send } from "./api.js";
import { byId, capitalized, fillMenu, isTyping, select } from "./dom.js";
import { upload, whenOpened } from "./files.js";
import { History } from "./history.js";
import { clearProblem, download, remark, whileOpening } from "./notices.js";
import { refresh } from "./previews.js";
import { SWITCHES, USUAL_TOLERANCE, drawPanel, without } from "./recolor-panel.js";
import * as viewer from "./viewer.js";

const NOTHING_CHOSEN = { things: [], colors: [], spared_things: [], spared_colors: [], outside: false };
const FIRST_CHOICES = {
  ...NOTHING_CHOSEN,
  target: "#1f7a8c",
  colorways: [],
  format: "",
  tolerance: null,
  match: true,
  keep_lightness: false,
  include_skin: false,
};
const USUAL_PALETTE = Object.entries({
  "#c62828": "red", "#ef6c00": "orange", "#e1ad01": "mustard", "#2e7d32": "green", "#1f7a8c": "teal",
  "#1e5bc6": "blue", "#1b2a4e": "navy", "#6b21a8": "purple", "#e86a9c": "pink", "#800020": "burgundy",
  "#6d4c35": "brown", "#c19a6b": "camel", "#9caf88": "sage", "#89cff0": "baby blue", "#c8a2c8": "lilac",
  "#f5ecd7": "cream", "#ffffff": "white", "#8a8a8a": "grey", "#000000": "black",
});
const CLEAR = ["transparent", "transparent"];
const PALETTE_FILE = /\.(gpl|hex|pal|ase|aco|act)$/i;
const PALETTE_IF_ALONE = /\.(txt|aseprite)$/i; // Among pictures, these are notes and sources.

const opening = new Latest();
let picture = null;
let history = new History(FIRST_CHOICES);
let palette = [...USUAL_PALETTE, CLEAR];

function draw() {
  drawPanel({ picture, history, palette, change, colorClicked });
  viewer.showPins(history.now.things, history.now.spared_things);
  return refresh(picture, history.now);
}

/** A change that the library refuses is taken back, so the work so far stays. */
async function change(changes, gesture) {
  clearProblem();
  history.change(changes, gesture);
  try {
    await draw();
  } catch (error) {
    history.takeBack();
    await draw().catch(() => {});
    throw error;
  }
}

const isSparing = (withShift) => withShift || document.querySelector("[name=click]:checked").value === "spare";
const toggled = (list, item) => (without(list, item).length < list.length ? without(list, item) : [...list, item]);

function colorClicked(color, withShift) {
  const { colors, spared_colors } = history.now;
  if (isSparing(withShift)) return change({ spared_colors: toggled(spared_colors, color), colors: without(colors, color) });
  const chosen = toggled(colors, color);
  return change({ colors: chosen, spared_colors: without(spared_colors, color), things: [] });
}

function pointed(point, withShift) {
  const { things, spared_things } = history.now;
  if (!picture.takes_points) {
    const color = viewer.colorAt(point);
    return color ? colorClicked(color, withShift) : remark("The picture is transparent there.");
  }
  if (isSparing(withShift)) return change({ spared_things: [...without(spared_things, point), point] });
  return change({ things: [...without(things, point), point], colors: [], outside: false });
}

async function fetchPicture(file, signal) {
  const opened = await ask("/pictures", { id: file.id }, signal);
  return [opened, await (await send(`/pictures/${opened.number}/original`, null, signal)).blob()];
}

/** The new colour and the colourways stay, since the next picture usually wants the same. */
export function open(file) {
  return opening.run(async (signal) => {
    const [opened, original] = await whileOpening(fetchPicture(file, signal));
    signal.throwIfAborted();
    clearProblem();
    picture = opened;
    history = new History({ ...history.now, ...NOTHING_CHOSEN });
    byId("welcome").hidden = true;
    byId("picture-tools").hidden = byId("picture-status").hidden = byId("recolor-settings").disabled = false;
    byId("picture-name").textContent = picture.is_svg ? picture.name : `${picture.name}, ${picture.width} × ${picture.height}`;
    byId("choose-advice").textContent = picture.takes_points
      ? "Click a thing in the picture; shift-click spares one. Or take all of a colour:"
      : "Click a colour in the picture, or here; shift-click spares one.";
    select(byId("folder-picture"), file.id);
    byId("colorways").replaceChildren();
    viewer.showOriginal(picture, original);
    if (picture.notes.length) remark(picture.notes.join(" "));
    await draw();
  });
}

async function openPalette(file) {
  const { colors, notes } = await ask("/palettes", { id: file.id });
  palette = [...colors.map((color) => [color, color]), CLEAR];
  remark([`${file.name} has ${colors.length} colours.`, ...notes.map(capitalized)].join(" "));
  if (picture) await draw();
}

export async function take(files) {
  const isPalette = ({ path }) => PALETTE_FILE.test(path) || (files.length === 1 && PALETTE_IF_ALONE.test(path));
  const palettes = files.filter(isPalette);
  const others = files.filter((file) => !isPalette(file));
  if (palettes.length) await openPalette((await upload(palettes.slice(0, 1)))[0]);
  if (!others.length) return;
  const uploaded = await upload(others);
  const pictures = uploaded.filter(({ kind }) => kind === "picture");
  if (pictures.length > 1) offer(pictures);
  await open(pictures[0] ?? uploaded[0]);
}

export function shown() {}

export async function restore() {}

function offer(pictures) {
  fillMenu(byId("folder-picture"), "Pictures in this folder…", pictures);
}

function step(direction) {
  clearProblem();
  history[direction]();
  return draw();
}

function keyPressed(event) {
  if (!picture || byId("recolor").hidden || isTyping() || !(event.ctrlKey || event.metaKey)) return;
  const direction = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!direction) return;
  event.preventDefault();
  step(direction);
}

function typedColor() {
  const typed = byId("target").value.trim();
  return /^([\da-f]{3}){1,2}$/i.test(typed) ? `#${typed}` : typed;
}

/** A mistyped colour stays in the box, to be mended. */
async function colorEntered() {
  const [box, typed] = [byId("target"), typedColor()];
  clearProblem();
  if (!typed || typed === history.now.target) return Object.assign(box, { value: history.now.target, ariaInvalid: false });
  try {
    await change({ target: typed });
  } catch (error) {
    if (document.activeElement === box) Object.assign(box, { value: typed, ariaInvalid: true });
    throw error;
  }
}

export function start(files) {
  viewer.start(pointed, draw);
  offer(files.filter(({ kind }) => kind === "picture"));
  whenOpened("picture-file", take);
  whenOpened("palette-file", async (chosen) => openPalette((await upload(chosen))[0]));
  addEventListener("keydown", keyPressed);
  byId("folder-picture").onchange = ({ target }) => open({ id: target.value });
  byId("undo").onclick = () => step("undo");
  byId("redo").onclick = () => step("redo");
  byId("picker").oninput = ({ target }) => change({ target: target.value }, "picker");
  byId("target").onchange = colorEntered;
  byId("target").oninput = () => /^#[\da-f]{6}$/i.test(typedColor()) && change({ target: typedColor() });
  for (const name of SWITCHES) byId(name).onchange = ({ target }) => change({ [name]: target.checked });
  byId("tolerance").oninput = ({ target }) => (byId("tolerance-value").textContent = target.value);
  byId("tolerance").onchange = ({ target }) =>
    change({ tolerance: target.valueAsNumber === USUAL_TOLERANCE ? null : target.valueAsNumber }, "tolerance");
  byId("picture-format").onchange = ({ target }) => change({ format: target.value });
  byId("add-colorway").onclick = () => change({ colorways: [...history.now.colorways, history.now.target] });
  byId("save-picture").onclick = () => download("Saving at full size…", `/pictures/${picture.number}/save`, history.now);
  byId("save-colorways").onclick = () =>
    download("Saving the colourways…", `/pictures/${picture.number}/save-colorways`, history.now);
}
