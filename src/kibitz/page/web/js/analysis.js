/** The analysis board. Its address is its whole state, so that it can be reloaded and shared. */
/** @import { Catalog, Position } from "./types.js" */
/** @import { BoardAdvice, Entered, Shown } from "./analysis-types.js" */
import { h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { ask, ROOT } from "./api.js";
import { Board } from "./board.js";
import { sentence } from "./card.js";
import { argument, frameOf, judgement, marksFor, panel, ranking, thinking } from "./coach.js";
import { passes, prefs } from "./device.js";
import { useShortcut } from "./keys.js";
import { useTitle } from "./learner.js";
import { PositionForm } from "./position-form.js";
import { lastTrick } from "./results.js";
import { go, goBack, goHash } from "./router.js";
import { localNote, Shared } from "./sharing.js";
import { button, Dialog, failure, icon, iconButton, Notice, useLoaded, useNotice } from "./ui.js";
import { _ } from "./words.js";

// Whoever steps on at once does not wait for the coach, and should not keep it busy.
const PAUSE_MS = 200;
const MOST_TOKENS = 100;

/** What the latest link does not hold: the players' names, its answer if that has come, and whether a page lies behind it. */
let latest = { link: "", names: /** @type {string[]} */ ([]), shown: /** @type {Shown | null} */ (null), opened: false };

/** @param {string} call @param {string} link @param {object} more @param {AbortSignal} [signal] */
function askBoard(call, link, more, signal) {
  const tokens = passes().flatMap(([, { token, others = [] }]) => [token ?? [], others.map((other) => other.token)].flat());
  return ask(`coach/${call}`, { link, names: link === latest.link ? latest.names : [], tokens: tokens.slice(-MOST_TOKENS), ...more }, signal);
}

/** Opens the board on a finished match, or on a start: `{ entered }` or `{ view, names }`. @param {"match" | "start"} kind @param {{ [key: string]: unknown, names?: string[] }} asked @param {boolean} [instead] */
export async function analyse(kind, asked, instead) {
  const { link, names = asked.names ?? [] } = await ask(`coach/board_of_${kind}`, asked);
  latest = { link, names, shown: null, opened: !instead || latest.opened };
  goHash(link, instead);
}

/** Opens the board on one seat's view. @param {Position} position @param {(text: string) => void} tell */
export function analyseViewButton({ view, screen }, tell) {
  const asked = { view: JSON.stringify(view), names: screen.players.map(({ name }) => name) };
  return button(_("Try moves"), () => analyse("start", asked).catch((refusal) => tell(refusal.message)), "pill");
}

/** Opens the form for a position from a real evening. @param {string} game */
export function enterPosition(game) {
  latest.opened = true;
  goHash(`#analyse/${game}`);
}

const leave = () => (latest.opened ? goBack() : go());

/** @param {{ start: Entered | null, catalog: Catalog, close: () => unknown, done?: () => void }} props */
function Entering({ start, catalog, close, done }) {
  const [notice, tell] = useNotice();
  const title = _("Analyse a position");
  useTitle(title);
  /** @param {Entered} entered */
  const onDone = (entered) => analyse("start", { entered }, true).then(done, (refusal) => tell(refusal.message));
  return h("div", { class: "page" },
    h("header", { class: "bar" }, iconButton("close", _("Close"), close), h("h1", null, title)),
    h("main", null, h(PositionForm, { start, catalog, onDone }), h(Notice, { notice })));
}

/** @param {Shown} shown @param {BoardAdvice} advice */
const coachWords = ({ position }, { last, next }) => ({
  said: [last && judgement(last.verdict, last.faces, last.name), next && [h("p", { class: "chance" }, next.chance), argument(next, next.faces)]],
  more: next && ranking(next.ranking, next.faces, next.against),
  marks: next && marksFor(position, next.ranking[0].move),
});

/** It keeps its place while it is of no use, so that no other slips under the finger. @param {string} label @param {boolean} works @param {() => unknown} onClick */
const pill = (label, works, onClick) => h("button", { type: "button", class: "button pill", "aria-disabled": !works, onClick }, label);

/** @param {{ link: string, close: () => void }} props */
function Share({ link, close }) {
  const url = new URL(link, ROOT).href;
  return h(Dialog, { title: _("Share this position"), close },
    h("p", null, _("The link holds the cards and the moves, but no names. What follows the # opens on any Kibitz.")),
    h(Shared, { url }), localNote(url));
}

/** @param {{ link: string, catalog: Catalog }} props */
function Analysis({ link, catalog }) {
  const [notice, tell] = useNotice();
  const [pending, setPending] = useState(/** @type {string | null} */ (null));
  const [opened, setOpened] = useState("");
  const words = prefs.language + prefs.suits;
  const loaded = useLoaded(async (signal) => {
    const { shown } = latest;
    latest.shown = null;
    return /** @type {Shown} */ (shown?.link === link ? shown : await askBoard("board", link, {}, signal));
  }, [link, words]);
  const shown = loaded.error ? undefined : loaded.value;
  const advice = useLoaded(async (signal) => {
    await new Promise((done) => setTimeout(done, PAUSE_MS));
    return shown && { shown, .../** @type {BoardAdvice} */ (await askBoard("board_advice", link, {}, signal)) };
  }, [shown]);
  const frame = useMemo(() => shown && { ...frameOf(shown.position, shown.n), ...(shown.entered && { sheet: [] }) }, [shown]);

  /** @param {{ step?: string, move?: string }} change */
  async function act(change) {
    if (pending !== null || !shown || opened) return;
    setPending(change.move ?? "");
    tell(null);
    try {
      const answer = await askBoard("board", link, change);
      if (location.hash !== link) return;
      latest = { ...latest, link: answer.link, names: link === latest.link ? latest.names : [], shown: answer };
      goHash(answer.link, true);
    } catch (refusal) {
      tell(/** @type {Error} */ (refusal).message);
    } finally {
      setPending(null);
    }
  }
  /** @param {string} move */
  const play = (move) => act({ move });
  /** @param {string} name */
  const can = (name) => Boolean(shown?.steps.includes(name));
  /** @param {string} name */
  const step = (name) => () => can(name) && act({ step: name });
  const current = advice.value?.shown === shown ? advice.value : undefined;
  const best = current?.next?.ranking[0].move;
  const playBest = () => best && play(best);
  // The arrow keys go through the cards.
  useShortcut(",", step("back"));
  useShortcut(".", step("forward"));
  useTitle(_("Analysis board"));

  /** @param {Shown} shown */
  function table(shown) {
    const { caution, remarks, hands, is_match, entered, faces, is_hint } = shown;
    const { said, more, marks } = current ? coachWords(shown, current) : { said: failure(advice) || thinking(_("The coach thinks…")), more: null, marks: undefined };
    const coach = panel([caution && h("p", { class: "caution" }, caution), is_hint && h("p", { class: "caution" }, _("This counts as a hint in your unfinished match.")), said], [
      more,
      remarks.map((remark) => h("p", { class: "aside" }, sentence(remark, faces))),
      hands.length > 0 && h("details", null, h("summary", null, _("The other hands")), hands.map(([name, cards]) => h("p", null, h("b", null, `${name}: `), sentence(cards, faces)))),
    ]);
    const extras = [
      pill(_("Coach's move"), Boolean(best), playBest),
      is_match ? pill(_("Back to the match"), can("match"), step("match")) : pill(_("Deal again"), can("deal"), step("deal")),
      can("seat") && button(_("Next seat"), step("seat"), "pill"),
      entered && button(_("Edit"), () => setOpened("form"), "pill"),
      frame && lastTrick(frame),
    ];
    return frame && h(Board, { frame, lingering: false, pending: pending || null, extras, coach, marks, notice, play, tell });
  }

  /** @param {"back" | "forward"} name @param {string} label */
  const arrow = (name, label) =>
    h("button", { type: "button", class: "icon-button", "aria-label": label, title: label, "aria-disabled": !can(name), onClick: step(name) }, icon(name));
  const close = () => setOpened("");
  if (opened === "form" && shown) return h(Entering, { start: shown.entered, catalog, close, done: close });
  return h("div", { class: "page at-table analysis" },
    h("header", { class: "bar" },
      iconButton("close", _("Close"), leave),
      h("h1", null, shown?.position.screen.heading ?? _("Analysis board"), shown && h("small", null, shown.where)),
      shown && [arrow("back", _("One move back")), arrow("forward", _("One move forward")), iconButton("share", _("Share this position"), () => setOpened("share"))]),
    h("main", null, shown ? table(shown) : h("div", { class: "message", role: "status" },
      loaded.error ? [h("p", null, loaded.error), button(_("Try again"), loaded.retry, "primary")] : thinking(_("The coach thinks…")))),
    opened === "share" && h(Share, { link, close }));
}

/** The page for #analyse/GAME or for a link to a position, or null. @param {string} hash @param {Catalog} catalog */
export function analysis(hash, catalog) {
  const [first, name] = hash.split("/");
  if (first === "#board") return h(Analysis, { link: hash, catalog });
  const start = catalog.games.some((game) => game.name === name && game.positions) ? { game: name, rules: {}, answers: {} } : null;
  return first === "#analyse" ? h(Entering, { key: hash, start, catalog, close: leave }) : null;
}
