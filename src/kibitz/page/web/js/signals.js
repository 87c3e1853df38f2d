/** Signs that something happened or is due: the tab's title, sounds, and the turn clock. */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sound } from "./sounds.js";
import { classes } from "./ui.js";
import { _, _n } from "./words.js";

const URGENT_SECONDS = 5;

/** @param {Session} session */
export function useSignals({ frame, table, fatal }) {
  const ownTurn = Boolean(frame?.view.legal.length) && table?.phase === "playing" && !table.paused && !fatal;
  const title = [ownTurn && `● ${_("Your turn")}`, table?.title, "Kibitz"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
    return () => void (document.title = "Kibitz");
  }, [title]);
  useEffect(() => {
    if (frame?.news.length) sound(frame.view.over ? "end" : ownTurn ? "turn" : "card");
  }, [frame]);
}

/** @param {{ deadline: number }} props */
export function Clock({ deadline }) {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  return h("span", { class: classes("pill", left <= URGENT_SECONDS && "urgent"), role: "timer" }, _n("{n} second", "{n} seconds", left));
}
