// A row of swatches, tiles or cards is one stop for Tab, and the arrows move within it.

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GROUP = "[role=toolbar], #cards";
const buttonsIn = (group) => [...group.querySelectorAll("button")];

/** The stop is the button in use, or else the chosen one, or else the first. */
export function updateTabStop(group) {
  if (!group.matches(GROUP)) return;
  const buttons = buttonsIn(group);
  const stop = group.querySelector(":focus") ?? group.querySelector("[aria-pressed=true]") ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

function keyPressed(event) {
  const group = event.target.closest?.(GROUP);
  if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
  const buttons = buttonsIn(group);
  const at = buttons.indexOf(event.target);
  const columns = getComputedStyle(group).gridTemplateColumns.split(" ").length;
  const targets = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns };
  const target = { ...targets, Home: 0, End: buttons.length - 1 }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  buttons[target]?.focus();
  updateTabStop(group);
}

export const startArrowKeys = () => addEventListener("keydown", keyPressed);
