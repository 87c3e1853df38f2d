/** One player in one game. The game's own measures come with their labels, so any game can be drawn. */
/** @import { ComponentChildren } from "preact" */
/** @import { BotMark, Career, Labels, Rival } from "./types.js" */
import { h } from "preact";
import { Chart } from "./chart.js";
import { playerLink } from "./players.js";
import { icon } from "./ui.js";
import { _, _n, day, listed, numeral, percent } from "./words.js";

const RATING_STEP = 100;

/** The levels between two ratings, and the next above and below. @param {BotMark[]} bots from the highest down @param {Labels} labels @param {number} low */
export function levelsAround(bots, labels, low, high = low) {
  const levels = bots.filter(({ bot }) => bot in labels.bots);
  return levels.filter((_mark, at) => !(levels[at + 1]?.rating > high || levels[at - 1]?.rating <= low));
}

/** @param {string} title @param {ComponentChildren[]} children */
const section = (title, ...children) => h("section", { class: "panel" }, h("h2", { class: "minor" }, title), ...children);

/** @param {string} label @param {ComponentChildren} value @param {ComponentChildren} [remark] */
const fact = (label, value, remark) => h("div", null, h("dt", null, label), h("dd", null, h("b", null, value), " ", remark && h("small", null, remark)));

/** @param {{ count: number, of: number }} share */
const outOf = ({ count, of }) => _("{count} of {total}", { count: numeral(count), total: numeral(of) });

/** A bar in parts, beside figures that say the same. @param {Record<string, number>} parts */
const bar = (parts) =>
  h("span", { class: "parts", "aria-hidden": "true" }, Object.entries(parts).map(([kind, size]) => size > 0 && h("span", { class: kind, style: { flexGrow: size } })));

/** @param {Career} career @param {Labels} labels */
function ratingView({ name, rating, rating_sigma, rated, history, bots }, labels) {
  const rule = h("p", { class: "aside" }, _("The bots are fixed marks. Matches with hints or take-backs are not rated."));
  if (rating === null || !history.length) return section(_("Rating"), h("p", null, _("No rated match yet.")), rule);
  const ratings = history.map((point) => point.rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const marks = levelsAround(bots, labels, low, high);
  const levels = [low, high, ...marks.map((mark) => mark.rating)];
  const bottom = RATING_STEP * Math.floor(Math.min(...levels) / RATING_STEP - 0.25);
  const top = RATING_STEP * Math.ceil(Math.max(...levels) / RATING_STEP + 0.25);
  const label = [
    _("The rating of {name} goes from {first} to {last}, and is {low} at its lowest and {high} at its highest.", { name, first: ratings[0], last: rating, low, high }),
    listed(marks.map((mark) => `${labels.bots[mark.bot]} ${mark.rating}`)),
  ].join(" ");
  const days = [...new Set([history[0], history[history.length - 1]].map(({ time }) => day(time)))].join(" – ");
  return section(_("Rating"),
    h("p", { class: "rating" }, h("b", null, rating), " ", h("small", null, `± ${rating_sigma} · ${_n("{n} rated match", "{n} rated matches", rated)}`)),
    h(Chart, {
      label,
      height: 180,
      lines: [{ name: days, style: 0, points: history.map((point) => /** @type {[number, number]} */ ([point.rated, point.rating])) }],
      ticks: [bottom, top].map((y) => /** @type {[number, string]} */ ([y, `${y}`])),
      marks: marks.map((mark) => /** @type {[number, string]} */ ([mark.rating, labels.bots[mark.bot]])),
    }),
    rule);
}

/** @param {Career} career @param {Labels} labels */
function rivalsView({ game, rivals }, labels) {
  /** @param {Rival} rival */
  const row = ({ name, bot, ahead, level, behind }) =>
    h("tr", null,
      h("th", { scope: "row" },
        bot ? h("span", { class: "name" }, icon("bot"), labels.bots[name] ?? name) : playerLink(name, game),
        bar({ ahead, level, behind })),
      [ahead, level, behind].map((count) => h("td", null, numeral(count))));
  const heads = { ahead: _("Ahead"), level: _("Tied"), behind: _("Behind") };
  return rivals.length > 0 && section(_("Head to head"), h("table", { class: "standings" },
    h("thead", null, h("tr", null, h("th", { scope: "col" }, _("Against")), Object.entries(heads).map(([kind, head]) => h("th", { scope: "col", class: kind }, head)))),
    h("tbody", null, rivals.map(row))));
}

/** @param {Career} career @param {Labels} labels */
function measuresView({ game, measures, breakdowns }, labels) {
  const named = labels.measures[game];
  /** @param {Career["measures"][0]} measure */
  const measureFact = ({ key, share, value, count, of }) =>
    value !== null && (share ? fact(named[key], percent(value), outOf({ count, of })) : fact(_("{measure} a match", { measure: named[key] }), numeral(value, 1)));
  /** @param {Career["breakdowns"][0]} breakdown */
  const columns = ({ key, bars }) => bars.length > 0 && [
    h("h3", null, named[key]),
    h("ol", { class: "columns" }, bars.map((column) =>
      h("li", { title: outOf(column), style: { "--size": column.value } },
        h("b", null, column.at), h("span", { class: "unseen" }, `: ${outOf(column)}, `), h("small", null, percent(column.value))))),
  ];
  const [facts, charts] = [measures.map(measureFact).filter(Boolean), breakdowns.map(columns).filter(Boolean)];
  return facts.length + charts.length > 0 && section(_("In detail"), facts.length > 0 && h("dl", { class: "facts" }, facts), charts);
}

/** @param {Career} career */
function coachView({ coach }) {
  /** @param {Career["coach"][0]} losses */
  const loss = ({ unit, reviews, loss: size }) => [
    h("dl", { class: "facts" }, fact(_("Loss a move"), numeral(size, unit === "points" ? 2 : 3), _n("{n} review", "{n} reviews", reviews))),
    h("p", { class: "aside" }, unit === "points" ? _("In points.") : _("In wins: a move that gives away a 10% chance to win costs 0.10.")),
  ];
  return section(_("Coach"), coach.length ? coach.map(loss) : h("p", { class: "aside" }, _("Review a match to see what your moves cost.")));
}

/** @param {Career} played @param {Labels} labels @param {ComponentChildren} matches */
export const career = (played, labels, matches) => [
  h("section", { class: "panel across" }, h("h2", null, labels.games[played.game]),
    h("dl", { class: "facts" },
      fact(_("Matches"), numeral(played.matches), played.draws > 0 && _n("{n} draw", "{n} draws", played.draws)),
      fact(_("Wins"), numeral(played.wins), percent(played.win_rate)),
      fact(_("Wins in a row"), numeral(played.streak)),
      fact(_("Longest streak"), numeral(played.best_streak)))),
  h("div", { class: "stack" }, ratingView(played, labels), rivalsView(played, labels), measuresView(played, labels)),
  h("div", { class: "stack" }, coachView(played), matches),
];
