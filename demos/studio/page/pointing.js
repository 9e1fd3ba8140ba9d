// Clicks, boxes and brush strokes on the picture, by mouse, finger or keyboard.

import { ARROWS } from "./arrow-keys.js";
import { byId } from "./dom.js";
import { inside, place, pointOf, scale } from "./viewer.js";

const MIN_DRAG = 8; // screen pixels. A hand that moves less meant to click.
const [canvas, crosshair] = [byId("canvas"), byId("crosshair")];

let cursor = null; // the keyboard's point
let drag = null; // the box or stroke that is being made: { points, spares }
let wasDrag = false;

const hasBrush = () => canvas.dataset.tool === "brush";
/** The brush keeps its size on screen, so zooming in makes it finer. */
const brushSize = () => Math.max(1, Math.round(byId("brush-size").valueAsNumber / scale()));
const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY) * scale();
const corners = (points) => [Math.min, Math.max].map((pick) => [0, 1].map((axis) => pick(points[0][axis], points.at(-1)[axis])));
const isBox = () => drag && !hasBrush() && distance(drag.points[0], drag.points.at(-1)) >= MIN_DRAG;

/** The tool is "click", "brush", or "color" where only colours can be chosen. */
export function setTool(tool) {
  canvas.dataset.tool = tool;
  canvas.style.setProperty("--brush", `${byId("brush-size").value}px`);
}

function drawDrag() {
  let outline = "";
  if (drag && hasBrush()) outline = `M${[drag.points[0], ...drag.points].join("L")}`;
  else if (isBox()) {
    const [[left, top], [right, bottom]] = corners(drag.points);
    outline = `M${left},${top}H${right}V${bottom}H${left}Z`;
  }
  byId("drag").setAttribute("d", outline);
  byId("drag").style.setProperty("--size", `${brushSize()}px`);
  byId("drag").classList.toggle("spared", Boolean(drag?.spares));
}

function extendDrag(point) {
  if (drag && distance(point, drag.points.at(-1)) >= 2) drag.points.push(point);
  drawDrag();
}

function cancelDrag() {
  drag = null;
  drawDrag();
}

/** Returns whether it made a step. */
function finishDrag(pointed, withShift) {
  const stroke = drag && hasBrush() && { kind: "stroke", points: drag.points, size: brushSize() };
  const step = stroke || (isBox() && { kind: "box", points: corners(drag.points) });
  if (step) pointed(step, withShift || drag.spares);
  cancelDrag();
  return Boolean(step);
}

function keyPressed(event, pointed) {
  if (event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) {
    const step = Math.max(1, Math.round((event.shiftKey ? 50 : 10) / scale()));
    cursor = inside(...cursor.map((at, axis) => at + step * ARROWS[event.key][axis]));
    place(crosshair, cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    canvas.ariaLabel = `Picture, at ${cursor.join(", ")}`;
    extendDrag(cursor);
  } else if (event.key === "Enter" || event.key === " ") {
    if (hasBrush()) drag ??= { points: [cursor], spares: false };
    if (!finishDrag(pointed, event.shiftKey)) pointed({ kind: "click", points: [cursor] }, event.shiftKey);
  } else if (event.key.toLowerCase() === "d" && canvas.dataset.tool !== "color") drag = { points: [cursor], spares: false };
  else if (event.key === "Escape") return cancelDrag();
  else return;
  crosshair.hidden = false;
  event.preventDefault();
}

/** `pointed` takes a step in the picture's own pixels, and whether Shift was down. */
export function startPointing(pointed) {
  canvas.onpointerdown = (event) => {
    wasDrag = false;
    crosshair.hidden = true;
    if (!event.isPrimary) return cancelDrag(); // Two fingers move the picture.
    if (event.button || event.target.id === "divider" || canvas.dataset.tool === "color") return;
    canvas.setPointerCapture(event.pointerId);
    drag = { points: [pointOf(event)], spares: event.shiftKey };
    drawDrag();
  };
  canvas.onpointermove = (event) => {
    place(byId("brush"), pointOf(event));
    if (canvas.hasPointerCapture(event.pointerId)) extendDrag(pointOf(event));
  };
  canvas.onpointerup = (event) => {
    const wasCancelled = !drag && canvas.dataset.tool !== "color";
    wasDrag = finishDrag(pointed, event.shiftKey) || wasCancelled;
  };
  canvas.onpointercancel = cancelDrag;
  canvas.onclick = (event) => {
    cursor = pointOf(event);
    if (!wasDrag) pointed({ kind: "click", points: [cursor] }, event.shiftKey);
  };
  canvas.onkeydown = (event) => keyPressed(event, pointed);
  canvas.onfocus = () => {
    cursor = inside(...(cursor ?? [canvas.offsetWidth, canvas.offsetHeight].map((side) => side / scale() / 2)));
    place(crosshair, cursor).hidden = !canvas.matches(":focus-visible");
  };
  canvas.onblur = () => (crosshair.hidden = true);
}
