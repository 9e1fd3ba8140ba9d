// The recolour page's controls, drawn from the choices.

import { updateTabStop } from "./arrow-keys.js";
import { byId, counted, element, fill } from "./dom.js";
import { chosenFiles, history, isChosen, work } from "./recolor-work.js";

export const SWITCHES = ["match", "keep_lightness", "include_skin", "outside"];
export const USUAL_TOLERANCE = 30;
const USUAL_COLORS = Object.entries({
  "#c62828": "red", "#ef6c00": "orange", "#e1ad01": "mustard", "#2e7d32": "green", "#1f7a8c": "teal",
  "#1e5bc6": "blue", "#1b2a4e": "navy", "#6b21a8": "purple", "#e86a9c": "pink", "#800020": "burgundy",
  "#6d4c35": "brown", "#c19a6b": "camel", "#9caf88": "sage", "#89cff0": "baby blue", "#c8a2c8": "lilac",
  "#f5ecd7": "cream", "#ffffff": "white", "#8a8a8a": "grey", "#000000": "black", transparent: "transparent",
});
const READINGS = { patch: "patch", detail: "detail", part: "part", whole: "whole thing", color: "all its colour" };
const drawnFrom = new Map();

export const checked = (name) => document.querySelector(`[name=${name}]:checked`).value;
const firstKind = ({ steps }) => steps.find(({ kind, spares }) => kind !== "stroke" && !spares)?.kind;
const isByColor = (choices) => choices.steps.every(({ kind }) => kind === "color");

/** Leaves the children alone unless their `data` has changed, since a button that is replaced loses its click. */
function redraw(id, data, make) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(id) !== key) fill(byId(id), data.map(make));
  drawnFrom.set(id, key);
}

function press(id, isPressed) {
  for (const button of byId(id).querySelectorAll("[aria-pressed]")) button.ariaPressed = isPressed(button.dataset.color);
  updateTabStop(byId(id));
}

function swatch(color, label, onclick) {
  const kind = color === "transparent" ? "clear" : undefined;
  return element("button", { "--color": color, "data-color": color, class: kind, "aria-label": label, title: label, "aria-pressed": false, onclick });
}

/** Each step's chip. Strokes of one kind in a row share one. */
function chipsOf(steps) {
  const chips = [];
  let places = 0;
  for (const [at, { kind, spares, color, reading }] of steps.entries()) {
    const last = chips.at(-1);
    if (kind === "stroke" && last?.kind === kind && last.spares === spares) {
      last.count++;
      continue;
    }
    const words = kind === "color" ? color : kind === "stroke" ? "Brush" : `${kind === "box" ? "Box" : "Click"} ${++places}`;
    chips.push({ at, count: 1, kind, spares, color, words: READINGS[reading] ? `${words}, ${READINGS[reading]}` : words });
  }
  return chips;
}

function drawChoosing(picture, choices, actions) {
  redraw("main-colors", picture.colors, ({ hex, name, share }) => {
    const label = `${name}, ${hex}, ${Math.round(100 * share)}% of the picture`;
    return swatch(hex, label, (event) => actions.colorClicked(hex, event.shiftKey));
  });
  press("main-colors", (color) => choices.steps.some((step) => step.color === color && !step.spares));
  redraw("chosen", chipsOf(choices.steps), ({ at, count, spares, color, words }) => {
    const label = `${spares ? "− " : ""}${words}${count > 1 ? ` (${count})` : ""}`;
    const attributes = {
      class: spares ? "spared" : undefined,
      "aria-label": `Remove: ${label.replace("− ", "Spare ")}`,
      onclick: () => actions.removeSteps(at, count),
    };
    return element("li", {}, element("button", attributes, color && element("i", { "--color": color }), label));
  });
  const hasBrush = picture.takes_points && checked("tool") === "brush";
  byId("choose-heading").textContent = choices.cut_out ? "Choose what stays" : "Choose what changes";
  byId("tool").hidden = byId("cut-out").hidden = !picture.takes_points;
  byId("spare-word").textContent = hasBrush ? "Erase" : "Spare";
  byId("brush-row").hidden = !hasBrush;
  byId("reading").hidden = hasBrush || !picture.takes_points;
  byId("smaller").disabled = byId("larger").disabled = choices.steps.at(-1)?.kind !== "click";
  byId("choose-advice").textContent = hasBrush
    ? "Paint what was missed. Shift erases."
    : picture.takes_points
      ? "Click a thing, or drag a box. Shift spares."
      : "Click a colour in the picture. Shift spares one.";
  byId("cut-out").ariaPressed = choices.cut_out;
  byId("for-all").hidden = !(isChosen(choices) && isByColor(choices) && chosenFiles().length < work.files.length);
}

