/** The form that changes rules: the usual ones first, then the groups. It marks what differs from the preset. */
/** @import { Catalog, Field, Settled } from "./types.js" */
import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { editionOf, editionRules, namedRules, sameButPlayers, sameRules } from "./own-rules.js";
import { KeepAndShare } from "./rules-sharing.js";
import { ownRules, settle } from "./rules.js";
import { button, classes, Dialog, errorLine, failure, field, select, switchButton, toggle, useLoaded, valueOf } from "./ui.js";
import { _, _n } from "./words.js";

/** The same length under another preset. @param {Settled} now @param {string} preset */
async function withPreset({ game, rules, lengths, length }, preset) {
  const next = await settle(game, { preset, players: rules.players });
  if (length === null) return next;
  const same = next.lengths.indexOf(lengths[length]);
  return settle(game, next.rules, { length: same < 0 ? length : same });
}

/** @typedef {{ catalog: Catalog, seats?: number, close: () => void, save: (settled: Settled) => unknown }} FormProps */

/** At a table the game can change too, and gets as near to `seats` players as it allows. @param {FormProps & { load: () => Promise<Settled> }} props */
export function RulesForm({ load, ...props }) {
  const loaded = useLoaded(load, []);
  if (loaded.value) return h(LoadedForm, { start: loaded.value, ...props });
  return h(Dialog, { title: _("House rules"), close: props.close }, failure(loaded));
}

/** @param {FormProps & { start: Settled }} props */
function LoadedForm({ start, catalog, seats = 0, close, save }) {
  const atTable = seats > 0;
  // The form shows `typed` over `settled`. A value stays there until the server takes it, so none is lost or saved unseen.
  const form = useRef({ settled: start, typed: /** @type {Record<string, string>} */ ({}), error: "", changes: Promise.resolve(), opened: new Set() }).current;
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

  /** In place of all that the form holds. @param {(now: Settled) => Promise<Settled>} step */
  const replace = (step) => change((now) => step(now).then((next) => (forget(() => true), next)));
  const latest = () => change().then(() => (form.error ? null : form.settled));
  /** @param {string} name @param {string} text */
  const type = (name, text) => ((form.typed = { ...form.typed, [name]: text }), redraw({}));
  /** @param {string} name @param {string} text */
  const set = (name, text) => (type(name, text), change());

  /** @param {Field} option */
  function control({ name, label, help, value, choices, parts, numeric }) {
    const shown = typed[name] ?? value;
    if (choices.length) return field(label, select(choices, shown, (chosen) => set(name, chosen)), help);
    if (parts.length) {
      const on = parts.map(([part]) => part).filter((part) => shown === "all" || shown.split(",").includes(part));
      return h("fieldset", null, h("legend", null, label), h("small", null, help),
        parts.map(([part, title]) => toggle(title, on.includes(part), (wanted) => set(name, `${wanted ? [...on, part] : on.filter((other) => other !== part)}`))));
    }
    const onInput = (/** @type {Event} */ event) => type(name, valueOf(event));
    return field(label, h("input", { value: shown, maxLength: 400, inputMode: numeric ? "numeric" : undefined, onInput, onChange: () => change() }), help);
  }

  /** @param {Field} option */
  const rule = (option) =>
    h("div", { key: option.name, class: classes("rule", option.changed && "changed") }, control(option),
      option.changed && button(_("Back to: {value}", { value: option.usual_shown }), () => set(option.name, option.usual), "link"));

  /** A group opens when something in it is changed or refused, and only the person closes it. @param {Settled["groups"][0]} group @param {number} at */
  function group([title, names], at) {
    const options = names.flatMap((name) => settled.options.filter((option) => option.name === name));
    if (at === 0) return [h("h3", null, title), options.map(rule)];
    const [key, changed] = [`${game} ${at}`, options.filter((option) => option.changed).length];
    if (changed || options.some(({ label }) => error.includes(label))) form.opened.add(key);
    return h("details", { key, class: "rule-group", open: form.opened.has(key) },
      h("summary", null, title, " ", changed > 0 && h("small", null, _n("{n} changed", "{n} changed", changed))),
      options.map(rule));
  }

  /** @param {string} name */
  const seatsAt = (name) => Math.max(info(name).fewest, Math.min(seats, info(name).most));
  /** @param {string} edition */
  function changeGame(edition) {
    const other = catalog.games.find(({ editions }) => editions.some(([name]) => name === edition)) ?? info(game);
    return change(() => ownRules(other.name, seatsAt(other.name), () => editionRules(other, edition)));
  }

  const { fewest, most } = info(game);
  const counts = Array.from({ length: most - fewest + 1 }, (_count, step) => `${fewest + step}`);
  /** @type {[string, string][]} */
  const lengths = settled.lengths.map((title, index) => [`${index}`, title]);
  if (settled.length === null) lengths.push(["null", _("as the house rules say")]);
  const footer = [
    errorLine(error),
    button(_("Done"), () => latest().then((now) => now && save(now)), "primary"),
  ];
  const [edition, title] = editionOf(info(game), rules);
  return h(Dialog, { title: atTable ? _("Game and rules") : title, close, footer },
    atTable && field(_("Game"), select(catalog.games.flatMap((each) => each.editions), edition, changeGame)),
    namedRules(game).length > 0 && h("div", { class: "switches", role: "group", "aria-label": _("Your rules") }, namedRules(game).map((kept) =>
      switchButton(kept.name, (atTable ? sameButPlayers : sameRules)(kept.rules, rules), () => replace(() => settle(game, kept.rules, { players: atTable ? players : undefined }))))),
    Object.keys(settled.presets).length > 1 &&
      field(_("Rules"), select(Object.entries(settled.presets), `${rules.preset}`, (preset) => change((now) => withPreset(now, preset)))),
    !atTable && counts.length > 1 && field(_("Players"), select(counts.map((count) => [count, count]), `${players}`, (count) =>
      change((now) => settle(game, now.rules, { players: Number(count) })))),
    settled.lengths.length > 0 && field(_("Length"), select(lengths, `${settled.length}`, (length) =>
      change((now) => settle(game, now.rules, { length: Number(length) })))),
    settled.groups.map(group),
    settled.options.some((option) => option.changed) &&
      button(_("Undo all changes"), () => replace((now) => settle(game, { preset: now.rules.preset, players: now.rules.players }))),
    h(KeepAndShare, { key: game, settled, latest }));
}
