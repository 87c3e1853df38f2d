/** The middle of the table: its counters, and the cards that lie there. */
/** @import { Frame, Zone } from "./types.js" */
/** @import { Picking } from "./picking.js" */
import { h } from "preact";
import { cardArt, FACE_DOWN, keysOf, nameOf, sentence, sign, spoken } from "./card.js";
import { prefs } from "./device.js";
import { fitHeaps, fitTrick, isWide, useFit } from "./fit.js";
import { classes } from "./ui.js";

const NOTE_PX = 64;

/** Each seat has its place from the first card on, so that no card moves as others come. @param {Frame} frame @param {Zone} zone */
function places({ screen: { players } }, zone) {
  const first = ["trick", "last_trick"].includes(zone.key) || zone.best !== null ? zone.seats[0] : 0;
  const waiting = [...players.keys()].map((step) => (first + step) % players.length).filter((seat) => !zone.seats.includes(seat));
  return { waiting, orderOf: (/** @type {number} */ seat) => (seat - first + players.length) % players.length };
}

/** @param {{ frame: Frame, zone: Zone, picking?: Picking, bySeat?: boolean }} props `picking` is left out away from the table. `bySeat` gives each seat a place */
export function Heap({ frame, zone, picking, bySeat }) {
  const keys = keysOf(zone.cards);
  const { waiting, orderOf } = places(frame, zone);
  /** A small card has no room for the "(you)" after a name. @param {number} seat */
  const caption = (seat) => h("span", { class: "by" }, frame.screen.players[seat].name.replace(seat === frame.view.seat ? / \(\S+\)$/ : "", ""));
  const cards = zone.cards.map((card, index) => {
    const seat = zone.seats[index];
    const by = frame.screen.players[seat]?.name;
    const action = frame.screen.actions.find((each) => each.target === card && each.target_zone === zone.key);
    const shared = {
      key: seat ?? keys[index],
      class: classes("card", index === zone.best && "best", action && "fits", action && picking?.armed === action.move && "picked"),
      style: bySeat ? { order: orderOf(seat) } : undefined,
      "data-card": picking && zone.size === null ? (frame.view.hand.includes(card) || by !== undefined && zone.cards.indexOf(card) < index ? `${card}@${seat}` : keys[index]) : undefined,
      "data-from": seat,
      "data-won-by": zone.past && zone.best !== null ? zone.seats[zone.best] : undefined,
      "data-stock": card === FACE_DOWN && zone.size !== null ? "" : undefined,
    };
    const face = frame.faces[card];
    const parts = [cardArt(face), by && caption(seat)];
    if (action && picking) return h("button", { ...shared, type: "button", onClick: () => picking.press(action) }, parts, h("span", { class: "unseen" }, spoken(action.label, frame.faces)));
    return h("span", { ...shared, role: "img", onClick: zone.size === null ? undefined : picking?.notYet, "aria-label": [by, nameOf(face)].filter(Boolean).join(": ") }, parts);
  });
  const gaps = bySeat && waiting.map((seat) =>
    h("span", { key: `gap ${seat}`, class: "place", style: { order: orderOf(seat) }, "aria-hidden": "true" }, caption(seat)));
  return h("div", { class: classes("heap", (bySeat || zone.seats.length) && "named", `heap-${zone.key}`), role: "group", "aria-label": zone.label },
    h("div", { class: "heap-cards" }, cards.length || bySeat ? cards : h("span", { class: "card gap" }), gaps),
    !bySeat && h("span", { class: "heap-label" }, zone.label, zone.size !== null && h("b", null, ` ${zone.size}`)),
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
  const others = zones.filter((zone) => !zone.past && !zone.seats.length && (zone.cards.length || zone.size !== null));
  // An empty felt shows where the cards will lie, unless that depends on who leads.
  const awaited = others.length ? [] : zones.filter((zone) => !zone.past && zone.key !== "trick").slice(0, 1);
  const played = showPast ? [past] : laid.length ? laid : awaited;
  // With a trick on the table there is no room for more, and what may be taken is raised anyway.
  const heaps = played.length ? played : others.filter((zone) => zone.key !== "takeable");
  const ref = useFit(({ width, height }) => {
    const most = prefs.largeCards ? 170 : 130;
    if (!played.length) return fitHeaps({ width, height }, heaps.map((zone) => zone.cards.length), most);
    // As in table.css, a note stands beside the cards on a wide felt, and else below them.
    const room = !played[0].note ? { width, height } : isWide({ width, height }) ? { width: width / 2, height } : { width, height: height - NOTE_PX };
    return fitTrick(room, Math.max(frame.screen.players.length, played[0].cards.length), most);
  });
  return h("div", { ref, class: "felt" }, heaps.map((zone) => h(Heap, { key: played.length ? "played" : zone.key, frame, zone, picking, bySeat: played.length > 0 })));
}

/** @param {Frame} frame */
export const counters = ({ screen }) =>
  screen.counters.map(({ key, label, value, sign: suit }) =>
    h("span", { key, class: `pill counter pill-${key}` }, h("span", null, `${label} `), h("b", null, sign(suit), value)));
