// Starts the page, and sends drops and pastes to the job that is showing.

import { ask } from "./api.js";
import { startArrowKeys } from "./arrow-keys.js";
import * as decks from "./decks.js";
import { byId } from "./dom.js";
import { droppedFiles, setLimits, withPath } from "./files.js";
import { clearError, startNotices } from "./notices.js";
import * as recolor from "./recolor.js";
import { loadValue, startSession, storeValue } from "./session.js";

const JOBS = { recolor, decks };
let showing = "recolor";

function show(name) {
  showing = name;
  storeValue("tab", name);
  clearError();
  for (const job of Object.keys(JOBS)) {
    byId(job).hidden = job !== name;
    byId(`${job}-tab`).ariaSelected = job === name;
    byId(`${job}-tab`).tabIndex = job === name ? 0 : -1;
  }
  if (name === "decks") return decks.shown();
}

function startTabs() {
  for (const name of Object.keys(JOBS)) {
    byId(`${name}-tab`).onclick = () => show(name);
    byId(`${name}-tab`).onkeydown = ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const other = Object.keys(JOBS).find((job) => job !== name);
      byId(`${other}-tab`).focus();
      show(other);
    };
  }
}

function markDrop(event) {
  document.querySelector(".drop-here")?.classList.remove("drop-here");
  document.body.classList.toggle("dropping", Boolean(event));
  event?.target.closest?.("[data-takes]")?.classList.add("drop-here");
}

async function take(files, target) {
  if (!files.length) return;
  clearError();
  if (await decks.isForDecks(files)) show("decks");
  return JOBS[showing].take(files, target?.closest?.("[data-takes]")?.dataset.takes);
}

function startDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    markDrop(event);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || markDrop());
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    markDrop();
    const files = await droppedFiles(event.dataTransfer);
    if (!files.length) throw new Error("There are no files in that folder.");
    await take(files, event.target);
  });
  addEventListener("paste", (event) => take([...event.clipboardData.files].map(withPath), event.target));
  addEventListener("click", ({ target }) => {
    const input = target.closest("[data-opens]")?.dataset.opens;
    if (input) byId(input).click();
  });
}

async function start() {
  history.replaceState(null, "", "/"); // The key is in a cookie now, and need not be seen or bookmarked.
  const opening = await ask("/start");
  const { given, files } = opening;
  setLimits(opening);
  startSession(opening.run);
  recolor.start(files);
  await decks.start(given, files);
  startTabs();
  startArrowKeys();
  startDrops();
  document.body.dataset.ready = "";
  const lastTab = loadValue("tab");
  if (lastTab) {
    decks.restore();
    return Promise.all([recolor.restore(), show(lastTab)]);
  }
  storeValue("tab", showing);
  const own = given?.kind === "folder" ? files.filter(({ name }) => !name.includes("/")) : [given].filter(Boolean);
  const [layout, sheet, picture] = ["layout", "sheet", "picture"].map((kind) => own.find((file) => file.kind === kind));
  if (layout || (sheet && !picture)) await Promise.all([show("decks"), decks.open(layout ?? sheet)]);
  else if (picture) await recolor.openFirst(own.filter(({ kind }) => kind === "picture"));
}

startNotices();
start();
