/** A match's review: its moves as they are graded, then its course, luck and skill, mistakes and themes. */
/** @import { Face, Past, Reviewed, ReviewedMove } from "./types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { askSlowly } from "./api.js";
import { Chart } from "./chart.js";
import { glyph, graded } from "./coach.js";
import { changeProgress, prefs } from "./device.js";
import { study } from "./learner.js";
import { Moment } from "./moment.js";
import { closeLayer, goLearn, layers, openLayer, swapLayer } from "./router.js";
import { avatar } from "./seat.js";
import { button, classes, download, Onward, useLoaded } from "./ui.js";
import { _, _n, percent } from "./words.js";

const CHANCES = [0, 0.5, 1];
const LATEST_SHOWN = 3;

/** @typedef {{ done?: number, of?: number, waiting?: boolean, moves: ReviewedMove[], faces: Record<string, Face> }} Work */

/** @param {Work | null} work @param {Partial<Work> & { move?: ReviewedMove }} news @returns {Work} */
const withNews = (work, { move, faces, ...count }) =>
  (work && move ? { ...count, moves: [...work.moves, move], faces: { ...work.faces, ...faces } } : { ...count, moves: [], faces: {} });

/** The choices that can be stepped through, by their name in the address. @param {Reviewed} review @returns {Record<string, ReviewedMove[]>} */
function listsOf({ players, moves, dearest, own }) {
  const faulty = dearest.flatMap((index) => moves.find((move) => move.index === index) ?? []);
  const [mine, theirs] = [true, false].map((isOwn) => faulty.filter((move) => (own === null || move.seat === own) === isOwn));
  return { mine, theirs, early: moves.filter((move) => !move.sound), all: moves, course: moves.filter((move) => move.seat === players[0].seat) };
}

/** @param {Reviewed} review @param {(list: string, move: ReviewedMove) => void} look */
function course(review, look) {
  const { players } = review;
  const [first] = players;
  const own = listsOf(review).course;
  const dots = own.filter((move) => !move.sound).map((move) => ({ x: move.index, y: move.win_chance, kind: `grade-${move.grade}` }));
  /** @param {number} x */
  function pick(x) {
    const distances = own.map((move) => Math.abs(move.index - x));
    if (own.length) look("course", own[distances.indexOf(Math.min(...distances))]);
  }
  const chances = first.course.map(([, chance]) => chance);
  const label = _("The chance of {name} to win goes from {first} to {last}, and is {low} at its lowest and {high} at its highest.", {
    name: first.name, first: percent(chances[0]), last: percent(chances[chances.length - 1]), low: percent(Math.min(...chances)), high: percent(Math.max(...chances)),
  });
  const lines = players.map(({ name, course: points }, style) => ({ name, style, points }));
  const ticks = CHANCES.map((y) => /** @type {[number, string]} */ ([y, percent(y)]));
  return chances.length > 1 && h("section", { class: "panel across" },
    h("h2", { class: "minor" }, _("Chance to win")), h(Chart, { label, lines, height: 150, ticks, dots, pick }));
}

/** @param {Reviewed} review */
function summaries({ players, places }) {
  const largest = Math.max(...players.flatMap(({ figures }) => figures.map(([, value]) => Math.abs(value)))) || 1;
  const signed = new Intl.NumberFormat(document.documentElement.lang, { signDisplay: "exceptZero", minimumFractionDigits: places, maximumFractionDigits: places });
  return players.map(({ seat, name, grades, figures }) =>
    h("div", { class: "summary" },
      h("h3", null, avatar(name, seat, undefined), h("span", { class: "name" }, name)),
      h("p", { class: "grades" }, grades.map(([grade, said, count]) => h("span", null, glyph(grade), `${said}: ${count}`))),
      figures.map(([label, value]) =>
        h("p", { class: "figure" }, h("span", null, label),
          h("span", { class: classes("beam", value < 0 && "lost"), style: { "--size": Math.abs(value) / largest } }), h("b", null, signed.format(value))))));
}

/** The ways to a theme's lesson and drill, under the match's rules. @param {Reviewed} review @param {string | null} key */
function practice({ game, rules, themes }, key) {
  const theme = themes.find((one) => one.key === key);
  return theme && h("div", { class: "practice", role: "group", "aria-label": theme.title },
    theme.lesson && button(_("Lesson"), () => study(game, rules, "lesson", theme.key)),
    button(_("Drill"), () => study(game, rules, "drill", theme.key)));
}

/** @param {Reviewed} review @param {ReviewedMove[]} faults */
function themeRows(review, faults) {
  const counted = review.themes.map(({ key, title }) => ({ key, title, count: faults.filter((move) => move.theme === key).length }));
  return counted.filter(({ count }) => count).map(({ key, title, count }) =>
    h("li", null, h("span", { class: "what" }, h("b", null, title), h("small", null, _n("{n} move", "{n} moves", count))), practice(review, key)));
}

