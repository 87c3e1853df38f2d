/** A drill: one position after another on the real table, each answered by the coach. */
/** @import { DrillAnswer, DrillTask, GameInfo, Position } from "./types.js" */
import { h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { analyseViewButton } from "./analysis.js";
import { Board } from "./board.js";
import { sentence } from "./card.js";
import { frameOf, frozen, judgement, marksFor, panel, ranking, thinking } from "./coach.js";
import { askCoach, awaited, Practice } from "./learner.js";
import { instead } from "./offers.js";
import { lastTrick } from "./results.js";
import { goLearn } from "./router.js";
import { button, Onward, useLoaded, useNotice } from "./ui.js";
import { _ } from "./words.js";

const PRACTICE_MS = 5 * 60_000;

/** @typedef {{ game: GameInfo, drill: string }} Which */

/** @param {Which & { task: DrillTask, position: Position, next: (answer?: DrillAnswer) => void }} props `next` gets no answer if there was none to be had */
function Puzzle({ game, drill, task: { source, original, deal, note }, position, next }) {
  const [answer, setAnswer] = useState(/** @type {DrillAnswer | null} */ (null));
  const [pending, setPending] = useState(/** @type {string | null} */ (null));
  const [refused, setRefused] = useState("");
  const [notice, tell] = useNotice();
  const frame = useMemo(() => frameOf(answer || refused ? frozen(position) : position, answer || refused ? 1 : 0), [answer, refused]);

  /** @param {string} move */
  function play(move) {
    if (pending) return;
    setPending(move);
    tell(null);
    askCoach("answer", game.name, { drill, source, deal, view: JSON.stringify(original ?? position.view), move })
      .then(setAnswer, (refusal) => (["in_play", "bad_request"].includes(refusal.code) ? setRefused : tell)(refusal.message))
      .finally(() => setPending(null));
  }

  let coach = panel(pending ? thinking(_("The coach thinks…")) : h("p", null, h("b", { class: "task" }, _("What is best here?")), " ", note));
  let controls, marks;
  if (answer) {
    const { verdict, faces, remarks, solved, lesson } = answer;
    coach = panel(judgement(verdict, faces), [remarks && h("p", { class: "aside" }, sentence(remarks, faces)), ranking(answer.ranking, faces, answer.against)]);
    controls = instead(solved === null ? "" : solved ? _("Solved.") : _("Not this time."), [
      lesson && button(_("To the lesson"), () => goLearn(game.name, "lesson", lesson)),
      h(Onward, { label: _("Next position"), go: () => next(answer) }),
    ]);
    marks = marksFor(position, verdict.best, verdict.sound ? undefined : verdict.move);
  } else if (refused) {
    coach = panel(h("p", null, refused));
    controls = instead("", h(Onward, { label: _("Next position"), go: () => next() }));
  }
  return h(Board, { frame, lingering: false, pending, extras: [lastTrick(frame), answer && analyseViewButton(position, tell)], controls, coach, marks, notice, play, tell: (text) => answer || refused || tell(text) });
}

/** @param {Which & { timed: boolean }} props A timed one ends with the first answer after five minutes. */
export function Drill({ game, drill, timed }) {
  const [start] = useState(Date.now);
  const [{ answers, skipped, isOver }, setRun] = useState({ answers: /** @type {DrillAnswer[]} */ ([]), skipped: 0, isOver: false });
  const number = isOver ? -1 : answers.length + skipped;
  /** @param {DrillAnswer} [answer] */
  const next = (answer) =>
    setRun({ answers: answers.concat(answer ?? []), skipped: skipped + Number(!answer), isOver: timed && Date.now() - start >= PRACTICE_MS });
  /** @type {ReturnType<typeof useLoaded<DrillTask & { number: number } | undefined>>} */
  const loaded = useLoaded(async (signal) => (isOver ? loaded.value : { ...await askCoach("drill", game.name, { drill, skipped }, signal), number }), [number]);
  const task = loaded.value?.number === number ? loaded.value : undefined;

  /** @param {(string | null | undefined)[]} lines */
  const message = (...lines) =>
    h("div", { class: "message", role: "status" }, lines.map((line) => line && h("p", null, line)), button(_("Back"), () => goLearn(game.name), "primary"));

  function body() {
    if (isOver) {
      const [solved, missed] = [true, false].map((outcome) => answers.filter((answer) => answer.solved === outcome).length);
      return message(_("Your five minutes are over."), _("solved: {solved} of {tried}", { solved, tried: solved + missed }), answers.at(-1)?.rating);
    }
    if (!task) return awaited(game.name, loaded, _("The coach looks for a position…"));
    return task.position ? h(Puzzle, { key: number, game, drill, task, position: task.position, next }) : message(task.note);
  }
  return h(Practice, { game: game.name, title: loaded.value?.title ?? game.title, below: task?.position?.screen.heading }, body());
}
