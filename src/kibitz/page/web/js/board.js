/** A match as it is played or replayed: the seats, the felt, and the hand below. table.css gives each its area. */
/** @import { ComponentChildren } from "preact" */
/** @import { Frame, Marks, Seat, Told } from "./types.js" */
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sentence, spoken } from "./card.js";
import { counters, Felt } from "./felt.js";
import { useMedia } from "./fit.js";
import { Hand } from "./hand.js";
import { useKeys } from "./keys.js";
import { fly } from "./motion.js";
import { Offers } from "./offers.js";
import { usePicking } from "./picking.js";
import { sheet } from "./results.js";
import { Plate } from "./seat.js";
import { classes, Notice } from "./ui.js";
import { _ } from "./words.js";

const LINES_IN_VIEW = 60;
// The same sizes as in table.css.
const TALL = "(min-height: 44rem)";
const WIDE = "(min-width: 62rem) and (min-height: 34.01rem)";

/** @param {Frame} frame */
export const logLines = ({ log, faces }) =>
  log.filter((entry) => entry.prose).slice(-LINES_IN_VIEW).reverse().map((entry) => h("li", { key: entry.n }, sentence(entry.prose, faces)));

/**
 * @param {{ frame: Frame, seats?: Seat[], lingering: boolean, pending: string | null, extras?: ComponentChildren,
 *   controls?: ComponentChildren, coach?: ComponentChildren, marks?: Marks, notice?: Parameters<typeof Notice>[0]["notice"],
 *   play: (move: string) => void, tell: (told: string | Told) => void }} props
 * `extras` join the counters, `controls` take the place of the offers, `coach` is its panel, and a `notice` shows in place of the prompt.
 */
export function Board({ frame, seats, lingering, pending, extras, controls, coach, marks, notice, play, tell }) {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const flown = useRef({ places: new Map(), news: /** @type {Frame["news"]} */ ([]) });
  const picking = usePicking(frame, play, tell, pending);
  const { view, screen, faces, news } = frame;
  const [tall, wide] = [useMedia(TALL), useMedia(WIDE)];
  useKeys(ref, picking, frame);

  useLayoutEffect(() => {
    const fresh = flown.current.news === news ? [] : news;
    if (ref.current) flown.current = { places: fly(ref.current, flown.current.places, fresh, view.seat), news };
  }, [frame, lingering]);

  const near = view.seat ?? Math.max(0, seats?.findIndex(({ place }) => place === 0) ?? 0) % screen.players.length;
  const rivals = screen.players.slice(1).map((_player, step) => (near + 1 + step) % screen.players.length);
  /** @param {number} number */
  const plate = (number) => h(Plate, { key: number, frame, number, seats, picking });
  const above = tall ? rivals : [near, ...rivals];
  const latest = frame.log.findLast((entry) => entry.prose && entry.type !== "round_over");
  const announced = [...news.map((entry) => entry.prose), screen.prompt].map((prose) => spoken(prose, faces));

  return h("div", { ref, class: classes("board", view.over && !frame.openHands && "over"), "data-n": frame.n, "data-players": screen.players.length },
    coach,
    h("div", { class: "pills" }, counters(frame), extras),
    h("div", { class: classes("seats", `seats-${Math.min(above.length, 7)}`), tabIndex: 0, role: "group", "aria-label": _("Players") }, above.map(plate)),
    h(Felt, { frame, picking, lingering }),
    h("p", { class: "ticker", "aria-hidden": "true" }, h("span", null, sentence(latest?.prose ?? null, faces))),
    h("div", { class: "near" }, notice !== undefined && h(Notice, { notice }), controls ?? h(Offers, { frame, picking, pending, marks })),
    view.seat !== null && h(Hand, { frame, picking, pending, marks }),
    tall && h("div", { class: "own-seat" }, plate(near)),
    wide && h("div", { class: "beside" },
      frame.sheet.length > 0 && h("section", { class: "scores", tabIndex: 0, "aria-label": _("Score sheet") }, h("h2", { class: "minor" }, _("Score sheet")), sheet(frame)),
      h("section", { class: "log", tabIndex: 0, "aria-label": _("What happened") }, h("h2", { class: "minor" }, _("What happened")), h("ol", null, logLines(frame)))),
    h("div", { class: "unseen", role: "status" }, announced.join(" ").trim()));
}
