/** Our own card art. Each picture is a list of [fill, path] in a box of 100 by 100. */

const INK = "currentColor";
const GOLD = "#f2b632";
const SKIN = "#f6d3ae";
const DARK = "#2a2320";
const PAPER = "#fffdf6";

/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0Z`;

/** @param {number} points @param {number} outer @param {number} inner @param {number} [x] @param {number} [y] */
function star(points, outer, inner, x = 50, y = 50) {
  const corners = Array.from({ length: 2 * points }, (_corner, index) => {
    const [angle, radius] = [(index * Math.PI) / points, index % 2 ? inner : outer];
    return `${(x + radius * Math.sin(angle)).toFixed(1)} ${(y - radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}

const HEART_HALF = "M50 93C22 69 4 52 4 32 4 18 15 8 28 8c10 0 18 6 22 16";
const HEART = `${HEART_HALF}C54 14 62 8 72 8c13 0 24 10 24 24 0 20-18 37-46 61Z`;
const STEM = "M46 55c0 20-4 31-13 41h34C58 86 54 75 54 55Z";
const LEAF_HALF = "M50 2C42 22 7 34 7 60c0 20 26 28 43 14";

const RED = "#c1121f";

/** Wizard's special cards. Each serves small as an emblem, and large as a figure. @type {Record<string, [string, string][]>} */
const SPECIALS = {
  dragon: [
    ["#e8892b", "M42 60 2 44l16-6L6 20l20 4-2-22c18 12 28 30 26 50Z"],
    [RED, "M4 78c10 10 22 8 28-4 6-14 18-16 20-32 1-12 4-20 10-24L58 2l14 13 10 3 16 14-4 6-16-3 12 11-6 4-14-8c12 18 10 34 0 44l6 12H62l-4-7-10 1-2 6H34l2-7C22 96 8 92 4 78Z"],
    [GOLD, `M68 48c8 14 6 28-6 36 4-12 6-24 6-36Z${disc(74, 24, 3.5)}`],
  ],
  fairy: [
    ["#8fd3f0", "M50 52C36 14 2 10 4 36c1 12 12 18 24 19C8 62 12 88 30 80Zm0 0C64 14 98 10 96 36c-1 12-12 18-24 19 20 7 16 33-2 25Z"],
    [INK, "M44 42h12l16 56H28Z"],
    ["#8a4b22", disc(50, 29, 14)],
    [SKIN, disc(50, 33, 11)],
    [GOLD, star(5, 11, 5, 50, 11) + star(4, 9, 3, 50, 76)],
  ],
  bomb: [
    ["#8a4b22", "M58 30c4-14 12-18 24-16l-1 6c-9-1-14 2-17 13Z"],
    [DARK, `${disc(44, 62, 36)}M50 20l22 12-7 14-22-12Z`],
    [PAPER, "M18 60c0-12 8-22 20-24l2 7c-8 2-15 8-15 17Z"],
    [RED, star(7, 16, 7, 84, 16)],
    [GOLD, disc(84, 16, 6)],
  ],
  mask: [
    ["#6f1fa0", "M50 14C38 14 22 10 10 4 4 56 22 92 50 98Z"],
    [GOLD, "M50 14c12 0 28-4 40-10 6 52-12 88-40 94Z"],
    [PAPER, "M20 42q12-16 24 0-12 8-24 0ZM50 70q-10 0-20-6 6 18 20 18Z"],
    [DARK, "M56 42q12-16 24 0-12 8-24 0ZM50 70q10 0 20-6-6 18-20 18Z"],
  ],
  balls: [
    [RED, disc(17, 44, 16)],
    [GOLD, disc(50, 18, 16)],
    ["#1549bd", disc(83, 44, 16)],
    ["#1d7a3a", disc(50, 62, 14)],
    ["#c98f55", "M4 70c10 0 14 14 40 16v12C18 98 6 88 4 70Zm92 0c-10 0-14 14-40 16v12c26 0 38-10 40-28Z"],
  ],
  cloud: [
    [GOLD, "M46 58h20l-8 16h12L40 100l7-19H36Z"],
    ["#66788f", `${disc(22, 46, 20) + disc(48, 32, 27) + disc(77, 45, 21)}M22 44h55v22H22Z`],
    ["#c3cfdd", "M29 30c2-11 10-18 21-18v6c-8 1-13 5-15 13Z"],
  ],
  wolf: [
    ["#5b5560", "M12 2l26 22h24L88 2l2 42 8 18-22 12-16 24H40L24 74 2 62l8-18Z"],
    ["#d8d8e0", "M50 52l14 24-6 18H42l-6-18ZM18 16l12 12-12 8Zm64 0L70 28l12 8Z"],
    [GOLD, "M22 44l20 6-4 8-12-4Zm56 0-20 6 4 8 12-4Z"],
    [DARK, `M41 76h18l-9 11Z${disc(34, 52, 3) + disc(66, 52, 3)}`],
  ],
};

/** @type {Record<string, [string, string][]>} */
export const EMBLEMS = {
  ...SPECIALS,
  hearts: [[INK, HEART]],
  diamonds: [[INK, "M50 2Q67 28 88 50 67 72 50 98 33 72 12 50 33 28 50 2Z"]],
  spades: [[INK, "M50 3C70 28 94 41 94 60c0 22-30 28-44 7C36 88 6 82 6 60 6 41 30 28 50 3Z"], [INK, STEM]],
  clubs: [[INK, disc(50, 26, 22) + disc(26, 60, 22) + disc(74, 60, 22) + disc(50, 52, 12)], [INK, STEM]],
  "shaded hearts": [["#e0372e", HEART], ["#a50f18", `${HEART_HALF}Z`]],
  leaves: [["#4ea33b", `${LEAF_HALF}c17 14 43 6 43-14C93 34 58 22 50 2Z`], ["#176b2c", `${LEAF_HALF}ZM46 70h8l3 28H43Z`]],
  acorns: [
    ["#d9982b", "M50 2C68 10 76 30 75 56H25C24 30 32 10 50 2Z"],
    ["#b46a1c", "M50 2v54H25C24 30 32 10 50 2Z"],
    ["#5d3a17", "M17 52h66c2 20-12 31-28 33l3 13H42l3-13C29 83 15 72 17 52Z"],
  ],
  bells: [
    ["#8a5a00", disc(50, 50, 41) + disc(50, 9, 8) + disc(50, 92, 7)],
    [GOLD, disc(50, 50, 37)],
    ["#b3261e", "M13 44h74v12H13Z"],
    [DARK, `${disc(50, 68, 6)}M48 68h4v20h-4Z`],
  ],
  flame: [[INK, "M52 2c2 22 34 32 34 62 0 20-16 34-36 34S14 84 14 64c0-14 8-22 14-30 2 8 6 12 10 14C36 30 42 14 52 2Z"], [GOLD, "M50 58c8 8 15 14 15 22a15 13 0 0 1-30 0c0-8 7-14 15-22Z"]],
  sun: [[INK, star(10, 50, 33)], ["#ffcf3f", disc(50, 50, 26)]],
  clover: [[INK, disc(29, 29, 23) + disc(71, 29, 23) + disc(29, 71, 23) + disc(71, 71, 23) + disc(50, 50, 16)], ["#9fd884", star(4, 24, 6)]],
  moon: [[INK, "M62 4A47 47 0 1 0 95 68 38 38 0 0 1 62 4Z"]],
  star: [[INK, star(5, 50, 21, 50, 54)]],
  ring: [[INK, disc(50, 50, 42)], [PAPER, disc(50, 50, 25)]],
};

/** @type {[string, string][]} */
const BUST = [
  [INK, "M8 100c2-20 20-27 42-27s40 7 42 27Z"],
  [PAPER, "M36 73l14 18 14-18Z"],
  [SKIN, disc(50, 55, 22)],
  [DARK, `${disc(42, 55, 2.4) + disc(58, 55, 2.4)}M43 64q7 8 14 0-7 3-14 0Z`],
];

/** @type {Record<string, [string, string][]>} */
export const FIGURES = {
  ...SPECIALS,
  king: [...BUST, ["#8d8d94", "M29 60q4 10 21 10t21-10c0 18-12 26-21 28-9-2-21-10-21-28Z"], [GOLD, "M27 44 21 10l17 15L50 4l12 21 17-15-6 34Z"], [INK, disc(50, 33, 4.5)]],
  queen: [["#8a4b22", "M22 82C14 44 28 28 50 28s36 16 28 54Z"], ...BUST, [GOLD, `M30 41l-2-20 13 8 9-15 9 15 13-8-2 20Z${disc(50, 12, 4)}`]],
  jack: [...BUST, [GOLD, "M56 32C60 14 74 6 90 6 88 22 76 32 56 36Z"], [INK, "M22 44c0-16 16-21 32-20s22 10 20 21c-14-6-36-6-52-1Z"]],
  ober: [...BUST, [GOLD, "M40 26C30 20 22 12 20 2c12 2 22 10 26 22Z"], [INK, "M14 45c6-6 14-7 18-8l4-22h28l4 22c4 1 12 2 18 8Z"], [GOLD, "M33 31h34l1 6H32Z"]],
  wizard: [...BUST, ["#d8d8e0", "M28 58q6 12 22 12t22-12c2 20-10 32-22 42-12-10-24-22-22-42Z"], [INK, "M12 47c6-6 14-7 19-8L56 0l13 39c6 1 13 2 19 8Z"], [GOLD, star(5, 9, 4, 52, 28)]],
  jester: [...BUST, ["#c1121f", "M28 46C26 34 18 28 8 34 12 14 36 14 50 44Z"], ["#1d7a3a", "M72 46c2-12 10-18 20-12C88 14 64 14 50 44Z"], [GOLD, `M37 44C38 28 42 16 50 8c8 8 12 20 13 36Z${disc(8, 37, 5) + disc(92, 37, 5) + disc(50, 6, 5)}`]],
};
