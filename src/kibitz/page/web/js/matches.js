/** The scoreboard's past matches, and the page that replays or reviews one. */
/** @import { Labels, MatchPage, Place, StoredMatch, StoredSeat } from "./types.js" */
import { h } from "preact";
import { askScoreboard } from "./api.js";
import { prefs } from "./device.js";
import { useTitle } from "./learner.js";
import { fileName, onScoreboard, storedRecord } from "./past.js";
import { Replay } from "./replay.js";
import { Review } from "./review.js";
import { closeLayer, goStats, layers, openLayer } from "./router.js";
import { Addressed, button, classes, Dialog, download, failure, icon, iconButton, Notice, useLoaded, useNotice } from "./ui.js";
import { _, day } from "./words.js";

/** @param {StoredSeat[]} seats */
const byRank = (seats) => [...seats].sort((one, other) => one.rank - other.rank);

/** @param {StoredSeat} seat @param {Labels} labels */
const seatLabel = ({ name, bot, won }, labels) =>
  [won && h("span", { class: "unseen" }, `${_("Winner")} `), bot ? [icon("bot"), labels.bots[bot] ?? bot] : h("bdi", null, name)];

/** Whose review comes first: the player on show, one's own, or the only person. @param {StoredSeat[]} seats @param {string} [player] */
function seatInFocus(seats, player) {
  const people = seats.filter((seat) => !seat.bot);
  const found = people.find(({ name }) => name === player) ?? people.find(({ you }) => you || people.length === 1);
  return found && `${seats.indexOf(found)}`;
}

/** @param {{ match: StoredMatch, labels: Labels, place: Place, tell: (text: string) => void, close: () => void }} props */
function MatchDetails({ match: { id, game, ended, rated, counted, assisted, real_cards, seats }, labels, place, tell, close }) {
  const seat = seatInFocus(seats, place.player);
  const save = () => storedRecord(id).then(
    (record) => download(new Blob([JSON.stringify(record)], { type: "application/json" }), `${fileName(id)}.json`),
    (refusal) => tell(refusal.message));
  const footer = real_cards ? undefined : [button(_("Replay"), () => goStats({ ...place, replay: id, seat })), button(_("Review"), () => goStats({ ...place, review: id, seat }), "primary")];
  return h(Dialog, { title: labels.games[game], close, footer },
    h("p", { class: "aside" }, [day(ended, { timeStyle: "short" }), real_cards && _("with real cards"), assisted && _("with the coach"), !counted ? _("played on from another match, not counted") : !rated && _("not rated")].filter(Boolean).join(" · ")),
    h("ol", { class: "rows podium statistics" }, byRank(seats).map((one) =>
      h("li", { class: classes(one.won && "winner") }, h("span", { class: "name" }, seatLabel(one, labels),
        one.you && [" ", h("small", null, _("you"))],
        rated && !one.bot && !one.rated && [" ", h("small", null, _("not rated"))]), h("b", null, one.score)))),
    !real_cards && button(_("Download the record"), save, "quiet"));
}

/** @param {{ place: Place, tell: (text: string) => void }} props */
export function MatchList({ place, tell }) {
  const { game, player } = place;
  const page = Math.max(0, parseInt(place.page ?? "") || 0);
  /** @type {{ value?: MatchPage, error?: string, retry: () => void }} */
  const { value, error, retry } = useLoaded((signal) => askScoreboard("matches", { game, player, page }, signal), [game, player, page, prefs.language]);
  const chosen = value?.matches.find(({ id }) => layers().includes(`match ${id}`));
  /** @param {number} by */
  const turn = (by) => () => goStats({ ...place, page: page + by ? `${page + by}` : "" }, false);
  /** @param {StoredMatch} match @param {Labels} labels */
  const row = (match, labels) =>
    h("li", { key: match.id }, button([
      h("span", { class: "what" },
        h("small", null, [labels.games[match.game], day(match.ended, { timeStyle: "short" }), match.real_cards && _("with real cards")].filter(Boolean).join(" · ")),
        h("span", { class: "sitters" }, byRank(match.seats).map((seat) => [h("span", { class: classes(seat.won && "winner") }, seatLabel(seat, labels)), " "]))),
      icon("forward"),
    ], () => openLayer(`match ${match.id}`), "row"));
  return h("section", { class: "panel matches" },
    h("h2", { class: "minor" }, _("Past matches")),
    failure({ error, retry }),
    value && !error && h("ol", null, value.matches.map((match) => row(match, value.labels))),
    (page > 0 || value?.more) && h("div", { class: "buttons" }, page > 0 && button(_("Newer"), turn(-1)), value?.more && button(_("Older"), turn(1))),
    value && chosen && h(Addressed.Provider, { value: true },
      h(MatchDetails, { match: chosen, labels: value.labels, place, tell, close: () => closeLayer(`match ${chosen.id}`) })));
}

/** @param {{ place: Place }} props */
export function LookBack({ place: { replay, review, seat, ...place } }) {
  const [notice, tell] = useNotice();
  const id = replay ?? review ?? "";
  const past = onScoreboard(id, seat ? Number(seat) : null, tell);
  const close = () => goStats(place);
  useTitle(replay ? _("Replay") : _("Review"));
  return h("div", { class: "page at-table" },
    h("header", { class: "bar" }, iconButton("back", _("Back"), close), h("h1", null, _("Statistics"))),
    h("main", null,
      replay ? h(Replay, { past, close, review: () => goStats({ ...place, review: id, seat }) }) : h(Review, { past, close }),
      h(Notice, { notice })));
}
