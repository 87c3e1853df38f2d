/** The player's own cards: fanned, in as many rows as it takes for each to be hit. */
/** @import { Frame, Marks } from "./types.js" */
/** @import { Picking } from "./picking.js" */
import { h } from "preact";
import { useRef } from "preact/hooks";
import { cardArt, keysOf, nameOf } from "./card.js";
import { prefs } from "./device.js";
import { classes, useWidth } from "./ui.js";
import { _ } from "./words.js";

// The part of a covered card that must show, in card widths, and the most that does.
const LEAST_STEP = 0.45;
const MOST_STEP = 0.92;
const DRAG_BEGINS_PX = 12;
const THROW_PX = 60;

/** @param {number} count @param {number} room */
function layout(count, room) {
  const scale = prefs.largeCards ? 1.3 : 1;
  const full = scale * Math.max(54, Math.min(room / 4.8, 48 + innerHeight / 16, 124));
  const width = count > 9 ? Math.max(0.84 * full, Math.min(full, room / (1 + count * LEAST_STEP))) : full;
  const rows = Math.ceil(count / Math.max(1, Math.floor((room - width) / (width * LEAST_STEP)) + 1));
  const across = Math.ceil(count / rows);
  return { width, across, step: Math.min(width * MOST_STEP, (room - width) / Math.max(1, across - 1)) };
}

/** @param {{ frame: Frame, picking: Picking, pending: string | null, marks?: Marks }} props */
export function Hand({ frame, picking, pending, marks }) {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const dragged = useRef(false);
  const { hand } = frame.view;
  const { width, across, step } = layout(hand.length, useWidth(ref) - 20);
  const onItsWay = frame.screen.actions.find((action) => action.move === pending)?.cards ?? [];

  /** @param {PointerEvent} down @param {number} place */
  function drag(down, place) {
    const card = /** @type {HTMLElement} */ (down.currentTarget);
    dragged.current = false;
    card.setPointerCapture(down.pointerId);
    card.onpointermove = (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      dragged.current ||= Math.hypot(x, y) > DRAG_BEGINS_PX;
      if (dragged.current) card.style.translate = `${x}px ${y}px`;
    };
    card.onpointerup = card.onpointercancel = (event) => {
      card.onpointermove = card.onpointerup = card.onpointercancel = null;
      card.style.translate = "";
      if (event.type !== "pointerup" || !dragged.current) return;
      // An unsteady tap wanders a little, and is a tap all the same.
      const wandered = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < THROW_PX / 2;
      if (down.clientY - event.clientY > THROW_PX) picking.tap(place, true);
      else if (wandered) picking.tap(place);
    };
  }

  const keys = keysOf(hand);
  /** @param {number} place @param {number} lean from -1 at the row's left end to 1 at its right */
  function card(place, lean) {
    const fits = picking.fits(place);
    const picked = picking.picked.includes(place);
    const [best, faulty] = [marks?.best, marks?.faulty].map((cards) => keysOf(cards ?? []).includes(keys[place]));
    return h("button", {
      key: keys[place],
      type: "button",
      class: classes("card", fits ? "fits" : picking.asksForCards && "dull", picked && "picked", onItsWay.includes(hand[place]) && "pending", best ? "best" : faulty && "faulty"),
      style: { "--lean": lean },
      "data-card": keys[place],
      "aria-pressed": frame.screen.combines || picked ? picked : undefined,
      "aria-description": best ? _("the coach's choice") : fits ? picking.hint(place) ?? _("can be played") : undefined,
      title: picking.hint(place) ?? undefined,
      onPointerDown: (/** @type {PointerEvent} */ event) => event.button === 0 && drag(event, place),
      onClick: (/** @type {MouseEvent} */ event) => (dragged.current && event.detail) || picking.tap(place),
      onContextMenu: (/** @type {Event} */ event) => event.preventDefault(),
    }, cardArt(frame.faces[hand[place]]), h("span", { class: "unseen" }, nameOf(frame.faces[hand[place]])));
  }

  const rows = [];
  for (let first = 0; first < hand.length; first += across) {
    const count = Math.min(across, hand.length - first);
    const cards = Array.from({ length: count }, (_card, at) => card(first + at, (2 * at - count + 1) / Math.max(6, count - 1)));
    rows.push(h("div", { class: "hand-row" }, cards));
  }
  const style = { "--card": `${width}px`, "--step": `${step}px` };
  return h("div", { ref, class: "hand", role: "group", "aria-label": _("Your hand"), style }, rows);
}
