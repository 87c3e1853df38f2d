/** The rules in force, to read and to change. The server settles and explains them. */
/** @import { Catalog, Field, Rules, Settled } from "./types.js" */
import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { ask } from "./api.js";
import { sentence } from "./card.js";
import { houseRules, me, prefs } from "./device.js";
import { trySync } from "./person.js";
import { button, Dialog, failure, field, select, useLoaded, valueOf } from "./ui.js";
import { _ } from "./words.js";

/** @param {string} game @param {Rules} rules @param {{ players?: number, length?: number }} [change] @returns {Promise<Settled>} */
export const settle = (game, rules, change) => ask("rules", { game, rules, ...change });

/** The person's house rules, or the usual ones if those cannot be played. @param {string} game @param {number} [players] */
export async function ownRules(game, players) {
  if (me()) await trySync();
  return settle(game, houseRules(game), { players }).catch(() => settle(game, {}, { players }));
}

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

/** With no rules, the person's own. @param {{ game: string, rules?: Rules, close: () => void }} props */
export function Guide({ game, rules, close }) {
  const loaded = useLoaded(() => (rules ? settle(game, rules) : ownRules(game)), [game, JSON.stringify(rules), prefs.language, prefs.suits]);
  const { value } = loaded;
  return h(Dialog, { title: value?.title ?? _("Rules"), close },
    failure(loaded),
    value && changedOptions(value),
    value?.guide.map(([title, text]) => h("section", null, h("h3", null, title), h("p", null, sentence(text, value.faces)))));
}

/** The same length under another preset. @param {Settled} now @param {string} preset */
async function withPreset({ game, rules, lengths, length }, preset) {
  const next = await settle(game, { preset, players: rules.players });
  if (length === null) return next;
  const same = next.lengths.indexOf(lengths[length]);
  return settle(game, next.rules, { length: same < 0 ? length : same });
}

/** @typedef {{ catalog: Catalog, atTable?: boolean, close: () => void, save: (settled: Settled) => unknown }} FormProps */

/** At a table the game can change too, and the seats decide the number of players. @param {FormProps & { load: () => Promise<Settled> }} props */
export function RulesForm({ load, ...props }) {
  const loaded = useLoaded(load, []);
  if (loaded.value) return h(LoadedForm, { start: loaded.value, ...props });
  return h(Dialog, { title: _("House rules"), close: props.close }, failure(loaded));
}

/** @param {FormProps & { start: Settled }} props */
function LoadedForm({ start, catalog, atTable, close, save }) {
  // The form shows `typed` over `settled`. A value stays there until the server takes it, so none is lost or saved unseen.
  const form = useRef({ settled: start, typed: /** @type {Record<string, string>} */ ({}), error: "", changes: Promise.resolve() }).current;
  const [, redraw] = useState({});
  const { settled, typed, error } = form;
  const { game, rules } = settled;
  const players = Number(rules.players);
  /** @param {string} name */
  const info = (name) => catalog.games.find((each) => each.name === name) ?? catalog.games[0];

  /** @param {(name: string, value: string) => boolean} such */
  const forget = (such) => (form.typed = Object.fromEntries(Object.entries(form.typed).filter(([name, value]) => !such(name, value))));

  /** @param {(now: Settled) => Promise<Settled>} [step] sets several options at once, over what was typed for them */
  async function apply(step) {
    if (step) {
      const [old, next] = [form.settled, await step(form.settled)];
      const afresh = next.game !== old.game || next.rules.preset !== old.rules.preset;
      forget((name) => afresh || `${next.rules[name]}` !== `${old.rules[name]}`);
      form.settled = next;
    }
    const sent = { ...form.typed };
    if (Object.keys(sent).length) form.settled = await settle(form.settled.game, { ...form.settled.rules, ...sent });
    forget((name, value) => sent[name] === value);
  }

  /** Changes wait for each other. @param {Parameters<typeof apply>[0]} [step] */
  const change = (step) =>
    (form.changes = form.changes.then(() => apply(step)).then(() => "", (refusal) => refusal.message).then((text) => {
      form.error = text;
      redraw({});
    }));

  /** @param {Field} option */
  function control({ name, value, choices, numeric }) {
    /** @param {string} text */
    const type = (text) => ((form.typed = { ...form.typed, [name]: text }), redraw({}));
    if (choices.length) return select(choices, typed[name] ?? value, (chosen) => (type(chosen), change()));
    const onInput = (/** @type {Event} */ event) => type(valueOf(event));
    return h("input", { value: typed[name] ?? value, maxLength: 400, inputMode: numeric ? "numeric" : undefined, onInput, onChange: () => change() });
  }

  const { fewest, most } = info(game);
  const counts = Array.from({ length: most - fewest + 1 }, (_count, step) => `${fewest + step}`);
  /** @type {[string, string][]} */
  const lengths = settled.lengths.map((title, index) => [`${index}`, title]);
  if (settled.length === null) lengths.push(["null", _("as the house rules say")]);
  const footer = [
    h("p", { class: "error", role: "alert" }, error),
    button(_("Done"), () => change().then(() => form.error || save(form.settled)), "primary"),
  ];
  return h(Dialog, { title: atTable ? _("Game and rules") : info(game).title, close, footer },
    atTable && field(_("Game"), select(catalog.games.map((each) => [each.name, each.title]), game, (name) =>
      change(() => ownRules(name, Math.max(info(name).fewest, Math.min(players, info(name).most)))))),
    Object.keys(settled.presets).length > 1 &&
      field(_("Rules"), select(Object.entries(settled.presets), `${rules.preset}`, (preset) => change((now) => withPreset(now, preset)))),
    !atTable && counts.length > 1 && field(_("Players"), select(counts.map((count) => [count, count]), `${players}`, (count) =>
      change((now) => settle(game, now.rules, { players: Number(count) })))),
    settled.lengths.length > 0 && field(_("Length"), select(lengths, `${settled.length}`, (length) =>
      change((now) => settle(game, now.rules, { length: Number(length) })))),
    h("h3", null, _("House rules")),
    settled.options.map((option) => field(option.label, control(option), option.help)));
}