function drawNewColor(choices, actions) {
  redraw("usual-colors", USUAL_COLORS, ([color, name]) => swatch(color, name, () => actions.useColor(color, name)));
  redraw("palette", work.palette?.colors ?? [], (color) => swatch(color, color, () => actions.useColor(color, "")));
  for (const id of ["usual-colors", "palette"]) press(id, (color) => color === choices.target);
  byId("new-color").hidden = choices.cut_out;
  byId("cut-out-note").hidden = !choices.cut_out;
  byId("own-palette").hidden = !work.palette;
  byId("palette-name").textContent = work.palette?.name ?? "";
  byId("picker").value = choices.target === "transparent" ? "#ffffff" : choices.target;
}

/** A setting is hidden only where it does nothing, and those that are not as usual are named on the fold. */
function drawSettings(picture, choices) {
  const colors = choices.steps.filter(({ kind }) => kind === "color");
  // A thing always takes the colour itself, and what is added to a colour follows that.
  const isForced = firstKind(choices) !== "color";
  const shown = {
    match: !choices.cut_out && !isForced,
    keep_lightness: !choices.cut_out,
    include_skin: !picture.is_svg,
    outside: !picture.is_svg && colors.some(({ spares }) => !spares),
    tolerance: colors.length > 0,
  };
  for (const name of SWITCHES) byId(name).checked = choices[name];
  for (const [name, isShown] of Object.entries(shown)) byId(name).closest("label").hidden = !isShown;
  byId("tolerance").value = byId("tolerance-value").textContent = choices.tolerance ?? USUAL_TOLERANCE;
  const unusual = {
    match: !choices.match && "not matched exactly",
    keep_lightness: choices.keep_lightness && "lightness kept",
    include_skin: choices.include_skin && "skin and hair too",
    outside: choices.outside && "only at the border",
    tolerance: choices.tolerance !== null && `tolerance ${choices.tolerance}`,
  };
  byId("in-force").textContent = Object.keys(unusual).filter((name) => shown[name] && unusual[name]).map((name) => unusual[name]).join(", ");
}

function drawColorways(choices, actions) {
  redraw("colorways", work.colorways.map(({ color }) => color), (color) => {
    const use = { class: "colorway", "data-color": color, "aria-label": `Use ${color}`, "aria-pressed": false, title: color };
    const name = { type: "text", "aria-label": `Name of the colourway ${color}`, placeholder: color.slice(1), maxlength: 60, spellcheck: false };
    const remove = { class: "remove", "aria-label": `Remove the colourway ${color}` };
    use.onclick = () => actions.useColorway(color);
    name.onchange = ({ target }) => actions.renameColorway(color, target);
    remove.onclick = () => actions.removeColorway(color);
    // An earlier thumbnail stays until the new one comes.
    const image = byId("colorways").querySelector(`img[data-color="${color}"]`) ?? element("img", { alt: "", "data-color": color });
    return element("li", { "--color": color }, element("button", use, image), element("input", name), element("button", remove, "×"));
  });
  for (const [at, box] of byId("colorways").querySelectorAll("input").entries()) {
    if (box.dataset.name !== work.colorways[at].name) Object.assign(box, { value: work.colorways[at].name, ariaInvalid: false });
    box.dataset.name = work.colorways[at].name;
  }
  press("colorways", (color) => color === choices.target && !choices.cut_out);
  const ready = chosenFiles();
  byId("colorway-row").hidden = false;
  byId("add-colorway").disabled = choices.cut_out;
  byId("save-all").hidden = !work.colorways.length && work.files.length < 2;
  byId("save-all").disabled = !ready.length;
  byId("save-count").hidden = byId("save-all").hidden;
  byId("save-count").textContent =
    work.files.length > 1 ? `${ready.length} of ${work.files.length} pictures ready` : counted(work.colorways.length, "colourway");
}

export function drawPanel(picture, actions) {
  const choices = history().now;
  drawChoosing(picture, choices, actions);
  drawNewColor(choices, actions);
  drawSettings(picture, choices);
  drawColorways(choices, actions);
  byId("picture-format").value = choices.format;
  byId("undo").disabled = !history().canUndo;
  byId("redo").disabled = !history().canRedo;
  byId("save-picture").disabled = !isChosen(choices);
}

/** The box is written only when the colour is set in another way, so what is being typed stays. */
export function showTarget() {
  Object.assign(byId("target"), { value: history().now.written, ariaInvalid: false });
}
