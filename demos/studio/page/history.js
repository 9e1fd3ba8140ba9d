// Undo and redo.

const SAME_GESTURE = 700; // milliseconds

export class History {
  #past = [];
  #future = [];
  #gesture = { name: null, time: 0 };

  constructor(first) {
    this.now = first;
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

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /** Undoes a change that could not be used, without offering it again. */
  takeBack() {
    this.#move(this.#past, []);
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.now = from.pop();
    this.#gesture.name = null;
  }
}
