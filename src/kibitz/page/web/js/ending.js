/** When a result shows at a table, and what closes it. */
/** @import { ComponentChildren } from "preact" */
/** @import { Frame, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useLevelAfterMatch } from "./levels.js";
import { instead } from "./offers.js";
import { MatchResult, RoundResult } from "./results.js";
import { button } from "./ui.js";
import { _ } from "./words.js";

// For whoever comes back when their time for reading is used up.
const SHORTEST_MS = 3000;
// The new deal is on the table by the time the ordinary clock begins.
const DEALING_MS = 1000;

/** Whether the table has gone on to its lobby or to another match. @param {Frame} frame @param {Table} table */
const isPast = (frame, table) => table.phase === "lobby" || table.match !== frame.match;

/** Who sat where in the match on show. @param {Frame} frame @param {Table} table */
export const seatsIn = (frame, table) => (isPast(frame, table) && frame.seats) || table.seats;

/** What stands in place of the offers once a round or the match has ended. @param {Session} session */
export function endingControls({ frame, pacer }) {
  const verdict = frame?.screen.verdict;
  if (!verdict && !frame?.ends) return undefined;
  return instead(verdict ?? _("The round is over."), button(_("Result"), () => pacer.openResult(), "primary"));
}

/** Gives a call that draws the open result, if there is one. @param {Session} session @param {(dialog: string) => void} open */
export function useResult(session, open) {
  const { result, table, deadline, ownTurn, pacer } = session;
  const proposal = useLevelAfterMatch(session);
  const close = () => pacer.closeResult();
  const name = result && `${result.match} ${result.sheet.length}`;
  const openedAt = useMemo(() => Date.now(), [name]);
  const wentOn = useRef("");
  const past = Boolean(result && table && isPast(result, table));

  const ordinaryTimeAt = ownTurn && deadline && table && !table.paused ? deadline - 1000 * table.settings.clock : null;
  useEffect(() => {
    if (!name || ordinaryTimeAt === null) return;
    const timer = setTimeout(close, Math.max(ordinaryTimeAt - DEALING_MS, openedAt + SHORTEST_MS) - Date.now());
    return () => clearTimeout(timer);
  }, [name, ordinaryTimeAt]);
  // Only for the person who took the table on. The others close their own.
  useEffect(() => void (past && (wentOn.current === name || table?.you.alone) && close()), [past, name]);

  /** @param {ComponentChildren} footer what leads to the next match @param {ComponentChildren} links */
  return (footer, links) => {
    if (!result || !table) return null;
    const shared = { key: name, frame: result, table: { ...table, seats: seatsIn(result, table) }, close };
    if (!result.view.over) return h(RoundResult, { ...shared, review: () => (open(`review ${table.match} ${result.sheet.length - 1}`), close()) });
    const onClickCapture = () => (wentOn.current = name ?? "");
    const begun = table.phase === "playing" && h("p", { role: "status" }, h("b", null, _("The next match has begun.")));
    const onward = past ? [begun, button(_("Go on"), close, "primary")] : h("div", { class: "onward", onClickCapture }, footer);
    return h(MatchResult, { ...shared, footer: onward, links, proposal: proposal && h("div", { onClickCapture }, proposal) });
  };
}
