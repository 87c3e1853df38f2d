/** A table before and between matches: the invitation, the seats and the rules. */
/** @import { Catalog, PersonId, Rules, Seat, Send, Settled, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { briefing, noteRead } from "./briefing.js";
import { prefs } from "./device.js";
import { peopleAt, removeButton, tableSettings, waitingList } from "./host.js";
import { playAt, proposedLevel, useSuitableLevels } from "./levels.js";
import { chooseRules } from "./own-rules.js";
import { tally } from "./results.js";
import { openLayer } from "./router.js";
import { RulesForm } from "./rules-form.js";
import { settle } from "./rules.js";
import { avatar, remarks } from "./seat.js";
import { nameInput } from "./settings.js";
import { invitation } from "./sharing.js";
import { transport } from "./transport.js";
import { button, field, form, iconButton, select } from "./ui.js";
import { _, sameName } from "./words.js";

/** @typedef {(returning?: boolean) => unknown} Join */

/** Whoever types an absent player's name is asked if they are that player. @param {Table} table @param {Join} join */
export function joinForm(table, join) {
  const hasRoom = table.phase === "lobby" && table.seats.some((seat) => seat.kind === "human" && seat.person === null);
  const absent = table.seats.find(({ person, name, present, shares }) => person !== null && (!present || shares) && sameName(name ?? "", prefs.name));
  return [
    form(() => absent || join(), "inline join", field(_("Your name"), nameInput()),
      !absent && h("button", { type: "submit", class: "button primary" }, hasRoom ? _("Sit down") : _("Join the next match"))),
    absent && [
      h("p", { role: "status" }, _("{name} already has a seat here. Is that you?", { name: absent.name })),
      h("div", { class: "buttons" }, button(_("Yes, ask for my seat"), () => join(true), "primary"), button(_("No, I am somebody else"), () => join(false))),
    ],
  ];
}

/** Fewer seats lose the open ones first, then the bots. @param {PersonId[]} seats @param {number} count @param {Table} table */
function resized(seats, count, table) {
  const kept = [...seats];
  const isPerson = (/** @type {PersonId} */ seat) => table.seats.some(({ person }) => person === seat);
  while (kept.length < count) kept.push("human");
  while (kept.length > count) kept.splice(kept.includes("human") ? kept.lastIndexOf("human") : kept.findLastIndex((seat) => !isPerson(seat)), 1);
  return kept;
}

/** @param {Table} table */
const sitters = (table) => table.seats.map((seat) => seat.person ?? seat.kind);

/** @param {Send} send @param {Table} table @param {{ game: string, rules: Rules }} chosen @param {PersonId[]} [seats] */
const configure = (send, table, { game, rules }, seats = resized(sitters(table), Number(rules.players), table)) =>
  send({ type: "configure", game, rules, seats });

/** While the host has the caller's dialog open, a full table does not start. @param {Session} session @param {Table} table */
export function useHold({ send, online }, table) {
  const holds = table.match === 0 && table.you.may.includes("hold");
  // The hold belongs to the socket, so each new one asks again.
  useEffect(() => void (holds && online && send({ type: "hold" })), [holds, online]);
  useEffect(() => () => void (holds && send({ type: "hold", holding: false })), [holds]);
}

/** @param {{ session: Session, table: Table, catalog: Catalog, close: () => void }} props */
export function ChangeRules({ session, table, catalog, close }) {
  const { send } = session;
  useHold(session, table);
  /** @param {Settled} chosen */
  async function save(chosen) {
    if (!(await configure(send, table, chosen))) return;
    noteRead(table, chosen);
    for (const each of catalog.games) if (each.name === chosen.game) chooseRules(each, chosen.rules);
    close();
  }
  // Another game makes room for those who wait, as after a game for two.
  const seats = Math.max(table.seats.length, peopleAt({ ...table, waiting: table.waiting.filter(({ claims }) => typeof claims !== "number") }).length);
  return h(RulesForm, { load: () => settle(table.game, table.rules), catalog, seats, close, save });
}

