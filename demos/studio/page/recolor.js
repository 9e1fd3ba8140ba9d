// The recolour page: what is open, and what each control changes.

import { Latest, ask, makeQueue, send } from "./api.js";
import { byId, capitalized, counted, isTyping } from "./dom.js";
import { upload, whenOpened } from "./files.js";
import { directionOfKey } from "./history.js";
import { clearError, showError, download, remark, whileOpening } from "./notices.js";
import { setTool, startPointing } from "./pointing.js";
import { clearThumbnails, refresh } from "./previews.js";
import { drawList, markUnreadable, scrollToPicture } from "./recolor-list.js";
import { SWITCHES, USUAL_TOLERANCE, checked, drawPanel, showTarget } from "./recolor-panel.js";
import {
  addFiles, chosenFiles, editColorways, hasUnsavedWork, history, historyOf, isChosen, isSaved,
  storeWork, restoreWork, removeFile, request, undoOrRedo, willSave, work,
} from "./recolor-work.js";
import { askBeforeLeaving } from "./session.js";
import * as viewer from "./viewer.js";

const PALETTE_FILE = /\.(gpl|hex|pal|ase|aco|act)$/i;
const PALETTE_IF_ALONE = /\.(txt|aseprite)$/i; // Among pictures, these are notes and sources.
const MAX_NAMED = 5; // files that were left out

const opening = new Latest();
let picture = null;

/** Runs inputs in the order made, since some wait for the server: a typed colour must not overtake a later swatch. */
const enqueue = makeQueue();

/** Wraps a handler, so that its calls are queued. */
const queued = (action) => (...given) => enqueue(() => action(...given));

function drawControls() {
  storeWork();
  drawList(open, remove);
  if (!picture) return;
  drawPanel(picture, actions);
  setTool(picture.takes_points ? checked("tool") : "color");
  viewer.showPins(history().now.steps);
}

function draw() {
  drawControls();
  return picture && refresh(picture, request(history().now));
}

/** A change that the library refuses is taken back, so the work so far stays. It does not wait for the preview. */
function change(changes, gesture) {
  clearError();
  const before = history().now;
  history().change(changes, gesture);
  draw().catch(async (error) => {
    if (error.status === 422 && history().now.edit === before.edit) {
      history().revert();
      showTarget();
      await draw().catch(() => {});
    }
    throw error;
  });
}

const isSparing = (withShift) => withShift || checked("click") === "spare";
const steps = () => history().now.steps;

/** A colour that is clicked again, in the same way, is let go. */
function colorClicked(color, withShift) {
  const spares = isSparing(withShift);
  const others = steps().filter((step) => step.color !== color);
  const isAgain = steps().some((step) => step.color === color && step.spares === spares);
  change({ steps: isAgain ? others : [...others, { kind: "color", color, spares }] });
}

function pointed(step, withShift) {
  const color = viewer.colorAt(step.points[0]);
  if (step.kind === "click" && !color) return remark("The picture is transparent there.");
  if (!picture.takes_points) return colorClicked(color, withShift);
  const spares = isSparing(withShift);
  if (spares && !isChosen(history().now)) return remark("There is nothing to spare yet. Choose something first.");
  change({ steps: [...steps(), { ...step, spares }] });
}

/** Takes the next smaller or larger reading of the last click. */
async function resize(direction) {
  const last = steps().at(-1);
  if (last?.kind !== "click" || !isChosen(history().now)) return;
  const { readings } = await ask(`/pictures/${picture.number}/readings`, request(history().now));
  const reading = readings[readings.indexOf(last.reading ?? "usual") + direction];
  if (!reading) return remark(`That click can take no ${direction > 0 ? "more. Click what is missing" : "less. Shift-click what should stay"}, or use the brush.`);
  change({ steps: steps().with(-1, { ...last, reading }) });
}

function useColor(target, name, gesture) {
  change({ target, name, written: target, cut_out: false }, gesture);
  showTarget();
}

/** A mistyped colour stays in the box, marked, to be mended. */
async function colorTyped(typed) {
  const box = byId("target");
  const written = /^([\da-f]{3}){1,2}$/i.test(typed) ? `#${typed}` : typed;
  if (!written || written === history().now.written) {
    clearError();
    return written ? (box.ariaInvalid = false) : showTarget();
  }
  try {
    const { color } = await ask("/colors", { color: written });
    change({ target: color, written, name: /^[a-z -]+$/i.test(written) ? written.toLowerCase() : "" });
    box.ariaInvalid = false;
  } catch (error) {
    box.ariaInvalid = true;
    throw error;
  }
}

