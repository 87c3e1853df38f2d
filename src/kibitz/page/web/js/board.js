/** A match as it is played or replayed: rivals around the felt, and the hand below. */
/** @import { ComponentChildren } from "preact" */
/** @import { Frame, Marks, Seat } from "./types.js" */
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sentence, spoken } from "./card.js";
import { counters, Felt } from "./felt.js";
import { Hand } from "./hand.js";
import { useKeys } from "./keys.js";
import { fly } from "./motion.js";
import { Offers } from "./offers.js";
import { usePicking } from "./picking.js";
import { Plate } from "./seat.js";
import { _ } from "./words.js";

const MOST_ON_A_SIDE = 3;
const NARROW_PX = 576;
const LINES_IN_VIEW = 60;

/** Rivals in the order of play: up the left side, along the top, down the right. @param {number[]} rivals @param {boolean} roomy */
function sides(rivals, roomy) {
  const each = !roomy ? 0 : Math.min(MOST_ON_A_SIDE, Math.floor((rivals.length + 1) / 3));
  return { left: rivals.slice(0, each), top: rivals.slice(each, rivals.length - each), right: rivals.slice(rivals.length - each) };
}

/** @param {Frame} frame */
export const logLines = ({ log, faces }) =>
  log.filter((entry) => entry.prose).slice(-LINES_IN_VIEW).reverse().map((entry) => h("li", { key: entry.n }, sentence(entry.prose, faces)));

/**
 * @param {{ frame: Frame, seats?: Seat[], lingering: boolean, pending: string | null, extras?: ComponentChildren,
 *   controls?: ComponentChildren, coach?: ComponentChildren, marks?: Marks, play: (move: string) => void, tell: (told: string | import("./types.js").Told) => void }} props
 * `extras` join the counters, `controls` take the place of the offers, and `coach` is its panel.
 */
export function Board({ frame, seats, lingering, pending, extras, controls, coach, marks, play, tell }) {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const flown = useRef({ places: new Map(), news: /** @type {Frame["news"]} */ ([]) });
  const picking = usePicking(frame, play, tell, pending);
  const { view, screen, faces, news } = frame;
  useKeys(ref, picking, frame);

  useLayoutEffect(() => {
    const fresh = flown.current.news === news ? [] : news;
    if (ref.current) flown.current = { places: fly(ref.current, flown.current.places, fresh, view.seat), news };
  }, [frame, lingering]);

  const near = view.seat ?? Math.max(0, seats?.findIndex(({ place }) => place === 0) ?? 0) % screen.players.length;
  const rivals = screen.players.slice(1).map((_player, step) => (near + 1 + step) % screen.players.length);
  /** @param {number} number */
  const plate = (number) => h(Plate, { key: number, frame, number, seats, picking });
  // On a phone, only a trick is narrow enough to leave room for seats beside it.
  const roomy = innerWidth >= NARROW_PX || screen.zones.some((zone) => zone.key === "trick");
  const latest = frame.log.findLast((entry) => entry.prose && entry.type !== "round_over");
  const announced = [...news.map((entry) => entry.prose), screen.prompt].map((prose) => spoken(prose, faces));

  return h("div", { ref, class: "board", "data-n": frame.n, "data-players": screen.players.length },
    coach,
    h("div", { class: "play" },
      h("div", { class: "pills" }, counters(frame), extras),
      h("div", { class: "arena" },
        Object.entries(sides(rivals, roomy)).map(([side, numbers]) => h("div", { class: `side ${side}` }, numbers.map(plate))),
        h(Felt, { frame, picking, lingering })),
      h("p", { class: "ticker", "aria-hidden": "true" }, h("span", null, sentence(latest?.prose ?? null, faces))),
      h("div", { class: "near" }, plate(near), controls ?? h(Offers, { frame, picking, pending, marks })),
      view.seat !== null && h(Hand, { frame, picking, pending, marks })),
    h("section", { class: "log", tabIndex: 0, "aria-label": _("What happened") }, h("ol", null, logLines(frame))),
    h("div", { class: "unseen", role: "status" }, announced.join(" ").trim()));
}
