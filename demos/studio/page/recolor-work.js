// The recolouring job: its pictures, each with its own choices and undo, and the colourways that they share.

import { History } from "./history.js";
import { remark } from "./notices.js";
import { fingerprint, loadValue, storeValue } from "./session.js";

const USUAL_SETTINGS = { match: true, keep_lightness: false, include_skin: false, outside: false, tolerance: null };
/** `written` is the new colour as its box shows it, and `name` is what a colourway of it would be called. */
const FIRST_COLOR = { target: "#1f7a8c", written: "#1f7a8c", name: "teal" };

export const work = { files: [], current: null, histories: {}, saved: {}, colorways: [], lastNames: {}, palette: null, edits: 0 };
let hasWarned = false;

export const history = () => work.histories[work.current];
export const isChosen = (choices) => choices.steps.some((step) => !step.spares);
export const chosenFiles = () => work.files.filter(({ id }) => work.histories[id] && isChosen(work.histories[id].now));

export function addFiles(files) {
  const known = new Set(work.files.map(({ id }) => id));
  work.files.push(...files.filter(({ id }) => !known.has(id)).map(({ id, name }) => ({ id, name })));
}

/** An untouched picture takes the new colour and the format in use, which are in plain sight, and nothing else. */
export function historyOf(id) {
  const own = work.histories[id];
  if (own && (own.canUndo || own.canRedo)) return own;
  const { target, written, name, format } = history()?.now ?? { ...FIRST_COLOR, format: "" };
  const first = { steps: [], cut_out: false, ...USUAL_SETTINGS, target, written, name, format, edit: null };
  return (work.histories[id] = new History(first));
}

/** What the server needs of the choices. */
export function request({ written, name, edit, ...choices }) {
  return choices;
}

/** Replaces one colourway by another, where either may be null. Returns the change that lets a history undo it. */
export function editColorways(old, made) {
  const at = old ? work.colorways.findIndex(({ color }) => color === old.color) : work.colorways.length;
  delete work.lastNames[(old ?? made).color];
  swapColorway(old, made, at);
  return { edit: { old, made, at, number: ++work.edits } };
}

function swapColorway(old, made, at) {
  work.colorways = work.colorways.filter(({ color }) => color !== old?.color && color !== made?.color);
  if (made) work.colorways.splice(at, 0, { ...made, name: freeName(made.name) });
}

function freeName(wanted) {
  const isTaken = (name) => name && work.colorways.some((other) => other.name.toLowerCase() === name.toLowerCase());
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted} ${number}`;
  return name;
}

/** Undoes or redoes. The colourways are shared, so only that step's own is touched, and the page says so. */
export function undoOrRedo(direction) {
  const from = history().now.edit;
  history()[direction]();
  const to = history().now.edit;
  if (from?.number === to?.number) return;
  const { old, made, at } = direction === "redo" ? to : { ...from, old: from.made, made: from.old };
  const now = work.colorways.find(({ color }) => color === (old ?? made).color);
  const label = ({ name, color }) => name || color;
  if (old && made) {
    if (now?.name !== old.name) return; // It has been renamed or removed since, in another picture.
    swapColorway(old, made, work.colorways.indexOf(now));
    remark(`The colourway ${label(old)} is ${label(made)} again.`);
  } else if (old && now) {
    work.lastNames[now.color] = now.name;
    swapColorway(old, null, at);
    remark(`The colourway ${label(now)} is gone from every picture. ${direction === "undo" ? "Redo" : "Undo"} brings it back.`);
  } else if (made && !now) {
    swapColorway(null, { ...made, name: work.lastNames[made.color] ?? made.name }, at);
    remark("The colourway is back, for every picture.");
  }
}

export function removeFile(id) {
  work.files = work.files.filter((file) => file.id !== id);
  delete work.histories[id];
  delete work.saved[id];
}

/** A short stand-in for a picture's choices, and for each of its files that a download can hold. */
function versions(id, colorways) {
  const choices = request(work.histories[id].now);
  const own = choices.cut_out ? ["cut-out"] : colorways.length ? [] : [choices.target];
  const targets = [...own, ...colorways.map(({ color }) => color)];
  const rest = fingerprint({ ...choices, target: null, cut_out: null });
  return targets.map((target) => `${rest}${target}`);
}

/** Call it as a download is asked for, and call what it returns once that has arrived. */
export function willSave(files, colorways) {
  const saving = files.map(({ id }) => [id, versions(id, colorways)]);
  return () => saving.forEach(([id, own]) => (work.saved[id] = [...new Set([...(work.saved[id] ?? []), ...own])]));
}

export const isSaved = (id) => versions(id, work.colorways).every((version) => work.saved[id]?.includes(version));
export const hasUnsavedWork = () => chosenFiles().some(({ id }) => !isSaved(id));

/** Every state of a history lists the same steps again, so each is stored once. */
export function storeWork() {
  const pool = new Map();
  const number = (step) => pool.get(step) ?? pool.set(step, pool.size).get(step);
  const text = JSON.stringify(work, (key, value) => (key === "steps" ? value.map(number) : value));
  if (storeValue("recolor", { text, pool: [...pool.keys()] }) || hasWarned) return;
  hasWarned = true;
  remark("There is more here than the browser can keep over a reload. Save before you reload.");
}

export function restoreWork() {
  const kept = loadValue("recolor");
  if (!kept) return;
  const given = work.files;
  Object.assign(work, JSON.parse(kept.text, (key, value) => (key === "steps" ? value.map((at) => kept.pool[at]) : value)));
  for (const [id, stored] of Object.entries(work.histories)) work.histories[id] = History.from(stored);
  addFiles(given);
}
