/** A player at the table. Each number on the plate has its word. */
/** @import { Counter, Frame, Seat, Table, Zone } from "./types.js" */
/** @import { Picking } from "./picking.js" */
import { h } from "preact";
import { chip, chipsSaying, spoken } from "./card.js";
import { classes, icon } from "./ui.js";
import { _ } from "./words.js";

const HUES = 6;
const FROM_THE_HAND = ["shown", "open_hand"];

/** @param {Seat | undefined} seat */
function presence(seat) {
  if (!seat || seat.kind !== "human") return "";
  if (seat.stand_in) return _("a bot stands in");
  return seat.present ? _("here") : _("away");
}

/** Whether more than one seat is for a person. @param {Seat[]} seats */
export const hasRivals = (seats) => seats.filter((seat) => seat.kind === "human").length > 1;

/** Among bots everybody has the coach, which is not worth a word. @param {Seat} seat @param {Seat[]} seats */
const coaching = (seat, seats) => seat.coached && hasRivals(seats) && _("with the coach");

/** It stays for the whole match, so that no hand changes hands unnoticed. @param {Seat | undefined} seat */
const handedOn = (seat) => seat?.given && _("seat handed on");

/** @param {Seat} seat @param {Table} table */
export function remarks(seat, { seats, waiting, host }) {
  const keeper = seat.shares && [...seats, ...waiting].find(({ person }) => person === seat.shares);
  const where = keeper && seat.present && !seat.stand_in ? _("on the phone of {name}", { name: keeper.name }) : presence(seat);
  return [seat.person === host && _("host"), where, handedOn(seat), coaching(seat, seats)].filter(Boolean).join(" · ");
}

/** @param {string} name @param {number} number @param {Seat | undefined} seat */
export function avatar(name, number, seat) {
  const isBot = seat && (seat.kind !== "human" || seat.stand_in);
  const state = seat?.kind === "human" && (seat.present ? "present" : "away");
  return h("span", { class: classes("avatar", `hue-${(seat?.place ?? number) % HUES}`, state), "aria-hidden": "true" },
    // "Player 1" and "Player 2" differ only in their numbers.
    isBot ? icon("bot") : / (\d)(?: \(|$)/.exec(name)?.[1] ?? [...name][0]?.toUpperCase());
}

/** @param {Counter} counter @param {Record<string, Counter>} all */
function stat({ key, label, value, full }, all) {
  if (full) {
    const style = { "--full": Number(value) / full, "--losing": Math.min(Number(all.bleed?.value ?? 0), Number(value)) / full };
    return h("span", { class: "gauge", style, role: "img", "aria-label": `${label} ${value}/${full}` }, h("b", null, `${label} ${value}`));
  }
  // Where tricks are bid, all hold as many cards, and the bid is told with the tricks.
  if (all.tricks && all.bid && ["bid", "cards"].includes(key)) return null;
  if (key === "points_now" && value === "-") return null;
  const bid = key === "tricks" && /^\d+$/.test(all.bid?.value ?? "") && all.bid.value;
  return h("span", { class: classes("stat", `stat-${key}`, bid === value && "made") }, `${label} `,
    h("b", null, bid ? _("{count} of {total}", { count: value, total: bid }) : value));
}

/** @param {{ frame: Frame, number: number, seats?: Seat[], picking: Picking }} props */
export function Plate({ frame, number, seats = [], picking }) {
  const seat = seats.at(number);
  const { name, counters, zones, note } = frame.screen.players[number];
  const all = Object.fromEntries(counters.map((counter) => [counter.key, counter]));
  const away = seat?.kind === "human" && (!seat.present || seat.stand_in);
  const notes = [note, away && presence(seat), handedOn(seat), seat && coaching(seat, seats)].filter(Boolean).join(" · ");
  // Alone among bots, a player may never have chosen the name.
  const called = seat?.kind === "human" && number === frame.view.seat && !hasRivals(seats) ? _("{name} (you)", { name }) : name;
  const open = frame.openHands?.[number];
  const piles = open ? zones.filter((zone) => zone.cards.length && !FROM_THE_HAND.includes(zone.key)) : zones;
  // Beside an open hand, only a label tells the rows apart.
  const labelled = open && piles.length > 0;

  /** @param {string} card */
  function held(card) {
    const action = number === frame.view.seat && frame.screen.actions.find((each) => each.target === card);
    const face = frame.faces[card];
    return action ? h("button", { type: "button", class: "chip-button", onClick: () => picking.press(action) }, chipsSaying([face], spoken(action.label, frame.faces))) : chip(face);
  }
  /** @param {Pick<Zone, "label" | "cards">} zone */
  const row = ({ label, cards }) => h("span", { class: "held", role: "group", "aria-label": label, title: label },
    labelled && h("small", { class: "stat", "aria-hidden": "true" }, label), cards.map(held));

  return h("div", {
    class: classes("plate", number === frame.view.seat && "own", frame.view.to_move.includes(number) && "to-move", frame.view.winners.includes(number) && "winner"),
    role: "group",
    "aria-label": [name, presence(seat)].filter(Boolean).join(", "),
    "data-seat": number,
  },
    h("span", { class: "who" }, avatar(name, number, seat), h("span", { class: "name", title: name }, called)),
    counters.map((counter) => stat(counter, all)),
    notes && h("span", { class: "note" }, notes),
    open?.length ? row({ label: _("Holds"), cards: open }) : null,
    piles.map(row));
}
