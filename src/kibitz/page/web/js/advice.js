/** Hints and the tutor, in a match. The server decides who may have them. */
/** @import { Hint, Warning } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "./api.js";
import { sentence } from "./card.js";
import { argument, explanation, graded, marksFor, panel, ranking, thinking } from "./coach.js";
import { prefer, prefs } from "./device.js";
import { useShortcut } from "./keys.js";
import { button, Dialog, failure, iconButton, toggle, useLoaded } from "./ui.js";
import { _ } from "./words.js";

/** After so long the player is asked whether to wait. */
const TUTOR_PATIENCE_MS = 2500;

export const tutorSwitch = () => [
  toggle(_("Tutor: warn me before a clear mistake"), prefs.tutor, (tutor) => prefer({ tutor })),
  h("p", { class: "aside" }, _("With hints or the tutor, a match is not rated for you.")),
];

/** @param {Session} session */
export function isCoached({ table, frame }) {
  const seat = frame?.view.seat ?? null;
  return table?.phase === "playing" && seat !== null && Boolean(table.seats[seat]?.coached);
}

/** @param {Session} session @param {object} more @param {AbortSignal} signal */
const askAdvice = ({ table, token, frame }, more, signal) => ask("coach/advice", { table: table?.id, token, n: frame?.n, seat: frame?.view.seat, ...more }, signal);

/** @param {Session} session */
const turnOf = ({ frame }) => `${frame?.match} ${frame?.view.seat} ${frame?.n}`;

/** @param {Hint} hint */
const recalled = ({ recall, faces }) =>
  recall.length
    ? recall.map(([title, lines]) => h("div", null, h("h2", { class: "minor" }, title), lines.map((line) => h("p", null, sentence(line, faces)))))
    : h("p", { class: "aside" }, _("There is nothing to remember yet."));

/** A hint stays open, and follows the rivals' moves, until the player has moved. @param {Session} session @param {boolean} atTable */
export function useHint(session, atTable) {
  const { frame } = session;
  const [openFor, setOpenFor] = useState("");
  const [recalling, setRecalling] = useState(false);
  const offered = atTable && isCoached(session) && frame !== null;
  const open = offered && openFor === turnOf(session);
  const flip = () => (setOpenFor(open ? "" : turnOf(session)), setRecalling(false));
  useShortcut("h", offered ? flip : null);

  const moment = open ? `${turnOf(session)} ${frame.log.at(-1)?.n} ${frame.view.legal.length} ${prefs.language} ${prefs.suits}` : "";
  const { value, error, retry } = useLoaded(async (signal) =>
    ({ moment, hint: open ? /** @type {Hint} */ (await askAdvice(session, {}, signal)) : null }), [moment]);
  const opener = offered && iconButton("hint", `${_("Hint")} (H)`, flip);
  if (!open) return { opener };

  const { hint } = value ?? {};
  const fresh = value?.moment === moment && hint;
  const moves = fresh && frame.view.legal.length ? hint.ranking : [];
  const showsRecall = recalling || !frame.view.legal.length;
  /** @param {string} label @param {boolean} recalls */
  const tab = (label, recalls) =>
    h("button", { type: "button", class: "tab", "aria-pressed": showsRecall === recalls, disabled: !recalls && !frame.view.legal.length, onClick: () => setRecalling(recalls) }, label);
  const head = [tab(_("Hint"), false), tab(_("To remember"), true), iconButton("close", _("Close"), flip)];
  let said = /** @type {import("preact").ComponentChildren} */ (thinking(_("The coach thinks…")));
  if (error) said = failure({ error, retry });
  else if (hint && showsRecall) said = recalled(hint);
  else if (fresh && moves.length) said = argument(hint, hint.faces);
  const more = !showsRecall && fresh && [ranking(moves, hint.faces, hint.against), tutorSwitch()];
  return { opener, coach: panel(said, more, head), marks: moves.length ? marksFor(frame, moves[0].move) : undefined };
}

/** With no warning, the tutor still thinks. @param {{ warning?: Warning, close: () => void, insist: () => void }} props */
function TutorsWord({ warning, close, insist }) {
  const [why, setWhy] = useState(false);
  const footer = [button(warning ? _("Play it anyway") : _("Play it unchecked"), insist), button(_("Think again"), close, "primary")];
  if (!warning) return h(Dialog, { title: _("The tutor is still thinking."), kind: "tutor", close, footer }, h("progress", { "aria-label": _("The coach thinks…") }));
  const { verdict, faces } = warning;
  return h(Dialog, { title: _("Do you really want this move?"), kind: "tutor", close, footer },
    h("p", { class: "aside" }, _("You chose:")),
    h("p", { class: "graded verdict" }, graded(verdict, faces)),
    h("button", { type: "button", class: "button quiet", "aria-expanded": why, onClick: () => setWhy(!why) }, _("Show me why")),
    h("div", { class: "said", role: "status" }, why && explanation(verdict, faces)));
}

/** Shows each move to the coach first. If that fails, the move is played and the player is told. @param {Session} session */
export function useTutor(session) {
  const [held, setHeld] = useState(/** @type {{ turn: string, move: string, asking: AbortController, slow?: boolean, warning?: Warning } | null} */ (null));
  const [passed, setPassed] = useState(/** @type {{ turn: string, move: string, checked: boolean } | null} */ (null));
  const turn = turnOf(session);
  const now = held?.turn === turn ? held : null;
  const watching = prefs.tutor && isCoached(session);
  // The coach takes a moment to wake, and would miss the first move.
  useEffect(() => void (watching && ask("coach/overview", { game: session.table?.game }).catch(() => {})), [watching]);
  // An effect plays it, since the session that was current at the tap is out of date by now.
  useEffect(() => {
    if (passed?.turn !== turn) return;
    session.play(passed.move);
    if (!passed.checked) session.tell(_("The tutor could not check this move."));
  }, [passed]);

  /** @param {string} move @param {boolean} checked */
  function pass(move, checked) {
    setHeld(null);
    setPassed({ turn, move, checked });
  }

  /** @param {string} move */
  async function play(move) {
    const legal = session.frame?.view.legal ?? [];
    if (now) return;
    if (!watching || legal.length < 2 || !legal.includes(move)) return session.play(move);
    if (!session.online) return pass(move, false);
    const asking = new AbortController();
    setHeld({ turn, move, asking });
    const patience = setTimeout(() => setHeld((old) => (old?.asking === asking ? { ...old, slow: true } : old)), TUTOR_PATIENCE_MS);
    /** @type {Warning | { verdict: null } | null} */
    const warning = await askAdvice(session, { move }, asking.signal).catch(() => null);
    clearTimeout(patience);
    if (asking.signal.aborted) return;
    if (warning?.verdict) setHeld({ turn, move, asking, warning });
    else pass(move, Boolean(warning));
  }

  const drop = () => (held?.asking.abort(), setHeld(null));
  // A late answer about an earlier turn must not take the place of this one's.
  useEffect(() => void (held && !now && drop()), [held, turn]);
  const dialog = now && (now.warning || now.slow) && h(TutorsWord, { key: Boolean(now.warning), warning: now.warning, close: drop, insist: () => (drop(), pass(now.move, true)) });
  const pill = watching && h("span", { class: "pill tutor" }, _("Tutor: on (match not rated)"));
  return { play, pending: now && !now.warning ? now.move : session.pending, dialog, pill };
}
