/** Tells whoever comes to a table what is unusual there, and again when that changes. */
/** @import { Settled, Table } from "./types.js" */
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keepRulesRead, prefs, rulesRead } from "./device.js";
import { namedRules, sameButPlayers } from "./own-rules.js";
import { tableKey } from "./pacer.js";
import { settle } from "./rules.js";
import { button, Dialog, useLoaded } from "./ui.js";
import { _ } from "./words.js";

// New rules that were in the lobby for less long are told again when the match starts.
const READING_MS = 8000;

/** The same in every language, and empty for any game's usual rules. @param {Settled} settled */
const gist = ({ game, rules, usual, unusual_options: names }) =>
  usual ? "" : `${game} ${JSON.stringify([rules.preset, names.map((name) => [name, rules[name]])])}`;

/** @param {Table} table @param {Settled} settled */
export const noteRead = (table, settled) => keepRulesRead(tableKey(table.id), gist(settled));

/** @param {Settled} settled */
export function briefing({ game, rules, title, lengths, length, unusual, unusual_options: told, options }) {
  const ownLength = length === null ? options.filter(({ name, changed }) => changed && !told.includes(name)) : [];
  const lines = [...unusual, ...ownLength.map(({ label, shown }) => [`${label}: ${shown}`, ""])];
  const own = namedRules(game).findLast((each) => sameButPlayers(each.rules, rules));
  return [
    own && h("p", { class: "own-rules" }, _("Your rules “{name}”", { name: own.name })),
    h("p", null, h("b", null, title), length !== null && [" · ", h("span", { class: "unbroken" }, lengths[length])]),
    lines.length > 0 && h("ul", { class: "tags unusual", "aria-label": _("House rules") },
      lines.map(([rule, help]) => h("li", null, h("b", null, rule), help && h("span", null, help)))),
  ];
}

/** The table's rules, and a dialog for a match whose rules this device has not shown yet. @param {Table | null} table @param {(what: string) => void} open */
export function useBriefing(table, open) {
  const { value: settled } = useLoaded(async () => table && settle(table.game, table.rules), [table?.game, JSON.stringify(table?.rules), prefs.language, prefs.suits]);
  const [, redraw] = useState({});
  const [now, read] = table && settled ? [gist(settled), rulesRead(tableKey(table.id))] : [];
  // Just after a change of game, `settled` is still the earlier one's.
  const note = () => void (table && settled?.game === table.game && (noteRead(table, settled), redraw({})));
  const inLobby = table?.phase === "lobby";
  // Whoever has a seat in a running match has met its rules on another device.
  const isFirstSight = read === undefined && (inLobby || Boolean(table?.you.host || table?.you.seats.length));
  const knows = isFirstSight || (now === "" && !read?.startsWith(`${settled?.game} `));
  useEffect(() => {
    if (knows) return note();
    const timer = inLobby && now !== read ? setTimeout(note, READING_MS) : 0;
    return () => clearTimeout(timer);
  }, [now, read, knows, inLobby, settled?.game]);
  const hasChanged = read !== undefined && now !== read;
  const footer = [button(_("How to play"), () => (note(), open("rules"))), button(_("Got it"), note, "primary")];
  const dialog = settled && table?.phase === "playing" && now !== read && !knows &&
    h(Dialog, { key: "briefing", title: hasChanged ? _("The rules have changed") : _("Rules at this table"), close: note, footer }, briefing(settled));
  return { settled, hasChanged, dialog };
}
