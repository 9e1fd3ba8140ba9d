// A photo and a name for a king, queen, jack or joker, and which face in the photo it is.

import { Latest, ask } from "./api.js";
import { currentCard } from "./card-grid.js";
import { CropFrame, centred, middleOf, placeOf } from "./crop-frame.js";
import { change } from "./deck-making.js";
import * as store from "./deck-store.js";
import { byId, clamp, element } from "./dom.js";

const SMALLEST_CROP = 16; // pixels
const latest = new Latest();
let frame;
let photo = null;

const card = () => currentCard().name;
const asFractions = (crop) => crop.map((length, at) => length / photo.size[at % 2]);
const widestCrop = () => Math.min(photo.size[0], photo.size[1] * photo.aspect);
const cropOfWidth = (width) => asFractions([0, 0, width, width / photo.aspect]);

export function setCourt(name, changes, gesture) {
  const { [name]: own, ...others } = store.current().courts;
  return change({ courts: changes ? { ...store.current().courts, [name]: { ...own, ...changes } } : others }, gesture);
}

function setCrop(fractions) {
  const crop = fractions.map((fraction, at) => Math.floor(fraction * photo.size[at % 2] + 1e-6));
  return setCourt(card(), { crop }, "face");
}

export function draw() {
  const own = (byId("card-dialog").open && currentCard()?.is_court && store.current().courts[card()]) || {};
  if (byId("court-name").value.trim() !== (own.name ?? "").trim()) byId("court-name").value = own.name ?? "";
  if (own.photo !== photo?.id || !own.photo) byId("pick-face").hidden = true;
  return latest.run(async (signal) => {
    if (!own.photo) return;
    const query = new URLSearchParams({ id: own.photo });
    if (own.photo !== photo?.id) {
      photo = { ...(await ask(`/photos/faces?${query}`, null, signal)), id: own.photo };
      byId("pick-face").querySelector("img").src = `/api/photos/picture?${query}`;
      const faces = photo.faces.map(asFractions).sort((one, other) => one[0] - other[0]);
      const button = (face, at) => element("button", { ...placeOf(face), "aria-label": `Face ${at + 1}`, onclick: () => setCrop(face) }, `${at + 1}`);
      byId("faces").replaceChildren(...(faces.length > 1 ? faces.map(button) : []));
    }
    const crop = own.crop ?? photo.faces[0];
    frame.show(crop ? asFractions(crop) : centred(cropOfWidth(widestCrop()), 0.5, 0.5));
    byId("face-size").value = (100 * frame.frame[2] * photo.size[0]) / widestCrop();
    byId("pick-face").hidden = false;
  });
}

export function start() {
  frame = new CropFrame(byId("pick-face").querySelector(".crop"), setCrop);
  byId("face-size").oninput = ({ target }) => {
    const width = clamp((target.value / 100) * widestCrop(), SMALLEST_CROP, widestCrop());
    frame.show(centred(cropOfWidth(width), ...middleOf(frame.frame)));
  };
  byId("face-size").onchange = () => setCrop(frame.frame);
  byId("card-dialog").addEventListener("turned", draw);
  byId("court-name").oninput = ({ target }) => setCourt(card(), { name: target.value }, "name");
  byId("clear-court").onclick = () => setCourt(card(), null);
}
