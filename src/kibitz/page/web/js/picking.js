/** Turns taps on cards into one of the moves on offer. The server says what those are. */
/** @import { Action, Frame, Told } from "./types.js" */
import { useState } from "preact/hooks";
import { spoken } from "./card.js";
import { prefs } from "./device.js";
import { promising, useTogether } from "./together.js";
import { _ } from "./words.js";

/** Whether `whole` has all of `part`, twins counted. @param {string[]} whole @param {string[]} part */
const covers = (whole, part) =>
  part.every((card) => whole.filter((c) => c === card).length >= part.filter((c) => c === card).length);

/** Actions with the same cards and name come to the same, so only the first is offered. @param {Action} action @param {number} at @param {Action[]} all */
const isOffered = (action, at, all) =>
  !action.cards.length || at === all.findIndex((other) => other.name === action.name && `${other.cards}` === `${action.cards}`);

/** @typedef {ReturnType<typeof usePicking>} Picking */

/** @param {Frame} frame @param {(move: string) => void} play @param {(told: string | Told) => void} tell @param {string | null} [pending] */
export function usePicking(frame, play, tell, pending) {
  const { hand, legal } = frame.view;
  const { combines } = frame.screen;
  const actions = frame.screen.actions.filter(isOffered).filter((action) => !action.partners.length);
  // A rival's move leaves the turn the same, and so keeps the choice.
  const turn = `${frame.match} ${frame.n} ${hand}`;
  const [choice, setChoice] = useState({ turn, places: /** @type {number[]} */ ([]), armed: "" });
  // A move that is on its way cannot be called back, so nothing is left to cancel.
  const { places: picked, armed } = choice.turn === turn && !pending ? choice : { places: /** @type {number[]} */ ([]), armed: "" };

  /** @param {number[]} places @param {string} [move] */
  const choose = (places, move = "") => setChoice({ turn, places, armed: move });
  /** @param {number[]} places */
  const cardsAt = (places) => [...new Set(places)].map((place) => hand[place]);
  /** @param {number[]} places */
  const containing = (places) => actions.filter((action) => action.cards.length && covers(action.cards, cardsAt(places)));
  /** @param {number[]} places */
  const exactly = (places) => containing(places).filter((action) => action.cards.length === places.length);

  /** @param {string[]} cards */
  function pick(cards) {
    /** @type {number[]} */
    const places = [];
    for (const card of cards) places.push(hand.findIndex((c, at) => c === card && !places.includes(at)));
    choose(places);
  }

  const playTogether = useTogether(frame, play, pick, pending);
  /** The cards that may go with this one. @param {number | undefined} place */
  const partnersOf = (place) => (place === undefined ? [] : promising(frame.screen.actions, hand[place])?.partners ?? []);
  const gathers = partnersOf(picked[0]).length > 0;
  /** @param {number} place */
  const joins = (place) => place === picked[0] || partnersOf(picked[0]).includes(hand[place]);

  /** A tap while a card with partners is picked. @param {number} place @param {boolean} thrown */
  function gather(place, thrown) {
    const places = [...new Set([...picked, place])];
    if (places.length === 1) lay(places, true);
    else if (thrown) playTogether(cardsAt(places));
    else if (!picked.includes(place)) choose(places);
    else choose(place === picked[0] ? [] : picked.filter((other) => other !== place));
  }

  /** A move that is not on offer is sent too: the server then says why not. @param {number[]} places @param {boolean} sure */
  function lay(places, sure) {
    const ways = exactly(places);
    if (ways.length > 1 || (ways.length && !sure)) choose(places);
    else play(ways[0]?.move ?? cardsAt(places).join(" "));
  }

  const bare = actions.filter((action) => !action.cards.length);
  const larger = containing(picked).filter((action) => action.cards.length > Math.max(1, picked.length));
  return {
    picked,
    armed,
    /** The buttons to show. */
    offers: picked.length ? [...exactly(picked), ...bare.filter((action) => action.standing)] : bare,
    /** Whether more cards may join the one that was picked first. */
    gathers,
    /** The cards that were picked to be played one after the other, if there are several. */
    together: gathers && picked.length > 1 ? cardsAt(picked) : [],
    playTogether: () => pending || playTogether(cardsAt(picked)),
    /** Several cards that could go together. */
    suggestions: larger.sort((one, other) => other.cards.length - one.cards.length),
    asksForCards: actions.some((action) => action.cards.length),
    /** @param {number} place */
    fits: (place) => (gathers ? joins(place) : containing(combines ? [...picked, place] : [place]).length > 0),
    /** @param {number} place */
    hint: (place) => exactly([place])[0]?.hint,
    cancel: () => choose([]),

    /** For a tap on the stock when it is not on offer. */
    notYet() {
      const { prompt, faces } = frame.screen;
      if (!legal.length || !prompt) return tell(_("It is not your turn."));
      /** @type {typeof prompt} */
      const prose = [["words", `${_("You cannot draw now.")} `], ...prompt];
      tell({ text: spoken(prose, faces), prose, faces });
    },

    /** @param {number} place @param {boolean} [thrown] dragged to the table, which needs no second tap */
    tap(place, thrown = false) {
      if (pending) return;
      const again = picked.includes(place);
      if (!legal.length) tell(_("It is not your turn."));
      else if (gathers && joins(place)) gather(place, thrown);
      else if (partnersOf(place).length && !thrown) choose([place]);
      else if (!combines || !containing([place]).length) lay([place], thrown || again || !prefs.confirm);
      else if (thrown) lay(again ? picked : [place], true);
      else if (again) choose(picked.filter((other) => other !== place));
      else if (containing([...picked, place]).length) choose([...picked, place]);
      else choose([place]);
    },

    /** @param {Action} action */
    suggest: (action) => pick(action.cards),

    /** @param {Action} action */
    press(action) {
      if (pending) return;
      const sure = !prefs.confirm || armed === action.move || action.cards.length || action.standing;
      if (!legal.length) tell(_("It is not your turn."));
      else if (sure) play(action.move);
      else choose([], action.move);
    },
  };
}