/** @param {{ session: Session, table: Table, catalog: Catalog, join: Join, settled?: Settled | null, hasChanged: boolean }} props */
export function Lobby({ session, table, catalog, join, settled, hasChanged }) {
  const { send, tell } = session;
  const { game, rules, you } = table;
  const info = catalog.games.find((each) => each.name === game);
  const seats = sitters(table);
  const guests = peopleAt(table);
  const bots = table.seats.filter(({ kind }) => kind !== "human");
  const suits = useSuitableLevels(you.host && bots.length === seats.length - 1 ? [[game, rules]] : [])[game];

  /** @param {number} step */
  const resize = (step) =>
    settle(game, rules, { players: seats.length + step }).then((chosen) => configure(send, table, chosen), (refusal) => tell(refusal.message));

  /** @param {Seat} seat @param {number} number */
  function seatRow(seat, number) {
    /** @type {[PersonId, string][]} */
    const choices = [
      ["human", _("Open seat")],
      ...guests.map((guest) => /** @type {[PersonId, string]} */ ([guest.person, guest.name])),
      ...Object.entries(catalog.levels).map(([bot, level]) => /** @type {[PersonId, string]} */ ([bot, _("Computer: {level}", { level })])),
    ];
    if (seat.kind !== "human" && !(seat.kind in catalog.levels)) choices.push([seat.kind, settled?.bots[seat.kind] ?? seat.kind]);
    const chosen = choices.findIndex(([who]) => who === seats[number]);
    /** A person who sits elsewhere changes places. @param {string} index */
    function put(index) {
      const [who] = choices[Number(index)];
      const isPerson = guests.some((guest) => guest.person === who);
      return configure(send, table, table, seats.map((other, at) => (at === number ? who : isPerson && other === who ? seats[number] : other)));
    }
    return h("li", { key: number },
      seat.kind === "human" && seat.person === null ? h("span", { class: "avatar open" }) : avatar(seat.name ?? "", number, seat),
      you.host
        ? select(choices.map(([, label], index) => [`${index}`, label]), `${chosen}`, put, _("Seat {number}", { number: number + 1 }))
        : h("span", { class: "name" }, choices[chosen][1], " ", seat.person !== null && h("small", null, remarks(seat, table))),
      removeButton(table, seat));
  }

  const open = seats.includes("human");
  const invite = !transport.onDevice && h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Scan or share to join")), invitation(table));
  // Whoever has come by the link wants to see the players and the rules first.
  const invitesNow = you.host && (open || table.match === 0);
  const rulesPanel = h("section", { class: "panel" },
    h("h2", { class: "minor" }, _("Game and rules")),
    hasChanged && !you.host && h("p", { role: "status" }, _("The rules have changed")),
    settled && briefing(settled),
    settled && !settled.usual && button(_("How to play"), () => openLayer("rules")),
    you.sets_rules && !you.host && h("p", null, _("You won, so you set the rules.")),
    you.may.includes("configure") && button(_("Change game or rules"), () => openLayer("change")),
    tally(table));
  return h("div", { class: "lobby" },
    you.person === null && h("section", { class: "panel wide" }, joinForm(table, join)),
    invitesNow && invite,
    !you.host && rulesPanel,
    h("section", { class: "panel" },
      h("div", { class: "inline" }, h("h2", { class: "minor" }, _("Players")),
        you.host && info && seats.length > info.fewest && iconButton("minus", _("One seat fewer"), () => resize(-1)),
        you.host && info && seats.length < info.most && iconButton("plus", _("One more seat"), () => resize(1))),
      h("ul", { class: "rows" }, table.seats.map(seatRow)),
      you.host && h("p", { class: "aside" }, catalog.levels_note),
      suits && bots.some(({ kind }) => kind !== suits.level) && proposedLevel(suits, () => playAt(send, table, suits.level)),
      waitingList(table),
      you.may.includes("add_guest") && button(_("Add a player on this phone"), () => openLayer("guests")),
      you.host && you.person === null && h("p", { class: "aside" }, _("You have not sat down, so you will only watch.")),
      you.may.includes("start")
        ? button(open && !table.waiting.length ? _("Start with bots in the open seats") : _("Start"), () => send({ type: "start" }), "primary")
        : h("p", { class: "aside" }, _("Waiting for the game to start.")),
      you.host && open && table.match === 0 && h("p", { class: "aside" }, _("The game starts by itself when every seat is taken."))),
    you.host && rulesPanel,
    !invitesNow && invite,
    you.may.includes("settings") && h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Table")), tableSettings(table, send)));
}
