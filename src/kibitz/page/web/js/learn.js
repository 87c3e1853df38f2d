/** One game's lessons, drills and progress, and what the coach proposes next. */
/** @import { Catalog, GameInfo, Offer, Overview } from "./types.js" */
import { h } from "preact";
import { enterPosition } from "./analysis.js";
import { Chart } from "./chart.js";
import { prefs } from "./device.js";
import { Drill } from "./drill.js";
import { openTable } from "./home.js";
import { askCoach, awaited, useTitle } from "./learner.js";
import { Lesson } from "./lesson.js";
import { go, goLearn } from "./router.js";
import { button, classes, icon, iconButton, Notice, useLoaded, useNotice } from "./ui.js";
import { _ } from "./words.js";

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

/** @param {{ game: GameInfo }} props */
function Course({ game }) {
  const [notice, tell] = useNotice();
  const loaded = useLoaded((signal) => /** @type {Promise<Overview>} */ (askCoach("overview", game.name, {}, signal)), [prefs.language]);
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
    h("li", { key: drill.key }, button([h("span", { class: "what" }, drill.title, " ", h("small", null, drill.remark)), icon("forward")], () => follow(drill), "row"));

  /** @param {Overview} overview */
  const course = ({ proposal, lessons, lessons_note, drills, summary, standings }) =>
    h("div", { class: "study" },
      button([h("span", null, proposal.title), icon("forward")], () => follow(proposal), "primary proposal"),
      lessons.length > 0 && h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Lessons")),
        lessons_note && h("p", { class: "aside" }, lessons_note), h("ol", null, lessons.map(lessonRow))),
      h("div", { class: "stack" },
        h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Drills")), h("ul", null, drills.map(drillRow))),
        game.positions && button(_("Analyse a position"), () => enterPosition(game.name)),
        h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Your progress")),
          summary.map((line) => h("p", null, line)), standings.length > 0 && progressView(standings))));

  return h("div", { class: "page" },
    h("header", { class: "bar" }, iconButton("home", _("All games"), () => go()), h("h1", null, title)),
    h("main", null, loaded.value ? course(loaded.value) : awaited(game.name, loaded), h(Notice, { notice })));
}

/** The page for an address such as #learn/wizard/lesson/trump, or null. @param {string} hash @param {Catalog} catalog */
export function learning(hash, catalog) {
  const [first, name, kind, which] = hash.split("/");
  const game = catalog.games.find((each) => each.name === name);
  if (first !== "#learn" || !game) return null;
  if (kind === "lesson" && which) return h(Lesson, { key: hash, game, lesson: which });
  return kind === "drill" && which ? h(Drill, { key: hash, game, drill: which }) : h(Course, { key: hash, game });
}
