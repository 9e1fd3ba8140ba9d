// The recolour page's controls, drawn from the choices.

import { byId, element, fill } from "./dom.js";

export const SWITCHES = ["match", "keep_lightness", "include_skin", "outside"];
export const USUAL_TOLERANCE = 30;
export const isChosen = (choices) => choices.things.length + choices.colors.length > 0;
export const without = (list, item) => list.filter((other) => String(other) !== String(item));

function swatch(color, label, isPressed, onclick) {
  const kind = color === "transparent" ? "clear" : undefined;
  return element("button", { "--color": color, class: kind, "aria-label": label, title: label, "aria-pressed": isPressed, onclick });
}

/** The browser knows the usual names of colours. Null for one that it does not know. */
function hexOf(color) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.fillStyle = "transparent";
  context.fillStyle = color;
  return context.fillStyle.startsWith("#") ? context.fillStyle : null;
}

function chips(choices, change) {
  const chip = (name, words, color) => (item, n) => {
    const label = words(item, n);
    const attributes = {
      class: name.startsWith("spared") ? "spared" : undefined,
      "aria-label": `Remove: ${label}`,
      onclick: () => change({ [name]: without(choices[name], item) }),
    };
    return element("li", {}, element("button", attributes, color && element("i", { "--color": item }), label));
  };
  return [
    ...choices.things.map(chip("things", (_, n) => `Thing ${n + 1}`)),
    ...choices.colors.map(chip("colors", (color) => color, true)),
    ...choices.spared_things.map(chip("spared_things", (point) => `Spare ${point}`)),
    ...choices.spared_colors.map(chip("spared_colors", (color) => `Spare ${color}`, true)),
  ];
}

function colorways(choices, change) {
  return choices.colorways.map((color) => {
    const use = { class: "colorway", "--color": color, "aria-label": `Use ${color}`, title: color };
    const remove = { class: "remove", "aria-label": `Remove the colourway ${color}` };
    use["aria-pressed"] = color === choices.target;
    use.onclick = () => change({ target: color, match: true });
    remove.onclick = () => change({ colorways: without(choices.colorways, color) });
    // An earlier thumbnail stays until the new one comes.
    const earlier = [...byId("colorways").querySelectorAll("img")].find((image) => image.dataset.color === color);
    const image = earlier ?? element("img", { alt: "", "data-color": color });
    return element("li", {}, element("button", use, image, element("span", {}, color)), element("button", remove, "×"));
  });
}

export function drawPanel({ picture, history, palette, change, colorClicked }) {
  const choices = history.now;
  const mainColors = picture.colors.map(({ hex, name, share }) => {
    const label = `${name}, ${hex}, ${Math.round(100 * share)}% of the picture`;
    return swatch(hex, label, choices.colors.includes(hex), (event) => colorClicked(hex, event.shiftKey));
  });
  const newColors = palette.map(([color, name]) => swatch(color, name, color === choices.target, () => change({ target: color })));
  fill(byId("main-colors"), mainColors);
  fill(byId("palette"), newColors);
  fill(byId("chosen"), chips(choices, change));
  fill(byId("colorways"), colorways(choices, change));

  byId("target").value = choices.target;
  byId("target").ariaInvalid = false;
  byId("picker").value = hexOf(choices.target) ?? "#ffffff";
  for (const name of SWITCHES) byId(name).checked = choices[name];
  byId("match").checked ||= choices.things.length > 0; // A thing always takes the colour itself.
  byId("match").disabled = choices.things.length > 0;
  byId("outside").disabled = picture.is_svg || !choices.colors.length;
  byId("tolerance").value = byId("tolerance-value").textContent = choices.tolerance ?? USUAL_TOLERANCE;
  byId("picture-format").value = choices.format;
  byId("undo").disabled = !history.canUndo;
  byId("redo").disabled = !history.canRedo;
  byId("save-picture").disabled = !isChosen(choices);
  byId("colorway-row").hidden = false;
  byId("add-colorway").disabled = !isChosen(choices) || [...choices.colorways, "transparent"].includes(choices.target);
  byId("save-colorways").disabled = !isChosen(choices) || !choices.colorways.length;
}
