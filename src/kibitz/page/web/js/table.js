/** One table, for a whole evening: its lobby, its matches, and the dialogs over them. */
/** @import { Catalog, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useHint, useTutor } from "./advice.js";
import { ask, go } from "./api.js";
import { Board, logLines } from "./board.js";
import { Chat } from "./chat.js";
import { keepPass, passFor, prefs } from "./device.js";
import { endingControls, seatsIn, useResult } from "./ending.js";
import { joinForm, Lobby } from "./lobby.js";
import { Menu, recordLinks } from "./menu.js";
import { instead } from "./offers.js";
import { atTable } from "./past.js";
import { Replay } from "./replay.js";
import { lastTrick, sheet } from "./results.js";
import { Review } from "./review.js";
import { Guide } from "./rules.js";
import { hasRivals } from "./seat.js";
import { useSession } from "./session.js";
import { Settings } from "./settings.js";
import { invitation, Transfer } from "./sharing.js";
import { Clock, ownClock, useSignals } from "./signals.js";
import { button, Dialog, DialogClock, iconButton, Notice, Notices } from "./ui.js";
import { _ } from "./words.js";

/** @param {Table} table @param {Session} session @param {(what: string) => void} open */
function statusPills(table, { frame, deadline, send }, open) {
  const missing = table.phase === "playing" && table.you.seat !== null
    ? frame?.view.to_move.find((seat) => table.seats[seat]?.kind === "human" && !table.seats[seat].present && !table.seats[seat].stand_in)
    : undefined;
  return [
    frame && lastTrick(frame),
    deadline && !table.paused ? h(Clock, { deadline }) : null,
    table.stopping && table.phase === "playing" && h("span", { class: "pill urgent" }, _("Last round of the match")),
    missing !== undefined && button(_("Let a bot play for {name}", { name: table.seats[missing].name }), () => send({ type: "stand_in", seat: missing }), "pill urgent"),
    table.you.seat === null && (table.you.person === null
      ? button(_("Join the next match"), () => open("join"), "pill urgent")
      : h("span", { class: "pill" }, _("Waiting for a seat"))),
  ];
}

/** @param {Table} table @param {Session} session */
function nextMatch({ you, game, rules, seats }, { send }) {
  const rearrange = () => send({ type: "configure", game, rules, seats: seats.map((seat) => seat.person ?? seat.kind) });
  return [
    (you.host || you.sets_rules) && button(_("Change game or rules"), rearrange),
    you.host ? button(_("Play again"), () => send({ type: "start" }), "primary") : h("p", { class: "aside" }, _("The host starts the next match.")),
  ];
}

