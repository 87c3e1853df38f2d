/** One table, for a whole evening: its lobby, its matches, and the dialogs over them. */
/** @import { Catalog, Table } from "./types.js" */
/** @import { Session } from "./session.js" */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useHint, useTutor } from "./advice.js";
import { Board, logLines } from "./board.js";
import { useBriefing } from "./briefing.js";
import { Chat, useUnread } from "./chat.js";
import { passFor } from "./device.js";
import { endingControls, seatsIn, useResult } from "./ending.js";
import { claimButton, needsBot } from "./host.js";
import { useJoining } from "./joining.js";
import { ChangeRules, joinForm, Lobby } from "./lobby.js";
import { Menu, recordLinks } from "./menu.js";
import { instead } from "./offers.js";
import { cover, Guests } from "./one-phone.js";
import { editionOf } from "./own-rules.js";
import { atTable } from "./past.js";
import { powerDialog } from "./powers.js";
import { Replay } from "./replay.js";
import { lastTrick, sheet } from "./results.js";
import { Review } from "./review.js";
import { closeLayer, go, layers, openLayer, swapLayer } from "./router.js";
import { Guide } from "./rules.js";
import { hasRivals } from "./seat.js";
import { useSession } from "./session.js";
import { Settings } from "./settings.js";
import { Invite, Transfer, useNewestInvitation } from "./sharing.js";
import { Clock, ownClock, useSignals } from "./signals.js";
import { transport } from "./transport.js";
import { Addressed, button, Dialog, DialogClock, homeButton, icon, iconButton, Notice, Notices } from "./ui.js";
import { _ } from "./words.js";

/** @param {Table} table @param {Session} session @param {(what: string) => void} open */
function statusPills(table, { frame, deadline, send }, open) {
  const missing = frame?.view.to_move.find((seat) => needsBot(table, seat));
  const claims = table.waiting.filter(({ present, claims }) => present && typeof claims === "number");
  const hasAbsent = table.seats.some(({ person, present }) => person !== null && !present);
  return [
    frame && lastTrick(frame),
    deadline && !table.paused ? h(Clock, { deadline }) : null,
    table.stopping && table.phase === "playing" && h("span", { class: "pill urgent" }, _("Last round of the match")),
    missing !== undefined && button(_("Let a bot play for {name}", { name: table.seats[missing].name }), () => send({ type: "stand_in", seat: missing }), "pill urgent"),
    claimButton(table, claims[0]?.claims, "pill urgent"),
    !table.you.seats.length && (table.you.person === null
      ? button(hasAbsent ? _("Get your seat back, or join") : _("Join the next match"), () => open("join"), "pill urgent")
      : h("span", { class: "pill" }, claims.some(({ person }) => person === table.you.person) ? _("The host is asked for your seat") : _("Waiting for a seat"))),
  ];
}

/** @param {Table} table @param {Session} session @param {(done: boolean) => void} rearranged */
function nextMatch({ you, game, rules, seats }, { send }, rearranged) {
  const rearrange = () => send({ type: "configure", game, rules, seats: seats.map((seat) => seat.person ?? (seat.replaces ? "human" : seat.kind)) }).then(rearranged);
  return [
    you.may.includes("configure") && button(_("Change game or rules"), rearrange),
    you.may.includes("start") ? button(_("Play again"), () => send({ type: "start" }), "primary") : h("p", { class: "aside" }, _("The host starts the next match.")),
  ];
}

/** A review or a replay hides the table, where the others may be waiting. @param {Table} table @param {Session} session @param {() => void} close */
function callToTable({ phase, you }, { ownTurn, result, pacer }, close) {
  const back = () => (result?.view.over && pacer.closeResult(), close());
  return h("div", { class: "call", role: "status" }, phase === "playing" && you.seats.length > 0 && !you.alone &&
    button([ownTurn ? _("Your turn") : _("A match is on at your table."), icon("forward")], back, "primary"));
}

