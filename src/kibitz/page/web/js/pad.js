/** The score pad for real cards. What it asks, and what that scores, the server says. */
/** @import { Listed, Pad, SendChange } from "./pad-types.js" */
/** @import { Catalog } from "./types.js" */
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { ask } from "./api.js";
import { me, prefs } from "./device.js";
import { useTitle } from "./learner.js";
import { Correction } from "./pad-correction.js";
import { Columns, csvButton, Names, PadLink, PadMenu } from "./pad-dialogs.js";
import { Keys } from "./pad-keys.js";
import { usePad } from "./pad-link.js";
import { Setup } from "./pad-setup.js";
import { Sheet } from "./pad-sheet.js";
import { closeLayer, go, goHash, layers, openLayer } from "./router.js";
import { Guide } from "./rules.js";
import { Settings } from "./settings.js";
import { transport } from "./transport.js";
import { Addressed, button, classes, homeButton, icon, iconButton, Notice, Notices, useLoaded, useNotice } from "./ui.js";
import { _, day, listed } from "./words.js";

const FINISHED_LISTED = 3;

/** The round that holds the pad up, or else the latest that counts all the same. @param {Pad} pad @param {SendChange} send */
function trouble({ rounds, you }, send) {
  const troubled = [...rounds.keys()].filter((number) => rounds[number].problem);
  const round = troubled.at(-1);
  if (round === undefined) return null;
  const { problem, totals, dealer } = rounds[round];
  const strike = () => confirm(_("Strike out round {number} and all after it?", { number: round + 1 })) && send({ type: "strike", round });
  const said = [h("b", null, `${_("Round {number}", { number: round + 1 })}: `), problem];
  if (totals) return h("p", { class: "pad-trouble aside", role: "status" }, said, " ", _("It counts as it was played."));
  return h("div", { class: "pad-trouble", role: "alert" },
    h("p", null, said, " ", _("From here on nothing counts until that is corrected.")),
    you.keeper && h("div", { class: "pad-actions" },
      dealer !== null && button(_("Correct"), () => openLayer(`round ${round + 1}`), "primary"), button(_("Strike out"), strike)));
}

/** @param {Pad} pad @param {SendChange} send @param {(text: string) => void} tell */
function asking({ question, deal, remark, rounds, you }, send, tell) {
  if (!question) return null;
  const undo = _("Take back the last entry");
  const isFresh = !Object.keys(rounds[rounds.length - 1].entries).length;
  /** @param {import("./pad-types.js").Entry} entry */
  function answer(entry) {
    const refusal = question?.choices?.find(({ value }) => value === entry)?.refusal;
    return refusal ? tell(refusal) : send({ type: "enter", key: question?.key, entry });
  }
  return [
    remark && h("p", { class: "aside" }, remark),
    h("div", { class: "inline" },
      h("div", { role: "status" },
        h("p", { class: isFresh ? "pad-deal" : "aside" }, isFresh ? deal : question.hint ?? deal),
        you.keeper && h("p", { class: "pad-prompt" }, question.prompt)),
      you.keeper && !(isFresh && rounds.length === 1) &&
        h("button", { type: "button", class: "icon-button pad-undo", "aria-label": undo, title: undo, onClick: () => send({ type: "undo" }) }, icon("undo"))),
    you.keeper && h(Keys, { key: rounds.length, question, answer }),
  ];
}

/** @param {Pad} pad */
function verdict({ names, ranks }) {
  const winners = names.filter((_name, seat) => !ranks[seat]);
  return winners.length > 1 ? _("{names} share the win!", { names: listed(winners) }) : _("{name} wins!", { name: winners[0] });
}

/** @param {Pad} pad */
function progress({ finished, planned, scored }) {
  if (finished) return _("Score pad");
  const round = Math.min(scored + 1, planned ?? Infinity);
  return planned ? _("Round {round} of {rounds}", { round, rounds: planned }) : _("Round {round}", { round });
}

