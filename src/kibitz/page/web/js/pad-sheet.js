/** A pad's rounds and totals. */
/** @import { Pad, Round } from "./pad-types.js" */
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "./ui.js";
import { _ } from "./words.js";

/** @param {number} number */
const minus = (number) => `${number}`.replace("-", "−");

/** @param {Round} round @param {number} seat */
function written({ notes, points, totals }, seat) {
  const earned = points?.[seat];
  if (earned === null) return "–";
  return [
    h("span", { class: "how" }, h("span", null, notes[seat]), " ", earned !== undefined && h("span", { class: classes(earned < 0 && "lost") }, earned > 0 ? `+${earned}` : minus(earned))),
    " ", totals && h("b", null, minus(totals[seat])),
  ];
}

/** With `correct`, each entry leads to its correction. @param {{ pad: Pad, correct?: (round: number, seat: number) => unknown }} props */
export function Sheet({ pad: { names, rounds, totals, ranks, scored, question, you }, correct }) {
  const room = useRef(/** @type {HTMLDivElement | null} */ (null));
  const troubled = rounds.findIndex(({ problem, totals: after }) => problem && !after);
  useLayoutEffect(() => {
    room.current?.querySelectorAll("tbody tr")[troubled < 0 ? rounds.length - 1 : troubled]?.scrollIntoView({ block: "center" });
    room.current?.querySelector(".due")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [rounds.length, troubled, question?.key]);

  /** @param {Round} round @param {number} number */
  function row(round, number) {
    const inPlay = question && number === rounds.length - 1;
    const isOpen = correct && round.dealer !== null && Object.keys(round.entries).length > 0;
    return h("tr", { key: number, class: classes(round.problem && "troubled", inPlay ? "in-play" : !round.totals && "uncounted") },
      h("th", { scope: "row" }, number + 1),
      names.map((_name, seat) => h("td", { class: classes(seat === round.dealer && "deals", inPlay && question.seat === seat && "due") },
        h(isOpen ? "button" : "div", isOpen ? { type: "button", class: "entry", onClick: () => correct(number, seat) } : { class: "entry" },
          isOpen && h("span", { class: "unseen" }, `${_("Correct")} `),
          written(round, seat),
          seat === round.dealer && h("span", { class: "unseen" }, ` ${_("dealer")}`)))));
  }

  return h("div", { ref: room, class: "pad-room", tabIndex: 0, role: "region", "aria-label": _("Score sheet") },
    h("table", { class: "pad-sheet", style: { "--columns": names.length } },
      h("thead", null, h("tr", null, h("th", { scope: "col" }, h("span", { class: "unseen" }, _("Round"))),
        names.map((name, seat) => h("th", { scope: "col", class: classes(seat === you.seat && "own") }, h("bdi", { class: "name", title: name }, name))))),
      h("tbody", null, rounds.map(row)),
      h("tfoot", null, h("tr", null, h("th", { scope: "row" }, "Σ"),
        totals.map((total, seat) => h("td", null, h("b", { class: classes(scored > 0 && !ranks[seat] && "leads") }, minus(total))))))));
}