const colorwayOf = (color) => work.colorways.find((one) => one.color === color);
const isMistyped = () => byId("target").ariaInvalid === "true" && !history().now.cut_out;
const askToMend = () => showError(`“${byId("target").value}” is not a colour. Mend it, or click a swatch.`);

function addColorway() {
  const { target, name } = history().now;
  if (isMistyped()) return askToMend();
  if (target === "transparent") return remark("A colourway needs a solid colour.");
  if (colorwayOf(target)) return remark(`That colour is here already, as ${colorwayOf(target).name || target}.`);
  change(editColorways(null, { color: target, name }));
  byId("colorways").lastElementChild.scrollIntoView({ block: "nearest", inline: "nearest" });
}

async function renameColorway(color, box) {
  const made = { color, name: box.value.trim() };
  try {
    await ask("/colorways", { colorways: work.colorways.map((one) => (one.color === color ? made : one)) });
  } catch (error) {
    box.ariaInvalid = true;
    throw error;
  }
  box.ariaInvalid = false;
  change(editColorways(colorwayOf(color), made));
}

const actions = {
  colorClicked: queued(colorClicked),
  removeSteps: queued((at, count) => change({ steps: steps().toSpliced(at, count) })),
  useColor: queued(useColor),
  useColorway: queued((color) => {
    change({ target: color, written: color, name: colorwayOf(color).name, match: true, cut_out: false });
    showTarget();
  }),
  renameColorway: queued(renameColorway),
  removeColorway: queued((color) => colorwayOf(color) && change(editColorways(colorwayOf(color), null))),
};

/** Colours mean the same in any picture, as clicks do not. Pictures with choices of their own keep those. */
function useForAll() {
  const { edit, ...choices } = history().now;
  const others = work.files.filter((file) => !chosenFiles().includes(file));
  for (const { id } of others) historyOf(id).change({ ...choices, outside: choices.outside && !/\.svgz?$/i.test(id) });
  remark(`${counted(others.length, "more picture")} now ${others.length === 1 ? "has" : "have"} these choices.`);
  drawControls();
}

/** The download itself does not hold up the inputs that follow. */
function save(words, path, body, markSaved) {
  download(words, path, body).then((hasArrived) => {
    if (hasArrived) markSaved();
    drawControls();
  });
}

function savePicture() {
  if (isMistyped()) return askToMend();
  const markSaved = willSave([{ id: work.current }], []);
  save("Saving at full size…", `/pictures/${picture.number}/save`, request(history().now), markSaved);
}

function saveAll() {
  if (byId("colorways").querySelector("[aria-invalid=true]")) return showError("Mend the colourway's name that is marked, and save again.");
  if (isMistyped() && !work.colorways.length) return askToMend();
  const pictures = chosenFiles().map(({ id }) => ({ id, ...request(work.histories[id].now) }));
  const withColorways = (one) => (one.cut_out && work.colorways.length ? [{ ...one, cut_out: false }, one] : [one]);
  const body = { pictures: pictures.flatMap(withColorways), colorways: [...work.colorways] };
  save("Saving them all…", "/pictures/save-all", body, willSave(pictures, work.colorways));
}

async function fetchPicture(file, signal) {
  try {
    const opened = await ask("/pictures", { id: file.id }, signal);
    return [opened, await (await send(`/pictures/${opened.number}/original`, null, signal)).blob()];
  } catch (error) {
    if (error.status === 422) markUnreadable(file.id, error.message);
    throw error;
  }
}

function open(file) {
  return opening.run(async (signal) => {
    const [opened, original] = await whileOpening(fetchPicture(file, signal));
    await enqueue(async () => {
      signal.throwIfAborted();
      clearError();
      picture = { ...opened, id: file.id };
      addFiles([file]);
      historyOf(file.id);
      work.current = file.id;
      markUnreadable(file.id, "");
      byId("welcome").hidden = true;
      byId("picture-tools").hidden = byId("picture-status").hidden = byId("recolor-settings").disabled = false;
      byId("picture-name").textContent = picture.is_svg ? picture.name : `${picture.name}, ${picture.width} × ${picture.height}`;
      clearThumbnails();
      await viewer.showOriginal(picture, original);
      showTarget();
      if (picture.notes.length) remark(picture.notes.join(" "));
      draw();
      scrollToPicture(file.id);
    });
  });
}

/** Takes a picture out of the job. Its file stays. */
async function remove(id) {
  const isUnsaved = chosenFiles().some((file) => file.id === id) && !isSaved(id);
  if (isUnsaved && !confirm("This picture's result is not saved. Remove it?")) return;
  if (id === work.current) await openFirst(work.files.filter((file) => file.id !== id));
  if (id !== work.current) removeFile(id);
  drawControls();
}