/** @param {{ past: Past, firstRound?: number, close: () => void }} props */
export function Review({ past, firstRound = 0, close }) {
  const layer = layers().find((name) => name.startsWith("choice "));
  const [, shownList, shownMove, whose] = layer?.split(" ") ?? [];
  const [everybody, setEverybody] = useState(whose === "everybody");
  const [learned, setLearned] = useState(/** @type {string | null} */ (null));
  const [work, setWork] = useState(/** @type {Work | null} */ (withNews(null, {})));
  const asked = { ...past.asked, first_round: firstRound, everybody };

  const { value: review, error, retry } = useLoaded(async (signal) => {
    setWork(withNews(null, {}));
    const game = await past.learnedGame();
    /** @param {string | null} progress @returns {Promise<Reviewed>} */
    const askWith = (progress) => askSlowly("coach/review", { ...asked, progress }, signal, (news) => setWork((old) => withNews(old, news)));
    const answer = await (game ? changeProgress(game, askWith) : askWith(null));
    setWork(null);
    setLearned(game);
    return answer;
  }, [everybody, prefs.language, prefs.suits]);

  /** @param {string} list @param {ReviewedMove} move */
  const look = (list, move) => (layer ? swapLayer : openLayer)(`choice ${list} ${move.index}${everybody ? " everybody" : ""}`);
  /** @type {Record<string, ReviewedMove[]>} */
  const lists = review ? listsOf(review) : { early: work?.moves.filter((move) => !move.sound) ?? [] };
  const faces = review?.faces ?? work?.faces ?? {};
  const stepped = lists[shownList] ?? [];
  const at = Array.isArray(stepped) ? stepped.findIndex((move) => `${move.index}` === shownMove) : -1;
  const save = () => askSlowly("coach/review", { ...asked, as_page: true }, new AbortController().signal, () => {})
    .then(({ page }) => download(new Blob([page], { type: "text/html" }), `${past.name}.html`), (refusal) => past.tell(refusal.message));

  /** @param {ReviewedMove} move */
  const row = (move) => graded(move, faces, [move.heading, review?.themes.find(({ key }) => key === move.theme)?.title].filter(Boolean).join(" · "));
  /** @param {string} name */
  const list = (name) => h("ol", null, lists[name].map((move) => h("li", { key: move.index }, button(row(move), () => look(name, move), "row graded"))));

  /** The mistakes only grow at their end, so that none moves from under a finger. @param {Work} work */
  const firstResults = ({ moves }) => moves.length > 0 && h("section", { class: "panel across early" },
    lists.early.length > 0 && [h("h2", { class: "minor" }, _("Mistakes so far")), list("early")],
    h("h2", { class: "minor" }, _("Just graded")),
    moves.slice(-LATEST_SHOWN).map((move) => h("p", { class: "graded" }, row(move))));

  /** @param {Reviewed} review */
  function findings(review) {
    const { moves, over, complete, legend } = review;
    const { mine, theirs } = lists;
    const themes = themeRows(review, mine);
    return [
      h("section", { class: "panel" }, h("h2", { class: "minor" }, _("Luck and skill")),
        summaries(review),
        h("p", { class: "aside" }, legend),
        over && !complete && !everybody && button(_("Review the others too"), () => setEverybody(true))),
      h("section", { class: "panel" }, h("h2", { class: "minor" }, _("The dearest mistakes")),
        mine.length ? list("mine") : h("p", null, moves.length ? _("The coach finds no mistake.") : _("There was no choice to make.")),
        learned && mine.some((move) => move.clear_mistake) && button(_("Practise your mistakes"), () => goLearn(learned, "drill", "mistakes"), "primary"),
        theirs.length > 0 && h("details", null, h("summary", null, _("The others' mistakes")), list("theirs")),
        moves.length > 0 && h("details", null, h("summary", null, _("Every choice")), list("all"))),
      themes.length > 0 && h("section", { class: "panel across" }, h("h2", { class: "minor" }, _("What to practise")), h("ul", { class: "themes" }, themes)),
    ];
  }

  return [
    at >= 0 && h(Moment, {
      moves: stepped, at, past, faces, over: review?.over ?? false, below: (move) => review && practice(review, move.theme),
      goTo: (next) => look(shownList, stepped[next]), back: () => closeLayer(layer),
    }),
    // Hidden and not dropped, so that open lists and the focus are as they were on the way back.
    h("div", { class: "study review", hidden: at >= 0 },
      h("div", { class: "inline across" }, h("h2", null, _("Review")), h(Onward, { label: _("Close the review"), go: close, kind: "" })),
      error && h("div", { class: "panel across", role: "alert" }, h("p", null, error), button(_("Try again"), retry)),
      !error && work && h("label", { class: "panel across" },
        work.of ? _("The coach has looked at {done} of {count} choices.", { done: work.done, count: work.of })
          : work.waiting ? _("The coach is busy. Your review waits its turn.") : _("The coach thinks…"),
        h("progress", work.of ? { max: work.of, value: work.done } : { key: "unknown" })),
      review ? [course(review, look), findings(review)] : work && firstResults(work),
      review?.over && !work && button(_("Download as a page"), save, "quiet across")),
  ];
}
