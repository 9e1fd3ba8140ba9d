// Every card of the deck, the live card beside a layout, and one card large.

import { Latest, send } from "./api.js";
import { updateTabStop } from "./arrow-keys.js";
import { byId, counted, element, showBlob } from "./dom.js";
import { goToLine } from "./layout-editor.js";
import { openDialog } from "./notices.js";

const MAX_CELLS_AT_ONCE = 300;
const [liveCard, largeCard] = [new Latest(), new Latest()];
let deck = null;
let current = 0;

export const currentCard = () => deck?.cards[current];
export const cardPath = (made, index, width) =>
  `/decks/${made.number}/cards/${index}?width=${Math.round(width * devicePixelRatio)}`;

// Only what is in view is drawn. A card keeps its old picture until the new one has come.
const inView = new IntersectionObserver(
  (entries) => {
    const images = entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target);
    images.sort((one, other) => one.dataset.index - other.dataset.index).forEach(drawCell);
  },
  { root: byId("deck-scroll"), rootMargin: "200px" },
);

function drawCell(image) {
  inView.unobserve(image);
  const index = Number(image.dataset.index);
  image.src = `/api${cardPath(deck, index, deck.size[0] > deck.size[1] ? 420 : 280)}`;
  if (index === byId("cards").children.length - 1) addCells();
}

function addCells() {
  const list = byId("cards");
  const end = Math.min(list.children.length + MAX_CELLS_AT_ONCE, deck.cards.length);
  for (let index = list.children.length; index < end; index++) {
    const button = element("button", { onclick: () => choose(index) }, element("img", { "data-index": index }), element("b"));
    list.append(element("li", {}, button));
    labelCell(button, index);
  }
  updateTabStop(list);
}

function labelCell(button, index) {
  const { name, count, is_court, is_back } = deck.cards[index];
  const [image, badge] = button.children;
  image.alt = button.title = name;
  badge.textContent = `×${count}`;
  badge.hidden = count < 2;
  button.ariaCurrent = !byId("editor").hidden && index === current;
  if (is_court || is_back) button.dataset.takes = is_back ? "back" : `court:${name}`;
  else delete button.dataset.takes;
  inView.observe(image);
}

function drawInto(image, latest, width, extra = "") {
  return latest.run(async (signal) => {
    const blob = await (await send(cardPath(deck, current, width) + extra, null, signal)).blob();
    signal.throwIfAborted();
    showBlob(image, blob);
    image.alt = currentCard()?.name ?? "";
  });
}

/** An answer is on its card's reverse, or on a second card of the same row. */
function drawAnswer() {
  const { reverse, row } = currentCard() ?? {};
  const hasPartner = row?.[1] > 0 && String(deck.cards[current + 1]?.row) === String(row);
  const index = reverse ?? (hasPartner ? current + 1 : null);
  byId("live-answer").hidden = index === null;
  if (index !== null) byId("live-answer").src = `/api${cardPath(deck, index, 300)}`;
}

async function drawCurrent() {
  const isEditing = !byId("editor").hidden;
  for (const [index, button] of byId("cards").querySelectorAll("button").entries()) {
    button.ariaCurrent = isEditing && index === current;
  }
  byId("no-card").hidden = current >= 0;
  byId("live-card").hidden = current < 0;
  byId("guides").parentElement.hidden = byId("layout-view").hidden;
  if (isEditing) byId("live-card").dispatchEvent(new CustomEvent("drawn", { detail: current }));
  if (isEditing) drawAnswer();
  if (current < 0) return liveCard.stop();
  const hasGuides = byId("guides").checked && !byId("layout-view").hidden;
  if (isEditing) await drawInto(byId("live-card"), liveCard, 480, hasGuides ? "&guides" : "");
  if (byId("card-dialog").open) await drawInto(byId("large-card"), largeCard, 640);
}

/** Makes this the live card. With -1, there is none. */
export function showCard(index) {
  current = index;
  return deck && drawCurrent();
}

function choose(index) {
  current = (index + deck.cards.length) % deck.cards.length;
  if (byId("editor").hidden) {
    const { name, is_court, is_back } = currentCard();
    byId("card-name").textContent = name;
    byId("court").hidden = !is_court;
    byId("card-dialog").dataset.takes = is_court ? `court:${name}` : is_back ? "back" : "";
    const small = byId("cards").querySelectorAll("img")[current]?.src;
    if (small) byId("large-card").src = small;
    openDialog("card-dialog");
    byId("card-dialog").dispatchEvent(new Event("turned"));
  } else {
    byId("editor").scrollIntoView({ block: "nearest" });
    byId("cards").dispatchEvent(new CustomEvent("chosen", { detail: current }));
  }
  return drawCurrent();
}

/** Other cards start afresh: the last ones must not stand in for them, nor decide where they are scrolled to. */
export function clear() {
  [deck, current] = [null, 0];
  inView.disconnect();
  liveCard.stop();
  byId("card-dialog").close();
  for (const id of ["cards", "deck-count", "deck-advice"]) byId(id).replaceChildren();
  for (const id of ["live-card", "live-back"]) byId(id).removeAttribute("src");
  byId("no-card").hidden = byId("live-answer").hidden = true;
  byId("deck-scroll").scrollTop = 0;
}

/** The card being edited comes first, and the others when it is there. */
export async function showDeck(made, wanted = Math.max(current, 0)) {
  deck = made;
  current = Math.min(wanted, deck.cards.length - 1);
  const [list, [width, height]] = [byId("cards"), deck.size];
  const hasCourts = deck.cards.some((card) => card.is_court);
  byId("deck-count").textContent = counted(deck.total, deck.noun);
  byId("deck-advice").textContent = hasCourts ? "Drop a photo on a king, queen, jack or joker, or click one." : "";
  byId("live-back").src = `/api${cardPath(deck, deck.cards.length - 1, 224)}`;
  list.style.setProperty("--aspect", width / height);
  list.style.setProperty("--card-width", width > height ? "190px" : "124px");
  inView.disconnect();
  while (list.children.length > deck.cards.length) list.lastChild.remove();
  try {
    if (!byId("editor").hidden) await drawCurrent();
  } finally {
    if (deck === made) {
      list.querySelectorAll("button").forEach(labelCell);
      addCells();
    }
  }
  if (deck !== made) return;
  if (byId("card-dialog").open) await drawCurrent();
}

export function showMessages(messages) {
  const items = messages.map(({ text, line, kind }) => {
    const place = line ? element("button", { onclick: () => goToLine(line) }, `Line ${line}`) : undefined;
    return element("li", { class: kind }, place, text);
  });
  byId("messages").replaceChildren(...items);
}

export function start() {
  for (const button of document.querySelectorAll("[data-turns]")) {
    button.onclick = () => deck && choose(current + Number(button.dataset.turns));
  }
  byId("guides").onchange = () => deck && drawCurrent();
}
