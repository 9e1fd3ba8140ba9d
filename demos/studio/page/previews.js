// Keeping the picture, its selection, its colourways and its commands in step with the choices.

import { Latest, ask, pause, send } from "./api.js";
import { byId, showBlob, showCommand } from "./dom.js";
import { isChosen } from "./recolor-panel.js";
import * as viewer from "./viewer.js";

const QUIET_BEFORE_FULL_SIZE = 500; // milliseconds. Full size would slow the next click down.
const MAX_THUMBNAILS = 100;
const latest = new Latest();
const thumbnails = new Map();
let shownResult = "";
let shownSelection = "";

function setStatus(words, isBusy) {
  byId("changed").textContent = words;
  byId("recolor").ariaBusy = isBusy;
}

function describe(headers, picture) {
  const share = Number(headers.get("X-Changed"));
  const amount = share < 0.0005 ? "under 0.1%" : `${(100 * share).toFixed(1)}%`;
  const changed = share ? `Changed ${amount} of the ${picture.is_svg ? "colours" : "pixels"}.` : "Nothing changed.";
  return headers.get("X-Spared-People") === "1" ? `${changed} Skin and hair were spared.` : changed;
}

function showCommands(commands) {
  byId("recolor-commands").hidden = !commands.one;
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

async function showThumbnails(picture, choices, signal) {
  for (const image of byId("colorways").querySelectorAll("img")) {
    const own = { ...choices, target: image.dataset.color, colorways: [], format: "" };
    const key = JSON.stringify([picture.number, own]);
    if (!thumbnails.has(key)) thumbnails.set(key, (await fetchPicture(picture, "colorway", own, signal)).blob);
    if (thumbnails.size > MAX_THUMBNAILS) thumbnails.delete(thumbnails.keys().next().value);
    showBlob(image, thumbnails.get(key));
  }
}

async function updateCommands(picture, choices, signal) {
  const commands = await ask(`/pictures/${picture.number}/commands`, choices, signal);
  signal.throwIfAborted();
  showCommands(commands);
  byId("batch-label").textContent = choices.things.length ? "A folder, at the same point in each" : "A whole folder";
}

async function updatePictures(picture, choices, signal) {
  const key = JSON.stringify([picture.number, { ...choices, colorways: [] }]);
  const isNew = shownResult !== key;
  if (isNew) setStatus("Working…", true);
  if (viewer.view() === "selection" && shownSelection !== key) {
    viewer.showSelection((await fetchPicture(picture, "selection", choices, signal)).blob);
    shownSelection = key;
  }
  const showResult = async (kind) => {
    shownResult = "";
    const { blob, headers } = await fetchPicture(picture, kind, choices, signal);
    viewer.showResult(blob);
    if (kind === "draft") return setStatus("Draft. The full size follows…", true);
    shownResult = key;
    setStatus(describe(headers, picture), false);
  };
  if (isNew) await showResult(picture.is_large ? "draft" : "result");
  await showThumbnails(picture, choices, signal);
  if (isNew && picture.is_large) {
    await pause(QUIET_BEFORE_FULL_SIZE);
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
    for (const image of byId("colorways").querySelectorAll("img")) image.removeAttribute("src");
    setStatus(picture.takes_points ? "Click the thing that should change." : "Click the colour that should change.", false);
  });
}
