// Undo and redo.

const KEPT_STEPS = 50; // in each direction, over a reload
const SAME_GESTURE = 700; // milliseconds

/** What a key means while Ctrl or Cmd is down: "undo", "redo" or nothing. */
export const directionOfKey = (event) => ({ z: event.shiftKey ? "redo" : "undo", y: "redo" })[event.key.toLowerCase()];

export class History {
  #past = [];
  #future = [];
  #gesture = { name: null, time: 0 };

  constructor(first) {
    this.now = first;
  }

  /** Makes a history again from its JSON. */
  static from({ past, now, future }) {
    const history = new History(now);
    [history.#past, history.#future] = [past, future];
    return history;
  }

  toJSON() {
    return { past: this.#past.slice(-KEPT_STEPS), now: this.now, future: this.#future.slice(-KEPT_STEPS) };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Quick changes with the same `gesture`, as when a slider is dragged, are one step. */
  change(changes, gesture = null) {
    const goesOn = gesture && gesture === this.#gesture.name && Date.now() - this.#gesture.time < SAME_GESTURE;
    if (!goesOn) this.#past.push(this.now);
    this.#gesture = { name: gesture, time: Date.now() };
    this.#future = [];
    this.now = { ...this.now, ...changes };
  }

  /** Replaces every state, also those to undo and redo, by what `change` makes of it. */
  rewrite(change) {
    [this.#past, this.now, this.#future] = [this.#past.map(change), change(this.now), this.#future.map(change)];
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /** Undoes a change that could not be used, without offering it again. */
  revert() {
    this.#move(this.#past, []);
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.now = from.pop();
    this.#gesture.name = null;
  }
}
