// The picture on screen: zoom, the three views, pins, and pointing by mouse or keyboard.

import { byId, element, showBlob } from "./dom.js";

const MARGIN = 32;
const STEP = Math.SQRT2;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [viewport, canvas] = [byId("viewport"), byId("canvas")];

let size = { width: 1, height: 1 };
let zoom = null; // null fits the picture to the window
let cursor = [0, 0];
const has = { result: false, selection: false };

export const view = () => canvas.dataset.view;
const clamped = (value, least, most) => Math.min(Math.max(value, least), most);

function fittingZoom() {
  const [across, down] = [viewport.offsetWidth - MARGIN, viewport.offsetHeight - MARGIN];
  return Math.max(Math.min(across / size.width, down / size.height), 0.001);
}

function layOut() {
  const scale = zoom ?? fittingZoom();
  canvas.style.width = `${Math.floor(size.width * scale)}px`;
  canvas.style.height = `${Math.floor(size.height * scale)}px`;
  canvas.classList.toggle("enlarged", scale >= 3);
  byId("zoom-fit").textContent = `${Math.round(100 * scale)}%`;
}

/** The spot under the pointer, or else in the middle, stays where it is. */
function zoomBy(factor, pointer) {
  const [frame, before] = [viewport.getBoundingClientRect(), canvas.getBoundingClientRect()];
  const [x, y] = pointer ? [pointer.clientX, pointer.clientY] : [frame.x + frame.width / 2, frame.y + frame.height / 2];
  const fitting = fittingZoom();
  zoom = clamped((zoom ?? fitting) * factor, Math.min(fitting, 1), Math.max(fitting, 16));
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

function place(mark, [x, y]) {
  mark.style.left = `${(100 * (x + 0.5)) / size.width}%`;
  mark.style.top = `${(100 * (y + 0.5)) / size.height}%`;
  return mark;
}

const inside = (x, y) => [clamped(Math.floor(x), 0, size.width - 1), clamped(Math.floor(y), 0, size.height - 1)];

function pointOf(event) {
  const box = canvas.getBoundingClientRect();
  return inside(((event.clientX - box.x) / box.width) * size.width, ((event.clientY - box.y) / box.height) * size.height);
}

function arrange() {
  canvas.dataset.view = document.querySelector("[name=view]:checked").value;
  canvas.classList.toggle("has-result", view() === "selection" ? has.selection : has.result);
  canvas.style.setProperty("--split", `${byId("split").value}%`);
  byId("after").hidden = !has.result || view() === "selection";
  byId("selected").hidden = !has.selection || view() !== "selection";
  byId("compare").hidden = view() !== "compare";
  byId("divider").hidden = view() !== "compare" || !has.result;
}

export function showOriginal(picture, blob) {
  size = picture;
  cursor = inside(size.width / 2, size.height / 2);
  showBlob(byId("before"), blob);
  byId("selected").src = byId("before").src;
  viewport.hidden = false;
  canvas.ariaLabel = "Picture";
  clear();
  fit();
}

export function showResult(blob) {
  showBlob(byId("after"), blob);
  has.result = true;
  arrange();
}

export function showSelection(blob) {
  const { dataset, style } = byId("selected");
  URL.revokeObjectURL(dataset.mask);
  dataset.mask = URL.createObjectURL(blob);
  style.maskImage = `url(${dataset.mask})`;
  has.selection = true;
  arrange();
}

export function clear() {
  has.result = has.selection = false;
  arrange();
}

export function showPins(chosen, spared) {
  const pins = (points, kind, sign) => points.map((point, n) => place(element("div", { class: kind }, sign(n)), point));
  byId("pins").replaceChildren(...pins(chosen, "pin", (n) => `${n + 1}`), ...pins(spared, "pin spared", () => "−"));
}

/** As hex, or null where the picture is transparent. */
export function colorAt([x, y]) {
  const [image, context] = [byId("before"), new OffscreenCanvas(1, 1).getContext("2d")];
  const scale = image.naturalWidth / size.width;
  context.drawImage(image, Math.floor(x * scale), Math.floor(y * scale), 1, 1, 0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return alpha ? `#${[red, green, blue].map((value) => value.toString(16).padStart(2, "0")).join("")}` : null;
}

function keyPressed(event, pointed) {
  if (event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) {
    const step = Math.max(1, Math.round(((event.shiftKey ? 50 : 10) * size.width) / canvas.offsetWidth));
    cursor = inside(...cursor.map((at, axis) => at + step * ARROWS[event.key][axis]));
    place(byId("crosshair"), cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    canvas.ariaLabel = `Picture, at ${cursor.join(", ")}`;
  } else if (event.key === "Enter" || event.key === " ") pointed(cursor, event.shiftKey);
  else if (event.key === "+" || event.key === "=") zoomBy(STEP);
  else if (event.key === "-") zoomBy(1 / STEP);
  else if (event.key === "0") fit();
  else return;
  byId("crosshair").hidden = false;
  event.preventDefault();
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

/** `pointed` takes a point in the picture's own pixels, and whether Shift was down. */
export function start(pointed, viewChanged) {
  canvas.onclick = (event) => {
    byId("crosshair").hidden = true;
    pointed((cursor = pointOf(event)), event.shiftKey);
  };
  canvas.onkeydown = (event) => keyPressed(event, pointed);
  canvas.onfocus = () => (place(byId("crosshair"), cursor).hidden = !canvas.matches(":focus-visible"));
  canvas.onblur = () => (byId("crosshair").hidden = true);
  const wheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // A pinch on a touchpad also comes with Ctrl.
    event.preventDefault();
    zoomBy(Math.exp(-clamped(event.deltaY, -30, 30) / 100), event);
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
