/** Enters a position from a game with real cards. What to ask, and what cannot be, the server says. */
/** @import { Answers, Asked, Position, Question } from "./position-types.js" */
/** @import { Catalog, Face, Settled } from "./types.js" */
import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "./api.js";
import { chip, sentence } from "./card.js";
import { prefs, recall, remember } from "./device.js";
import { Keys, wordsOf } from "./position-keys.js";
import { closeLayer, layers, openLayer } from "./router.js";
import { RulesForm } from "./rules-form.js";
import { changedOptions, ownRules, settle } from "./rules.js";
import { Addressed, button, errorLine, failure, field, select, useLoaded } from "./ui.js";
import { _ } from "./words.js";

/** @param {Question} question @param {string | undefined} given @param {Record<string, Face>} faces */
function shown({ kind, choices, usual, open }, given, faces) {
  const text = given ?? usual;
  if (open) return "?";
  if (kind === "cards") return text ? wordsOf(text).map((card) => chip(faces[card])) : "–";
  return kind === "choice" ? choices.find(([value]) => value === text)?.[1] : wordsOf(text).join(" · ");
}

/** @param {{ settled: Settled, start: Answers, onDone: (position: Position) => unknown }} props */
function Questions({ settled: { game, rules }, start, onDone }) {
  const [answers, setAnswers] = useState(start);
  const [chosen, setChosen] = useState(/** @type {string | null} */ (null));
  // Cards that are picked count without OK when another question is tapped, which then stays open.
  const [picked, tapped] = [useRef(/** @type {string | null} */ (null)), useRef("")];
  const loaded = useLoaded(async (signal) => {
    /** @type {Asked} */
    const asked = await ask("position", { game, rules, answers }, signal);
    setChosen(asked.questions.find(({ key }) => key === tapped.current)?.key ?? null);
    tapped.current = "";
    return { ...asked, sent: answers };
  }, [JSON.stringify(rules), answers, prefs.language, prefs.suits]);
  const asked = loaded.value;
  const current = asked?.questions.find(({ key, open }) => (chosen ? key === chosen : open));
  const inView = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => inView.current?.scrollIntoView({ block: "nearest" }), [current?.key, asked]);
  if (!asked) return failure(loaded, "message") || null;

  const { questions, faces, ready, refusal, assumed } = asked;
  /** @param {string | null} text */
  const draft = (text) => (picked.current = text);
  /** @param {string} key */
  function choose(key) {
    if (!current || current.key === key) return setChosen(current ? null : key);
    if (!picked.current || picked.current === asked?.answers[current.key]) return setChosen(key);
    tapped.current = key;
    setAnswers({ ...asked?.answers, [current.key]: picked.current });
  }
  /** @param {Question} question */
  function row(question) {
    const { key, label, help, fault } = question;
    const [isCurrent, given] = [question === current, asked?.answers[key]];
    /** @param {string} text */
    const answer = (text) => setAnswers({ ...asked?.answers, [key]: text });
    return h("li", { key, "data-question": key, ref: isCurrent ? inView : null },
      h("button", { type: "button", class: "position-row", "aria-expanded": isCurrent, onClick: () => choose(key) },
        h("span", null, label), !isCurrent && h("b", null, shown(question, given, faces))),
      fault && errorLine(sentence(fault, faces)),
      isCurrent && h("div", { class: "position-keys" }, help && h("small", null, help), h(Keys, { key: rules.players, question, given, faces, answer, draft })));
  }
  const isNeeded = (/** @type {Question} */ { key, usual }) => usual === null || key in asked.answers || key === "move";
  const optional = questions.filter((question) => !isNeeded(question));
  const isComplete = !questions.some(({ open }) => open);
  return h("div", { class: "position-questions", "aria-busy": asked.sent !== answers && !loaded.error },
    h("ul", { class: "panel" }, questions.filter(isNeeded).map(row)),
    failure(loaded),
    isComplete && h("section", { class: "position-verdict", ref: current ? null : inView },
      refusal && errorLine(sentence(refusal, faces)),
      assumed.map((prose) => h("p", { class: "aside" }, sentence(prose, faces))),
      ready && button(_("Ask the coach"), () => onDone({ game, rules, answers: asked.answers }), "primary")),
    isComplete && optional.length > 0 && [h("h2", { class: "minor" }, _("If you know more")), h("ul", { class: "panel" }, optional.map(row))]);
}

/** An evening has the same players for many positions. @param {string} game @param {Position | null} start */
async function rulesFor(game, start) {
  if (start?.game === game && Object.keys(start.rules).length) return settle(game, start.rules);
  return ownRules(game, recall(`position.players.${game}`, undefined));
}

/** @param {{ start: Position | null, catalog: Catalog, onDone: (position: Position) => unknown }} props */
export function PositionForm({ start, catalog, onDone }) {
  const games = catalog.games.filter((game) => game.positions);
  const [name, setName] = useState(start?.game ?? games[0].name);
  const [changed, setChanged] = useState(/** @type {Settled | null} */ (null));
  const [error, setError] = useState("");
  const loaded = useLoaded(() => rulesFor(name, start), [name]);
  const settled = [changed, loaded.value].find((one) => one?.game === name);
  const { fewest, most } = games.find((game) => game.name === name) ?? games[0];
  /** @type {[string, string][]} */
  const sizes = Array.from({ length: most - fewest + 1 }, (_size, at) => [`${fewest + at}`, `${fewest + at}`]);
  /** @param {Settled} old @param {number} players */
  const resize = (old, players) => settle(name, old.rules, { players }).then(
    (next) => (remember(`position.players.${name}`, players), setChanged(next), setError("")),
    (refusal) => setError(refusal.message));
  const close = () => closeLayer("rules");
  return h("div", { class: "position" },
    h("section", { class: "panel" },
      h("div", { class: "position-game" },
        select(games.map((game) => [game.name, game.title]), name, setName, _("Game")),
        settled && most > fewest && field(_("Players"), select(sizes, `${settled.rules.players}`, (players) => resize(settled, Number(players))))),
      settled && [
        h("div", { class: "inline" }, h("span", null, settled.presets[`${settled.rules.preset}`]), button(_("House rules"), () => openLayer("rules"))),
        changedOptions(settled),
      ],
      errorLine(error),
      failure(loaded)),
    settled && h(Questions, { key: name, settled, start: start?.game === name ? start.answers : {}, onDone }),
    settled && layers().includes("rules") && h(Addressed.Provider, { value: true },
      h(RulesForm, { load: async () => settled, catalog, close, save: (chosen) => (setChanged(chosen), close()) })));
}
