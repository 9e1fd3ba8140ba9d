// A layout's text, with its errors marked on their lines.

import { edit, made, remake } from "./deck-making.js";
import * as store from "./deck-store.js";
import { byId, element } from "./dom.js";

const box = byId("layout-text");
let marks = [];

/** Shows the layout's text, or else the table of its cards. */
export function showText(isShown) {
  byId("layout-view").hidden = !isShown;
  byId("table-view").hidden = isShown;
  byId("editor-views").querySelector(`[value=${isShown ? "layout" : "table"}]`).checked = true;
}

export function draw() {
  const { layout, text, textBefore } = store.current();
  byId("layout-name").textContent = store.key().replace(/^sample:/, "");
  byId("conflict").hidden = text === null || made.text === null || [text, textBefore].includes(made.text);
  if (!layout) return;
  const wanted = text ?? made.text ?? "";
  if (box.value !== wanted) {
    const { scrollTop, selectionStart } = box;
    box.value = wanted;
    box.setSelectionRange(selectionStart, selectionStart);
    box.scrollTop = scrollTop;
  }
  const kindAt = (line) => marks.find((mark) => mark.line === line)?.kind;
  byId("lines").replaceChildren(...wanted.split("\n").map((words, n) => element("div", { class: kindAt(n + 1) }, words)));
  byId("lines").scrollTop = box.scrollTop;
  box.ariaInvalid = marks.some(({ kind }) => kind === "error");
}

/** Each has a `line` and a `kind`: error or warning. */
export const mark = (messages) => (marks = messages);

export function goToLine(line) {
  showText(true);
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start);
  box.scrollTop = (byId("lines").children[line - 1]?.offsetTop ?? 0) - box.clientHeight / 3;
}

export function start() {
  box.oninput = () => {
    const { text, textBefore } = store.current();
    const changes = { text: box.value, textBefore: text === null ? made.text : textBefore };
    return edit(box.value === made.text ? { text: null, textBefore: null } : changes, "layout");
  };
  box.onscroll = () => (byId("lines").scrollTop = box.scrollTop);
  byId("editor-views").onchange = ({ target }) => {
    showText(target.value === "layout");
    return remake();
  };
  byId("take-disk").onclick = () => edit({ text: null, textBefore: null });
  byId("keep-mine").onclick = () => edit({ textBefore: made.text });
}
