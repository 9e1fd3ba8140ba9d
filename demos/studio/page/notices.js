// Errors, remarks, progress and downloads.

import { ask, makeQueue, pause } from "./api.js";
import { byId, element } from "./dom.js";

const DOUBLE_CLICK = 500; // milliseconds
const enqueue = makeQueue();
let remarkTimer;
let lastDownload = { key: "" };

/** An open dialog makes all else inert, so the notices move into it. A screen reader misses one that moves as it appears. */
function placeNotices() {
  const [notices, home] = [byId("notices"), document.querySelector("dialog[open]") ?? document.body];
  if (notices.parentElement !== home) home.append(notices);
  notices.showPopover();
}

function show(id, words) {
  byId(id).hidden = false;
  byId(id).querySelector("span").textContent = words;
}

export function openDialog(id) {
  byId(id).showModal();
  placeNotices();
}

export const showError = (words) => show("problem", words);
export const clearError = () => (byId("problem").hidden = true);

export function remark(words) {
  show("remark", words);
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => (byId("remark").hidden = true), 2500 + 40 * words.length);
}

/** Says so, if it takes long enough to be noticed. */
export async function whileOpening(work) {
  const timer = setTimeout(() => show("opening", "Opening…"), 400);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    byId("opening").hidden = true;
  }
}

/** One at a time, since there is one progress bar: a further one waits its turn. Returns false if it was cancelled. */
export async function download(words, path, body) {
  const [key, time] = [JSON.stringify([path, body]), Date.now()];
  if (key === lastDownload.key && time - lastDownload.time < DOUBLE_CLICK) return lastDownload.done;
  clearError();
  const start = async () => {
    const { job } = await ask(path, body);
    return follow(job, words);
  };
  const own = (lastDownload = { key, time, done: enqueue(start) });
  return own.done.finally(() => (own.key = ""));
}

/** Follows a job on the server to its end, and hands its file to the browser. */
async function follow(job, words) {
  const bar = byId("progress").querySelector("progress");
  let isCancelled = false;
  byId("progress").querySelector("button").onclick = () => {
    isCancelled = true;
    return ask(`/jobs/${job}/cancel`, {});
  };
  bar.removeAttribute("value");
  byId("remark").hidden = true;
  show("progress", words);
  try {
    let state;
    do {
      await pause(80);
      state = await ask(`/jobs/${job}`);
      if (state.done) bar.value = state.done / state.total;
    } while (!state.name && !state.error && !isCancelled);
    if (isCancelled) return false;
    if (state.error) throw new Error(state.error);
    element("a", { href: `/api/jobs/${job}/file`, download: state.name }).click();
    remark([`${state.name} is in your downloads.`, ...state.warnings].join("\n"));
    return true;
  } finally {
    byId("progress").hidden = true;
  }
}

export function startNotices() {
  byId("problem").querySelector("button").onclick = clearError;
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    showError(event.reason.message);
  });
  placeNotices();
  for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", placeNotices);
  for (const box of document.querySelectorAll(".command")) {
    box.querySelector("button").onclick = async () => {
      await navigator.clipboard.writeText(box.querySelector("code").textContent);
      remark("Copied.");
    };
  }
}
