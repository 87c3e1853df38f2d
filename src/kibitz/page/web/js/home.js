/** The home page: the games, the person's tables, and the public ones. */
/** @import { Catalog, GameInfo, Settled, Table } from "./types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "./api.js";
import { cardArt } from "./card.js";
import { houseRules, keepPass, me, passes, prefs } from "./device.js";
import { chooseLevel, levelChoice, levelFor, proposedLevel, useSuitableLevels } from "./levels.js";
import { PasteLink } from "./own-link.js";
import { chooseRules, editionOf, editionRules } from "./own-rules.js";
import { ownPads } from "./pad.js";
import { becomePerson, sync } from "./person.js";
import { closeLayer, go, goHash, goLearn, goStats, layers, openLayer } from "./router.js";
import { RulesForm } from "./rules-form.js";
import { LINK_START, OfferedRules, OpenRuleFile } from "./rules-sharing.js";
import { Guide, ownRules, settle } from "./rules.js";
import { nameInput, Settings } from "./settings.js";
import { transport } from "./transport.js";
import { Addressed, button, failure, field, icon, iconButton, Notice, switchButton, useLoaded, useNotice } from "./ui.js";
import { _ } from "./words.js";

const MOST_LISTED = 8;
// A table starts once it is full, so one for friends had better have room.
const SEATS_FOR_FRIENDS = 4;

/** @param {GameInfo} game @param {boolean} withFriends */
export async function openTable(game, withFriends, level = levelFor(game)) {
  await becomePerson();
  let { rules } = await ownRules(game.name);
  if (withFriends && Number(rules.players) < SEATS_FOR_FRIENDS) {
    // House rules that leave too few cards for so many count for more than the extra seats.
    ({ rules } = await settle(game.name, rules, { players: Math.min(game.most, SEATS_FOR_FRIENDS) }).catch(() => ({ rules })));
  }
  const seats = Array.from({ length: Number(rules.players) }, (_seat, at) => (withFriends || !at ? "human" : level));
  const { id, host_token: host } = await ask("tables", { game: game.name, rules, seats });
  if (host) keepPass(id, { host });
  const { token } = withFriends ? {} : await ask(`tables/${id}/seats`, { name: prefs.name });
  if (token) keepPass(id, { token });
  go(id);
}

/** @returns {Promise<Table[]>} */
async function ownTables() {
  /** One table's trouble must not spoil the list, but an outage must not pass for an empty one. @param {string} id */
  const lookUp = (id) =>
    ask(`tables/${id}`).catch((refusal) => {
      if (["unreachable", "unavailable"].includes(refusal.code)) throw refusal;
      if (refusal.code === "no_table") keepPass(id, null);
    });
  await sync();
  /** @type {Table[]} */
  const own = me() ? (await ask("people/tables")).tables : [];
  const held = passes().filter(([id]) => !own.some((table) => table.id === id));
  const tables = [...own, ...(await Promise.all(held.slice(-2 * MOST_LISTED).reverse().map(([id]) => lookUp(id))))];
  /** Nobody waits at such a table, so only the latest is listed. @param {Table} table */
  const isDone = (table) => table.phase === "finished" && !table.waiting.length && table.seats.filter((seat) => seat.person !== null).length < 2;
  return tables.filter(Boolean).filter((table, at, all) => !isDone(table) || at === all.findIndex(isDone))
    .filter((table, at) => at < MOST_LISTED || table.phase === "playing");
}

/** @param {string} title @param {Table[] | undefined} tables */
function tableList(title, tables) {
  /** @param {Table} table */
  const entry = (table) => [
    h("b", null, table.title),
    h("span", { class: "sitting" }, table.seats.flatMap((seat) => seat.name ?? []).join(", ")),
    h("small", null, { playing: _("under way"), lobby: _("waiting for players"), finished: _("between matches") }[table.phase]),
  ];
  return tables?.length
    ? h("section", null, h("h2", { class: "minor" }, title),
        h("ul", { class: "tables" }, tables.map((table) => h("li", { key: table.id }, button(entry(table), () => go(table.id))))))
    : null;
}

