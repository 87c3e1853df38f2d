/** The middle of the table: its counters, and the cards that lie there. */
/** @import { Frame, Zone } from "./types.js" */
/** @import { Picking } from "./picking.js" */
import { h } from "preact";
import { cardArt, FACE_DOWN, keysOf, nameOf, sentence, sign, spoken } from "./card.js";
import { classes } from "./ui.js";

/** Cards that players laid lie on each one's side of the middle. @param {Frame} frame @param {number} seat */
function bearing({ view, screen }, seat) {
  const players = screen.players.length;
  const angle = (2 * Math.PI * (seat - (view.seat ?? 0))) / players;
  return { "--x": -Math.sin(angle).toFixed(3), "--y": Math.cos(angle).toFixed(3) };
}

/** @param {{ frame: Frame, zone: Zone, picking?: Picking }} props `picking` is left out away from the table */
export function Heap({ frame, zone, picking }) {
  const keys = keysOf(zone.cards);
  const cards = zone.cards.map((card, index) => {
    const seat = zone.seats[index];
    const by = frame.screen.players[seat]?.name;
    const action = frame.screen.actions.find((each) => each.target === card && each.target_zone === zone.key);
    const shared = {
      key: seat ?? keys[index],
      class: classes("card", index === zone.best && "best", action && "fits", action && picking?.armed === action.move && "picked"),
      style: by === undefined ? undefined : bearing(frame, seat),
      "data-card": picking && zone.size === null ? (frame.view.hand.includes(card) || by !== undefined && zone.cards.indexOf(card) < index ? `${card}@${seat}` : keys[index]) : undefined,
      "data-from": seat,
      "data-won-by": zone.past && zone.best !== null ? zone.seats[zone.best] : undefined,
      "data-stock": card === FACE_DOWN && zone.size !== null ? "" : undefined,
    };
    const face = frame.faces[card];
    const parts = [cardArt(face), by && h("span", { class: "by" }, by)];
    if (action && picking) return h("button", { ...shared, type: "button", onClick: () => picking.press(action) }, parts, h("span", { class: "unseen" }, spoken(action.label, frame.faces)));
    return h("span", { ...shared, role: "img", onClick: zone.size === null ? undefined : picking?.notYet, "aria-label": [by, nameOf(face)].filter(Boolean).join(": ") }, parts);
  });
  const ring = picking && zone.seats.length > 0 && frame.screen.players.length > 2;
  return h("div", { class: classes("heap", ring ? "ring" : zone.seats.length && "named", `heap-${zone.key}`), role: "group", "aria-label": zone.label },
    h("div", { class: "heap-cards" }, cards.length ? cards : h("span", { class: "card gap" })),
    !ring && h("span", { class: "heap-label" }, zone.label, zone.size !== null && h("b", null, ` ${zone.size}`)),
    zone.note && h("p", { class: "heap-note" }, sentence(zone.note, frame.faces)));
}

/** @param {{ frame: Frame, picking: Picking, lingering: boolean }} props */
export function Felt({ frame, picking, lingering }) {
  const { zones, rounds_are_deals } = frame.screen;
  const own = frame.view.seat;
  const past = zones.find((zone) => zone.past);
  const laid = zones.filter((zone) => !zone.past && zone.seats.length);
  // A reveal stays until the player lays a card. A trick is swept away after a moment.
  const answered = laid.some((zone) => own === null || zone.seats.includes(own) || zone.cards.some((card) => card !== FACE_DOWN));
  const showPast = past && (lingering || (!rounds_are_deals && !answered));
  const played = showPast ? [past] : laid;
  const others = zones.filter((zone) => !zone.past && !zone.seats.length && (zone.cards.length || zone.size !== null));
  // With a trick on the table there is no room for more, and what may be taken is raised anyway.
  const heaps = played.length ? played : others.filter((zone) => zone.key !== "takeable");
  return h("div", { class: "felt" }, heaps.map((zone) => h(Heap, { key: zone.seats.length ? "played" : zone.key, frame, zone, picking })));
}

/** @param {Frame} frame */
export const counters = ({ screen }) =>
  screen.counters.map(({ key, label, value, sign: suit }) =>
    h("span", { key, class: `pill pill-${key}` }, `${label} `, sign(suit), h("b", null, value)));
