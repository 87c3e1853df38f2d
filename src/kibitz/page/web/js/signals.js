/** Signs that something happened or is due: the tab's title, sounds, and the turn clock. */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { chatRead, keepChatRead } from "./device.js";
import { sound } from "./sounds.js";
import { classes } from "./ui.js";
import { _, _n } from "./words.js";

const URGENT_SECONDS = 5;
const MOST_NEWS = 2;

/** @param {Session} session */
export function useSignals(session) {
  const { frame, table, fatal } = session;
  useDepartures(session);
  useNews(session);
  const ownTurn = session.ownTurn && table?.phase === "playing" && !table.paused && !fatal;
  const title = [ownTurn && `● ${_("Your turn")}`, table?.title, "Kibitz"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
    return () => void (document.title = "Kibitz");
  }, [title]);
  useEffect(() => {
    if (frame?.news.length) sound(frame.view.over ? "end" : ownTurn && frame.view.legal.length ? "turn" : "card");
  }, [frame]);
}

/** Says so when somebody leaves their seat to a bot. @param {Session} session */
function useDepartures({ table, tell }) {
  const before = useRef(table);
  useEffect(() => {
    const earlier = before.current?.match === table?.match ? before.current?.seats : undefined;
    const seat = earlier && table?.seats.find(({ replaces }, at) => replaces && !earlier[at]?.replaces);
    if (seat) tell(_("{name} has left. {bot} plays on.", { name: seat.replaces, bot: seat.name }));
    before.current = table;
  }, [table]);
}

/** Tells once what has become of a seat, the host's role or the invitation, also to whoever was away. @param {Session} session */
function useNews({ id, table, frame, tell }) {
  // A board that appears shows no notice from before.
  const latest = (frame || table?.phase === "lobby") && table?.news?.at(-1)?.id;
  useEffect(() => {
    const untold = table?.news?.filter((news) => news.id > chatRead(`${id} news`)) ?? [];
    if (!latest || !untold.length) return;
    keepChatRead(`${id} news`, latest);
    tell(untold.slice(-MOST_NEWS).map(({ text }) => text).join(" "));
  }, [latest]);
}

/** The clock while it runs for this person, for whatever covers the table. @param {Session} session */
export const ownClock = ({ ownTurn, deadline, table }) =>
  ownTurn && deadline && !table?.paused ? h("span", { class: "own-clock" }, h("small", null, _("Your turn")), h(Clock, { deadline })) : null;

/** @param {{ deadline: number }} props */
export function Clock({ deadline }) {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const label = _n("{n} second", "{n} seconds", left);
  // The unit's symbol is the same in every language.
  return h("span", { class: classes("pill clock", left <= URGENT_SECONDS && "urgent"), role: "timer", "aria-label": label }, `${left} s`);
}