/** @param {{ id: string }} props */
function PadPage({ id }) {
  const [notice, tell] = useNotice();
  const { pad, error, offline, sending, send, call } = usePad(id, tell);
  useTitle(_("Score pad"));
  useEffect(() => tell(null), [pad?.n]);
  const connection = h("div", { class: "offline", role: "status" }, offline && h("p", null, offline));
  if (!pad || error) {
    return h("div", { class: "page" }, h("header", { class: "bar" }, homeButton(), h("h1", null, _("Score pad"))), connection,
      h("main", null, error && h("div", { class: "message" }, h("p", null, error), button(_("All games"), () => go(), "primary"))));
  }
  const layer = layers().at(-1) ?? "";
  const [dialog, number, seat] = layer.split(" ");
  const round = Number(number) - 1;
  const props = { id, pad, send, call, tell, close: () => closeLayer(layer) };
  const { you, finished } = pad;
  const hasFreeColumn = pad.claimed.length < pad.names.length;
  const mayClaim = !you.keeper && you.seat === null && hasFreeColumn;
  return h("div", { class: "page pad" },
    h("header", { class: "bar" }, homeButton(), h("h1", null, pad.title, h("small", null, progress(pad))),
      !transport.onDevice && button(_("Share"), () => openLayer("link"), "quiet"), iconButton("menu", _("Menu"), () => openLayer("menu"))),
    connection,
    h("main", null,
      h(Sheet, { pad, correct: you.keeper ? (at, column) => openLayer(`round ${at + 1} ${column}`) : undefined }),
      h("section", { class: classes("pad-desk", finished && "finished"), "aria-busy": sending, "aria-label": _("Score pad"), "data-changes": pad.n },
        trouble(pad, send),
        asking(pad, send, tell),
        finished && [
          h("h2", { role: "status" }, verdict(pad)),
          you.keeper && hasFreeColumn && !transport.onDevice && h("p", { class: "aside" }, _("Share the pad: it counts in the statistics only for those who claim their column.")),
          h("div", { class: "pad-actions" }, csvButton(props), you.keeper && button(_("New pad"), () => goHash(`#pad/new/${pad.game}`), "primary")),
        ],
        mayClaim && button(_("Claim your column"), () => openLayer("columns"), "primary")),
      h(Notice, { notice })),
    h(Notices.Provider, { value: notice }, h(Addressed.Provider, { key: layer, value: true },
      dialog === "menu" && h(PadMenu, props),
      dialog === "link" && h(PadLink, props),
      dialog === "columns" && h(Columns, props),
      dialog === "guide" && h(Guide, { game: pad.game, rules: pad.rules, close: props.close }),
      dialog === "settings" && h(Settings, { close: props.close }),
      dialog === "names" && you.keeper && h(Names, props),
      dialog === "round" && you.keeper && pad.rounds[round] && h(Correction, { ...props, round, seat: Number(seat) }))));
}

/** The page for #pad/new/GAME or #pad/ID, or null. @param {string} hash @param {Catalog} catalog */
export function scorePad(hash, catalog) {
  const [, name, id] = hash.match(/^#pad\/(?:new\/([\w-]+)|([\w-]+))$/) ?? [];
  const game = catalog.games.find((one) => one.name === name && one.pad);
  return game ? h(Setup, { key: name, game, catalog }) : id ? h(PadPage, { key: id, id }) : null;
}

function OwnPads() {
  /** @type {Listed[]} */
  const pads = useLoaded(async () => (me() ? (await ask("pads")).pads : []), [prefs.language, me()?.id]).value ?? [];
  const shown = [...pads.filter((pad) => !pad.finished), ...pads.filter((pad) => pad.finished).slice(0, FINISHED_LISTED)];
  /** @param {Listed} pad */
  const entry = ({ title, names, started, finished }) =>
    [h("b", null, title), h("span", { class: "sitting" }, names.join(", ")), h("small", null, finished ? day(started) : _("under way"))];
  return shown.length > 0 && h("section", null, h("h2", { class: "minor" }, _("Score pads")),
    h("ul", { class: "tables" }, shown.map((pad) => h("li", { key: pad.id }, button(entry(pad), () => goHash(`#pad/${pad.id}`))))));
}

/** For the home page: the pads that this person keeps, or has a column of. */
export const ownPads = () => h(OwnPads, null);
