/** The rules in force, to read and to change. The server settles and explains them. */
/** @import { Catalog, Field, Rules, Settled } from "./types.js" */
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "./api.js";
import { sentence } from "./card.js";
import { houseRules, prefs } from "./device.js";
import { button, Dialog, field, select, useLoaded, valueOf } from "./ui.js";
import { _ } from "./words.js";

/** @param {string} game @param {Rules} rules @param {{ players?: number, length?: number }} [change] @returns {Promise<Settled>} */
export const settle = (game, rules, change) => ask("rules", { game, rules, ...change });

/** This device's house rules, or the usual ones if those cannot be played. @param {string} game @param {number} [players] */
export const ownRules = (game, players) =>
  settle(game, houseRules(game), { players }).catch(() => settle(game, {}, { players }));

/** @param {string} game @param {Rules} rules */
export const useSettled = (game, rules) =>
  useLoaded(() => settle(game, rules), [game, JSON.stringify(rules), prefs.language, prefs.suits]);

/** @param {Field} option */
const shownValue = ({ choices, value }) => choices.find(([key]) => key === value)?.[1] ?? value;

/** @param {Settled} settled */
export function changedOptions(settled) {
  const changed = settled.options.filter((option) => option.changed);
  return changed.length > 0 && h("ul", { class: "tags", "aria-label": _("House rules") },
    changed.map((option) => h("li", null, `${option.label}: ${shownValue(option)}`)));
}

/** @param {{ game: string, rules: Rules, close: () => void }} props */
export function Guide({ game, rules, close }) {
  const { value, error } = useSettled(game, rules);
  return h(Dialog, { title: value?.title ?? _("Rules"), close },
    error && h("p", { class: "error" }, error),
    value && changedOptions(value),
    value?.guide.map(([title, text]) => h("section", null, h("h3", null, title), h("p", null, sentence(text, value.faces)))));
}

/**
 * @param {{ start: Settled, catalog: Catalog, atTable?: boolean, close: () => void, save: (settled: Settled) => void }} props
 * At a table the game can change too, and the seats decide the number of players.
 */
export function RulesForm({ start, catalog, atTable, close, save }) {
  const [settled, setSettled] = useState(start);
  const [error, setError] = useState("");
  const [latest, setLatest] = useState(Promise.resolve(/** @type {Settled | null} */ (start)));
  const { game, rules } = settled;
  const players = Number(rules.players);
  /** @param {string} name */
  const info = (name) => catalog.games.find((each) => each.name === name) ?? catalog.games[0];

  /** Changes wait for each other, so that none is lost. @param {(now: Settled) => Promise<Settled>} changed */
  function change(changed) {
    const outcome = latest.then((now) => changed(now ?? settled));
    outcome.then((next) => (setSettled(next), setError("")), (refusal) => setError(refusal.message));
    setLatest(outcome.catch(() => null));
  }

  /** @param {Field} option */
  function control({ name, value, choices, numeric }) {
    /** @param {string} typed */
    const set = (typed) => change((now) => settle(game, { ...now.rules, [name]: typed }));
    if (choices.length) return select(choices, value, set);
    return h("input", { key: value, defaultValue: value, maxLength: 400, inputMode: numeric ? "numeric" : undefined, onChange: (/** @type {Event} */ event) => set(valueOf(event)) });
  }

  const { fewest, most } = info(game);
  const counts = Array.from({ length: most - fewest + 1 }, (_count, step) => `${fewest + step}`);
  /** @type {[string, string][]} */
  const lengths = settled.lengths.map((title, index) => [`${index}`, title]);
  if (settled.length === null) lengths.push(["null", _("as the house rules say")]);
  const footer = [
    h("p", { class: "error", role: "alert" }, error),
    button(_("Done"), () => latest.then((now) => now && save(now)), "primary"),
  ];
  return h(Dialog, { title: atTable ? _("Game and rules") : info(game).title, close, footer },
    atTable && field(_("Game"), select(catalog.games.map((each) => [each.name, each.title]), game, (name) =>
      change(() => ownRules(name, Math.max(info(name).fewest, Math.min(players, info(name).most)))))),
    Object.keys(settled.presets).length > 1 &&
      field(_("Rules"), select(Object.entries(settled.presets), `${rules.preset}`, (preset) => change(() => settle(game, { preset, players })))),
    !atTable && counts.length > 1 && field(_("Players"), select(counts.map((count) => [count, count]), `${players}`, (count) =>
      change((now) => settle(game, now.rules, { players: Number(count) })))),
    settled.lengths.length > 0 && field(_("Length"), select(lengths, `${settled.length}`, (length) =>
      change((now) => settle(game, now.rules, { length: Number(length) })))),
    h("h3", null, _("House rules")),
    settled.options.map((option) => field(option.label, control(option), option.help)));
}
