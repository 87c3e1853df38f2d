/**
 * Makes cards fly. After each drawing, every card is compared with where it was before.
 * Cards carry data-card, seats data-seat, and the stock data-stock.
 */
/** @import { Entry } from "./types.js" */
import { h, render } from "preact";
import { cardArt } from "./card.js";

const FLIGHT = { duration: 340, easing: "cubic-bezier(.2, .7, .2, 1)", fill: /** @type {const} */ ("backwards") };
const DEAL_GAP_MS = 45;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {Map<string, { box: DOMRect, element: HTMLElement }>} Places */

/** @param {DOMRect} from @param {DOMRect} to the place where the element really is */
function offset(from, to) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return `${x}px ${y}px`;
}

/** A card that belongs nowhere while it flies. @param {Element} art @param {DOMRect} from @param {DOMRect} to @param {number} width */
function sendGhost(art, from, to, width) {
  const ghost = document.body.appendChild(document.createElement("div"));
  ghost.className = "ghost";
  ghost.append(art);
  const [left, top] = [from.x + (from.width - width) / 2, from.y + (from.height - 1.4 * width) / 2];
  Object.assign(ghost.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
  const end = { translate: offset(to, from), scale: 0.4, opacity: 0.2 };
  ghost.animate([{}, end], { ...FLIGHT, duration: 450 }).onfinish = () => ghost.remove();
}

function cardBack() {
  const holder = document.createElement("div");
  render(h("div", null, cardArt()), holder);
  return holder;
}

/** @param {HTMLElement} board @param {Places} before @param {Entry[]} news @param {number | null} ownSeat @returns {Places} */
export function fly(board, before, news, ownSeat) {
  /** @param {string} selector */
  const boxOf = (selector) => board.querySelector(selector)?.getBoundingClientRect();
  /** @param {unknown} seat */
  const seatBox = (seat) => boxOf(`[data-seat="${seat}"]`);
  const stock = boxOf("[data-stock]") ?? boxOf(".felt");
  const cards = /** @type {HTMLElement[]} */ ([...board.querySelectorAll("[data-card]")]);
  /** @type {Places} */
  const places = new Map(cards.map((element) => [`${element.dataset.card}`, { box: element.getBoundingClientRect(), element }]));
  if (stillness.matches || document.hidden || !stock) return places;

  const dealt = news.some((entry) => entry.type === "dealt");
  const mover = news.find((entry) => entry.seat !== null)?.seat;
  let arrivals = 0;
  for (const [key, { box, element }] of places) {
    const inHand = element.closest(".hand") !== null;
    const old = dealt && inHand ? undefined : before.get(key);
    const source = inHand || (dealt && !element.dataset.from) ? stock : seatBox(element.dataset.from ?? mover);
    const from = old ? old.box : news.length ? source : undefined;
    if (!from || Math.hypot(from.x - box.x, from.y - box.y) < 2) continue;
    const delay = old || !inHand ? 0 : DEAL_GAP_MS * arrivals++;
    const start = { translate: offset(from, box), scale: old ? from.width / box.width : 0.5, opacity: old ? 1 : 0 };
    element.firstElementChild?.animate([{ ...start, offset: 0 }], { ...FLIGHT, delay });
  }
  for (const [key, { box, element }] of before) {
    const taker = news.find((entry) => entry.type === "took")?.seat;
    const goal = seatBox(element.dataset.wonBy ?? (element.closest(".hand") ? null : taker));
    if (goal && !places.has(key)) sendGhost(/** @type {Element} */ (element.firstElementChild?.cloneNode(true)), box, goal, box.width);
  }
  for (const entry of news) {
    const goal = entry.type === "drew" && entry.seat !== ownSeat && seatBox(entry.seat);
    if (goal && boxOf("[data-stock]")) sendGhost(cardBack(), stock, goal, stock.width);
  }
  return places;
}
