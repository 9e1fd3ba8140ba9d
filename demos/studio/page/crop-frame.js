// A frame that is dragged over a photo, or moved with the arrow keys. It is [left, top, width, height], in fractions of the photo.

import { ARROWS } from "./arrow-keys.js";
import { clamp } from "./dom.js";

const KEY_STEP = 0.03;

export const placeOf = ([left, top, width, height]) => ({ "--left": left, "--top": top, "--width": width, "--height": height });

/** The same frame about another middle, as near as the photo allows. */
export function centred([, , width, height], x, y) {
  const start = (middle, length) => clamp(middle - length / 2, 0, Math.max(1 - length, 0));
  return [start(x, width), start(y, height), width, height];
}

export const middleOf = ([left, top, width, height]) => [left + width / 2, top + height / 2];

export class CropFrame {
  #box;
  #dragOffset = null;
  frame = [0, 0, 1, 1];

  /** `box` holds the photo and a .frame. `moved` is given the frame when it is let go. */
  constructor(box, moved) {
    this.#box = box;
    box.onpointerdown = (event) => {
      if (event.target.closest("button")) return;
      const [[x, y], middle] = [this.#pointOf(event), middleOf(this.frame)];
      this.#dragOffset = event.target.matches(".frame") ? [middle[0] - x, middle[1] - y] : [0, 0];
      box.setPointerCapture(event.pointerId);
      this.#follow(event);
    };
    box.onpointermove = (event) => this.#dragOffset && this.#follow(event);
    box.onlostpointercapture = () => {
      this.#dragOffset = null;
      return moved(this.frame);
    };
    box.querySelector(".frame").onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      this.#draw(centred(this.frame, ...middleOf(this.frame).map((at, side) => at + KEY_STEP * ARROWS[event.key][side])));
      return moved(this.frame);
    };
  }

  show(frame) {
    if (!this.#dragOffset) this.#draw(frame);
  }

  #draw(frame) {
    this.frame = frame;
    for (const entry of Object.entries(placeOf(frame))) this.#box.querySelector(".frame").style.setProperty(...entry);
  }

  #pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#box.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  #follow(event) {
    this.#draw(centred(this.frame, ...this.#pointOf(event).map((at, side) => at + this.#dragOffset[side])));
  }
}
