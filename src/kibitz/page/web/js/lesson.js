/** A lesson, on the real table. The server needs only the number of steps that are done. */
/** @import { Frame, GameInfo, LessonStep } from "./types.js" */
import { h } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "./board.js";
import { sentence } from "./card.js";
import { frozen, glyph, panel } from "./coach.js";
import { askCoach, awaited, Practice } from "./learner.js";
import { instead } from "./offers.js";
import { Pacer } from "./pacer.js";
import { standings } from "./results.js";
import { goLearn } from "./router.js";
import { button, Onward, useLoaded, useNotice } from "./ui.js";
import { _ } from "./words.js";

const STEP_MS = 650;

/** @param {{ game: GameInfo, lesson: string }} props */
export function Lesson({ game, lesson }) {
  const [step, setStep] = useState(/** @type {LessonStep | null} */ (null));
  const [shown, show] = useState({ frame: /** @type {Frame | null} */ (null), lingering: false });
  const [pending, setPending] = useState(/** @type {string | null} */ (null));
  const [misses, setMisses] = useState(0);
  const [notice, tell] = useNotice();
  const pacer = useMemo(() => new Pacer((frame, lingering) => show({ frame, lingering }), STEP_MS), []);
  useEffect(() => () => clearTimeout(pacer.timer), []);

  /** @param {LessonStep} next */
  function take(next) {
    setStep(next);
    if (next.feedback?.right === false) setMisses((count) => count + 1);
    next.positions.forEach((position, at) => {
      const asks = next.task && at === next.positions.length - 1;
      pacer.add({ n: next.done, match: 0, ...(asks ? position : frozen(position)) });
    });
  }
  const loaded = useLoaded((signal) => askCoach("lesson", game.name, { lesson }, signal).then(take), []);
  const restart = () => (pacer.clear(), setStep(null), loaded.retry());

  /** @param {string} move */
  function play(move) {
    if (pending || shown.frame?.n !== step?.done) return;
    setPending(move);
    askCoach("lesson", game.name, { lesson, done: step?.done, move })
      .then((next) => (pacer.hurry(), take(next)), (refusal) => tell(refusal.message))
      .finally(() => setPending(null));
  }

  if (!step || !shown.frame) return h(Practice, { game: game.name, title: game.title }, awaited(game.name, loaded));
  const { faces, feedback, task } = step;
  const isLast = !task && !pacer.waiting.length;
  const ended = isLast && shown.frame.news.some((entry) => entry.type === "round_over") && shown.frame.screen.rounds_are_deals;
  // The lesson is about what has just been played, not about the next deal.
  const frame = ended ? { ...shown.frame, view: { ...shown.frame.view, hand: [] } } : shown.frame;
  const tried = { ...frame, match: misses };
  const lingering = shown.lingering || (isLast && frame.news.some((entry) => entry.type === "trick_won"));
  const said = [
    !feedback && h("p", null, sentence(step.idea, faces)),
    feedback && h("p", { class: feedback.right ? "feedback right" : "feedback wrong" },
      glyph(feedback.right ? "good" : "mistake"),
      h("span", null, h("b", null, feedback.right ? _("Right.") : _("Try again.")), " ", sentence(feedback.text, faces))),
    task && !pacer.waiting.length && h("p", { class: "task" }, sentence(task, faces)),
  ];
  const more = [
    ended && standings(frame, [], [...frame.view.scores.keys()]),
    feedback && task && h("details", null, h("summary", null, _("The idea")), h("p", null, sentence(step.idea, faces))),
  ];
  const onward = step.next
    ? h(Onward, { label: _("Next lesson"), go: () => goLearn(game.name, "lesson", step.next ?? "") })
    : h(Onward, { label: _("Done"), go: () => goLearn(game.name) });
  const again = step.has_drill ? button(_("Practise"), () => goLearn(game.name, "drill", lesson)) : button(_("Once more"), restart);
  const controls = task ? undefined : instead(_("Lesson finished."), [again, onward]);
  const below = _("Step {number} of {count}", { number: Math.min(step.done + 1, step.steps), count: step.steps });
  return h(Practice, { game: game.name, title: step.title, below },
    // Each try counts as a match of its own, so that a wrong answer's cards do not stay picked.
    h(Board, { frame: tried, lingering, pending, controls, coach: panel(said, more), notice, play, tell }));
}
