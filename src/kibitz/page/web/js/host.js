/** What the host decides about a table besides its game. */
/** @import { Send, Table } from "./types.js" */
import { h } from "preact";
import { openLayer } from "./router.js";
import { avatar, hasRivals, remarks } from "./seat.js";
import { transport } from "./transport.js";
import { button, field, select, toggle } from "./ui.js";
import { _, _n } from "./words.js";

const CLOCKS = [15, 30, 60, 120];

/** @param {Table} table @param {Send} send */
export function tableSettings({ settings, seats }, send) {
  /** @param {object} change */
  const set = (change) => send({ type: "settings", ...change });
  /** @type {[string, string][]} */
  const clocks = [...new Set([0, ...CLOCKS, settings.clock])].map((n) => [`${n}`, n ? _n("{n} second", "{n} seconds", n) : _("off")]);
  return [
    field(_("Turn clock"), select(clocks, `${settings.clock}`, (clock) => set({ clock: Number(clock) }))),
    toggle(_("The last winner sets the rules"), settings.winner_rules, (winner_rules) => set({ winner_rules })),
    !transport.onDevice && [
      toggle(_("Chat"), settings.chat, (chat) => set({ chat })),
      toggle(_("List this table publicly"), settings.public, (shown) => set({ public: shown })),
    ],
    hasRivals(seats) && seats.map(({ person, name, coached }, seat) =>
      person !== null && toggle(_("Hints and tutor for {name}", { name }), coached, (allowed) => send({ type: "coach", seat, allowed }))),
  ];
}

/** Seated or waiting. @param {Pick<Table, "seats" | "waiting">} table */
export const peopleAt = ({ seats, waiting }) => [...seats.filter((seat) => seat.person !== null), ...waiting];

/** @param {Table} table @param {{ person: unknown }} whom */
export const removeButton = ({ you }, { person }) =>
  you.may.includes("remove") && person !== null && person !== you.person && button(_("Remove"), () => openLayer(`remove ${person}`), "quiet");

/** For the host, once somebody has said that they are an absent player. @param {Table} table @param {number | null | undefined} seat @param {string} [kind] */
export const claimButton = ({ you, seats }, seat, kind) =>
  typeof seat === "number" && you.may_give.includes(seat) && button(_("{name} asks for the seat back", { name: seats[seat].name }), () => openLayer(`give ${seat}`), kind);

/** @param {Table} table */
export const waitingList = (table) =>
  table.waiting.length > 0 && h("section", null, h("h2", { class: "minor" }, _("Waiting for a seat")),
    h("ul", { class: "rows" }, table.waiting.map((guest) =>
      h("li", { key: guest.person }, h("span", { class: "name" }, guest.name), claimButton(table, guest.claims), removeButton(table, guest)))));

/** Whether to offer a bot in this seat's place. @param {Table} table @param {number} seat */
export const needsBot = ({ you, seats }, seat) => you.may_stand_in.includes(seat) && !seats[seat].present && !seats[seat].stand_in;

/** Everybody at a table in play. @param {Table} table @param {Send} send @param {Record<string, string>} levels each bot's title */
export function people(table, send, levels) {
  return [
    h("ul", { class: "rows" }, table.seats.map((seat, number) =>
      h("li", null,
        avatar(seat.name ?? "", number, seat),
        h("span", { class: "name" }, seat.name, " ", h("small", null, levels[seat.kind] ?? remarks(seat, table))),
        needsBot(table, number) &&
          button(_("Let a bot play"), () => send({ type: "stand_in", seat: number })),
        table.you.may_give.includes(number) && !transport.onDevice && button(_("Other phone"), () => openLayer(`give ${number}`)),
        removeButton(table, seat)))),
    table.spectators > 0 && h("p", { class: "aside" }, _n("{n} spectator", "{n} spectators", table.spectators)),
    waitingList(table),
    table.news?.map(({ id, text }) => h("p", { key: id, class: "aside" }, text)),
  ];
}
