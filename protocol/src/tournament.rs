//! Tournaments: how a host opens one, and how it stands.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::battle::BattleOptions;
use crate::id::{MatchId, TournamentId};
use crate::name::Name;

/// The most characters in a tournament's name.
pub const MAX_TITLE: usize = 60;
/// The most rounds that a host may ask for.
pub const MAX_ROUNDS: u32 = 255;
/// The longest that a round or a break may be.
pub const MAX_SECONDS: u32 = 24 * 60 * 60;
/// The seconds between rounds, unless the host says otherwise.
pub const USUAL_BREAK: u32 = 20;
/// The seconds that screens suggest for a round. With the usual break, a class of 30 then plays a Swiss in 32 minutes.
pub const USUAL_ROUND: u32 = 6 * 60;
/// What an estimate allows for a round with no clock.
const ROUND_WITHOUT_CLOCK: u32 = 8 * 60;

/// The `open_tournament` order. Its values are unchecked, so that the server can name each fault.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OpenTournament {
    /// What screens call it.
    pub name: String,
    /// `swiss`, `round_robin` or `knockout`.
    pub format: String,
    /// How many rounds a Swiss tournament has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<i64>,
    /// Some or all of a battle's options.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Map<String, Value>>,
    /// The longest that a battle may take. Each side has half.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_seconds: Option<i64>,
    /// The time between rounds: 20 if absent. Null waits for the host.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub break_seconds: Option<Option<i64>>,
}

/// Who meets whom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Everyone plays every round, against somebody with about as many points.
    Swiss,
    /// Everyone meets everyone once.
    RoundRobin,
    /// Whoever loses is out.
    Knockout,
}

/// A field of [`Placing`] that can put one entrant above another.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    /// [`Placing::points`]
    Points,
    /// [`Placing::wins`]
    Wins,
    /// [`Placing::buchholz`]
    Buchholz,
    /// [`Placing::sonneborn_berger`]
    SonnebornBerger,
}

impl Format {
    /// Its name on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            Format::Swiss => "swiss",
            Format::RoundRobin => "round_robin",
            Format::Knockout => "knockout",
        }
    }

    /// What its standings go by, the weightiest first. A knockout goes by rounds won instead.
    pub fn figures(self) -> &'static [Figure] {
        match self {
            Format::Swiss => &[Figure::Points, Figure::Wins, Figure::Buchholz, Figure::SonnebornBerger],
            Format::RoundRobin => &[Figure::Points, Figure::SonnebornBerger, Figure::Wins],
            Format::Knockout => &[],
        }
    }

    /// The most entrants that it takes.
    pub fn capacity(self) -> usize {
        if self == Format::RoundRobin { 32 } else { 256 }
    }

    /// How many rounds it has if it begins with these `entrants`, and the host has `asked` for that many.
    pub fn rounds(self, entrants: usize, asked: Option<u32>) -> u32 {
        let entrants = entrants.clamp(2, self.capacity()) as u32;
        let halvings = entrants.next_power_of_two().ilog2();
        match self {
            Format::Swiss => asked.unwrap_or(halvings).min(entrants - 1),
            Format::RoundRobin => entrants.next_multiple_of(2) - 1,
            Format::Knockout => halvings,
        }
    }
}

/// How far a tournament has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// It takes entries, and waits for the host to start it.
    Open,
    /// A round is being played, or there is a break.
    Running,
    /// Its standings are final.
    Finished,
}

/// A row of `tournaments`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PastTournament {
    /// Its number on its server.
    pub id: TournamentId,
    /// What screens call it. It holds no control character.
    pub name: String,
    /// Who met whom.
    pub format: Format,
    /// How far it has got.
    pub state: Stage,
    /// Whether it ended with no battle finished.
    pub called_off: bool,
    /// How many rounds have begun.
    pub rounds: u32,
    /// How many rows its standings have.
    pub entrants: usize,
    /// Those who came first, once it is over.
    pub winners: Vec<Name>,
    /// When its first battle ended, as RFC 3339 in UTC, if that battle is kept.
    pub played_at: Option<String>,
}

/// The `tournament` message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TournamentReport {
    /// Its number on its server.
    pub id: TournamentId,
    /// What screens call it. It holds no control character.
    pub name: String,
    /// Who meets whom.
    pub format: Format,
    /// How far it has got.
    pub state: Stage,
    /// The latest round to begin, or 0.
    pub round: u32,
    /// How many rounds it has. While it is open, this may change with the entries.
    pub rounds: u32,
    /// Every entrant, best first.
    pub standings: Vec<Placing>,
    /// Every round so far.
    pub pairings: Vec<Pairing>,
    /// In a break, the next round as it will be unless somebody enters or withdraws.
    pub upcoming: Vec<Pairing>,
    /// In a knockout, who is on each line of the bracket: a list for each round, and then one for the winner.
    pub bracket: Vec<Vec<Option<Name>>>,
    /// The options of its battles.
    pub options: BattleOptions,
    /// The longest that a battle may take.
    pub round_seconds: Option<u32>,
    /// The time between rounds, or null if the host starts each.
    pub break_seconds: Option<u32>,
    /// Whether it ended with no battle finished. It then has no podium.
    pub called_off: bool,
    /// Whether every result of the latest round is in, and another round is to come.
    pub in_break: bool,
}

