/** The player's own cards: in as many rows as it takes for each to be hit. */
/** @import { Frame, Marks } from "./types.js" */
/** @import { Picking } from "./picking.js" */
import { h } from "preact";
import { useRef } from "preact/hooks";
import { cardArt, keysOf, nameOf } from "./card.js";
import { prefs } from "./device.js";
import { fitHand, useFit } from "./fit.js";
import { classes } from "./ui.js";
import { _ } from "./words.js";

const DRAG_BEGINS_PX = 12;
const THROW_PX = 60;

/** @param {{ frame: Frame, picking: Picking, pending: string | null, marks?: Marks }} props */
export function Hand({ frame, picking, pending, marks }) {
  const dragged = useRef(false);
  const { hand } = frame.view;
  const ref = useFit((room) => fitHand(room, hand.length, prefs.largeCards ? 170 : 130));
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
  /** @param {number} place */
  function card(place) {
    const fits = picking.fits(place);
    const picked = picking.picked.includes(place);
    const [best, faulty] = [marks?.best, marks?.faulty].map((cards) => keysOf(cards ?? []).includes(keys[place]));
    return h("button", {
      key: keys[place],
      type: "button",
      class: classes("card", fits ? "fits" : picking.asksForCards && "dull", picked && "picked", onItsWay.includes(hand[place]) && "pending", best ? "best" : faulty && "faulty"),
      "data-card": keys[place],
      "aria-pressed": frame.screen.combines || picked ? picked : undefined,
      "aria-description": best ? _("the coach's choice") : fits ? picking.hint(place) ?? _("can be played") : undefined,
      title: picking.hint(place) ?? undefined,
      onPointerDown: (/** @type {PointerEvent} */ event) => event.button === 0 && drag(event, place),
      onClick: (/** @type {MouseEvent} */ event) => (dragged.current && event.detail) || picking.tap(place),
      onContextMenu: (/** @type {Event} */ event) => event.preventDefault(),
    }, cardArt(frame.faces[hand[place]]), h("span", { class: "unseen" }, nameOf(frame.faces[hand[place]])));
  }

  return h("div", { ref, class: "hand", role: "group", "aria-label": _("Your hand") }, h("div", { class: "hand-cards" }, [...hand.keys()].map(card)));
}
