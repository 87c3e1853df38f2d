/** The score sheet, and the screens that end a round and a match. */
/** @import { ComponentChildren } from "preact" */
/** @import { Frame, Seat, Table } from "./types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { chip, sentence } from "./card.js";
import { Heap } from "./felt.js";
import { avatar } from "./seat.js";
import { button, classes, Dialog } from "./ui.js";
import { _, _n } from "./words.js";

/** @param {Frame} frame */
export function sheet({ sheet: rows, screen, view }) {
  /** @param {unknown} head @param {ComponentChildren[]} cells */
  const row = (head, cells) => h("tr", null, h("th", { scope: "row" }, `${head}`), cells.map((cell) => h("td", null, cell)));
  /** An entry ends with the total. Before it stands what earned the points. @param {string} entry */
  function parts(entry) {
    const words = entry.trim().split(/\s+/);
    return [words.length > 1 && h("small", null, `${words.slice(0, -1).join(" ")} `), h("span", null, words.at(-1))];
  }
  return h("div", { class: "sheet-room" }, h("table", { class: classes("sheet", screen.players.length > 3 && "crowded") },
    h("thead", null, h("tr", null, h("th", { scope: "col" }, h("span", { class: "unseen" }, _("Round"))),
      screen.players.map(({ name }) => h("th", { scope: "col" }, h("span", { class: "name" }, name))))),
    h("tbody", null, rows.map((entries, index) => row(index + 1, entries.map(parts)))),
    h("tfoot", null, row("Σ", view.scores))),
    screen.sheet_legend && h("p", { class: "aside" }, screen.sheet_legend));
}

/** The cards that ended the last trick or round. @param {Frame} frame */
const lastCards = (frame) =>
  frame.screen.zones.filter((zone) => zone.past).map((zone) => h(Heap, { frame, zone }));

/** @param {{ frame: Frame, label: string }} props */
function LastTrick({ frame, label }) {
  const [open, setOpen] = useState(false);
  return [button(label, () => setOpen(true), "pill"), open && h(Dialog, { title: label, close: () => setOpen(false) }, lastCards(frame))];
}

/** A button that shows those cards again. @param {Frame} frame */
export function lastTrick(frame) {
  const past = frame.screen.rounds_are_deals && frame.screen.zones.find((zone) => zone.past);
  return past && h(LastTrick, { frame, label: past.label });
}

/** Each seat's cards, points and total. @param {Frame} frame @param {Seat[]} seats @param {number[]} order */
export function standings({ view, screen, ending, faces, sheet: rounds }, seats, order) {
  /** @param {number} seat */
  function row(seat) {
    const { name } = screen.players[seat];
    // After a single round the points would only repeat the total.
    const points = rounds.length > 1 || !view.over ? ending?.points?.[seat] : null;
    const detail = ending?.details[seat];
    return h("li", { class: classes(view.winners.includes(seat) && "winner") },
      avatar(name, seat, seats[seat]),
      h("span", { class: "whose" }, h("span", { class: "name" }, name), h("span", { class: "shown" }, ending?.hands[seat].map((card) => chip(faces[card])))),
      h("span", { class: "earned" },
        typeof points === "number" && h("span", { class: "points" }, `${points > 0 ? "+" : ""}${points}`),
        detail !== `${points ?? view.scores[seat]}` && h("span", { class: "detail" }, detail)),
      h("b", null, h("span", { class: "unseen" }, `${_("Score")} `), view.scores[seat]));
  }
  return [ending?.note && h("p", null, sentence(ending.note, faces)), h("ol", { class: "rows podium" }, order.map(row))];
}

/** @param {Table} table */
export const tally = (table) =>
  table.tally.length > 0 && h("section", null, h("h2", { class: "minor" }, _("This evening")),
    h("ul", { class: "rows tally" }, [...table.tally].sort((one, other) => other.wins - one.wins).map(({ name, wins }) =>
      h("li", null, h("span", { class: "name" }, name), h("b", null, _n("{n} win", "{n} wins", wins))))));

/** @param {{ frame: Frame, table: Table, close: () => void, review: () => void }} props */
export const RoundResult = ({ frame, table, close, review }) =>
  h(Dialog, { title: _("The round is over."), close, footer: [table.you.alone && button(_("Review this round"), review), button(_("Next round"), close, "primary")] },
    standings(frame, table.seats, [...frame.view.scores.keys()]),
    lastCards(frame));

/** @param {{ frame: Frame, table: Table, close: () => void, footer: ComponentChildren, links: ComponentChildren, proposal: ComponentChildren }} props */
export function MatchResult({ frame, table, close, footer, links, proposal }) {
  const { screen } = frame;
  return h(Dialog, { title: screen.verdict ?? "", kind: "result", close, footer },
    standings(frame, table.seats, screen.ranking ?? []),
    proposal,
    lastCards(frame),
    table.match > 1 && tally(table),
    h("div", { class: "buttons" }, links));
}
