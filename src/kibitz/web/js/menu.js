/** The table's menu: who is here, and all that is not a move. */
/** @import { Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { apiUrl, go } from "./api.js";
import { keepPass } from "./device.js";
import { people, tableSettings } from "./host.js";
import { tally } from "./results.js";
import { button, Dialog } from "./ui.js";
import { _ } from "./words.js";

/** The number of the last match that has ended, or 0. @param {Table} table */
export const lastFinished = (table) => table.match - Number(table.phase === "playing");

/** @param {Table} table @param {(what: string) => void} open */
export const recordLinks = (table, open) =>
  lastFinished(table) > 0 && [
    button(_("Replay the last match"), () => open("replay")),
    h("a", { class: "button", download: `kibitz-${lastFinished(table)}.json`, href: apiUrl(`tables/${table.id}/record?match=${lastFinished(table)}`) },
      _("Download the record")),
  ];

/** @param {{ session: Session, table: Table, open: (what: string) => void }} props */
export function Menu({ session, table, open }) {
  const { send } = session;
  const { you, paused } = table;
  const hosting = you.host && table.phase === "playing";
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
      recordLinks(table, open),
      you.person !== null && button(_("Leave the table"), leave)),
    tally(table),
    you.host && table.phase !== "lobby" && tableSettings(table, send));
}
