// The crop of the photo on the live card.

import { Latest, ask, send } from "./api.js";
import { chosenRow } from "./card-table.js";
import { CropFrame, centred, middleOf } from "./crop-frame.js";
import { edit, made } from "./deck-making.js";
import { byId, showBlob } from "./dom.js";
import { CROP_ROLES, roleName, sheet, withCell, withColumn, withTable } from "./table-edits.js";

const latest = new Latest();
let frame;
let zoom = 1;
let shownPhoto = null;
let shownRow = null;

export function hide() {
  latest.stop();
  byId("photo-crop").hidden = true;
}

/** `cells` are the focus and the zoom. */
function setCrop(cells) {
  let { table } = sheet();
  for (const [at, role] of CROP_ROLES.entries()) {
    if (cells[at] && !table.roles.includes(role)) table = withColumn(table, role, roleName(role));
    if (table.roles.includes(role)) table = withCell(table, chosenRow(), table.roles.indexOf(role), cells[at]);
  }
  latest.stop();
  return edit(withTable(table), `crop ${chosenRow()}`);
}

function applyFrame() {
  const focus = middleOf(frame.frame).map((share) => Math.round(1000 * share) / 10);
  return setCrop([focus.join(" "), zoom > 1 ? `${zoom}` : ""]);
}

function zoomTo(wanted) {
  frame.show(centred(frame.frame.map((length) => (length * zoom) / wanted), ...middleOf(frame.frame)));
  zoom = wanted;
}

/** A layout places its own pictures, and a partner's follows no cell. */
function draw({ detail: index }) {
  const [table, row] = [sheet()?.table, made.cards[index]?.row];
  const cell = (role) => table.rows[chosenRow()]?.cells[table.roles.indexOf(role)];
  const isPartner = row?.[1] > 0 && made.cards[index - 1]?.row?.[1] === row[1];
  if (!table || !row || isPartner || made.choices.layout || made.problems.length || !cell("image")) return hide();
  const [path, photo] = [`/decks/${made.number}/cards/${index}`, `${sheet().key} ${table.pictures[cell("image")] ?? cell("image")}`];
  byId("photo-crop").inert = `${photo} ${chosenRow()}` !== shownRow; // The last row's frame must not crop this one.
  return latest.run(async (signal) => {
    const found = await ask(`${path}/crop`, null, signal);
    const blob = found.frame && photo !== shownPhoto && (await (await send(`${path}/photo`, null, signal)).blob());
    signal.throwIfAborted();
    byId("photo-crop").hidden = !found.frame;
    if (!found.frame) return;
    if (blob) showBlob(byId("photo-crop").querySelector("img"), blob);
    [shownPhoto, shownRow] = [photo, `${photo} ${chosenRow()}`];
    frame.show(found.frame);
    byId("crop-zoom").value = zoom = Number(cell("image_zoom")) || 1;
    byId("photo-crop").inert = false;
    byId("reset-crop").disabled = !cell("image_focus");
  });
}

export function start() {
  frame = new CropFrame(byId("photo-crop").querySelector(".crop"), applyFrame);
  byId("crop-zoom").oninput = ({ target }) => {
    zoomTo(target.valueAsNumber);
    return applyFrame();
  };
  byId("reset-crop").onclick = () => setCrop(["", ""]);
  byId("live-card").addEventListener("drawn", draw);
}
