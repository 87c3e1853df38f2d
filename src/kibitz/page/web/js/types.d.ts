/** The data that the server sends. docs/protocol.md describes it. */

/** A sentence in pieces: words, a player's name, or a card to draw small. */
export type Prose = ["words" | "name" | "card", string][];
export type Rules = Record<string, unknown>;

export interface Sign { symbol: string; ink: string; emblem: string }
export interface Face extends Sign { rank: string; name: string; figure: string }
export interface Counter { key: string; label: string; value: string; full: number; sign: Sign | null }
export interface Zone {
  key: string; label: string; cards: string[]; seats: number[];
  best: number | null; past: boolean; note: Prose | null; size: number | null;
}
export interface Player { name: string; counters: Counter[]; zones: Zone[]; note: string | null }
export interface Action {
  move: string; label: Prose; name: string; cards: string[]; number: number | null;
  standing: boolean; target: string; target_zone: string | null; sign: Sign | null; hint: string | null;
  /** The move promises one of these cards next; and whether it keeps such a promise. */
  partners: string[]; follows: boolean;
}
export interface Entry { n: number; type: string; seat: number | null; prose: Prose | null }
export interface Ending { note: Prose | null; hands: string[][]; details: string[]; points: (number | null)[] | null }
export interface Screen {
  heading: string; counters: Counter[]; zones: Zone[]; players: Player[];
  prompt: Prose | null; actions: Action[]; combines: boolean; rounds_are_deals: boolean;
  hand_note: Prose | null; verdict: string | null; log: Entry[]; sheet?: string[][]; sheet_legend?: string | null; ending?: Ending;
  /** The seats from first to last, once the match is over. */
  ranking?: number[];
  faces: Record<string, Face>;
}
export interface View {
  game: string; rules: Rules; seat: number | null; hand: string[]; legal: string[];
  to_move: number[]; over: boolean; scores: number[]; winners: number[];
}
export interface ViewMessage { n: number; match: number; view: View; screen: Screen; closing?: Position; pass_to?: number }

/** A view as it is shown, with all that earlier views told. `news` is what this one added. */
export interface Frame extends ViewMessage {
  log: Entry[]; news: Entry[]; sheet: string[][]; faces: Record<string, Face>;
  ending?: Ending; openHands?: string[][];
  /** It ends a round or the match, and its result has not been closed. */
  ends?: boolean;
  seats?: Seat[];
}
export interface ReplayStep {
  view: View; screen: Screen; open_hands: string[][];
  move: number; moves: number; previous_round: number; next_round: number;
}

export type PersonId = string | number;
export interface Seat { place: number; kind: string; person: PersonId | null; name: string | null; present: boolean; stand_in: boolean; coached: boolean; replaces?: string | null; shares?: PersonId | null; given?: boolean }
export interface Settings { public: boolean; chat: boolean; clock: number; winner_rules: boolean }
export interface Table {
  id: string; url: string; game: string; title: string; rules: Rules;
  phase: "lobby" | "playing" | "finished"; match: number; last_finished: number; paused: boolean;
  can_stop: boolean; stopping: boolean; settings: Settings; seconds_left: number | null;
  seats: Seat[]; waiting: { person: PersonId; name: string; present: boolean; shares?: PersonId; claims?: number }[];
  host?: PersonId; news?: { id: number; text: string }[];
  tally: { name: string; wins: number; matches: number }[]; spectators: number;
  you: { seat: number | null; person: PersonId | null; name: string | null; host: boolean; sets_rules: boolean; alone: boolean; may: string[]; may_stand_in: number[]; may_give: number[]; seats: number[] };
}
export interface ChatLine { id: number; name: string; text: string }

export interface GameInfo {
  name: string; title: string; summary: string; players: number; fewest: number; most: number; showcase: Face[]; pad: boolean; positions: boolean;
  /** The game itself, then its presets that have names of their own. */
  editions: [string, string][];
  /** For each built-in bot, the level nearest to it. */
  levels_alike: Record<string, string>; usual_level: string;
}
export interface Suitable { level: string; text: string; offer: string }
export interface Catalog { games: GameInfo[]; levels: Record<string, string>; levels_note: string; chat_letters: number }
export interface Field {
  name: string; label: string; help: string; value: string; shown: string; changed: boolean; usual: string; usual_shown: string;
  numeric: boolean; choices: [string, string][]; parts: [string, string][];
}
export interface NamedRules { name: string; rules: Rules }
export interface Settled {
  game: string; rules: Rules; title: string; presets: Record<string, string>;
  lengths: string[]; length: number | null; options: Field[]; guide: [string, Prose][]; faces: Record<string, Face>;
  groups: [string, string[]][]; usual: boolean; unusual: [string, string][]; unusual_options: string[]; bots: Record<string, string>;
}

