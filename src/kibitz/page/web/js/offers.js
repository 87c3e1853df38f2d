/** What the player is asked, and the buttons that answer it. */
/** @import { Action, Frame, Marks } from "./types.js" */
/** @import { Picking } from "./picking.js" */
import { h } from "preact";
import { chipsSaying, FACE_DOWN, nameOf, sentence, sign, spoken } from "./card.js";
import { useMedia } from "./fit.js";
import { button, classes } from "./ui.js";
import { _, listed } from "./words.js";

const MOST_SUGGESTIONS = 3;
// As many cards as fit one row of buttons on a small phone.
const MOST_SUGGESTED_CARDS = 6;
// With more cards to take than this, each button shows only its card, so that they fit one row.
const MOST_TAKES_IN_WORDS = 2;

/** @param {Frame} frame @param {Picking} picking @param {string | null} pending */
function prompt({ view, screen, faces }, picking, pending) {
  if (pending) return _("Sending your move…");
  if (screen.verdict) return screen.verdict;
  if (!screen.prompt) return _("Waiting for {names}.", { names: listed(view.to_move.map((seat) => screen.players[seat].name)) });
  if (picking.gathers) return picking.together.length ? _("The last one goes on top.") : _("Add cards of the same rank, or play it alone.");
  const ways = picking.offers.filter((action) => action.cards.length).length;
  if (picking.armed || (ways === 1 && !screen.combines)) return _("Tap again to confirm.");
  return ways > 1 ? _("How do you play it?") : sentence(screen.prompt, faces);
}

/** What takes the place of the offers. @param {string} text @param {import("preact").ComponentChildren} buttons */
export const instead = (text, buttons) => h("div", { class: "offers" }, h("p", { class: "prompt" }, text), h("div", { class: "offer-row" }, buttons));

/** @param {{ frame: Frame, picking: Picking, pending: string | null, marks?: Marks }} props */
export function Offers({ frame, picking, pending, marks }) {
  const { faces, screen, view } = frame;
  const takes = picking.offers.filter(({ target }) => screen.combines && target && target !== FACE_DOWN);

  /** @param {Action} action */
  const label = (action) =>
    action.target && takes.length > MOST_TAKES_IN_WORDS && takes.includes(action)
      ? chipsSaying([faces[action.target]], spoken(action.label, faces))
      : h("span", null, sentence(action.label, faces));

  /** @param {Action} action */
  const offer = (action) =>
    h("button", {
      key: action.move,
      type: "button",
      class: classes("offer", action.number !== null && "number", action.standing && "standing", [picking.armed, pending].includes(action.move) && "armed", marks?.move === action.move && "advised"),
      "data-move": action.move,
      "aria-label": action.number === null ? undefined : action.name,
      "aria-description": marks?.move === action.move ? _("the coach's choice") : undefined,
      title: action.hint ?? undefined,
      onClick: () => picking.press(action),
    }, sign(action.sign), action.number ?? label(action));

  /** @param {Action} action */
  const suggestion = (action) =>
    h("button", {
      key: `pick ${action.move}`,
      type: "button",
      class: "offer suggestion",
      onClick: () => picking.suggest(action),
    }, chipsSaying(action.cards.map((card) => faces[card]), _("Pick {cards}", { cards: listed(action.cards.map((card) => nameOf(faces[card]))) })));

  const together = picking.together.map((card) => faces[card]);
  const low = useMedia("(max-height: 43.99rem)");
  // Once a card is picked, those that go with it are raised, and the row needs its room.
  const suggestions = picking.suggestions.slice(0, low && picking.picked.length ? 0 : MOST_SUGGESTIONS)
    .filter((_action, at, all) => !low || !at || all.slice(0, at + 1).flatMap((action) => action.cards).length <= MOST_SUGGESTED_CARDS);
  const hints = new Set(view.hand.map((_card, place) => picking.hint(place)).filter(Boolean));
  return h("div", { class: classes("offers", view.legal.length && "asking") },
    h("p", { class: "prompt" }, h("span", null, prompt(frame, picking, pending)), screen.hand_note && h("small", null, sentence(screen.hand_note, faces))),
    h("div", { class: "offer-row" },
      hints.size > 0 && h("ul", { class: "hints" }, [...hints].map((hint) => h("li", null, hint))),
      together.length > 0 && h("button", { type: "button", class: "offer together", onClick: picking.playTogether },
        _("Play"), chipsSaying(together, listed(together.map((face) => nameOf(face))))),
      !view.over && picking.offers.map(offer),
      suggestions.map(suggestion),
      picking.picked.length > 0 && button(_("Cancel"), picking.cancel, "quiet")));
}
