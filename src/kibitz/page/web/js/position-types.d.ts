import type { Face, Prose, Rules, Sign } from "./types.js";

export type Answers = Record<string, string>;
export interface Position { game: string; rules: Rules; answers: Answers }
/** `low` and `high` bound each number, or how many cards there are. The later fields depend on the kind. */
export interface Question {
  key: string; kind: "cards" | "choice" | "numbers"; label: string; help: string | null;
  usual: string | null; open: boolean; fault: Prose | null; low: number; high: number;
  labels: string[]; choices: [string, string, Sign | null][];
  rows: string[][]; plain: Record<string, string>; left: Record<string, number>;
}
export interface Asked {
  questions: Question[]; answers: Answers; ready: boolean; refusal: Prose | null; assumed: Prose[]; faces: Record<string, Face>;
}
