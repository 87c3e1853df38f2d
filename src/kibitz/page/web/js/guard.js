/**
 * The one rule against unmeant input. A tap, drag or key does not reach a control that has just appeared,
 * been uncovered, changed its meaning or moved under the finger, nor one that still waits for its answer.
 */

const MOMENT_MS = 400;
const CONTROLS = "button, a[href], summary, input, dialog";

/** @typedef {{ meaning: string, since: number, x: number, y: number, earlier: { until: number, x: number, y: number }[] }} Known */
/** The controls within reach. @type {Map<Element, Known>} */
let known = new Map();
/** Whether the finger or the space bar came down too soon. The click that follows is then dropped too. */
let beganTooSoon = false;

/** Preact uses an element again for another button, and a card is another move in each turn. @param {HTMLElement} control */
function meaningOf(control) {
  const name = control.getAttribute("aria-label") ?? control.textContent;
  if (!control.matches(".card, .offer")) return `${name}`;
  const board = control.closest("[data-n]");
  return `${name} ${board?.getAttribute("data-n")} ${Boolean(board?.querySelector(".asking"))}`;
}

/** Where the layout puts it, whatever scrolls or is animated. @param {HTMLElement} control */
function placeOf(control) {
  let [x, y] = [0, 0];
  for (let part = /** @type {Element | null} */ (control); part instanceof HTMLElement; part = part.offsetParent) {
    x += part.offsetLeft;
    y += part.offsetTop;
  }
  return { x, y };
}

function survey() {
  const [now, before] = [performance.now(), known];
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  known = new Map();
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(CONTROLS))) {
    if ((dialog && !dialog.contains(control)) || !control.getClientRects().length) continue;
    const [old, meaning, { x, y }] = [before.get(control), meaningOf(control), placeOf(control)];
    const earlier = old?.earlier.filter(({ until }) => now - until < MOMENT_MS) ?? [];
    if (old && (old.x !== x || old.y !== y)) earlier.push({ until: now, x: old.x, y: old.y });
    known.set(control, { meaning, since: old?.meaning === meaning ? old.since : now, x, y, earlier });
  }
}

/** @param {Event} event */
function isTooSoon(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!control) return false;
  if (control.closest("[aria-busy=true]")) return true;
  const seen = known.get(control);
  if (!seen) return false;
  if (event.timeStamp - seen.since < MOMENT_MS) return true;
  if (!(event instanceof MouseEvent) || event.type !== "pointerdown") return false;
  const box = control.getBoundingClientRect();
  return seen.earlier.some(({ until, x, y }) => {
    const [across, down] = [event.clientX - box.left + seen.x - x, event.clientY - box.top + seen.y - y];
    return event.timeStamp - until < MOMENT_MS && (across < 0 || across > box.width || down < 0 || down > box.height);
  });
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const presses = ["Enter", " "].includes(event.key);
  const types = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (!event.repeat) beganTooSoon = presses && !types && isTooSoon(event);
  const acts = event.key === " " ? event.target instanceof HTMLButtonElement : ["Enter", "Escape"].includes(event.key);
  if (acts && (event.repeat || beganTooSoon)) drop(event);
}

export function guardInput() {
  new MutationObserver(survey).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "open", "hidden", "aria-label", "data-n"] });
  addEventListener("resize", survey);
  document.addEventListener("keydown", onKey, true);
  document.addEventListener("pointerdown", (event) => (beganTooSoon = isTooSoon(event)) && event.stopImmediatePropagation(), true);
  document.addEventListener("pointercancel", () => (beganTooSoon = false), true);
  document.addEventListener("click", (event) => {
    if (beganTooSoon || isTooSoon(event)) drop(event);
    beganTooSoon = false;
  }, true);
}