/** @param {{ catalog: Catalog }} props */
export function Home({ catalog }) {
  const [layer = ""] = layers();
  const [dialog, name] = layer.split(" ");
  const [notice, tell] = useNotice();
  const [, redraw] = useState({});
  const own = useLoaded(ownTables, [prefs.language]);
  const listed = useLoaded(() => ask("tables"), [prefs.language]).value?.tables;
  const suitable = useSuitableLevels(catalog.games.map(({ name: game }) => [game, houseRules(game)]));
  const close = () => closeLayer(layer);

  /** @param {() => Promise<unknown>} work */
  const attempt = (work) => () => work().catch((refusal) => tell(refusal.message));
  /** @param {string} what @param {GameInfo} game */
  const show = (what, game) => () => openLayer(`${what} ${game.name}`);
  /** @param {Settled} settled */
  function save({ game, rules }) {
    for (const each of catalog.games) if (each.name === game) chooseRules(each, rules);
    close();
  }

  /** @param {GameInfo} game */
  const shownEdition = (game) => editionOf(game, houseRules(game.name));
  /** @param {GameInfo} game */
  const editions = (game) =>
    game.editions.length > 1 && h("div", { class: "switches", role: "group", "aria-label": _("Game") }, game.editions.map(([edition, title]) =>
      switchButton(title, edition === shownEdition(game)[0], () => (chooseRules(game, editionRules(game, edition)), redraw({})))));

  /** @param {GameInfo} game */
  function otherLevel(game) {
    const suits = suitable[game.name];
    return suits && suits.level !== levelFor(game) && proposedLevel(suits, attempt(() => (chooseLevel(game.name, suits.level), openTable(game, false))));
  }

  /** @param {GameInfo} game */
  const tile = (game) =>
    h("li", { class: "tile", "data-game": game.name },
      h("div", { class: "showcase" }, game.showcase.map((face) => h("span", { class: "card" }, cardArt(face)))),
      h("div", { class: "about" }, h("h2", null, shownEdition(game)[1]), h("p", null, game.summary),
        h("div", { class: "links" }, button(_("How to play"), show("guide", game), "link"), button(_("House rules"), show("rules", game), "link"))),
      editions(game),
      levelChoice(game, catalog),
      otherLevel(game),
      h("div", { class: "buttons" },
        button(_("Play the computer"), attempt(() => openTable(game, false)), "primary"),
        button(_("Play with friends"), transport.onDevice ? show("friends", game) : attempt(() => openTable(game, true))),
        button(_("Play on one phone"), attempt(async () => (await openTable(game, true), openLayer("guests")))),
        game.pad && button(_("Score pad"), () => goHash(`#pad/new/${game.name}`)),
        button([icon("hint"), _("Learn")], () => goLearn(game.name), "learn")));

  return h("div", { class: "page" },
    h("header", { class: "bar" }, h("h1", { class: "brand" }, "Kibitz"),
      button([icon("chart"), _("Statistics")], () => goStats(), "quiet"),
      iconButton("settings", _("Settings"), () => openLayer("settings"))),
    h("main", { class: "home" },
      failure(own, "panel"),
      tableList(_("Continue"), own.value),
      ownPads(),
      h("ul", { class: "tiles" }, catalog.games.map(tile)),
      h("div", { class: "panel you" },
        field(_("Your name"), nameInput()),
        h("div", { class: "buttons" },
          button(_("You and your devices"), () => goHash("#me")),
          !transport.onDevice && button(_("Played here before?"), () => openLayer("link")),
          h(OpenRuleFile, null))),
      tableList(_("Public tables"), listed),
      h(Notice, { notice })),
    h(Addressed.Provider, { key: layer, value: true },
      location.hash.startsWith(LINK_START) && h(OfferedRules, { key: location.hash, link: location.hash, catalog }),
      dialog === "settings" && h(Settings, { close }),
      dialog === "link" && h(PasteLink, { close }),
      dialog === "guide" && h(Guide, { game: name, close }),
      dialog === "rules" && h(RulesForm, { load: () => ownRules(name), catalog, close, save })));
}
