// Saving a deck as a project: into the user's own folder, or as a download.

import { ask, makeQueue } from "./api.js";
import { made, remake } from "./deck-making.js";
import * as store from "./deck-store.js";
import { byId, counted, showCommand } from "./dom.js";
import { download, remark } from "./notices.js";

const enqueue = makeQueue(); // A save during a save follows it.
let described = null; // The choices that the note about the last save is true of.

export function draw() {
  const isUnsaved = store.isUnsaved(store.key());
  byId("deck-state").textContent = !isUnsaved ? "" : store.outlastsReload() ? "Not saved" : "Not saved, and too large to outlast a reload";
  byId("saved-note").hidden = described !== store.current();
}

function describe(choices, words, command) {
  described = choices;
  byId("saved-note").querySelector("p").textContent = words;
  showCommand(byId("saved-note"), command);
  draw();
}

/** Other steps of a deck were made against its files as they were. So that they can still be shown and saved, they get that content. */
function rebased(other, saved, sheets) {
  if (["cards", "layout", "worksheet"].some((name) => other[name] !== saved[name])) return other;
  const before = sheets.filter(({ key }) => key in saved.tables).map(({ key, table }) => [key, table]);
  const text = saved.text === null ? {} : { text: other.text ?? saved.textBefore, textBefore: saved.text };
  return { ...other, ...text, tables: { ...Object.fromEntries(before), ...other.tables } };
}

async function saveInPlace(key, choices, sheets, { deck, command }) {
  const { layout: id, text, textBefore: replaces } = choices;
  if (text !== null) await ask("/layouts/save", { id, text, replaces }).catch((error) => remake().then(() => Promise.reject(error)));
  const now = { ...store.BLANK, ...deck };
  store.markSaved(key, now);
  store.rewrite(key, (other) => (other === choices ? now : rebased(other, choices, sheets)));
  describe(now, "Saved in your folder.", command);
  await remake();
  remark("Saved.");
}

async function save() {
  const [key, choices] = [store.key(), store.current()];
  const sheets = made.key === key ? made.sheets : [];
  if (made.key === key && !byId("conflict").hidden) {
    throw new Error("The layout has changed on disk, and was not replaced. Choose which text to keep.");
  }
  const answer = await ask("/projects/save", choices);
  if (answer.deck) return saveInPlace(key, choices, sheets, answer);
  if (!(await download("Packing the project…", "/projects/download", choices))) return;
  store.markSaved(key, choices);
  const copies = answer.copied.map((name) => `${name} could not take your changes and keep all that it holds, so it is as it was, and they are in a copy. `);
  if (answer.is_blocked) copies.push("Other files in your folder were in the way, so it is as it was. ");
  const others = Object.keys(store.decks()).filter(store.isUnsaved).length;
  const reminder = others ? ` It holds this deck alone: ${counted(others, "other")} ${others === 1 ? "is" : "are"} not saved.` : "";
  describe(choices, `${copies.join("")}Saved as project.zip. Drop it here to go on another day.${reminder}`, answer.command);
}

export function start() {
  byId("save-deck").onclick = () => enqueue(save);
  byId("close-saved").onclick = () => describe(null, "", "");
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || byId("decks").hidden) return;
    event.preventDefault();
    enqueue(save);
  });
}
