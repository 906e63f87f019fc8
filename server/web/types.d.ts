// The protocol's messages as the page uses them, and the page's state. Only the type checker reads this file.

type Outgoing = { type: string; [field: string]: unknown };
type Options = { roster?: string; max_switches?: number | null; mode?: string; players?: number };
type Table = { game: string; options: Options; players: string[] };
type Species = { name: string; element: "water" | "fire" | "grass"; hp: number; attack: number; defense: number };
type Move = { type: string; slot?: number; slots?: number[] };
type Question = { type: "request"; id: number; kind: string; seconds?: number; roster?: Species[]; switch?: number[] };
type Ending = { type: "ended"; winners: number[]; reason: Reason };
type Reason = "knockout" | "finished" | "forfeit" | "timeout" | "abandoned" | "endless_switching" | "turn_limit";
type Effect = "none" | "overshoot" | "back" | "forward" | "restart" | "again" | "lose_turn";
type Roll = { type: "rolled"; seat: number; die: number; to: number; effect: Effect };
type Attack = { type: "attacked"; seat: number; multiplier: number; outcome: string; damage: number; hp: number };

type MatchEvent = { seq: number } & (
  | { type: "started"; first: number; teams: Species[][] }
  | { type: "turn"; number: number; seat: number }
  | Attack
  | { type: "switched"; seat: number; slot: number; forced: boolean }
  | { type: "fainted"; seat: number; slot: number }
  | { type: "stats"; turns: number; criticals: number; misses: number }
  | { type: "race_started"; board: string[]; pawns: string[]; order: number[] }
  | Roll
  | { type: "skipped"; seat: number }
  | { type: "finished"; seat: number; place: number }
  | { type: "race_stats"; points: number[] }
  | Ending
);

type Player = { name: string; state: "idle" | "waiting" | "playing" | "watching" | "away" };
type Listing = { type: "matches"; matches: { match: number; game: string; players: string[] }[]; open: Table[] };
type Standing = { rank: number; name: string; points: number; wins: number; played: number } & Partial<Skill>;
type Skill = { rating: number | null; deviation: number | null };
type PastMatch = { match: number; game: string; players: string[]; turns: number } & PastEnding;
type PastEnding = { winners: number[]; reason: Reason; ended_at: string | null; void: boolean; voidable: boolean };
type Mistake = {
  turn: number;
  seat: number;
  forced: boolean;
  played: Move;
  better: Move;
  cost: number;
};
type Forecast = { turns_taken: number; chances: number[] };
type Analysis = { type: "analysis"; match: number; turns: Forecast[]; mistakes: Mistake[]; luck: number[] };
type Desk = {
  type: "desk";
  chat: boolean;
  locked: boolean;
  paused: boolean;
  banned: string[];
  muted: string[];
  password: boolean;
  guessing: Guesser[];
  absent: string[];
};
type Guesser = { address: string; secret: "password" | "code" | "host_key" };
type Welcome = { type: "welcome"; name: string; token: string; key?: string };
type About = { type: "about"; id: string; name: string; password: boolean };
type Refusal = { type: "error"; code: string; message: string };

type Format = "swiss" | "round_robin" | "knockout";
type Pairing = { round: number; players: string[]; match: number | null; points: number[] | null };
type Placing = {
  rank: number;
  name: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  byes: number;
  buchholz: number;
  sonneborn_berger: number;
  withdrawn: boolean;
};
type Tournament = {
  type: "tournament";
  id: number;
  name: string;
  format: Format;
  state: "open" | "running" | "finished";
  round: number;
  rounds: number;
  standings: Placing[];
  pairings: Pairing[];
  upcoming: Pairing[];
  bracket: (string | null)[][];
  round_seconds: number | null;
  break_seconds: number | null;
  called_off: boolean;
};
type Progress = {
  type: "progress";
  revision: number;
  seconds: number | null;
  battles: { match: number; hp: number[] }[];
  room_offline: boolean;
  dormant: boolean;
};

type Message =
  | MatchEvent
  | Question
  | Listing
  | Analysis
  | Desk
  | About
  | Refusal
  | Tournament
  | Progress
  | Welcome
  | ({ type: "waiting" } & Table)
  | ({ type: "matched" | "watching"; match: number; seat?: number } & Table)
  | { type: "rematch_offered"; seat: number }
  | { type: "presence"; seat: number; online: boolean; seconds?: number }
  | { type: "chat"; name: string; text: string }
  | { type: "notice"; text: string }
  | { type: "paused"; on: boolean }
  | { type: "verdict"; by: string }
  | { type: "players"; rows: Player[] }
  | { type: "challenged"; name: string; game: string; options: Options }
  | { type: "declined" | "hidden"; name: string }
  | { type: "standings"; rows: Standing[] }
  | { type: "history"; rows: PastMatch[] }
  | { type: "code"; name: string; code: string }
  | { type: "paired"; round: number; opponent: string | null }
  | { type: "placed"; rank: number; called_off?: boolean }
  | { type: "tournament_opened"; id: number; name: string }
  | { type: "pong" | "done" };

/** A match that is being played, watched or replayed. Times are those of `Date.now()`. */
type Match = Table & {
  id: number;
  /** Null for a watcher. */
  seat: number | null;
  events: MatchEvent[];
  /** How many events have been animated, and how far the pawn of the last one has walked. */
  shown: number;
  steps: number;
  request: Question | null;
  deadline: number | null;
  /** The last move made, kept to be sent again if the link swallows it. */
  answer: (Move & { id: number }) | null;
  /** The seats that are away, each with the time at which it drops out. */
  away: Map<number, number | null>;
  chat: { name: string; text: string }[];
  rematch: "none" | "offered" | "asked" | "off";
  verdict: string | null;
  /** Its round, if it is a battle of the tournament. */
  round: number | null;
};

/** Each list is null until the server has sent it. */
type State = {
  link: "connecting" | "entry" | "online" | "lost" | "replaced";
  server: About | null;
  name: string;
  /** Why the server would not let this browser in, or has sent it away. */
  refusal: Refusal | null;
  waiting: Table | null;
  match: Match | null;
  /** The round of a battle that `paired` has told of. */
  nextRound: number | null;
  challenges: (Omit<Table, "players"> & { name: string; until: number })[];
  players: Player[] | null;
  listing: Listing | null;
  standings: Standing[] | null;
  history: PastMatch[] | null;
  analysis: Analysis | null;
  desk: Desk | null;
  code: { name: string; code: string } | null;
  tournament: Tournament | null;
  /** The name of a tournament that has opened, for the screens that do not follow it. */
  opened: string | null;
  progress: Progress | null;
  /** When the round or the break ends. */
  roundEnds: number | null;
  pausedAt: number | null;
  notice: { text: string; at: number } | null;
};

type Choice = { label: string; action(): void };

type Route = { name: string; id: number; detail: string };

type Props = { [name: string]: unknown };
type Tag = { name: string; props: Props; children: (Tag | string)[] };
type Child = Tag | string | number | false | null | undefined | Child[];
