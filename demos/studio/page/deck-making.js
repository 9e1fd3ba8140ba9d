// Making the deck again when a choice or a file changes.

import { Latest, ask, pause } from "./api.js";
import * as shelf from "./deck-shelf.js";
import { byId } from "./dom.js";
import { clearProblem } from "./notices.js";

const TYPING_PAUSE = 200; // milliseconds
const LOOK_FOR_CHANGES = 700; // milliseconds between looks at the disk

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
  byId("editor").inert = made?.key !== shelf.key();
}

/** `refuses` is given the answer, and says whether to take the last change back. */
export function remake({ refuses = () => false, delay = 0 } = {}) {
  return latest.run(async (signal) => {
    const [key, choices] = [shelf.key(), shelf.current()];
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
      shelf.move("takeBack");
      page.drawChoices();
      throw new Error(answer.problems.map(({ text }) => text).join(" "));
    }
    const before = made;
    made = { ...answer, key, choices };
    setBusy(false);
    await page.drawDeck(before);
  });
}

/** A look that spoils the deck is refused, so the work so far stays. */
export function change(changes, gesture) {
  const wasSound = made && !made.problems.length;
  shelf.put(shelf.key(), { ...shelf.current(), ...changes }, gesture);
  clearProblem();
  return remake({ refuses: ({ problems }) => wasSound && problems.length > 0 });
}

/** Cards with a fault are kept, since they are mended here. A `gesture` is typing, which the deck waits for. */
export function edit(changes, gesture) {
  shelf.put(shelf.key(), { ...shelf.current(), ...changes }, gesture);
  clearProblem();
  return remake({ delay: gesture ? TYPING_PAUSE : 0 });
}

export function goTo(key, changes = {}) {
  shelf.put(key, { ...shelf.decks()[key], ...changes });
  clearProblem();
  return remake();
}

async function followDisk() {
  const looked = made;
  if (looked && !isBusy && !byId("decks").hidden && !document.hidden) {
    const forgotten = (error) => ({ changed: error.status === 410 });
    const { changed } = await ask(`/decks/${looked.number}/changed`).catch(forgotten);
    // A program that saves in steps may have left no file for a moment. The next look finds it.
    if (changed && made === looked && !isBusy) await remake().catch(() => {});
  }
  setTimeout(followDisk, LOOK_FOR_CHANGES);
}

/** `drawChoices` is called at once after a change, and `drawDeck` with the last answer when a new one has come. */
export function start(drawing) {
  page = drawing;
  followDisk();
}