/** @param {{ id: string, catalog: Catalog }} props */
export function TablePage({ id, catalog }) {
  const [pass, setPass] = useState(passFor(id));
  const [dialog, open] = useState("");
  const [joining, setJoining] = useState(false);
  const [chatRead, setChatRead] = useState(0);
  const session = useSession(id, pass);
  const { table, frame, fatal, tell } = session;
  const result = useResult(session, open);
  const close = () => open("");
  // A review's name goes on with its match and first round.
  const [shown, ...numbers] = dialog.split(" ");
  const looksBack = ["replay", "review"].includes(shown);
  const { opener, coach, marks } = useHint(session, !looksBack && !fatal);
  const tutor = useTutor(session);
  useSignals(session);
  // Alone, a new match can only be one that was played on from what is being looked at.
  useEffect(() => void (looksBack && table?.you.alone && close()), [frame?.match]);

  /** @param {string} path @param {object} body */
  async function obtainPass(path, body) {
    if (joining) return;
    setJoining(true);
    try {
      const { token, host_token: host } = await ask(`tables/${id}/${path}`, body);
      keepPass(id, { token, ...(host && { host }) });
      setPass(passFor(id));
      close();
    } catch (refusal) {
      tell(/** @type {Error} */ (refusal).message);
      setJoining(false);
    }
  }
  const join = () => obtainPass("seats", { name: prefs.name, wait: true });
  // Not only at the start: a transfer link to the table on show does not load the page again.
  useEffect(() => {
    const code = location.hash.slice(1);
    if (!code) return;
    history.replaceState(null, "", location.pathname);
    obtainPass("transfers", { code });
  }, [location.hash]);
  useEffect(() => setJoining(false), [table?.you.person, fatal]);

  const lastSaid = session.chat.at(-1);
  useEffect(() => {
    if (dialog === "chat" || !frame) setChatRead(lastSaid?.id ?? 0);
    else if (lastSaid && lastSaid.id > chatRead) tell(`${lastSaid.name}: ${lastSaid.text}`);
  }, [lastSaid?.id, dialog === "chat"]);

  function body() {
    if (fatal) return h("div", { class: "message", role: "alert" }, h("p", null, fatal.message),
      fatal.code !== "no_table" && button(_("Back to the table"), () => (close(), setPass(passFor(id)))),
      button(_("All games"), () => go(), "primary"));
    if (table && dialog === "replay") return h(Replay, { past: atTable(session, table, table.last_finished), review: () => open(`review ${table.last_finished}`), close });
    if (table && shown === "review") return h(Review, { key: dialog, past: atTable(session, table, Number(numbers[0])), firstRound: Number(numbers[1] ?? 0), close });
    if (table?.phase === "lobby" && !frame) return h(Lobby, { session, table, catalog, join });
    if (!table || !frame) return h("div", { class: "message" }, h("p", { role: "status" }, session.offlineCause || _("Connecting…")));
    let controls = endingControls(session);
    if (table.paused) controls = instead(_("The game is paused."), table.you.host && button(_("Go on"), () => session.send({ type: "pause", paused: false }), "primary"));
    return h(Board, { ...session, ...tutor, frame, seats: seatsIn(frame, table), extras: statusPills(table, session, open), controls, coach, marks });
  }

  /** @param {Table} table */
  function overlay(table) {
    switch (dialog) {
      case "menu": return h(Menu, { session, table, open });
      case "rules": return h(Guide, { game: table.game, rules: table.rules, close });
      case "chat": return h(Chat, { session, longest: catalog.chat_letters, close });
      case "settings": return h(Settings, { close });
      case "transfer": return h(Transfer, { session, close });
      case "invite": return h(Dialog, { title: _("Scan or share to join"), close }, invitation(table));
      case "join": return h(Dialog, { title: table.title, close }, joinForm(table, join));
      case "sheet": return frame && h(Dialog, { title: _("Score sheet"), close }, sheet(frame));
      case "log": return frame && h(Dialog, { title: _("What happened"), close }, h("ol", { class: "log-lines" }, logLines(frame)));
    }
    if (looksBack) return null;
    if (tutor.dialog) return tutor.dialog;
    return result(nextMatch(table, session), recordLinks(table, open));
  }

  const live = table && !fatal;
  const hasCompany = live && (table.spectators > 0 || table.waiting.length > 0 || hasRivals(table.seats));
  return h("div", { class: "page at-table" },
    h("header", { class: "bar" },
      iconButton("home", _("All games"), () => go()),
      h("h1", null, catalog.games.find((game) => game.name === table?.game)?.title ?? "Kibitz", frame && !looksBack && h("small", null, frame.screen.heading)),
      looksBack && ownClock(session),
      opener,
      live && frame && iconButton("sheet", _("Score sheet"), () => open("sheet")),
      live && iconButton("rules", _("Rules"), () => open("rules")),
      hasCompany && table.settings.chat && iconButton("chat", _("Chat"), () => open("chat"), lastSaid && lastSaid.id > chatRead),
      live && iconButton("menu", _("Menu"), () => open("menu"), table.you.host && table.waiting.length)),
    h("main", null,
      h("div", { class: "offline", role: "status" }, live && !session.online && h("p", null, session.offlineCause || _("No connection. Trying again…"))),
      body(),
      h(Notice, { notice: session.notice })),
    live && h(Notices.Provider, { key: dialog, value: session.notice }, h(DialogClock.Provider, { value: ownClock(session) }, overlay(table))));
}
