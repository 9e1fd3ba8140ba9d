// Keeping the picture, its selection, its colourways and its commands in step with the choices.

import { Latest, ask, pause, send } from "./api.js";
import { byId, capitalized, showBlob, showCommand } from "./dom.js";
import { showThumbnail } from "./recolor-list.js";
import { isChosen, work } from "./recolor-work.js";
import * as viewer from "./viewer.js";

const FULL_SIZE_DELAY = 1000; // milliseconds. Full size would slow the next click down.
const MODEL_POLL = 250; // milliseconds
const MAX_THUMBNAILS = 100;
const latest = new Latest();
const thumbnails = new Map();
let shownResult = "";
let shownSelection = "";

function setStatus(words, isBusy) {
  byId("changed").textContent = words;
  byId("recolor").ariaBusy = isBusy;
}

function describe(headers, picture, choices) {
  const share = Number(headers.get("X-Changed"));
  const amount = share < 0.0005 ? "under 0.1%" : `${(100 * share).toFixed(1)}%`;
  if (choices.cut_out) return share ? `Cut out. ${capitalized(amount)} is now transparent.` : "Nothing was removed.";
  const changed = share ? `Changed ${amount} of the ${picture.is_svg ? "colours" : "pixels"}.` : "Nothing changed.";
  return headers.get("X-Spared-People") === "1" ? `${changed} Skin and hair were spared.` : changed;
}

function showCommands(commands) {
  byId("recolor-commands").hidden = !commands.one;
  byId("mask-note").hidden = !commands.needs_mask;
  for (const box of document.querySelectorAll("[data-command]")) {
    box.hidden = !commands[box.dataset.command];
    showCommand(box, commands[box.dataset.command] ?? "");
  }
}

async function fetchPicture(picture, kind, choices, signal) {
  const response = await send(`/pictures/${picture.number}/${kind}`, choices, signal);
  const blob = await response.blob();
  signal.throwIfAborted();
  return { blob, headers: response.headers };
}

export const clearThumbnails = () => byId("colorways").querySelectorAll("img").forEach((image) => image.removeAttribute("src"));

async function showThumbnails(picture, choices, signal) {
  if (choices.cut_out) return clearThumbnails();
  for (const image of byId("colorways").querySelectorAll("img")) {
    const own = { ...choices, target: image.dataset.color, format: "" };
    const key = JSON.stringify([picture.number, own]);
    if (!thumbnails.has(key)) thumbnails.set(key, (await fetchPicture(picture, "colorway", own, signal)).blob);
    if (thumbnails.size > MAX_THUMBNAILS) thumbnails.delete(thumbnails.keys().next().value);
    showBlob(image, thumbnails.get(key));
  }
}

async function updateCommands(picture, choices, signal) {
  const commands = await ask(`/pictures/${picture.number}/commands`, { ...choices, colorways: work.colorways }, signal);
  signal.throwIfAborted();
  showCommands(commands);
  byId("batch-label").textContent = choices.steps.some(({ kind }) => kind !== "color") ? "A folder, at the same point in each" : "A whole folder";
}

/** Shows how much of the model has arrived, until the work that may be waiting for it is done. */
async function showModelProgress(waiting) {
  let isDone = false;
  const done = waiting.catch(() => {}).then(() => (isDone = true));
  while (!isDone) {
    const { progress } = await ask("/model");
    if (progress !== null) Object.assign(byId("model").querySelector("progress"), { value: progress });
    byId("model").hidden = progress === null;
    await Promise.race([pause(MODEL_POLL), done]);
  }
  byId("model").hidden = true;
}

async function updatePictures(picture, choices, signal) {
  const key = JSON.stringify([picture.number, choices]);
  const selectionKey = JSON.stringify([picture.number, { ...choices, target: null, format: null }]);
  const isNew = shownResult !== key;
  if (isNew) setStatus("Working…", true);
  const showSelection = async () => {
    if (shownSelection === selectionKey) return;
    viewer.showSelection((await fetchPicture(picture, "selection", choices, signal)).blob);
    shownSelection = selectionKey;
  };
  const showResult = async (kind) => {
    shownResult = "";
    const { blob, headers } = await fetchPicture(picture, kind, choices, signal);
    viewer.showResult(blob);
    if (kind === "draft" || !picture.is_large) showThumbnail(picture.id, blob);
    if (kind === "draft") return setStatus("Draft. The full size follows…", true);
    shownResult = key;
    setStatus(describe(headers, picture, choices), false);
  };
  const showFirst = async () => {
    if (viewer.view() === "selection") await showSelection();
    if (isNew) await showResult(picture.is_large ? "draft" : "result");
  };
  const first = showFirst();
  await Promise.all([first, picture.needs_model && showModelProgress(first)]);
  await showSelection();
  await showThumbnails(picture, choices, signal);
  if (isNew && picture.is_large) {
    await pause(FULL_SIZE_DELAY);
    await showResult("result");
  }
}

export function refresh(picture, choices) {
  return latest.run(async (signal) => {
    if (isChosen(choices)) {
      const updates = [updatePictures, updateCommands].map((update) => update(picture, choices, signal));
      return Promise.all(updates).catch((error) => {
        if (!signal.aborted) setStatus("", false);
        throw error;
      });
    }
    shownResult = shownSelection = "";
    viewer.clear();
    showCommands({});
    clearThumbnails();
    showThumbnail(picture.id, null);
    const thing = picture.takes_points ? "thing" : "colour";
    setStatus(choices.cut_out ? "Click the thing to cut out." : `Click the ${thing} that should change.`, false);
  });
}
