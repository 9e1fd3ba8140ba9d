// Making elements. Text only ever goes in as text, so a file's name cannot become markup.

import { updateTabStop } from "./arrow-keys.js";

export const byId = (id) => document.getElementById(id);

/** Attributes that start with "on" are listeners, and those that start with "--" are style variables. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) made.style.setProperty(name, value);
    else if (value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.filter((child) => child !== undefined));
  return made;
}

/** Replaces the children, and keeps the keyboard's place among their buttons. */
export function fill(parent, children) {
  const place = [...parent.querySelectorAll("button")].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  const buttons = parent.querySelectorAll("button");
  if (place >= 0) buttons[Math.min(place, buttons.length - 1)]?.focus({ preventScroll: true });
  updateTabStop(parent);
}

export const option = (value, words) => element("option", { value }, words);

/** Shows a picture that was fetched, and lets the one before it go. */
export function showBlob(image, blob) {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(blob);
}

/** Lines break between its words, and not after the dashes of a flag. */
export function showCommand(box, command) {
  const words = command.split(" ").flatMap((word) => [" ", element("span", {}, word)]);
  box.querySelector("code").replaceChildren(...words.slice(1));
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const fileName = (path) => path.split("/").at(-1);
export const capitalized = (words) => words.charAt(0).toUpperCase() + words.slice(1);
export const isTyping = () => document.activeElement.matches("textarea, input[type=text], input[type=number]");
