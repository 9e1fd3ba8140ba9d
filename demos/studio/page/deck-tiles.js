// The pictures that cards, a theme, a seed and a back are chosen from.

import * as store from "./deck-store.js";
import { byId, capitalized, element, fill } from "./dom.js";

export const SEEDS_PER_PAGE = 10;
const QUEEN = "Queen of hearts";
let isLoading = false;

function sample(deck, card = "") {
  const query = new URLSearchParams({ deck: JSON.stringify(deck), card, width: Math.round(64 * devicePixelRatio) });
  return `/api/decks/sample?${query}`;
}

/** A tile keeps its old picture until the new one has come, so that the panel does not go blank. */
function fillTiles(id, tiles) {
  const images = new Map([...byId(id).querySelectorAll("img")].map((image) => [image.parentElement.title, image]));
  const buttons = tiles.map(({ words, label, picture, isChosen, sign = "+", ...attributes }) => {
    const image = picture ? (images.get(label) ?? element("img", { alt: "" })) : element("i", {}, sign);
    if (picture) image.dataset.wanted = picture;
    const named = { "aria-label": label, title: label, "aria-pressed": isChosen };
    return element("button", { ...named, ...attributes }, image, element("span", {}, words));
  });
  fill(byId(id), buttons);
}

/** One at a time. A browser has six connections, and the cards and the next click need the others. */
async function loadPictures() {
  if (isLoading) return;
  isLoading = true;
  const isBehind = (image) => image.getAttribute("src") !== image.dataset.wanted;
  for (let image; (image = [...document.querySelectorAll(".tiles img")].find(isBehind)); ) {
    image.src = image.dataset.wanted;
    await new Promise((resolve) => (image.onload = image.onerror = resolve));
  }
  isLoading = false;
}

function sourceTiles({ offers, choices, pictures, goTo, openSample }) {
  const builtIn = (words, cards) => ({
    words,
    label: `Cards: ${words}`,
    picture: sample({ cards }, QUEEN),
    isChosen: store.key() === store.BUILT_IN && choices.cards === cards,
    onclick: () => goTo(store.BUILT_IN, { cards }),
  });
  const layouts = offers.layouts.map((name) => ({
    words: capitalized(name),
    label: `Layout: ${name}`,
    picture: `/api/layouts/sample?${new URLSearchParams({ name })}`,
    isChosen: store.key() === `sample:${name}`,
    onclick: () => openSample(`sample:${name}`, name),
  }));
  const own = Object.keys(store.decks()).filter((key) => key !== store.BUILT_IN && !key.startsWith("sample:"));
  return [
    builtIn("Standard", null),
    ...Object.entries(offers.sets).map(([cards, words]) => builtIn(words, cards)),
    ...layouts,
    ...own.map((key) => ({ words: key, label: `Your cards: ${key}`, picture: pictures.get(key), sign: "☰", isChosen: store.key() === key, onclick: () => goTo(key) })),
  ];
}

export function drawTiles(page) {
  const { offers, choices, firstSeed, change } = page;
  const { theme, seed, back } = choices;
  const choice = (name, value, words, picture) => ({
    words,
    label: `${capitalized(name)}: ${words}`,
    picture,
    isChosen: choices[name] === value,
    onclick: () => change({ [name]: value }),
  });
  const upload = (name, label, picture) => ({
    words: "Your own",
    label,
    picture,
    isChosen: Boolean(picture),
    "data-opens": `${name}-file`,
    "data-takes": name,
  });
  const isOwn = (value) => value.includes("/");
  const themes = offers.themes.map((name) => choice("theme", name, capitalized(name), sample({ theme: name, seed }, QUEEN)));
  const backs = ["", ...offers.backs].map((name) =>
    choice("back", name, capitalized(name || "usual"), sample({ theme, seed, back: name }, "back")),
  );
  const seeds = Array.from({ length: SEEDS_PER_PAGE }, (_, n) => firstSeed + n).map((number) =>
    choice("seed", number, `${number}`, sample({ theme, seed: number }, QUEEN)),
  );
  fillTiles("sources", sourceTiles(page));
  fillTiles("themes", [...themes, upload("theme", "Theme from a picture or a file", isOwn(theme) && sample({ theme, seed }, QUEEN))]);
  fillTiles("seeds", seeds);
  fillTiles("backs", [...backs, upload("back", "Back from a picture", isOwn(back) && sample({ back }, "back"))]);
  loadPictures();
}