/// A row of a tournament's standings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Placing {
    /// From 1. Entrants who are equal in everything share one.
    pub rank: u32,
    /// The entrant.
    pub name: Name,
    /// 1 for a win or a Swiss bye, and a half for a draw.
    pub points: f64,
    /// The battles won. Byes are left out.
    pub wins: u32,
    /// The battles drawn.
    pub draws: u32,
    /// The battles in which they scored nothing.
    pub losses: u32,
    /// The rounds in which they had no opponent.
    pub byes: u32,
    /// The sum of their opponents' points.
    pub buchholz: f64,
    /// The same, with each opponent weighed by the points taken from them.
    pub sonneborn_berger: f64,
    /// Whether they have stopped playing.
    pub withdrawn: bool,
    /// Whether it ended before they played a battle. They then come last, and stand on no podium.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub never_played: bool,
}

/// A battle of a tournament, or a bye.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pairing {
    /// From 1.
    pub round: u32,
    /// The names, by seat. A bye has one.
    pub players: Vec<Name>,
    /// The battle's number. It is null for a bye, and where an entrant had withdrawn.
    #[serde(rename = "match")]
    pub id: Option<MatchId>,
    /// By seat, once the result is in.
    pub points: Option<Vec<f64>>,
}

/// The `progress` message: what changes from second to second in the latest tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Progress {
    /// Its number.
    pub tournament: TournamentId,
    /// Changes whenever the `tournament` message does.
    pub revision: u32,
    /// What is left of the round or the break, rounded up, where a clock runs.
    pub seconds: Option<u64>,
    /// The battles under way in which both teams have been chosen.
    pub battles: Vec<BattleHealth>,
    /// Whether most of the room has lost its connection. The tournament then waits for it.
    pub room_offline: bool,
    /// Whether the server has been off for an hour since anything happened in it. An unfinished one then waits for
    /// the host's `resume_tournament` or `close_tournament`.
    pub dormant: bool,
    /// Whether a host's `next_round` would be taken now.
    pub takes_next_round: bool,
}

/// How a battle stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BattleHealth {
    /// The battle's number.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// By seat: the percentage that is left of the team's HP, rounded up.
    pub hp: [u8; 2],
}

/// A row of `results`: one round of one entrant, and what it adds to their tie-breaks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RoundResult {
    /// From 1.
    pub round: u32,
    /// Null for a bye.
    pub opponent: Option<Name>,
    /// How it went.
    pub outcome: RoundOutcome,
    /// What it adds to Buchholz: the opponent's points now. It is null if the round adds nothing to the tie-breaks.
    pub buchholz: Option<f64>,
    /// What it adds to Sonneborn-Berger.
    pub sonneborn_berger: Option<f64>,
}

/// How a round went for an entrant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum RoundOutcome {
    Playing,
    Won,
    Drew,
    Lost,
    /// Both dropped out, or the tournament was closed on them.
    NoResult,
    Bye,
}

/// The `estimate` question: a tournament that a host is thinking of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Schedule {
    /// Who would meet whom.
    pub format: Format,
    /// How many would enter.
    pub entrants: u32,
    /// How many rounds the host wants of a Swiss.
    pub rounds: Option<u32>,
    /// The longest that a battle may take, if there is a limit.
    pub round_seconds: Option<u32>,
    /// The time between rounds, unless the host starts each.
    pub break_seconds: Option<u32>,
}

/// The `estimate` reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Estimate {
    /// How many rounds it would have.
    pub rounds: u32,
    /// How long it would take.
    pub minutes: u64,
    /// Whether it could take no longer.
    pub at_most: bool,
    /// The most entrants that its format takes.
    pub capacity: usize,
}

impl Schedule {
    /// How long it would take.
    pub fn estimate(self) -> Estimate {
        let rounds = self.format.rounds(self.entrants as usize, self.rounds);
        let round = u64::from(self.round_seconds.unwrap_or(ROUND_WITHOUT_CLOCK));
        let pause = u64::from(self.break_seconds.unwrap_or(USUAL_BREAK));
        Estimate {
            rounds,
            minutes: (u64::from(rounds) * (round + pause)).saturating_sub(pause).div_ceil(60),
            // A knockout's draw is played again.
            at_most: self.round_seconds.is_some()
                && self.break_seconds.is_some()
                && self.format != Format::Knockout,
            capacity: self.format.capacity(),
        }
    }
}
