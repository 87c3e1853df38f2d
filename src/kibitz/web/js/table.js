/** One table, for a whole evening: its lobby, its matches, and the dialogs over them. */
/** @import { Catalog, Frame, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask, go } from "./api.js";
import { Board, logLines } from "./board.js";
import { Chat } from "./chat.js";
import { keepPass, passFor, prefs } from "./device.js";
import { joinForm, Lobby } from "./lobby.js";
import { lastFinished, Menu, recordLinks } from "./menu.js";
import { Replay } from "./replay.js";
import { lastCards, MatchResult, RoundResult, sheet } from "./results.js";
import { Guide } from "./rules.js";
import { useSession } from "./session.js";
import { Settings } from "./settings.js";
import { invitation, Transfer } from "./sharing.js";
import { Clock, useSignals } from "./signals.js";
import { button, Dialog, iconButton, Notice, Notices } from "./ui.js";
import { _ } from "./words.js";

/** The latest round's end, once it has lain on the table and until it is dismissed. @param {Session} session */
function useEnding({ frame, lingering }) {
  const [ending, setEnding] = useState(/** @type {Frame | null} */ (null));
  const ends = frame && (frame.view.over || (frame.screen.rounds_are_deals && frame.news.some((entry) => entry.type === "round_over")));
  useEffect(() => {
    if (ends) setEnding((old) => (frame.news.length || old?.view.over !== false ? frame : old));
  }, [ends && `${frame.match} ${frame.sheet.length} ${frame.screen.verdict}`]);
  const due = ending && ending.match === frame?.match && !(lingering && frame.sheet === ending.sheet && ends);
  return /** @type {const} */ ([due ? ending : null, setEnding]);
}

/** @param {Table} table @param {Session} session @param {(what: string) => void} open */
function statusPills(table, { frame, deadline, send }, open) {
  const past = frame?.screen.rounds_are_deals && frame.screen.zones.find((zone) => zone.past);
  const missing = table.phase === "playing" && table.you.seat !== null
    ? frame?.view.to_move.find((seat) => table.seats[seat]?.kind === "human" && !table.seats[seat].present && !table.seats[seat].stand_in)
    : undefined;
  return [
    past && button(past.label, () => open("last"), "pill"),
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
  const [ending, setEnding] = useEnding(session);
  const close = () => open("");
  useSignals(session);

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
    if (table && dialog === "replay") return h(Replay, { id, match: lastFinished(table), close });
    if (table?.phase === "lobby") return h(Lobby, { session, table, catalog, join });
    if (!table || !frame) return h("div", { class: "message" }, h("p", null, _("Connecting…")));
    /** @param {string} text @param {import("preact").ComponentChildren} buttons */
    const instead = (text, buttons) => h("div", { class: "offers" }, h("p", { class: "prompt" }, text), h("div", { class: "offer-row" }, buttons));
    let controls;
    if (frame.screen.verdict) controls = instead(frame.screen.verdict, button(_("Result"), () => setEnding(frame), "primary"));
    if (table.paused) controls = instead(_("The game is paused."), table.you.host && button(_("Go on"), () => session.send({ type: "pause", paused: false }), "primary"));
    return h(Board, { ...session, frame, seats: table.seats, extras: statusPills(table, session, open), controls });
  }

  /** @param {Table} table */
  function overlay(table) {
    switch (dialog) {
      case "menu": return h(Menu, { session, table, open });
      case "rules": return h(Guide, { game: table.game, rules: table.rules, close });
      case "chat": return h(Chat, { session, close });
      case "settings": return h(Settings, { close });
      case "transfer": return h(Transfer, { session, close });
      case "invite": return h(Dialog, { title: _("Scan or share to join"), close }, invitation(table));
      case "join": return h(Dialog, { title: table.title, close }, joinForm(table, join));
      case "sheet": return frame && h(Dialog, { title: _("Score sheet"), close }, sheet(frame));
      case "last": return frame && h(Dialog, { title: frame.screen.zones.find((zone) => zone.past)?.label ?? "", close }, lastCards(frame));
      case "log": return frame && h(Dialog, { title: _("What happened"), close }, h("ol", { class: "log-lines" }, logLines(frame)));
      case "replay": return null;
    }
    const dismiss = () => setEnding(null);
    if (!ending?.view.over) return ending && h(RoundResult, { key: ending.sheet.length, frame: ending, table, close: dismiss });
    return h(MatchResult, { frame: ending, table, close: dismiss, footer: nextMatch(table, session), links: recordLinks(table, open) });
  }

  const live = table && !fatal;
  const hasCompany = live && (table.spectators > 0 || table.waiting.length > 0 || table.seats.filter((seat) => seat.kind === "human").length > 1);
  return h("div", { class: "page at-table" },
    h("header", { class: "bar" },
      iconButton("home", _("All games"), () => go()),
      h("h1", null, catalog.games.find((game) => game.name === table?.game)?.title ?? "Kibitz", frame && dialog !== "replay" && h("small", null, frame.screen.heading)),
      live && frame && iconButton("sheet", _("Score sheet"), () => open("sheet")),
      live && iconButton("rules", _("Rules"), () => open("rules")),
      hasCompany && table.settings.chat && iconButton("chat", _("Chat"), () => open("chat"), lastSaid && lastSaid.id > chatRead),
      live && iconButton("menu", _("Menu"), () => open("menu"), table.you.host && table.waiting.length)),
    h("main", null,
      h("div", { class: "offline", role: "status" }, live && !session.online && h("p", null, _("No connection. Trying again…"))),
      body(),
      h(Notice, { notice: session.notice })),
    live && h(Notices.Provider, { key: dialog, value: session.notice }, overlay(table)));
}
