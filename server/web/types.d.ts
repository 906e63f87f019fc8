// The protocol's messages as the page uses them, and the page's state. Only the type checker reads this file.

type Outgoing = { type: string; [field: string]: unknown };
type Options = { roster?: string; first?: string; max_switches?: number | null; mode?: string; players?: number };
type Series = { best_of: number | null; wins: number[] };
type Score = Series & { match: number; winner: number | null; void: boolean };
type Table = { game: string; options: Options; players: string[]; series?: Series };
type Rules = { game: string; options?: Options; best_of?: number | null; series?: Series } & Computers;
type Computers = { computer?: string; computer_seats?: number[]; lang?: string };
type Species = { name: string; element: "water" | "fire" | "grass"; hp: number; attack: number; defense: number };
type Move = { type: string; slot?: number; slots?: number[] };
type Question = { type: "request"; id: number; kind: string; seconds?: number; roster?: Species[]; switch?: number[] };
type Ending = { type: "ended"; winners: number[]; reason: Reason };
type Reason = "knockout" | "finished" | "forfeit" | "timeout" | "abandoned" | "endless_switching" | "turn_limit";
type Effect = "none" | "overshoot" | "back" | "forward" | "restart" | "again" | "lose_turn";
type Roll = { type: "rolled"; seat: number; die: number; to: number; effect: Effect };
type TopDamage = { seat: number; slot: number; damage: number };
type Attack = { type: "attacked"; seat: number; multiplier: number; outcome: string; damage: number; hp: number };

type MatchEvent = { seq: number } & (
  | { type: "started"; first: number; teams: Species[][] }
  | { type: "turn"; number: number; seat: number }
  | Attack
  | { type: "switched"; seat: number; slot: number; forced: boolean }
  | { type: "fainted"; seat: number; slot: number }
  | { type: "stats"; turns: number; criticals: number; misses: number; top_damage: TopDamage[] }
  | { type: "race_started"; board: string[]; pawns: string[]; order: number[]; order_rolls: Roll[][] }
  | Roll
  | { type: "skipped"; seat: number }
  | { type: "finished"; seat: number; place: number }
  | { type: "race_stats"; points: number[]; speeds: number[]; mean_rolls: number }
  | Ending
);

type Player = {
  name: string;
  state: "idle" | "waiting" | "playing" | "watching" | "away";
  available: boolean;
  link?: "direct" | "relayed";
};
type Listing = { matches: { match: number; game: string; players: string[] }[]; open: Table[] };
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
  chat: boolean;
  locked: boolean;
  paused: boolean;
  banned: string[];
  muted: string[];
  password: boolean;
  guessing: Guesser[];
  absent: string[];
  roll_call: boolean;
  guests: boolean;
  address_changed: boolean;
  invites: boolean;
  asking: Asker[];
  not_looking: string[];
};
type Asker = { name: string; number: number; in_use: boolean };
type RollRow = { id: string | null; full_name: string; name: string; presence: "here" | "was_here" | "missing" };
type ClassRoll = { name: string; students: RollRow[] };
type Guesser = { address: string; secret: "password" | "code" | "host_key" };
type Welcome = { type: "welcome"; name: string; token: string; key?: string };
type About = { type: "about"; id: string; name: string; fingerprint: string; limits: Limits } & WaysIn & Battles;
type Battles = { rosters: string[]; battle: Options & { roster: string } };
type WaysIn = Record<"password" | "class" | "roll_call" | "guests", boolean>;
type Limit = "name" | "room" | "chat" | "title" | "rounds" | "usual_round" | "usual_break" | "sure_deviation";
type Limits = Record<Limit | "switches" | "seconds", number>;
type Refusal = { type: "error"; code: string; message: string; free_name?: string };
/** What to say of some refusals, in place of the usual. */
type Wording = Record<string, string>;

type Format = "swiss" | "round_robin" | "knockout";
type Pairing = { round: number; players: string[]; match: number | null; points: number[] | null };
type Placing = {
  rank: number;
  name: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  buchholz: number;
  sonneborn_berger: number;
  withdrawn: boolean;
};
type Brief = {
  name: string;
  format: Format;
  state: "open" | "running" | "finished";
  round: number;
  rounds: number;
  round_seconds: number | null;
  in_break: boolean;
  called_off: boolean;
};
type Tournament = Brief & {
  standings: Placing[];
  pairings: Pairing[];
  upcoming: Pairing[];
  bracket: (string | null)[][];
};
type PastTournament = Brief & { id: number; entrants: number; winners: string[]; played_at: string | null };
type Participation = Brief & {
  dormant: boolean;
  entrants: number;
  status: string;
  is_in: boolean;
  is_busy: boolean;
  may_enter: boolean;
  row: number | null;
  rank: number | null;
  points: number | null;
  opponent: string | null;
};
type RoundResult = {
  round: number;
  opponent: string | null;
  outcome: "playing" | "won" | "drew" | "lost" | "no_result" | "bye";
  buchholz: number | null;
  sonneborn_berger: number | null;
};
type Progress = {
  revision: number;
  seconds: number | null;
  battles: { match: number; hp: number[] }[];
  room_offline: boolean;
  dormant: boolean;
  takes_next_round: boolean;
};

