/** The table's menu: who is here, and all that is not a move. */
/** @import { Catalog, Pass, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { isCoached, tutorSwitch } from "./advice.js";
import { request } from "./api.js";
import { passFor, takeSeat } from "./device.js";
import { people, tableSettings } from "./host.js";
import { keepers } from "./powers.js";
import { tally } from "./results.js";
import { closeLayer, go, goStats } from "./router.js";
import { transport } from "./transport.js";
import { button, Dialog, download } from "./ui.js";
import { _ } from "./words.js";

/** @param {Table} table */
const saveRecord = async ({ id, last_finished: match }) => download(await (await request(`tables/${id}/record?match=${match}`)).blob(), `kibitz-${match}.json`);

/** @param {Session} session @param {Table} table @param {(what: string) => void} open */
export const recordLinks = ({ tell }, table, open) =>
  table.last_finished > 0 && [
    button(_("Review the last match"), () => open(`review ${table.last_finished}`)),
    button(_("Replay the last match"), () => open("replay")),
    button(_("Download the record"), () => saveRecord(table).catch((refusal) => tell(refusal.message))),
    button(_("Statistics"), () => goStats()),
  ];

/** @param {{ session: Session, table: Table, catalog: Catalog, open: (what: string) => void, setPass: (pass: Pass) => void }} props */
export function Menu({ session, table, catalog, open, setPass }) {
  const { send, address } = session;
  const { you, paused } = table;
  const close = () => closeLayer("menu");
  /** @param {string} type */
  const may = (type) => you.may.includes(type);
  const hasRounds = you.alone && table.can_stop && Boolean(session.frame?.sheet.length);
  /** @param {Parameters<typeof send>[0]} command */
  const sendAndClose = (command) => send(command).then((done) => done && close());
  const parting = you.seats.length > 1 ? _("Leave this table for good, with all who play on this phone?") : _("Leave this table for good?");
  const sequel = table.phase === "playing" && you.seats.length > 0 && !you.alone ? ` ${_("A bot plays the match to its end, and the result is the bot's.")}` : "";
  const leave = () => confirm(parting + sequel) && send({ type: "leave" }).then((done) => done && (close(), go()));
  /** @param {{ token: string, name: string }} other */
  const otherSeat = ({ token, name }) =>
    button(_("Play as {name}", { name }), () => (takeSeat(address, token, you.name), setPass(passFor(address)), close()));
  return h(Dialog, { title: _("Table"), close },
    people(table, send, catalog.levels),
    h("div", { class: "buttons" },
      passFor(address).others?.map(otherSeat),
      may("pause") && button(paused ? _("Go on") : _("Pause"), () => sendAndClose({ type: "pause", paused: !paused })),
      may("stop") && !table.stopping &&
        button(_("Stop after this round"), () => confirm(_("End the match after this round, with the scores standing?")) && sendAndClose({ type: "stop", stopping: true })),
      may("stop") && table.stopping && button(_("Play all the rounds"), () => sendAndClose({ type: "stop", stopping: false })),
      !transport.onDevice && button(_("Invite"), () => open("invite")),
      session.frame && button(_("What happened"), () => open("log")),
      button(_("Settings"), () => open("settings")),
      may("transfer") && !transport.onDevice && button(_("Move to another device"), () => open("transfer")),
      may("make_host") && keepers(table).some(({ person }) => person !== you.person) && button(_("Choose another host"), () => open("host")),
      hasRounds && button(_("Review the rounds so far"), () => open(`review ${table.match}`)),
      recordLinks(session, table, open),
      may("leave") && button(_("Leave the table"), leave)),
    isCoached(session) && tutorSwitch(),
    tally(table),
    may("settings") && table.phase !== "lobby" && tableSettings(table, send));
}
