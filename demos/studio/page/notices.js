// Errors, remarks, progress and downloads.

import { ask, pause } from "./api.js";
import { byId, element } from "./dom.js";

let remarkTimer;

function show(id, words) {
  byId(id).hidden = false;
  byId(id).querySelector("span").textContent = words;
  // An open dialog makes all else inert, so the notices move into it.
  const notices = byId("notices");
  (document.querySelector("dialog[open]") ?? document.body).append(notices);
  notices.showPopover();
}

export const complain = (words) => show("problem", words);
export const clearProblem = () => (byId("problem").hidden = true);

export function remark(words) {
  show("remark", words);
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => (byId("remark").hidden = true), 2500 + 40 * words.length);
}

/** Follows a job on the server to its end, and hands its file to the browser. */
export async function download(words, path, body) {
  clearProblem();
  const { job } = await ask(path, body);
  if (job === undefined) return;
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
    if (isCancelled) return;
    if (state.error) throw new Error(state.error);
    element("a", { href: `/api/jobs/${job}/file`, download: state.name }).click();
    remark([`${state.name} is in your downloads.`, ...state.warnings].join(" "));
  } finally {
    byId("progress").hidden = true;
  }
}

export function startNotices() {
  byId("problem").querySelector("button").onclick = clearProblem;
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    complain(event.reason.message);
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => {
      document.body.append(byId("notices"));
      byId("notices").showPopover();
    });
  }
  for (const box of document.querySelectorAll(".command")) {
    box.querySelector("button").onclick = async () => {
      await navigator.clipboard.writeText(box.querySelector("code").textContent);
      remark("Copied.");
    };
  }
}