/** The coach's answers. Each names its cards in `faces`. */
export interface Position { view: View; screen: Screen }
export interface Judged { move: string; name: Prose; grade: string; grade_name: string; cost: string | null }
export interface Ranked extends Judged { note: Prose | null }
export interface Verdict extends Judged { best: string; best_name: Prose; sound: boolean; clear_mistake: boolean; reasons: Prose; theme: string | null; theme_line: Prose | null }
interface Answer { faces: Record<string, Face> }
export interface Argued { ranking: Ranked[]; against: string | null; objection: Prose | null; reasons: Prose; theme_line: Prose | null }
export interface Hint extends Answer, Argued { recall: [string, Prose[]][] }
export interface Warning extends Answer { verdict: Verdict }
export interface DrillTask { title: string; position: Position | null; note: string | null; source?: object; original?: object; deal?: number }
export interface DrillAnswer extends Warning { ranking: Ranked[]; against: string | null; solved: boolean | null; remarks: Prose | null; lesson: string | null; rating: string | null }
export interface LessonStep extends Answer {
  title: string; idea: Prose; task: Prose | null; done: number; steps: number; next: string | null; has_drill: boolean;
  feedback: { right: boolean; text: Prose } | null; positions: Position[];
}
export interface Offer { kind: string; key: string; title: string; remark: string | null; done: boolean; trend?: number[] }
export interface Overview {
  rules: string; presets: [string, string][]; proposal: Offer; practice: Offer | null;
  lessons: Offer[]; drills: Offer[]; themes: Offer[]; summary: string[];
  standings: { title: string; losses: number[] }[];
}
export interface ReviewedMove extends Verdict { index: number; seat: number; heading: string; win_chance: number }
export interface Reviewed extends Answer {
  own: number | null; over: boolean; complete: boolean; moves: ReviewedMove[]; dearest: number[]; progress: object | null;
  players: { seat: number; name: string; course: [number, number][]; grades: [string, string, number][]; figures: [string, number][] }[];
  legend: string; places: number; game: string; rules: Rules; themes: { key: string; title: string; lesson: boolean }[];
}
/** The move that the coach advises, its cards, and those of a mistake. */
export interface Marks { move: string; best: string[]; faulty: string[] }

/** A match to look back on. `asked` names it to the coach, and a review adds to the progress in `learnedGame`. */
export interface Past {
  name: string; asked: object; learnedGame: () => Promise<string | null>;
  step: (move: number, seat: number | null) => Promise<ReplayStep>;
  /** Its record, once it is finished. */
  record: () => Promise<{ seats?: string[] }>;
  /** At its own table, if that can take it up. */
  playOn?: (move: number) => unknown; tell: (text: string) => void;
}

/** The scoreboard's answers. */
export interface Labels { games: Record<string, string>; measures: Record<string, Record<string, string>>; bots: Record<string, string> }
export interface BotMark { bot: string; rating: number }
export type PlayerKind = "person" | "guest" | "terminal";
export interface Results {
  name: string; kind: PlayerKind; you?: true; matches: number; wins: number; draws: number; win_rate: number; streak: number; best_streak: number;
  rated: number; rating: number | null; rating_sigma: number | null;
  measures: { key: string; count: number; of: number; share: boolean; value: number | null }[];
  coach: { unit: string; reviews: number; moves: number; loss: number }[];
}
export interface Ranking { game: string; matches: number; bots: BotMark[]; players: Results[]; more: number }
export interface Rankings { matches: number; games: Ranking[]; labels: Labels; open: boolean }
export interface Rival { name: string; bot: boolean; matches: number; ahead: number; level: number; behind: number }
export interface Career extends Results {
  game: string; bots: BotMark[]; history: { rated: number; time: string; rating: number }[]; rivals: Rival[];
  breakdowns: { key: string; bars: { at: number; count: number; of: number; value: number }[] }[];
}
export interface Profile { name: string; games: Career[]; labels: Labels }
export interface StoredSeat { name: string; bot: string | null; score: number; rank: number; won?: boolean; rated?: boolean; you?: true }
export interface StoredMatch { id: string; game: string; ended: string; rated: boolean; counted: boolean; assisted: boolean; real_cards: boolean; seats: StoredSeat[] }
export interface MatchPage { matches: StoredMatch[]; more: boolean; labels: Labels }
/** What the statistics show, as their address says it. `replay` and `review` are ids of matches. */
export interface Place { game?: string; player?: string; page?: string; replay?: string; review?: string; seat?: string }

/** What this device holds for one table. */
export interface Pass { token?: string; host?: string; others?: { token: string; name: string }[] }
export type Command = { type: string } & Record<string, unknown>;
/** Says whether the server has done it. If not, the player has been told why. */
export type Send = (command: Command) => Promise<boolean>;
/** A notice. With `prose`, its cards are drawn. */
export interface Told { text: string; prose?: Prose; faces?: Record<string, Face> }
