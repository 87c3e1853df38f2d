// What page/analysis.py sends.
import type { Argued, Face, Position, Prose, Rules, Verdict } from "./types.js";

export interface Entered { game: string; rules: Rules; answers: Record<string, string> }
export interface Shown {
  link: string; n: number; position: Position; where: string; caution: string | null; remarks: Prose[];
  hands: [string, Prose][]; steps: string[]; is_match: boolean; entered: Entered | null;
  faces: Record<string, Face>; is_hint: boolean;
}
export interface BoardAdvice {
  last?: { verdict: Verdict; name: string; faces: Record<string, Face> };
  next?: Argued & { chance: string; faces: Record<string, Face> };
}
