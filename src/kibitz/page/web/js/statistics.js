/** The statistics: each game's ranking, and the way to a player or to a past match. */
/** @import { ComponentChildren } from "preact" */
/** @import { BotMark, Labels, Place, Profile, Ranking, Rankings, Results, Table } from "./types.js" */
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { ask, askScoreboard, request } from "./api.js";
import { career, levelsAround } from "./career.js";
import { thinking } from "./coach.js";
import { prefs, seatTokens } from "./device.js";
import { useTitle } from "./learner.js";
import { LookBack, MatchList } from "./matches.js";
import { kindNote, playerLink } from "./players.js";
import { go, goStats, tableLeft } from "./router.js";
import { button, classes, download, homeButton, icon, iconButton, Notice, Notices, useLoaded, useNotice } from "./ui.js";
import { _, _n, numeral, percent } from "./words.js";

const LEADERS = 5;
const LOOK_MS = 3000;

/** The others may start the next match while somebody reads here. @param {{ id: string }} props */
function CallToTable({ id }) {
  const loaded = useLoaded((signal) => /** @type {Promise<Table>} */ (ask(`tables/${id}`, undefined, signal)), [id]);
  useEffect(() => {
    if (loaded.code === "no_table") return;
    const timer = setTimeout(loaded.retry, LOOK_MS);
    return () => clearTimeout(timer);
  }, [loaded.value, loaded.error]);
  return h("div", { class: "call", role: "status" },
    loaded.value?.phase === "playing" && button([_("A match is on at your table."), icon("forward")], () => go(id), "primary"));
}

/** People by their rating, each with the next level above and below. @param {Ranking} ranking @param {Labels} labels @param {boolean} whole */
function rankingView({ game, matches, bots, players, more }, labels, whole) {
  const shown = whole ? players : players.filter((player, at) => at < LEADERS || player.you);
  const mixed = new Set(players.map(({ kind }) => kind)).size > 1;
  /** @param {Results} player */
  const personRow = ({ name, kind, you, matches: played, wins, win_rate, rating }) =>
    h("tr", { key: name, class: classes(you && "own") },
      h("th", { scope: "row" }, playerLink(name, game),
        (you || (mixed && kindNote(kind))) && h("small", { class: "known" }, you ? _("you") : kindNote(kind))),
      h("td", null, numeral(played)),
      h("td", null, numeral(wins), " ", h("small", null, percent(win_rate))),
      h("td", null, h("b", null, rating ?? "–")));
  /** @param {BotMark} mark */
  const botRow = ({ bot, rating }) =>
    h("tr", { class: "bot" }, h("th", { scope: "row", colSpan: 3 }, icon("bot"), h("span", { class: "unseen" }, `${_("Bot")} `), labels.bots[bot]), h("td", null, rating));
  const rows = [...shown, ...new Set(shown.flatMap(({ rating }) => (rating === null ? [] : levelsAround(bots, labels, rating))))];
  if (rows.length > shown.length) rows.sort((one, other) => (other.rating ?? -Infinity) - (one.rating ?? -Infinity) || 0);
  return h("section", { key: game, class: "panel" },
    h("div", { class: "inline" }, h("h2", null, labels.games[game]), h("small", null, _n("{n} match", "{n} matches", matches))),
    !players.length && h("p", { class: "aside" }, _("Those who give no name are not ranked. Their matches are listed.")),
    players.length > 0 && h("table", { class: "standings" },
      h("thead", null, h("tr", null, [_("Player"), _("Matches"), _("Wins"), _("Rating")].map((head) => h("th", { scope: "col" }, head)))),
      h("tbody", null, rows.map((row) => ("bot" in row ? botRow(row) : personRow(row))))),
    shown.length < players.length && button(_("All players"), () => goStats({ game })),
    whole && more > 0 && h("p", { class: "aside" }, _n("And {n} more player.", "And {n} more players.", more)));
}

