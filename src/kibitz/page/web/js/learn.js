/** One game's lessons, drills and progress, and what the coach proposes next. */
/** @import { Catalog, GameInfo, Offer, Overview, Rules } from "./types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { enterPosition } from "./analysis.js";
import { Chart } from "./chart.js";
import { prefs } from "./device.js";
import { Drill } from "./drill.js";
import { openTable } from "./home.js";
import { askCoach, awaited, learnUnder, rulesStudied, useTitle } from "./learner.js";
import { Lesson } from "./lesson.js";
import { namedRules } from "./own-rules.js";
import { goLearn } from "./router.js";
import { button, classes, field, homeButton, icon, Notice, select, useLoaded, useNotice } from "./ui.js";
import { _ } from "./words.js";

const MOST_BARS = 10;

/** @param {Overview["standings"]} standings */
function progressView(standings) {
  const { format } = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 2 });
  const top = Math.max(0.2, Math.ceil(5 * Math.max(...standings.flatMap((skill) => skill.losses))) / 5);
  const lines = standings.map(({ title, losses }, style) => ({
    name: title,
    style,
    points: losses.map((loss, at) => /** @type {[number, number]} */ ([at - losses.length, loss])),
  }));
  const label = standings.map(({ title, losses }) => `${title}: ${losses.map(format).join("; ")}`).join(". ");
  return [
    h(Chart, { label, lines, height: 120, ticks: [0, top / 2, top].map((y) => /** @type {[number, string]} */ ([y, format(y)])) }),
    h("p", { class: "aside" }, _("What a move cost you in each reviewed match, counted in mistakes. Lower is better.")),
  ];
}

/** A bar for each of the latest matches. The row's remark says it in words. @param {number[]} rates */
function bars(rates) {
  const latest = rates.slice(-MOST_BARS);
  return h("span", { class: "trend", "aria-hidden": "true" }, latest.map((rate) => h("i", { style: { "--size": rate / Math.max(1, ...latest) } })));
}

/** @param {string} game @param {Overview} overview @param {Rules | null} chosen @param {(rules: Rules | null) => void} choose */
function rulesPicker(game, { presets, rules }, chosen, choose) {
  /** @type {Map<string, string>} */
  const choices = new Map([["null", _("Your usual rules")]]);
  for (const named of namedRules(game)) choices.set(JSON.stringify(named.rules), named.name);
  for (const [preset, title] of presets) if (!choices.has(JSON.stringify({ preset }))) choices.set(JSON.stringify({ preset }), title);
  const value = JSON.stringify(chosen);
  if (!choices.has(value)) choices.set(value, _("The rules of the reviewed match"));
  return h("div", { class: "across" }, field(_("Rules to learn"), select([...choices], value, (text) => choose(JSON.parse(text))), choices.get(value) === rules ? undefined : rules));
}

/** @param {{ game: GameInfo }} props */
function Course({ game }) {
  const [notice, tell] = useNotice();
  const [rules, setRules] = useState(rulesStudied(game.name));
  const loaded = useLoaded((signal) => /** @type {Promise<Overview>} */ (askCoach("overview", game.name, {}, signal)), [prefs.language, rules]);
  const title = _("Learn {game}", { game: game.title });
  useTitle(title);

  /** @param {Offer} offer */
  function follow({ kind, key }) {
    if (kind !== "opponent") return goLearn(game.name, kind, key);
    return openTable(game, false, key).catch((refusal) => tell(refusal.message));
  }

  /** @param {Offer} lesson @param {number} at */
  const lessonRow = ({ key, title: name, done }, at) =>
    h("li", { key }, button([
      h("span", { class: classes("step", done && "done"), "aria-hidden": "true" }, done ? "✓" : at + 1),
      h("span", { class: "what" }, name, done && h("span", { class: "unseen" }, `, ${_("finished")}`)),
    ], () => goLearn(game.name, "lesson", key), "row"));

  /** @param {Offer} drill */
  const drillRow = (drill) =>
    h("li", { key: drill.key }, button([
      h("span", { class: "what" }, drill.title, " ", h("small", null, drill.remark)), (drill.trend?.length ?? 0) > 1 && bars(drill.trend ?? []), icon("forward"),
    ], () => follow(drill), "row"));

  /** @param {string} name @param {import("preact").ComponentChildren[]} children */
  const section = (name, ...children) => h("section", { class: "panel" }, h("h2", { class: "minor" }, name), ...children);

  /** @param {Overview} overview */
  function course(overview) {
    const { proposal, practice, lessons, drills, themes, summary, standings } = overview;
    return h("div", { class: "study" },
      button([h("span", null, proposal.title), icon("forward")], () => follow(proposal), "primary proposal"),
      rulesPicker(game.name, overview, rules, (chosen) => (learnUnder(game.name, chosen), setRules(chosen))),
      lessons.length > 0 && section(_("Lessons"), h("ol", null, lessons.map(lessonRow))),
      h("div", { class: "stack" },
        section(_("Drills"), h("ul", null, practice && drillRow(practice), drills.map(drillRow))),
        game.positions && button(_("Analyse a position"), () => enterPosition(game.name)),
        themes.length > 0 && section(_("Themes"), h("ul", null, themes.map(drillRow))),
        section(_("Your progress"), summary.map((line) => h("p", null, line)), standings.length > 0 && progressView(standings))));
  }

  return h("div", { class: "page" },
    h("header", { class: "bar" }, homeButton(), h("h1", null, title)),
    h("main", null, loaded.value ? course(loaded.value) : awaited(game.name, loaded), h(Notice, { notice })));
}

/** The page for an address such as #learn/wizard/lesson/trump, or null. @param {string} hash @param {Catalog} catalog */
export function learning(hash, catalog) {
  const [first, name, kind, which] = hash.split("/");
  const game = catalog.games.find((each) => each.name === name);
  if (first !== "#learn" || !game) return null;
  if (kind === "lesson" && which) return h(Lesson, { key: hash, game, lesson: which });
  return ["drill", "practice"].includes(kind) && which ? h(Drill, { key: hash, game, drill: which, timed: kind === "practice" }) : h(Course, { key: hash, game });
}
