// The panel in which a deck's cards and look are chosen.

import { ask } from "./api.js";
import { cardPath } from "./card-grid.js";
import { change, edit, goTo, made, remake } from "./deck-making.js";
import * as store from "./deck-store.js";
import { SEEDS_PER_PAGE, drawTiles } from "./deck-tiles.js";
import { byId, fileName, option } from "./dom.js";
import { cellsOf, sheet, withTable } from "./table-edits.js";

const SWITCHES = ["captions", "pairs", "two_sided"];
const pictures = new Map(); // The address of each deck's tile, by its key.
let offers;
let firstSeed = 0;
let drawnSeed = 0;

/** A layout has its own backs and size, so those of the last deck would spoil it unseen. */
async function openSample(key, name) {
  if (Object.hasOwn(store.decks(), key)) return goTo(key);
  const { id } = await ask("/layouts/sample", { name });
  const { theme, fonts, seed } = store.current();
  store.add(key, { ...store.BLANK, theme, fonts, seed, layout: id }, { isSaved: true });
  return remake();
}

/** The tile of a deck of the user's own shows its first card, as it was last made. */
export const updateTile = (deck) => pictures.set(deck.key, `/api${cardPath(deck, 0, 64)}`);

export function draw() {
  const choices = store.current();
  if (choices.seed !== drawnSeed) firstSeed = choices.seed - (choices.seed % SEEDS_PER_PAGE);
  drawnSeed = choices.seed;
  drawTiles({ offers, choices, pictures, firstSeed, change, goTo, openSample });
  byId("earlier-seeds").disabled = firstSeed === 0;
  const isSet = choices.cards in offers.sets;
  byId("own-switches").hidden = !choices.cards || Boolean(choices.layout);
  byId("captions").parentElement.hidden = isSet || !(choices.captions || cellsOf("image").length);
  byId("pairs").parentElement.hidden = isSet || (made?.key === store.key() && !sheet());
  byId("remove-fonts").hidden = byId("font-names").hidden = !choices.fonts.length;
  byId("font-names").textContent = choices.fonts.map(fileName).join(", ");
  for (const name of SWITCHES) byId(name).checked = choices[name];
  for (const name of ["seed", "size", "back_text"]) {
    if (document.activeElement !== byId(name)) byId(name).value = choices[name];
  }
  markSeed();
  const menu = byId("folder-cards");
  menu.value = choices.layout ?? choices.cards ?? "";
  if (menu.selectedIndex < 0) menu.value = ""; // It does not offer this deck, so it shows its heading.
}

function markSeed() {
  byId("seed-problem").hidden = byId("seed").validity.valid;
  byId("seed").ariaInvalid = !byId("seed").validity.valid;
}

/** A folder's pictures come only in pairs, so any other way needs its table. */
function setCopies(changes) {
  if (!sheet()?.isPhotos) return edit(changes);
  const captions = cellsOf("title");
  const needsNames = changes.two_sided && !(captions.length && captions.every(Boolean));
  return edit({ ...changes, ...withTable(sheet().table), ...(needsNames && { captions: true }) });
}

function pageSeeds(pages) {
  firstSeed += pages * SEEDS_PER_PAGE;
  draw();
}

export function start(given) {
  offers = given;
  byId("remove-fonts").onclick = () => edit({ fonts: [] });
  byId("size").append(...offers.sizes.map(([name, measures]) => option(name, `${name}, ${measures}`)));
  byId("size").onchange = ({ target }) => change({ size: target.value });
  byId("back_text").oninput = ({ target }) => change({ back_text: target.value }, "back_text");
  byId("captions").onchange = ({ target }) => edit({ captions: target.checked });
  byId("pairs").onchange = ({ target }) => setCopies({ pairs: target.checked, two_sided: false });
  byId("two_sided").onchange = ({ target }) => setCopies({ two_sided: target.checked, pairs: false });
  byId("seed").oninput = ({ target }) => (target.validity.valid ? change({ seed: target.valueAsNumber }, "seed") : markSeed());
  byId("seed").onblur = draw;
  byId("earlier-seeds").onclick = () => pageSeeds(-1);
  byId("more-seeds").onclick = () => pageSeeds(1);
  for (const button of byId("deck-sections").children) {
    button.onclick = () => byId(button.dataset.shows).closest("section").scrollIntoView({ block: "start" });
  }
}