/** @param {{ game: string }[]} games @param {Labels} labels @param {Place} place */
function gameTabs(games, labels, { game: chosen, player }) {
  /** @param {string | undefined} game @param {string} title */
  const tab = (game, title) => h("button", { type: "button", class: "tab", "aria-pressed": game === chosen, onClick: () => goStats({ game, player }) }, title);
  return games.length > 1 && h("nav", { class: "tabs across" }, !player && tab(undefined, _("All games")), games.map(({ game }) => tab(game, labels.games[game])));
}

/** @param {Rankings} rankings @param {Place} place @param {(text: string) => void} tell */
function everybody({ games, labels, open }, place, tell) {
  const reach = h("p", { class: "aside across" }, open
    ? _("The scoreboard is open: everybody sees all matches.")
    : _("You see public tables, and those at which you sat."));
  if (!games.length) return h("div", { class: "message" }, icon("chart"),
    h("h2", null, _("No matches yet")), h("p", null, _("Play one to its end, and your wins and your rating show up here.")),
    button(_("Choose a game"), () => go(), "primary"), reach);
  const game = games.find((ranking) => ranking.game === place.game)?.game;
  const save = () => request("scoreboard/csv", { game, tokens: seatTokens() })
    .then(async (answer) => download(await answer.blob(), "kibitz.csv")).catch((refusal) => tell(refusal.message));
  const rankings = games.filter((ranking) => !game || ranking.game === game);
  return h("div", { class: "study statistics" },
    gameTabs(games, labels, { game }),
    h("div", { class: "stack" }, rankings.map((ranking) => rankingView(ranking, labels, rankings.length === 1))),
    h("div", { class: "stack" }, h(MatchList, { place: { ...place, game }, tell }), button(_("Download as CSV"), save, "quiet")),
    reach);
}

/** @param {Profile} profile @param {Place} place @param {(text: string) => void} tell */
function somebody({ name, games, labels }, place, tell) {
  const chosen = games.find(({ game }) => game === place.game) ?? games[0];
  const here = { ...place, player: name, game: chosen.game };
  return h("div", { class: "study statistics" },
    gameTabs(games, labels, here), career(chosen, labels, h(MatchList, { place: here, tell })));
}

/** @param {{ place: Place }} props */
function Statistics({ place }) {
  const { player, game } = place;
  const [notice, tell] = useNotice();
  const { value, error, retry } = useLoaded((signal) => askScoreboard(player ? "player" : "overview", { player }, signal), [prefs.language]);
  const table = tableLeft();
  useTitle(player ?? _("Statistics"));
  /** @type {ComponentChildren} */
  const body = value ? (player ? somebody : everybody)(value, place, tell) : h("div", { class: "message", role: "status" },
    error ? [h("p", null, error), button(_("Try again"), retry, "primary")] : thinking(_("Counting…")));
  return h("div", { class: "page" },
    h("header", { class: "bar" },
      player && iconButton("back", _("All players"), () => goStats({ game })),
      !player && (table ? iconButton("back", _("Back to the table"), () => go(table)) : homeButton()),
      h("h1", null, player ? [h("bdi", null, value?.name ?? player), h("small", null, [_("Statistics"), value?.you ? _("you") : value && kindNote(value.kind)].filter(Boolean).join(" · "))] : _("Statistics"))),
    h("main", null, h(Notices.Provider, { value: notice }, body), table && h(CallToTable, { id: table }), h(Notice, { notice })));
}

/** The page for an address such as #stats?player=Ann, or null. @param {string} hash */
export function statistics(hash) {
  const [first, query] = hash.split("?");
  if (first !== "#stats") return null;
  /** @type {Place} */
  const place = Object.fromEntries([...new URLSearchParams(query)].filter(([, value]) => value));
  return place.replay || place.review ? h(LookBack, { key: hash, place }) : h(Statistics, { key: place.player, place });
}
