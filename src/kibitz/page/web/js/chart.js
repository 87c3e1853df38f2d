/** A small line chart. Lines differ by their dashes as well as their colour. */
import { h } from "preact";
import { useRef } from "preact/hooks";
import { useWidth } from "./ui.js";

const [LEFT, EDGE, MARKS, TEXT_LINE] = [44, 10, 72, 12];
const STYLES = 6;
const FEW_POINTS = 12;

/** @typedef {{ name: string, style: number, points: [number, number][] }} Line */

/**
 * @param {{ label: string, lines: Line[], height: number, ticks: [number, string][],
 *   dots?: { x: number, y: number, kind: string }[], marks?: [number, string][], pick?: (x: number) => void }} props
 * The y axis runs from the first of `ticks` to the last. `marks` are levels to compare with, from the highest down.
 */
export function Chart({ label, lines, height, ticks, dots = [], marks = [], pick }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const width = useWidth(ref);
  const xs = lines.flatMap((line) => line.points.map(([x]) => x));
  const [first, span, top] = [Math.min(...xs), Math.max(...xs) - Math.min(...xs), ticks[ticks.length - 1][0]];
  const bottom = ticks[0][0];
  const room = width - LEFT - (marks.length ? MARKS : EDGE);
  /** @param {number} x */
  const across = (x) => LEFT + room * (span ? (x - first) / span : 0.5);
  /** @param {number} y */
  const up = (y) => height - EDGE - ((height - 2 * EDGE) * (y - bottom)) / (top - bottom);
  /** @param {MouseEvent} event */
  const onClick = (event) => pick?.(first + (span * (event.clientX - (ref.current?.getBoundingClientRect().left ?? 0) - LEFT)) / room);

  /** @param {Line} line */
  const drawn = ({ style, points }) =>
    h("g", { class: `line line-${style % STYLES}` },
      h("polyline", { points: points.map(([x, y]) => `${across(x)},${up(y)}`).join(" ") }),
      points.length <= FEW_POINTS && points.map(([x, y]) => h("circle", { cx: across(x), cy: up(y), r: 2.5 })));
  let lastName = -Infinity;
  /** Where marks crowd, their names move down. @param {[number, string]} mark */
  const marked = ([y, name]) =>
    h("g", { class: "mark" },
      h("line", { x1: LEFT, x2: LEFT + room, y1: up(y), y2: up(y) }),
      h("text", { x: LEFT + room + 6, y: (lastName = Math.max(up(y) + 4, lastName + TEXT_LINE)) }, name));
  /** @param {Line} line */
  const legend = ({ name, style }) =>
    h("span", null, h("svg", { class: `line line-${style % STYLES}`, width: 26, height: 8, "aria-hidden": "true" }, h("polyline", { points: "1,4 25,4" })), ` ${name}`);

  return h("figure", { ref, class: pick ? "chart pickable" : "chart" },
    h("svg", { width: "100%", height, role: "img", "aria-label": label, onClick },
      ticks.map(([y, text]) => [
        h("line", { x1: LEFT, x2: LEFT + room, y1: up(y), y2: up(y) }),
        h("text", { x: LEFT - 6, y: up(y) + 4 }, text),
      ]),
      marks.map(marked),
      [...lines].reverse().map(drawn),
      dots.map(({ x, y, kind }) => h("circle", { class: `dot ${kind}`, cx: across(x), cy: up(y), r: 5 }))),
    h("figcaption", null, lines.map(legend)));
}