/** @param {{ invitation: string, catalog: Catalog }} props */
export function TablePage({ invitation, catalog }) {
  // The socket stays as it is when the address gets a new invitation.
  const [id] = useState(invitation);
  const [pass, setPass] = useState(passFor(id));
  // A review has layers of its own, and a dialog may lie over it.
  const dialog = layers().findLast((name) => !name.startsWith("choice ")) ?? "";
  const past = layers().findLast((name) => /^(replay$|review )/.test(name)) ?? "";
  const open = dialog === past ? openLayer : swapLayer;
  const session = useSession(id, pass);
  const { table, frame, fatal } = session;
  const result = useResult(session, open);
  const close = () => closeLayer(dialog);
  // A review's name goes on with its match and first round.
  const [shown, ...numbers] = past.split(" ");
  const looksBack = ["replay", "review"].includes(shown);
  const { opener, coach, marks } = useHint(session, !looksBack && !fatal);
  const tutor = useTutor(session);
  useSignals(session);
  useNewestInvitation(table, pass);
  const join = useJoining(session, setPass);
  const { dialog: briefing, ...rules } = useBriefing(table, open);
  const unread = useUnread(session, dialog === "chat");
  // A reload, or the others' play, can leave a layer with nothing to show.
  const power = table && powerDialog(dialog, table, session.send, close);
  const isVoid = table && { remove: !power, give: !power, host: !power, guests: table.phase !== "lobby", change: table.phase !== "lobby" || !table.you.may.includes("configure"), join: table.you.person !== null,
    transfer: !table.you.may.includes("transfer"), sheet: table.phase === "lobby" && !frame, log: table.phase === "lobby" && !frame }[dialog.split(" ")[0]];
  useEffect(() => void (isVoid && close()), [isVoid]);
  // The form for the rules needs the lobby, so from a result it waits for that.
  const [wantsForm, setWantsForm] = useState(false);
  useEffect(() => void (wantsForm && table?.phase === "lobby" && (setWantsForm(false), openLayer("change"))), [wantsForm, table?.phase]);

  function body() {
    if (fatal) return h("div", { class: "message", role: "alert" }, h("p", null, fatal.message),
      fatal.code !== "no_table" && button(_("Back to the table"), () => (close(), setPass(passFor(id)))),
      button(_("All games"), () => go(), "primary"));
    if (table && shown === "replay") return h(Replay, { past: atTable(session, table, table.last_finished), review: () => swapLayer(`review ${table.last_finished}`), close });
    if (table && shown === "review") return h(Review, { key: past, past: atTable(session, table, Number(numbers[0])), firstRound: Number(numbers[1] ?? 0), close });
    if (table?.phase === "lobby" && !frame) return h(Lobby, { session, table, catalog, join, ...rules });
    if (!table || !frame) return h("div", { class: "message" }, h("p", { role: "status" }, session.offlineCause || _("Connecting…")));
    let controls = endingControls(session);
    if (table.paused) controls = instead(_("The game is paused."), table.you.may.includes("pause") && button(_("Go on"), () => session.send({ type: "pause", paused: false }), "primary"));
    const covered = !controls && cover(session, frame);
    return h(Board, { ...session, ...tutor, frame, seats: seatsIn(frame, table), extras: [statusPills(table, session, open), tutor.pill], controls, coach, marks, ...covered });
  }

  /** @param {Table} table */
  function overlay(table) {
    switch (dialog) {
      case "menu": return h(Menu, { session, table, catalog, open, setPass });
      case "rules": return h(Guide, { game: table.game, rules: table.rules, close });
      case "chat": return h(Chat, { session, longest: catalog.chat_letters, close });
      case "settings": return h(Settings, { close });
      case "transfer": return h(Transfer, { session, close });
      case "invite": return h(Invite, { session, table, close });
      case "guests": return !isVoid && h(Guests, { session, table, catalog, join, close });
      case "join": return h(Dialog, { title: table.title, close }, joinForm(table, join));
      case "change": return !isVoid && h(ChangeRules, { session, table, catalog, close });
      case "sheet": return frame && h(Dialog, { title: _("Score sheet"), close }, sheet(frame));
      case "log": return frame && h(Dialog, { title: _("What happened"), close }, h("ol", { class: "log-lines" }, logLines(frame)));
    }
    if (power) return power;
    if (looksBack) return null;
    if (tutor.dialog) return tutor.dialog;
    return result(nextMatch(table, session, setWantsForm), recordLinks(session, table, open)) || briefing;
  }

  const content = body();
  const game = catalog.games.find((each) => each.name === table?.game);
  const live = table && !fatal;
  // People who share one phone have nobody to write to.
  const hasCompany = live && !transport.onDevice && (table.spectators > 0 || table.waiting.some(({ shares }) => !shares) || hasRivals(table.seats.filter(({ shares }) => !shares)));
  // The table may have gone on to another game than the one that is looked back on.
  const hasGoneOn = looksBack && table && (table.phase === "lobby" || table.match !== Number(numbers[0] ?? table.last_finished));
  const title = table && game && !hasGoneOn ? editionOf(game, table.rules)[1] : "Kibitz";
  return h("div", { class: "page at-table" },
    h("header", { class: "bar" },
      homeButton(),
      h("h1", null, title, frame && !looksBack && frame.screen.heading !== title && h("small", null, frame.screen.heading)),
      looksBack && ownClock(session),
      opener,
      live && frame && iconButton("sheet", _("Score sheet"), () => open("sheet")),
      live && iconButton("rules", _("Rules"), () => open("rules")),
      hasCompany && table.settings.chat && iconButton("chat", _("Chat"), () => open("chat"), unread),
      live && iconButton("menu", _("Menu"), () => open("menu"), table.you.host && table.waiting.length)),
    h("main", null,
      h("div", { class: "offline", role: "status" }, live && !session.online && h("p", null, session.offlineCause || _("No connection. Trying again…"))),
      content,
      live && looksBack && callToTable(table, session, () => closeLayer(layers()[0])),
      content.type !== Board && h(Notice, { notice: session.notice })),
    live && h(Notices.Provider, { key: dialog, value: session.notice }, h(Addressed.Provider, { value: Boolean(dialog) },
      h(DialogClock.Provider, { value: ownClock(session) }, overlay(table)))));
}
