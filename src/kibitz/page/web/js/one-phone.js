/** Several people on one device: who they are, and the cover over their hands. */
/** @import { Catalog, Frame, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { sentence } from "./card.js";
import { peopleAt } from "./host.js";
import { joinForm, useHold } from "./lobby.js";
import { instead } from "./offers.js";
import { settle } from "./rules.js";
import { button, Dialog, field, form, valueOf } from "./ui.js";
import { _ } from "./words.js";

const LONGEST_NAME = 24;

/** @param {{ session: Session, table: Table, catalog: Catalog, join: Parameters<typeof joinForm>[1], close: () => void }} props */
export function Guests({ session, table, catalog, join, close }) {
  const { send, tell } = session;
  const { you, game, rules, seats, waiting } = table;
  const [name, setName] = useState("");
  useHold(session, table);
  const title = _("Players on this phone");
  if (you.person === null) return h(Dialog, { title, close }, joinForm(table, join));

  const add = () => send({ type: "add_guest", name }).then((done) => done && setName(""));
  /** With as many seats as there are players. Bots make up the fewest that the game needs. */
  async function start() {
    if (name.trim() && !(await send({ type: "add_guest", name }))) return;
    setName("");
    const now = session.pacer.table ?? table;
    const players = [...now.seats.map((seat) => seat.person ?? seat.kind).filter((who) => who !== "human"), ...now.waiting.map(({ person }) => person)];
    while (players.length < (catalog.games.find((each) => each.name === game)?.fewest ?? 0)) players.push("human");
    const chosen = await settle(game, rules, { players: players.length }).catch((refusal) => void tell(refusal.message));
    if (chosen && (await send({ type: "configure", game, rules: chosen.rules, seats: players }))) await send({ type: "start" });
  }

  const here = peopleAt({ seats, waiting }).filter(({ person, shares }) => [person, shares].includes(you.person));
  const footer = you.may.includes("start") ? button(_("Start with these players"), start, "primary") : button(_("Done"), close, "primary");
  return h(Dialog, { title, close, footer },
    h("ul", { class: "rows" }, here.map((one) =>
      h("li", { key: one.person }, h("span", { class: "name" }, one.name),
        one.person !== you.person && button(_("Remove"), () => send({ type: "remove", person: one.person }), "quiet")))),
    form(add, "inline guest",
      field(_("Another player"), h("input", { value: name, maxLength: LONGEST_NAME, autocomplete: "off", onInput: (/** @type {Event} */ event) => setName(valueOf(event)) })),
      h("button", { type: "submit", class: "button" }, _("Add"))),
    h("p", { class: "aside" }, _("The phone is passed round, and each hand stays covered until its player asks for it.")));
}

/** What the board shows while the device is on its way to the next player. @param {Session} session @param {Frame} frame */
export function cover({ pacer, send }, frame) {
  const seat = frame.pass_to;
  if (seat === undefined || seat !== pacer.latest?.pass_to) return null;
  const { name } = frame.screen.players[seat];
  const uncover = () => send({ type: "uncover", seat }).then((done) => done && pacer.hurry());
  const missed = frame.log.filter((entry) => entry.prose && entry.n > pacer.lastTold(seat)).reverse();
  return {
    controls: instead(_("Pass the phone to {name}.", { name }), button(_("I am {name}", { name }), uncover, "primary uncover")),
    coach: missed.length > 0 && h("section", { class: "coach missed", "aria-label": _("What happened") },
      h("ol", { class: "coach-body", tabIndex: 0 }, missed.map((entry) => h("li", { key: entry.n }, sentence(entry.prose, frame.faces))))),
  };
}