/** Opens the first that can be read. What is wrong with those before it is said all the same. */
export async function openFirst(files) {
  const faults = [];
  for (const file of files) {
    try {
      await open(file);
      break;
    } catch (error) {
      if (error.status !== 422) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length) showError(faults.slice(0, MAX_NAMED).join("\n"));
}

async function openPalette(file) {
  const { colors, notes } = await ask("/palettes", { id: file.id });
  work.palette = { name: file.name, colors: [...new Set(colors)] };
  remark([`${file.name} has ${counted(colors.length, "colour")}.`, ...notes.map(capitalized)].join(" "));
  drawControls();
}

export async function take(files) {
  const isPalette = ({ path }) => PALETTE_FILE.test(path) || (files.length === 1 && PALETTE_IF_ALONE.test(path));
  const palettes = files.filter(isPalette);
  const others = files.filter((file) => !isPalette(file));
  if (palettes.length) await openPalette((await upload(palettes.slice(0, 1)))[0]);
  if (!others.length) return;
  const uploaded = await upload(others);
  const pictures = uploaded.filter(({ kind }) => kind === "picture");
  if (pictures.length > 1) addFiles(pictures);
  drawControls();
  await openFirst(pictures.length ? pictures : uploaded.slice(0, 1));
  const left = pictures.length ? uploaded.filter((file) => !pictures.includes(file)).map(({ name }) => name) : [];
  const more = left.length > MAX_NAMED ? `, and ${left.length - MAX_NAMED} more` : "";
  if (left.length) remark(`Left out, as not pictures: ${left.slice(0, MAX_NAMED).join(", ")}${more}.`);
}

export async function restore() {
  restoreWork();
  drawControls();
  if (work.current) await open(work.files.find(({ id }) => id === work.current));
}

const move = queued((direction) => {
  clearError();
  undoOrRedo(direction);
  showTarget();
  draw();
});

function keyPressed(event) {
  if (!picture || byId("recolor").hidden || isTyping()) return;
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  const direction = isCommand && directionOfKey(event);
  const sizing = !isCommand && { "[": -1, "]": 1 }[event.key];
  if (!direction && !sizing) return;
  event.preventDefault();
  if (direction) return move(direction);
  if (byId("brush-row").hidden) return enqueue(() => resize(sizing));
  byId("brush-size").valueAsNumber += 4 * sizing;
  drawControls();
}

function startColorControls() {
  const typed = () => byId("target").value.trim();
  const enter = (text) => enqueue(() => colorTyped(text));
  byId("picker").oninput = ({ target }) => actions.useColor(target.value, "", "picker");
  byId("target").onchange = () => enter(typed());
  byId("target").oninput = () => /^#?[\da-f]{6}$/i.test(typed()) && enter(typed());
  byId("close-palette").onclick = () => {
    work.palette = null;
    drawControls();
  };
  const set = queued(change);
  for (const name of SWITCHES) byId(name).onchange = ({ target }) => set({ [name]: target.checked });
  byId("tolerance").oninput = ({ target }) => (byId("tolerance-value").textContent = target.value);
  byId("tolerance").onchange = ({ target }) =>
    set({ tolerance: target.valueAsNumber === USUAL_TOLERANCE ? null : target.valueAsNumber }, "tolerance");
  byId("picture-format").onchange = ({ target }) => set({ format: target.value });
}

export function start(files) {
  viewer.start(draw);
  startPointing(queued(pointed));
  startColorControls();
  addFiles(files.filter(({ kind }) => kind === "picture"));
  drawList(open, remove);
  askBeforeLeaving(hasUnsavedWork);
  whenOpened("picture-file", take);
  whenOpened("palette-file", async (chosen) => openPalette((await upload(chosen))[0]));
  addEventListener("keydown", keyPressed);
  byId("undo").onclick = () => move("undo");
  byId("redo").onclick = () => move("redo");
  byId("tool").onchange = byId("brush-size").oninput = drawControls;
  byId("smaller").onclick = queued(() => resize(-1));
  byId("larger").onclick = queued(() => resize(1));
  byId("cut-out").onclick = queued(() => change({ cut_out: !history().now.cut_out }));
  byId("for-all").onclick = queued(useForAll);
  byId("add-colorway").onclick = queued(addColorway);
  byId("save-picture").onclick = queued(savePicture);
  byId("save-all").onclick = queued(saveAll);
}