type Viewer = {
  challenges: (Rules & { name: string })[];
  rematch: "possible" | "offered" | "asked" | "away" | "off" | null;
  score?: Score | null;
  tournament: Participation | null;
  registered?: boolean;
};
type Topics = {
  about: About;
  players: { rows: Player[] };
  matches: Listing;
  tournament: Tournament | null;
  progress: Progress | null;
  standings: { rows: Standing[] };
  glori_standings: { rows: Standing[] };
  history: Replies["history"];
  desk: Desk;
  class: ClassRoll | null;
};
type Topic = keyof Topics;
type Edit = { op: "add" | "remove" | "replace"; path: string; value?: unknown };
type TopicNews = { type: "state"; topic: Topic; reply: unknown } | { type: "changes"; topic: Topic; patch: Edit[] };
type Replies = {
  history: { rows: PastMatch[]; more: boolean };
  ranking: { rows: Standing[] };
  ratings: { rows: Standing[] };
  standings: { rows: Standing[] };
  players: { rows: Player[] };
  tournament: Tournament;
  tournaments: { rows: PastTournament[] };
  results: { rows: RoundResult[] };
  estimate: { rounds: number; minutes: number; at_most: boolean; capacity: number };
  versus: { wins: number; losses: number; draws: number };
  export: { file: string; text: string; next: unknown };
};

type Message =
  | MatchEvent
  | Question
  | Analysis
  | About
  | Refusal
  | TopicNews
  | ({ type: "viewer" } & Viewer)
  | Welcome
  | ({ type: "waiting" } & Table)
  | ({ type: "matched" | "watching"; match: number; seat?: number } & Table)
  | { type: "room"; table: Table | null }
  | { type: "presence"; seat: number; online: boolean; seconds?: number }
  | { type: "chat"; name: string; text: string }
  | { type: "notice"; text: string }
  | { type: "paused"; on: boolean }
  | { type: "verdict"; by: string }
  | { type: "declined" | "hidden" | "renamed"; name: string }
  | { type: "registered"; key: string }
  | { type: "asked"; number: number }
  | { type: "invitation"; invitation: string }
  | { type: "card"; name: string; card: string }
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
  /** When that move was made, or else when the match came. */
  movedAt: number;
  /** When its last event came. */
  heardAt: number;
  /** The seats that are away, each with the time at which it drops out. */
  away: Map<number, number | null>;
  chat: { name: string; text: string; at: number }[];
  verdict: string | null;
  /** What the server has said of it since it ended. */
  score: Score | null;
  /** Its round, if it is a battle of the tournament. */
  round: number | null;
};

type State = {
  link: "connecting" | "entry" | "asking" | "online" | "lost" | "replaced";
  server: About | null;
  name: string;
  /** Why the server would not let this browser in, or has sent it away. */
  refusal: Refusal | null;
  waiting: Table | null;
  match: Match | null;
  /** The round of a battle that `paired` has told of. */
  nextRound: number | null;
  viewer: Viewer;
  /** Those that the screen subscribes to. Each is undefined until it has come. */
  topics: Partial<Topics>;
  analysis: Analysis | null;
  /** The number that the host sees beside this browser's request to come in. */
  asked: number | null;
  pausedAt: number | null;
  notice: { text: string; at: number } | null;
};

/** A name that this browser holds. */
type Held = { id: string; server?: string; name: string; token?: string; key?: string; cameAt: number };
type Typed = Partial<Record<"server" | "name" | "card" | "code" | "key", string> & Record<"asksHost", boolean>>;
type Way = "card" | "name" | "code" | "guest";

type Choice = { label: string; action(typed: string): void; isSafe?: boolean };

type Route = { name: string; id: number; detail: string };

type Props = { [name: string]: unknown };
type Tag = { name: string; props: Props; children: (Tag | string)[] };
type Child = Tag | string | number | false | null | undefined | Child[];
