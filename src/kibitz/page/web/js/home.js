/** The home page: the games, this device's tables, and the public ones. */
/** @import { Catalog, GameInfo, Settled, Table } from "./types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask, go, goLearn, goStats } from "./api.js";
import { cardArt } from "./card.js";
import { keepHouseRules, keepPass, passes, prefer, prefs } from "./device.js";
import { Guide, ownRules, RulesForm, settle } from "./rules.js";
import { nameInput, Settings } from "./settings.js";
import { button, failure, field, icon, iconButton, Notice, select, useLoaded, useNotice } from "./ui.js";
import { _ } from "./words.js";

const MOST_LISTED = 8;
// A table starts once it is full, so one for friends had better have room.
const SEATS_FOR_FRIENDS = 4;

/** @param {GameInfo} game @param {boolean} withFriends */
export async function openTable(game, withFriends, level = prefs.level) {
  let { rules } = await ownRules(game.name);
  if (withFriends && Number(rules.players) < SEATS_FOR_FRIENDS) {
    // House rules that leave too few cards for so many count for more than the extra seats.
    ({ rules } = await settle(game.name, rules, { players: Math.min(game.most, SEATS_FOR_FRIENDS) }).catch(() => ({ rules })));
  }
  const seats = Array.from({ length: Number(rules.players) }, (_seat, at) => (withFriends || !at ? "human" : level));
  const { id, host_token: host } = await ask("tables", { game: game.name, rules, seats });
  keepPass(id, { host });
  if (!withFriends) keepPass(id, { token: (await ask(`tables/${id}/seats`, { name: prefs.name })).token });
  go(id);
}

/** @returns {Promise<Table[]>} */
async function unfinishedTables() {
  /** One table's trouble must not spoil the list, but an outage must not pass for an empty one. @param {string} id */
  const lookUp = (id) =>
    ask(`tables/${id}`).catch((refusal) => {
      if (["unreachable", "unavailable"].includes(refusal.code)) throw refusal;
      if (refusal.code === "no_table") keepPass(id, null);
    });
  const tables = await Promise.all(passes().slice(-2 * MOST_LISTED).reverse().map(([id]) => lookUp(id)));
  return tables.filter((table) => table && table.phase !== "finished").slice(0, MOST_LISTED);
}

/** @param {string} title @param {Table[] | undefined} tables */
function tableList(title, tables) {
  /** @param {Table} table */
  const entry = (table) => [
    h("b", null, table.title),
    h("span", { class: "name" }, table.seats.flatMap((seat) => seat.name ?? []).join(", ")),
    h("small", null, table.phase === "playing" ? _("under way") : _("waiting for players")),
  ];
  return tables?.length
    ? h("section", null, h("h2", { class: "minor" }, title),
        h("ul", { class: "tables" }, tables.map((table) => h("li", { key: table.id }, button(entry(table), () => go(table.id))))))
    : null;
}

/** @param {{ catalog: Catalog }} props */
export function Home({ catalog }) {
  const [open, setOpen] = useState(/** @type {{ dialog: string, settled?: Settled } | null} */ (null));
  const [notice, tell] = useNotice();
  const [busy, setBusy] = useState(false);
  const own = useLoaded(unfinishedTables, [prefs.language]);
  const listed = useLoaded(() => ask("tables"), [prefs.language]).value?.tables;
  const close = () => setOpen(null);

  /** @param {() => Promise<unknown>} work */
  const attempt = (work) => () => {
    if (busy) return;
    setBusy(true);
    work().catch((refusal) => tell(refusal.message)).finally(() => setBusy(false));
  };
  /** @param {string} dialog @param {GameInfo} game */
  const show = (dialog, game) => attempt(async () => setOpen({ dialog, settled: await ownRules(game.name) }));
  /** @param {Settled} settled */
  const save = ({ game, rules }) => (keepHouseRules(game, rules), close());

  /** @param {GameInfo} game */
  const tile = (game) =>
    h("li", { class: "tile", "data-game": game.name },
      h("div", { class: "showcase" }, game.showcase.map((face) => h("span", { class: "card" }, cardArt(face)))),
      h("div", { class: "about" }, h("h2", null, game.title), h("p", null, game.summary),
        h("div", { class: "links" }, button(_("How to play"), show("guide", game), "link"), button(_("House rules"), show("form", game), "link"))),
      h("div", { class: "buttons" },
        button(_("Play the computer"), attempt(() => openTable(game, false)), "primary"),
        button(_("Play with friends"), attempt(() => openTable(game, true))),
        button([icon("hint"), _("Learn")], () => goLearn(game.name), "learn")));

  return h("div", { class: "page" },
    h("header", { class: "bar" }, h("h1", { class: "brand" }, "Kibitz"),
      button([icon("chart"), _("Statistics")], () => goStats(), "quiet"),
      iconButton("settings", _("Settings"), () => setOpen({ dialog: "settings" }))),
    h("main", { class: "home" },
      failure(own, "panel"),
      tableList(_("Continue"), own.value),
      h("ul", { class: "tiles" }, catalog.games.map(tile)),
      h("div", { class: "panel you" },
        field(_("Your name"), nameInput()),
        field(_("The computer's level"), select(Object.entries(catalog.levels), prefs.level, (level) => prefer({ level })))),
      tableList(_("Public tables"), listed),
      h(Notice, { notice })),
    open?.dialog === "settings" && h(Settings, { close }),
    open?.dialog === "guide" && open.settled && h(Guide, { ...open.settled, close }),
    open?.dialog === "form" && open.settled && h(RulesForm, { start: open.settled, catalog, close, save }));
}
