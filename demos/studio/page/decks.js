// The deck page: puts its parts together, and draws them.

import { ask } from "./api.js";
import * as grid from "./card-grid.js";
import * as table from "./card-table.js";
import * as courts from "./court-dialog.js";
import * as controls from "./deck-controls.js";
import * as drops from "./deck-drops.js";
import * as making from "./deck-making.js";
import * as saving from "./deck-saving.js";
import * as shelf from "./deck-shelf.js";
import { byId, isTyping } from "./dom.js";
import * as exportDialog from "./export-dialog.js";
import { directionOfKey } from "./history.js";
import * as editor from "./layout-editor.js";
import { clearProblem, remark } from "./notices.js";
import * as photoCrop from "./photo-crop.js";
import * as sheetControls from "./sheet-controls.js";

export { isForDecks, open, take } from "./deck-drops.js";
export const restore = async () => shelf.restore();
export const shown = () => making.made || making.remake();

function drawChoices() {
  controls.draw();
  saving.draw();
  byId("undo-deck").disabled = !shelf.canUndo();
  byId("redo-deck").disabled = !shelf.canRedo();
  byId("close-deck").hidden = shelf.key() === shelf.BUILT_IN;
  if (making.made?.key !== shelf.key()) return;
  editor.draw();
  table.draw();
  sheetControls.draw();
}

/** Warnings are listed above the cards, which is out of sight from a card far down. */
function remarkOnUnseen(warnings, before) {
  const fresh = warnings.filter(({ text }) => !before?.warnings.some((old) => old.text === text));
  if (fresh.length && (byId("card-dialog").open || byId("deck-scroll").scrollTop > 0)) remark(fresh[0].text);
}

function drawDeck(before) {
  const { made } = making;
  if (sheetControls.guessColumns()) return making.remake().then(() => drawDeck(before));
  const isSound = !made.problems.length;
  byId("editor").hidden = !made.choices.layout && !made.sheets.length;
  byId("editor-views").hidden = !made.choices.layout;
  if (making.isOtherDeck(before, made)) {
    grid.clear();
    table.clear();
    editor.showText(!made.sheets.length || made.problems.some(({ line }) => line));
  }
  remarkOnUnseen(made.warnings, before);
  const messages = [
    ...made.problems.map((message) => ({ ...message, kind: "error" })),
    ...made.warnings.map((message) => ({ ...message, kind: "warning" })),
  ];
  editor.mark(messages);
  grid.showMessages(messages);
  byId("deck-scroll").classList.toggle("stale", !isSound);
  byId("open-export").disabled = !isSound;
  if (!isSound) photoCrop.hide();
  const drawn = isSound && grid.showDeck(made, table.chosenCard()); // Before the tiles, whose pictures matter less.
  drawChoices();
  return Promise.all([drawn, courts.draw(), isSound && controls.keepPicture(made)]);
}

function move(step) {
  if (!(step === "undo" ? shelf.canUndo() : shelf.canRedo())) return;
  shelf.move(step);
  clearProblem();
  return making.remake();
}

function closeDeck() {
  const key = shelf.key();
  if (shelf.isUnsaved(key) && !confirm("This deck is not saved. Close it?")) return;
  shelf.close();
  clearProblem();
  remark("Closed. Undo opens it again.");
  return making.remake();
}

function keyPressed(event) {
  if (byId("decks").hidden || !(event.ctrlKey || event.metaKey) || byId("export-dialog").open) return;
  const step = directionOfKey(event);
  if (!step || (isTyping() && !event.target.closest("#editor"))) return;
  event.preventDefault();
  return move(step);
}

export async function start(given, files) {
  const offers = await ask("/decks/offers");
  for (const part of [grid, table, sheetControls, photoCrop, editor, courts, saving]) part.start();
  controls.start(offers);
  drops.start(given, files);
  exportDialog.start(offers.exports, shelf.current);
  byId("undo-deck").onclick = () => move("undo");
  byId("redo-deck").onclick = () => move("redo");
  byId("close-deck").onclick = closeDeck;
  addEventListener("keydown", keyPressed);
  making.start({ drawChoices, drawDeck });
}
