// A layout's text, with its errors marked on their lines.

import { ask } from "./api.js";
import { byId, element } from "./dom.js";
import { download, remark } from "./notices.js";

const TYPING_PAUSE = 200; // milliseconds
const box = byId("layout-text");
const drafts = new Map(); // By file: its text here, and on disk. Edits outlast a look at another deck.
let file = null;
let marks = [];
let newerOnDisk = null;

export const textOf = (id) => drafts.get(id)?.text;
const isEdited = (draft) => draft.text !== draft.saved;
const onDisk = async (id) => (await ask("/layouts/text", { id })).text;

/** Only the open file is watched, so one that is returned to is read again, unless it has edits. */
export async function read(id) {
  const isKept = () => id === file || (drafts.has(id) && isEdited(drafts.get(id)));
  if (isKept()) return;
  const text = await onDisk(id);
  if (!isKept()) drafts.set(id, { text, saved: text });
}

export function show(id) {
  byId("editor").hidden = !id;
  if (id === file) return;
  [file, newerOnDisk, marks] = [id, null, []];
  if (!id) return;
  byId("layout-name").textContent = id.split("/").at(-1);
  box.value = textOf(id);
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
  draw();
}

function draw() {
  const kindAt = (line) => marks.find((mark) => mark.line === line)?.kind;
  const lines = box.value.split("\n").map((text, n) => element("div", { class: kindAt(n + 1) }, text));
  byId("lines").replaceChildren(...lines);
  byId("lines").scrollTop = box.scrollTop;
  byId("layout-state").textContent = isEdited(drafts.get(file)) ? "Not saved" : "";
  byId("conflict").hidden = newerOnDisk === null;
  box.ariaInvalid = marks.some(({ kind }) => kind === "error");
}

/** Each has a `line` and a `kind`: error or warning. */
export function mark(messages) {
  marks = messages;
  if (file) draw();
}

export function goToLine(line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start);
  box.scrollTop = (byId("lines").children[line - 1]?.offsetTop ?? 0) - box.clientHeight / 3;
}

function replaceText(text) {
  const { scrollTop, selectionStart } = box;
  drafts.set(file, { text, saved: text });
  box.value = text;
  box.setSelectionRange(selectionStart, selectionStart);
  box.scrollTop = scrollTop;
  newerOnDisk = null;
  draw();
}

/** A file that has changed is loaded, unless that would lose what was typed here. */
export async function followDisk() {
  const id = file;
  const text = id && (await onDisk(id));
  if (!id || id !== file || text === drafts.get(id).saved) return;
  if (!isEdited(drafts.get(id)) || text === textOf(id)) return replaceText(text);
  newerOnDisk = text;
  draw();
}

async function save() {
  const [id, draft] = [file, drafts.get(file)];
  const { text } = draft;
  try {
    if (!(await download("Packing the layout…", "/layouts/save", { id, text, replaces: draft.saved }))) return;
  } catch (error) {
    if (error.status === 409) await followDisk();
    throw error;
  }
  draft.saved = text;
  if (id.startsWith("given/")) remark("Saved.");
  if (file) draw();
}

export function start(edited) {
  let timer;
  box.oninput = () => {
    drafts.get(file).text = box.value;
    draw();
    clearTimeout(timer);
    timer = setTimeout(edited, TYPING_PAUSE);
  };
  box.onscroll = () => (byId("lines").scrollTop = box.scrollTop);
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || !box.checkVisibility()) return;
    event.preventDefault();
    save();
  });
  byId("save-layout").onclick = save;
  byId("take-disk").onclick = () => {
    replaceText(newerOnDisk);
    edited();
  };
  byId("keep-mine").onclick = () => {
    [drafts.get(file).saved, newerOnDisk] = [newerOnDisk, null];
    draw();
  };
  addEventListener("beforeunload", (event) => [...drafts.values()].some(isEdited) && event.preventDefault());
}
