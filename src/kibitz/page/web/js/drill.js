/** A drill: one position after another on the real table, each answered by the coach. */
/** @import { DrillAnswer, GameInfo, Position } from "./types.js" */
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

/** @typedef {{ game: GameInfo, drill: string }} Which */

/** @param {Which & { position: Position, source: object, next: () => void, skip: () => void }} props */
function Puzzle({ game, drill, position, source, next, skip }) {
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
    askCoach("answer", game.name, { drill, source, view: JSON.stringify(position.view), move })
      .then(setAnswer, (refusal) => (["in_play", "bad_request"].includes(refusal.code) ? setRefused : tell)(refusal.message))
      .finally(() => setPending(null));
  }

  let coach = panel(pending ? thinking(_("The coach thinks…")) : h("p", { class: "task" }, _("What is best here?")));
  let controls, marks;
  if (answer) {
    const { verdict, faces, earlier } = answer;
    coach = panel(judgement(verdict, faces), [earlier && h("p", { class: "aside" }, sentence(earlier, faces)), ranking(answer.ranking, faces)]);
    controls = instead(verdict.sound ? _("Solved.") : _("Not this time."), h(Onward, { label: _("Next position"), go: next }));
    marks = marksFor(position, verdict.best, verdict.sound ? undefined : verdict.move);
  } else if (refused) {
    coach = panel(h("p", null, refused));
    controls = instead("", h(Onward, { label: _("Next position"), go: skip }));
  }
  return h(Board, { frame, lingering: false, pending, extras: [lastTrick(frame), answer && analyseViewButton(position, tell)], controls, coach, marks, notice, play, tell: (text) => answer || refused || tell(text) });
}

/** @param {Which} props */
export function Drill({ game, drill }) {
  const [number, setNumber] = useState(0);
  const [skipped, setSkipped] = useState(0);
  const next = () => setNumber(number + 1);
  const skip = () => (setSkipped(skipped + 1), next());
  const loaded = useLoaded(async (signal) => {
    /** @type {{ title: string, position: Position | null, source: object }} */
    const found = await askCoach("drill", game.name, { drill, skipped }, signal);
    return { ...found, number };
  }, [number]);
  const { title = game.title, position, source = {} } = loaded.value ?? {};

  function body() {
    if (loaded.value?.number !== number) return awaited(game.name, loaded, _("The coach looks for a position…"));
    if (position) return h(Puzzle, { key: number, game, drill, position, source, next, skip });
    return h("div", { class: "message", role: "status" },
      h("p", null, _("No mistake is left to mend. A review of your next match may find more.")),
      button(_("Back"), () => goLearn(game.name), "primary"));
  }
  return h(Practice, { game: game.name, title, below: loaded.value?.number === number ? position?.screen.heading : undefined }, body());
}
