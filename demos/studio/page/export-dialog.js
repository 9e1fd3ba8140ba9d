// The box in which a deck is downloaded.

import { Latest, ask } from "./api.js";
import { byId, showCommand } from "./dom.js";
import { clearError, download, openDialog } from "./notices.js";

const form = byId("export");
const latest = new Latest();

function request(deck) {
  const { format, paper, duplex, bleed, width, title, vector } = form.elements;
  return {
    deck,
    format: format.value,
    paper: paper.value,
    duplex: duplex.value,
    bleed: bleed.value,
    title: title.value,
    width: Math.round(width.valueAsNumber) || null,
    vector: vector.checked,
  };
}

/** `optionsOf` lists, for each format, the options that it takes. `deck` gives the choices as they are now. */
export function start(optionsOf, deck) {
  const draw = () =>
    latest.run(async (signal) => {
      const retro = form.querySelector("[value=retro]");
      retro.disabled = retro.parentElement.hidden = Boolean(deck().cards || deck().layout);
      if (retro.disabled && retro.checked) form.elements.format.value = "pdf";
      for (const field of byId("export-options").querySelectorAll("[name]")) {
        field.disabled = field.parentElement.hidden = !optionsOf[form.elements.format.value].includes(field.name);
      }
      const { command, needs_saving, advice } = await ask("/decks/command", request(deck()), signal);
      signal.throwIfAborted();
      showCommand(byId("deck-command"), command);
      byId("deck-command").firstChild.textContent = `The same as a command${needs_saving ? ", in the project that Save gives" : ""}`;
      byId("export-advice").textContent = advice;
    });
  byId("open-export").onclick = () => {
    clearError();
    openDialog("export-dialog");
    return draw();
  };
  byId("close-export").onclick = () => byId("export-dialog").close();
  form.oninput = draw;
  form.onsubmit = (event) => {
    event.preventDefault();
    return download("Drawing the cards…", "/decks/export", request(deck()));
  };
}
