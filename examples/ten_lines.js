// The Wizard bot of ten_lines.py, for Node.js: it reads a view a line, and writes a move a line.
const lines = require("node:readline").createInterface({ input: process.stdin });

function choose({ seat, hand, legal, phase, trump, bids, tricks }) {
  const worth = (card) => (card[0] === "Z" ? 40 : card[0] === trump ? 14 : 0) + (+card.slice(1) || 0);
  if (phase === "play") {
    const sign = tricks[seat] < bids[seat] ? 1 : -1;
    return legal.reduce((best, card) => (sign * worth(card) > sign * worth(best) ? card : best));
  }
  const bid = `bid:${hand.filter((card) => worth(card) > 18 || worth(card) === 13).length}`;
  return legal.includes(bid) ? bid : legal[0];
}

lines.on("line", (line) => {
  const { n, view } = JSON.parse(line);
  console.log(JSON.stringify({ type: "move", n, move: choose(view) }));
});
