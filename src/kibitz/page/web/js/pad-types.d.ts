/** A score pad, as page/score_pad.py draws it. */
import type { Rules } from "./types.js";

/** A number, or the ranks of a hand. */
export type Entry = number | string[];
export type Entries = Record<string, Entry>;
export interface Choice { value: number; label: string | number; refusal: string | null; likely: boolean }
export interface Hand { largest: number | null; ranks: { rank: string; label: string; points: number; left: number }[] }
export interface Question { key: string; seat: number | null; label: string; prompt: string; hint: string | null; choices?: Choice[]; hand?: Hand }
export interface Draft { questions: (Question & { entry: Entry | null; shown: string | null; wrong: boolean })[]; refusal: string | null }
export interface Round {
  entries: Entries; dealer: number | null; notes: string[];
  points: (number | null)[] | null; totals: number[] | null; problem: string | null;
}
export interface Pad {
  version: number; n: number; url: string; game: string; rules: Rules; title: string; names: string[];
  rounds: Round[]; planned: number | null; scored: number; totals: number[]; ranks: number[];
  finished: boolean; stopped: boolean; deal: string | null; remark: string | null; question: Question | null;
  claimed: number[]; claimants: Record<number, string>; you: { keeper: boolean; seat: number | null };
}
export interface Listed { id: string; title: string; names: string[]; started: string; finished: boolean }
export type Change = { type: string } & Record<string, unknown>;
export interface Sent { id: string; n: number; change: Change }
/** Says whether the server has done it. If not, the reader has been told why. */
export type SendChange = (change: Change) => Promise<boolean>;
