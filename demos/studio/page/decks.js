// The deck page: puts its parts together, and draws them.

import { ask } from "./api.js";
import * as grid from "./card-grid.js";
import * as table from "./card-table.js";
import * as courts from "./court-dialog.js";
import * as controls from "./deck-controls.js";
import * as drops from "./deck-drops.js";
import * as making from "./deck-making.js";
import * as saving from "./deck-saving.js";
import * as store from "./deck-store.js";
import { byId, isTyping } from "./dom.js";
import * as exportDialog from "./export-dialog.js";
import { directionOfKey } from "./history.js";
import * as editor from "./layout-editor.js";
import { clearError, remark } from "./notices.js";
import * as photoCrop from "./photo-crop.js";
import * as sheetControls from "./sheet-controls.js";

export { isForDecks, open, take } from "./deck-drops.js";
export { restore } from "./deck-store.js";
export const shown = () => making.made || making.remake();

function drawChoices() {
  controls.draw();
  saving.draw();
  byId("undo-deck").disabled = !store.canUndo();
  byId("redo-deck").disabled = !store.canRedo();
  byId("close-deck").hidden = store.key() === store.BUILT_IN;
  if (making.made?.key !== store.key()) return;
  editor.draw();
  table.draw();
  sheetControls.draw();
}

/** Warnings are listed above the cards, which is out of sight from a card far down. */
function remarkIfScrolledAway(warnings, before) {
  const fresh = warnings.filter(({ text }) => !before?.warnings.some((old) => old.text === text));
  if (fresh.length && (byId("card-dialog").open || byId("deck-scroll").scrollTop > 0)) remark(fresh[0].text);
}

function drawDeck(before) {
  const { made } = making;
  if (sheetControls.guessColumns()) return making.remake().then(() => drawDeck(before));
  const isValid = !made.problems.length;
  byId("editor").hidden = !made.choices.layout && !made.sheets.length;
  byId("editor-views").hidden = !made.choices.layout;
  if (making.isOtherDeck(before, made)) {
    grid.clear();
    table.clear();
    editor.showText(!made.sheets.length || made.problems.some(({ line }) => line));
  }
  remarkIfScrolledAway(made.warnings, before);
  const messages = [
    ...made.problems.map((message) => ({ ...message, kind: "error" })),
    ...made.warnings.map((message) => ({ ...message, kind: "warning" })),
  ];
  editor.mark(messages);
  grid.showMessages(messages);
  byId("deck-scroll").classList.toggle("stale", !isValid);
  byId("open-export").disabled = !isValid;
  if (!isValid) photoCrop.hide();
  const drawn = isValid && grid.showDeck(made, table.chosenCard()); // Before the tiles, whose pictures matter less.
  if (isValid) controls.updateTile(made);
  drawChoices();
  return Promise.all([drawn, courts.draw()]);
}

function move(direction) {
  if (!(direction === "undo" ? store.canUndo() : store.canRedo())) return;
  store.move(direction);
  clearError();
  return making.remake();
}

function closeDeck() {
  const key = store.key();
  if (store.isUnsaved(key) && !confirm("This deck is not saved. Close it?")) return;
  store.close();
  clearError();
  remark("Closed. Undo opens it again.");
  return making.remake();
}

function keyPressed(event) {
  if (byId("decks").hidden || !(event.ctrlKey || event.metaKey) || byId("export-dialog").open) return;
  const direction = directionOfKey(event);
  if (!direction || (isTyping() && !event.target.closest("#editor"))) return;
  event.preventDefault();
  return move(direction);
}

export async function start(given, files) {
  const offers = await ask("/decks/offers");
  for (const part of [grid, table, sheetControls, photoCrop, editor, courts, saving]) part.start();
  controls.start(offers);
  drops.start(given, files);
  exportDialog.start(offers.exports, store.current);
  byId("undo-deck").onclick = () => move("undo");
  byId("redo-deck").onclick = () => move("redo");
  byId("close-deck").onclick = closeDeck;
  addEventListener("keydown", keyPressed);
  making.start({ drawChoices, drawDeck });
}
