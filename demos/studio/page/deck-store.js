// Every deck that has been opened, with what is chosen for it. All of it can be undone, and outlasts a reload.

import { History } from "./history.js";
import { askBeforeLeaving, fingerprint, loadValue, storeValue } from "./session.js";

export const BUILT_IN = "built-in"; // The standard cards and the children's sets.
export const BLANK = {
  cards: null, layout: null, captions: false, pairs: false, two_sided: false,
  theme: "classic", fonts: [], seed: 0, back: "", back_text: "", size: "", courts: {},
  worksheet: "", encoding: "", columns: null,
  tables: {}, // Those that are edited, by their sheet's key.
  text: null, textBefore: null, // The layout as edited, and as its file was when that began.
};
const MAX_STORED_CHARACTERS = 2_000_000; // characters, of the browser's 5 million

let history = new History({ key: BUILT_IN, decks: { [BUILT_IN]: BLANK } });
let saved = {}; // Each deck's fingerprint, when it was last saved or opened.
let isKept = true;

export const key = () => history.now.key;
export const decks = () => history.now.decks;
export const current = () => decks()[key()];
export const canUndo = () => history.canUndo;
export const canRedo = () => history.canRedo;

/** `direction` is undo, redo or revert. */
export function move(direction) {
  history[direction]();
  persist();
}

/** Makes this the deck in view. */
export function put(key, deck, gesture) {
  history.change({ key, decks: { ...decks(), [key]: deck } }, gesture);
  persist();
}

/** Closes the deck in view. */
export function close() {
  const { [key()]: _, ...others } = decks();
  history.change({ key: BUILT_IN, decks: others });
  persist();
}

/** Changes a deck in every step of the history, without making a step to undo. */
export function rewrite(key, change) {
  history.rewrite((step) => (step.decks[key] ? { ...step, decks: { ...step.decks, [key]: change(step.decks[key]) } } : step));
  persist();
}

/** Adds one, under a name that no other has. */
export function add(name, deck, { isSaved }) {
  let free = name;
  for (let number = 2; Object.hasOwn(decks(), free); number++) free = `${name} ${number}`;
  saved[free] = isSaved ? fingerprint(deck) : "";
  put(free, deck);
}

export function markSaved(key, deck) {
  saved[key] = fingerprint(deck);
  persist();
}

/** Only cards, words and photos count as work to lose. A change of theme does not. */
export function isUnsaved(key) {
  const deck = decks()[key];
  const hasWork = deck.text !== null || [deck.tables, deck.courts].some((part) => Object.values(part).some(Boolean));
  return (hasWork || key in saved) && saved[key] !== fingerprint(deck);
}

/** Large tables leave room for fewer steps to undo. */
function persist() {
  const { past, now, future } = history.toJSON();
  const steps = Math.floor(MAX_STORED_CHARACTERS / JSON.stringify(now).length / 2);
  const last = (list) => (steps ? list.slice(-steps) : []);
  isKept = storeValue("decks", { history: { past: last(past), now, future: last(future) }, saved });
}

export const outlastsReload = () => isKept;

export function restore() {
  const kept = loadValue("decks");
  if (kept) [history, saved] = [History.from(kept.history), kept.saved];
}

askBeforeLeaving(() => Object.keys(decks()).some(isUnsaved));
