// Lists what is wrong with the layout of the screen on show, or of its open dialog. Any driver can call it.
() => {
  const LEAST_TARGET = 24, LEAST_RANK = 10, LEAST_NAME = 36, SLACK = 1.5;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const page = document.documentElement;
  const faults = new Set();
  const report = (fault, element) => faults.add(`${fault}: ${element.localName}.${element.classList[0] ?? ""} "${element.textContent.slice(0, 30)}"`);
  const box = (element) => element.getBoundingClientRect();
  const shown = (element) => element.getClientRects().length && !element.closest(".unseen, details:not([open]) > :not(summary)");
  const all = (selector) => [...root.querySelectorAll(selector)].filter(shown);
  const within = (inner, outer) => inner.left > outer.left - SLACK && inner.right < outer.right + SLACK && inner.top > outer.top - SLACK && inner.bottom < outer.bottom + SLACK;
  const meet = (one, other, slack) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > slack;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const atTable = root.querySelector(".board") !== null;
  // What the reader scrolls to is measured only while it is in view.
  const SCROLLS = ".dialog-body, .coach-body, .beside > section, .pad-room, .board:has(.coach, .replay) .seats";
  const scrolledAway = (element) => {
    const pane = element.parentElement.closest(SCROLLS);
    const { top, bottom } = pane ? box(pane) : atTable || root !== document.body ? { top: -Infinity, bottom: Infinity } : screen;
    // A pad's names and totals stay put over its rounds.
    const [head, foot] = element.closest(".pad-sheet tbody") ? all(".pad-sheet :is(thead, tfoot)").map(box) : [];
    if (head && (box(element).top < head.bottom - SLACK || box(element).bottom > foot.top + SLACK)) return true;
    return box(element).top < top || box(element).bottom > bottom;
  };
  for (const animation of document.getAnimations()) animation.finish();

  if (page.scrollWidth > innerWidth || (atTable && page.scrollHeight > innerHeight)) faults.add("the page scrolls");
  for (const pane of all(".seats, .hand[data-scrolls]")) if (!pane.matches(SCROLLS) && pane.scrollHeight > pane.clientHeight) report("scrolls", pane);
  for (const task of all(".task")) if (!within(box(task), box(task.closest(".coach")))) report("out of view", task);

  const cards = all(":is(.hand, .heap) .card:has(.card-art:not(.back))").filter((card) => !scrolledAway(card));
  for (const card of cards) {
    const art = box(card.querySelector("svg")), unit = art.width / 100;
    const corner = [[9, 14], [40, 14], [11, 70], [36, 70]];
    if (!corner.every(([x, y]) => document.elementFromPoint(art.left + x * unit, art.top + y * unit)?.closest(".card") === card)) report("corner covered", card);
    if (!within(art, screen)) report("off the screen", card);
    if (38 * unit < LEAST_RANK) report("too small to read", card);
  }

  // A tap anywhere on a toggle's line works its box.
  for (const target of all("button, a.button, select, input:not(.toggle input), .toggle, summary").filter((each) => !scrolledAway(each) && !each.closest(".coach-body"))) {
    const { left, top, width, height } = box(target);
    const [x, y] = target.matches(".card") ? [left + LEAST_TARGET / 2, top + 20] : [left + width / 2, top + height / 2];
    const reach = target.matches(".heap .card") ? 0 : LEAST_TARGET / 2 - SLACK;
    const hit = ([right, down]) => target.contains(document.elementFromPoint(x + right, y + down));
    if (![[-reach, 0], [reach, 0], [0, -reach], [0, reach]].every(hit)) report("cannot be hit", target);
    if (!within(box(target), screen)) report("off the screen", target);
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (walker.nextNode()) {
    const holder = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || holder.closest("svg, select, noscript, .avatar") || !shown(holder)) continue;
    range.selectNodeContents(walker.currentNode);
    const text = range.getBoundingClientRect();
    if (!text.width) continue;
    for (const { 0: word, index } of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      const [first, ...rest] = [...range.getClientRects()].filter(({ width }) => width);
      if (rest.some(({ top }) => top > first.top + first.height / 2)) report("word broken", holder);
    }
    // A long name may end in an ellipsis where several stand side by side, if its start can be read.
    if (holder.matches(":is(.plate, .sheet, .pad-sheet, .pad-chip) .name, .by")) {
      if (box(holder).width < Math.min(text.width - SLACK, LEAST_NAME)) report("name cut", holder);
      continue;
    }
    if (text.left < -SLACK || text.right > innerWidth + SLACK) report("text off the screen", holder);
    for (let outer = holder; outer !== root; outer = outer.parentElement) {
      const { left, right, top, bottom } = box(outer), scrolls = outer.matches(SCROLLS);
      const holds = getComputedStyle(outer).overflowY !== "visible" || outer.matches("button, .plate, .pill, .bar");
      // A line's box is a little higher than its letters.
      if (holds && !within(text, { left, right, top: scrolls ? -Infinity : top - 2, bottom: scrolls ? Infinity : bottom + 2 })) report("text cut", holder);
      if (scrolls) break;
    }
  }

  const parts = all(".bar > *, .pills > :not(dialog), .plate, .heap-cards, .heap-label, .heap-note, .ticker > span, .prompt, .notice p, .offer-row > *, .hand-cards, .coach, .beside > *")
    .filter((part) => part.textContent + part.children.length !== "0" && !scrolledAway(part));
  for (const [at, part] of parts.entries()) {
    if (atTable && !within(box(part), screen)) report("off the screen", part);
    for (const other of parts.slice(at + 1)) if (meet(box(part), box(other), SLACK)) report(`overlaps ${other.classList[0] ?? other.localName}`, part);
  }
  return [...faults];
}
