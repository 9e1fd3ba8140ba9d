// The job's pictures, as a strip of thumbnails that says how far each has got.

import { makeQueue, send } from "./api.js";
import { updateTabStop } from "./arrow-keys.js";
import { byId, element, showBlob } from "./dom.js";
import { isChosen, isSaved, work } from "./recolor-work.js";

const buttons = new Map();
const originals = new Map();
const faults = new Map();
const enqueue = makeQueue(); // One at a time, so that thumbnails never hold up a click.

const inView = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    inView.unobserve(target);
    enqueue(() => loadThumbnail(target));
  }
});

async function loadThumbnail(button) {
  const { id } = button.dataset;
  try {
    originals.set(id, await (await send("/thumbnails", { id })).blob());
    if (!button.querySelector("img").src) showThumbnail(id, null);
  } catch (error) {
    markUnreadable(id, error.message);
  }
}

/** Shows a picture's result, or with null the picture as it is. */
export function showThumbnail(id, result) {
  if (!buttons.has(id)) return;
  const [image, blob] = [buttons.get(id).querySelector("img"), result ?? originals.get(id)];
  if (blob) showBlob(image, blob);
  else image.removeAttribute("src");
}

/** With no message, the picture counts as readable again. */
export function markUnreadable(id, message) {
  faults.set(id, message);
  drawStates();
}

function stateOf(id) {
  if (faults.get(id)) return "Cannot be read";
  if (!work.histories[id] || !isChosen(work.histories[id].now)) return "";
  return isSaved(id) ? "Saved" : "Ready";
}

function drawStates() {
  for (const [id, button] of buttons) {
    const badge = button.querySelector("b");
    badge.textContent = button.dataset.state = stateOf(id);
    button.ariaPressed = id === work.current;
    button.title = faults.get(id) || button.querySelector("span").textContent;
  }
}

export function drawList(open, remove) {
  for (const [id, button] of buttons) {
    if (work.files.some((file) => file.id === id)) continue;
    button.remove();
    buttons.delete(id);
  }
  for (const file of work.files.filter(({ id }) => !buttons.has(id))) {
    const cross = element("i", { title: "Remove this picture (Delete)", "aria-hidden": true }, "×");
    const parts = [element("img", { alt: "" }), element("span", {}, file.name), element("b"), cross];
    const onclick = ({ target }) => (target === cross ? remove(file.id) : open(file));
    const onkeydown = ({ key }) => key === "Delete" && remove(file.id);
    const button = element("button", { "data-id": file.id, "aria-keyshortcuts": "Delete", onclick, onkeydown }, ...parts);
    buttons.set(file.id, button);
    byId("picture-list").append(button);
    inView.observe(button);
  }
  byId("picture-list").hidden = work.files.length < (work.current ? 2 : 1);
  drawStates();
  updateTabStop(byId("picture-list"));
}

export const scrollToPicture = (id) => buttons.get(id)?.scrollIntoView({ block: "nearest", inline: "nearest" });
