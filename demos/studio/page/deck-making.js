// Making the deck again when a choice or a file changes.

import { Latest, ask, pause } from "./api.js";
import * as store from "./deck-store.js";
import { byId } from "./dom.js";
import { clearError } from "./notices.js";

const TYPING_PAUSE = 200; // milliseconds
const POLL_INTERVAL = 700; // milliseconds between checks for changed files

const latest = new Latest();
let page;
let isBusy = false;

/** The server's last answer, with the `key` and `choices` of the deck that it is about. */
export let made = null;

export const isOtherDeck = (one, other) =>
  one?.key !== other.key || one.choices.cards !== other.choices.cards || one.choices.layout !== other.choices.layout;

function setBusy(busy) {
  isBusy = byId("deck-scroll").ariaBusy = busy;
  // What is typed into the last deck's table must not reach this one.
  byId("editor").inert = made?.key !== store.key();
}

/** `refuses` is given the answer, and says whether to take the last change back. */
export function remake({ refuses = () => false, delay = 0 } = {}) {
  return latest.run(async (signal) => {
    const [key, choices] = [store.key(), store.current()];
    setBusy(true);
    page.drawChoices();
    let answer;
    try {
      if (delay) await pause(delay);
      answer = await ask("/decks", choices, signal);
      signal.throwIfAborted();
    } finally {
      if (!signal.aborted) setBusy(false);
    }
    if (refuses(answer)) {
      store.move("revert");
      page.drawChoices();
      throw new Error(answer.problems.map(({ text }) => text).join(" "));
    }
    const before = made;
    made = { ...answer, key, choices };
    setBusy(false);
    await page.drawDeck(before);
  });
}

function apply(key, changes, gesture) {
  store.put(key, { ...store.decks()[key], ...changes }, gesture);
  clearError();
}

/** A look that spoils the deck is refused, so the work so far stays. */
export function change(changes, gesture) {
  const wasValid = made && !made.problems.length;
  apply(store.key(), changes, gesture);
  return remake({ refuses: ({ problems }) => wasValid && problems.length > 0 });
}

/** Cards with a fault are kept, since they are mended here. A `gesture` is typing, which the deck waits for. */
export function edit(changes, gesture) {
  apply(store.key(), changes, gesture);
  return remake({ delay: gesture ? TYPING_PAUSE : 0 });
}

export function goTo(key, changes = {}) {
  apply(key, changes);
  return remake();
}

async function watchFiles() {
  const checked = made;
  if (checked && !isBusy && !byId("decks").hidden && !document.hidden) {
    const forgotten = (error) => ({ changed: error.status === 410 });
    const { changed } = await ask(`/decks/${checked.number}/changed`).catch(forgotten);
    // A program that saves in steps may have left no file for a moment. The next check finds it.
    if (changed && made === checked && !isBusy) await remake().catch(() => {});
  }
  setTimeout(watchFiles, POLL_INTERVAL);
}

/** `drawChoices` is called at once after a change, and `drawDeck` with the last answer when a new one has come. */
export function start(drawing) {
  page = drawing;
  watchFiles();
}
