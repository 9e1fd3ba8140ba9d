// The picture on screen: zoom, the three views, and the pins.

import { byId, clamp, element, showBlob } from "./dom.js";

const MARGIN = 32;
const STEP = Math.SQRT2;
const [viewport, canvas] = [byId("viewport"), byId("canvas")];

let size = { width: 1, height: 1 };
let zoom = null; // null fits the picture to the window
const has = { result: false, selection: false };

export const view = () => canvas.dataset.view;
export const scale = () => canvas.offsetWidth / size.width;

function fittingZoom() {
  const [across, down] = [viewport.offsetWidth - MARGIN, viewport.offsetHeight - MARGIN];
  return Math.max(Math.min(across / size.width, down / size.height), 0.001);
}

function layOut() {
  const factor = zoom ?? fittingZoom();
  viewport.classList.toggle("fitted", zoom === null); // A scroll bar would take the room that the picture was fitted to.
  canvas.style.width = `${Math.floor(size.width * factor)}px`;
  canvas.style.height = `${Math.floor(size.height * factor)}px`;
  canvas.classList.toggle("enlarged", factor >= 3);
  byId("zoom-fit").textContent = `${Math.round(100 * factor)}%`;
}

/** The spot under the pointer, or else in the middle, stays where it is. */
function zoomBy(factor, pointer) {
  const [frame, before] = [viewport.getBoundingClientRect(), canvas.getBoundingClientRect()];
  const [x, y] = pointer ? [pointer.clientX, pointer.clientY] : [frame.x + frame.width / 2, frame.y + frame.height / 2];
  const fitting = fittingZoom();
  zoom = clamp((zoom ?? fitting) * factor, Math.min(fitting, 1), Math.max(fitting, 16));
  layOut();
  const after = canvas.getBoundingClientRect();
  viewport.scrollBy(
    after.x + ((x - before.x) / before.width) * after.width - x,
    after.y + ((y - before.y) / before.height) * after.height - y,
  );
}

function fit() {
  zoom = null;
  layOut();
}

export function place(mark, [x, y]) {
  mark.style.left = `${(100 * (x + 0.5)) / size.width}%`;
  mark.style.top = `${(100 * (y + 0.5)) / size.height}%`;
  return mark;
}

export const inside = (x, y) => [clamp(Math.floor(x), 0, size.width - 1), clamp(Math.floor(y), 0, size.height - 1)];

export function pointOf(event) {
  const box = canvas.getBoundingClientRect();
  return inside(((event.clientX - box.x) / box.width) * size.width, ((event.clientY - box.y) / box.height) * size.height);
}

function arrange() {
  canvas.dataset.view = document.querySelector("[name=view]:checked").value;
  canvas.classList.toggle("has-result", view() === "selection" ? has.selection : has.result);
  canvas.style.setProperty("--split", `${byId("split").value}%`);
  byId("after").hidden = !has.result || view() === "selection";
  byId("selected").hidden = !has.selection || view() === "compare";
  byId("tinted").hidden = !has.selection || view() !== "selection";
  byId("compare").hidden = view() !== "compare";
  byId("divider").hidden = view() !== "compare" || !has.result;
}

export async function showOriginal(picture, blob) {
  size = picture;
  showBlob(byId("before"), blob);
  byId("marks").setAttribute("viewBox", `-0.5 -0.5 ${size.width} ${size.height}`);
  viewport.hidden = false;
  canvas.ariaLabel = "Picture";
  clear();
  fit();
  await byId("before").decode().catch(() => {}); // A click reads its pixels. A huge one still shows if this fails.
}

export function showResult(blob) {
  showBlob(byId("after"), blob);
  has.result = true;
  arrange();
}

export function showSelection(blob) {
  for (const id of ["selected", "tinted"]) showBlob(byId(id), blob);
  has.selection = true;
  arrange();
}

export function clear() {
  has.result = has.selection = false;
  arrange();
}

/** Clicks and boxes are numbered as their chips are. */
export function showPins(steps) {
  const pins = steps.filter(({ kind }) => kind === "click" || kind === "box").map(({ kind, points, spares }, at) =>
    place(element("div", { class: `pin ${kind}${spares ? " spared" : ""}` }, `${at + 1}`), points[0]),
  );
  byId("pins").replaceChildren(...pins);
}

/** As hex, or null where the picture is transparent. */
export function colorAt([x, y]) {
  const [image, context] = [byId("before"), new OffscreenCanvas(1, 1).getContext("2d")];
  const factor = image.naturalWidth / size.width;
  context.drawImage(image, Math.floor(x * factor), Math.floor(y * factor), 1, 1, 0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return alpha ? `#${[red, green, blue].map((value) => value.toString(16).padStart(2, "0")).join("")}` : null;
}

function keyPressed(event) {
  if (event.ctrlKey || event.metaKey) return;
  if (event.key === "+" || event.key === "=") zoomBy(STEP);
  else if (event.key === "-") zoomBy(1 / STEP);
  else if (event.key === "0") fit();
}

function startDivider() {
  const divider = byId("divider");
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onclick = (event) => event.stopPropagation();
  divider.onpointermove = (event) => {
    if (!divider.hasPointerCapture(event.pointerId)) return;
    byId("split").value = (100 * pointOf(event)[0]) / size.width;
    arrange();
  };
  byId("split").oninput = arrange;
}

export function start(viewChanged) {
  canvas.addEventListener("keydown", keyPressed);
  const wheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // A pinch on a touchpad also comes with Ctrl.
    event.preventDefault();
    zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 100), event);
  };
  viewport.addEventListener("wheel", wheel, { passive: false });
  byId("zoom-in").onclick = () => zoomBy(STEP);
  byId("zoom-out").onclick = () => zoomBy(1 / STEP);
  byId("zoom-fit").onclick = fit;
  byId("view").onchange = () => {
    arrange();
    viewChanged();
  };
  new ResizeObserver(layOut).observe(viewport);
  startDivider();
}
