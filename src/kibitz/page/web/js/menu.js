/** The table's menu: who is here, and all that is not a move. */
/** @import { Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { isCoached, tutorSwitch } from "./advice.js";
import { apiUrl, go, goStats } from "./api.js";
import { keepPass } from "./device.js";
import { people, tableSettings } from "./host.js";
import { tally } from "./results.js";
import { button, Dialog } from "./ui.js";
import { _ } from "./words.js";

/** @param {Table} table @param {(what: string) => void} open */
export const recordLinks = (table, open) =>
  table.last_finished > 0 && [
    button(_("Review the last match"), () => open(`review ${table.last_finished}`)),
    button(_("Replay the last match"), () => open("replay")),
    h("a", { class: "button", download: `kibitz-${table.last_finished}.json`, href: apiUrl(`tables/${table.id}/record?match=${table.last_finished}`) },
      _("Download the record")),
    button(_("Statistics"), () => goStats()),
  ];

/** @param {{ session: Session, table: Table, open: (what: string) => void }} props */
export function Menu({ session, table, open }) {
  const { send } = session;
  const { you, paused } = table;
  const hosting = you.host && table.phase === "playing";
  const hasRounds = you.alone && table.can_stop && Boolean(session.frame?.sheet.length);
  /** @type {typeof send} */
  const sendAndClose = (message) => (send(message), open(""));
  function leave() {
    if (!confirm(_("Leave this table for good?"))) return;
    send({ type: "leave" });
    if (!session.online) return;
    keepPass(table.id, null);
    go();
  }
  return h(Dialog, { title: _("Table"), close: () => open("") },
    people(table, send),
    h("div", { class: "buttons" },
      hosting && button(paused ? _("Go on") : _("Pause"), () => sendAndClose({ type: "pause", paused: !paused })),
      hosting && table.can_stop && !table.stopping &&
        button(_("Stop after this round"), () => confirm(_("End the match after this round, with the scores standing?")) && sendAndClose({ type: "stop", stopping: true })),
      hosting && table.stopping && button(_("Play to the end"), () => sendAndClose({ type: "stop", stopping: false })),
      button(_("Invite"), () => open("invite")),
      session.frame && button(_("What happened"), () => open("log")),
      button(_("Settings"), () => open("settings")),
      you.person !== null && button(_("Move to another device"), () => open("transfer")),
      hasRounds && button(_("Review the rounds so far"), () => open(`review ${table.match}`)),
      recordLinks(table, open),
      you.person !== null && button(_("Leave the table"), leave)),
    isCoached(session) && tutorSwitch(),
    tally(table),
    you.host && table.phase !== "lobby" && tableSettings(table, send));
}
