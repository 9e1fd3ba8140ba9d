// The crop of the photo on the live card.

import { Latest, ask, send } from "./api.js";
import { chosenRow } from "./card-table.js";
import { CropFrame, middleOf } from "./crop-frame.js";
import { edit, made } from "./deck-making.js";
import { byId, showBlob } from "./dom.js";
import { roleName, sheet, withCell, withColumn, withTable } from "./table-edits.js";

const latest = new Latest();
let frame;
let shownPhoto = null;

export function hide() {
  latest.stop();
  byId("photo-crop").hidden = true;
}

function setFocus(text) {
  let { table } = sheet();
  if (!table.roles.includes("image_focus")) table = withColumn(table, "image_focus", roleName("image_focus"));
  latest.stop();
  return edit(withTable(withCell(table, chosenRow(), table.roles.indexOf("image_focus"), text)), `crop ${chosenRow()}`);
}

/** A layout places its own pictures, and a partner's follows no cell. */
function draw({ detail: index }) {
  const [table, row] = [sheet()?.table, made.cards[index]?.row];
  const cell = (role) => table.rows[chosenRow()]?.cells[table.roles.indexOf(role)];
  const isPartner = row?.[1] > 0 && made.cards[index - 1]?.row?.[1] === row[1];
  if (!table || !row || isPartner || made.choices.layout || made.problems.length || !cell("image")) return hide();
  const [path, photo] = [`/decks/${made.number}/cards/${index}`, `${sheet().key} ${cell("image")}`];
  return latest.run(async (signal) => {
    const found = await ask(`${path}/crop`, null, signal);
    const blob = found.frame && photo !== shownPhoto && (await (await send(`${path}/photo`, null, signal)).blob());
    signal.throwIfAborted();
    byId("photo-crop").hidden = !found.frame;
    if (!found.frame) return;
    if (blob) showBlob(byId("photo-crop").querySelector("img"), blob);
    shownPhoto = photo;
    frame.show(found.frame);
    byId("reset-crop").disabled = !cell("image_focus");
  });
}

export function start() {
  const moved = (now) => setFocus(middleOf(now).map((share) => Math.round(100 * share)).join(" "));
  frame = new CropFrame(byId("photo-crop").querySelector(".crop"), moved);
  byId("reset-crop").onclick = () => setFocus("");
  byId("live-card").addEventListener("drawn", draw);
}
