//! What concerns the person at a screen. The server works it out, so that no screen needs the rules.

use serde::{Deserialize, Serialize};

use crate::game::Options;
use crate::id::{MatchId, TournamentId};
use crate::name::Name;
use crate::seat::Seat;
use crate::series::Series;
use crate::tournament::{Format, Stage};

/// The `viewer` message. A subscriber gets it whole, whenever anything in it changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Viewer {
    /// Whether the viewer's name needs a key.
    #[serde(default)]
    pub registered: bool,
    /// Those who await the viewer's answer.
    pub challenges: Vec<Challenger>,
    /// Null unless the viewer is seated at a match that has ended.
    pub rematch: Option<Rematch>,
    /// Null unless the viewer is at a match that has ended, in a seat or watching.
    #[serde(default)]
    pub score: Option<Score>,
    /// The latest tournament, if there is one.
    pub tournament: Option<Participation>,
}

/// Somebody who has challenged the viewer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Challenger {
    /// Who.
    pub name: Name,
    /// The game and all its options.
    #[serde(flatten)]
    pub options: Options,
    /// The length of the series, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_of: Option<u8>,
}

/// The score, with the match that has just ended counted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Score {
    /// That match.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// The wins, and the length of the series.
    #[serde(flatten)]
    pub series: Series,
    /// The seat that has won the series, if one has.
    pub winner: Option<Seat>,
    /// Whether that match has been voided, and so counts for nobody.
    pub void: bool,
}

/// How a rematch stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Rematch {
    /// The viewer may ask for one.
    Possible,
    /// Another player has asked, and the viewer may agree.
    Offered,
    /// The viewer has asked, and waits.
    Asked,
    /// The viewer has asked, and another player's connection is down.
    Away,
    /// There will be none.
    Off,
}

/// The latest tournament in brief, and the viewer's part in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Participation {
    /// Its number.
    pub id: TournamentId,
    /// What screens call it.
    pub name: String,
    /// Who meets whom.
    pub format: Format,
    /// How far it has got.
    pub state: Stage,
    /// The latest round to begin, or 0.
    pub round: u32,
    /// How many rounds it has.
    pub rounds: u32,
    /// As in `tournament`.
    pub round_seconds: Option<u32>,
    /// As in `tournament`.
    pub in_break: bool,
    /// As in `tournament`.
    pub called_off: bool,
    /// As in `progress`.
    pub dormant: bool,
    /// How many rows its standings have.
    pub entrants: usize,
    /// The viewer's part.
    #[serde(flatten)]
    pub part: Part,
}

/// One person's part in a tournament.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Part {
    /// What they are doing in it.
    pub status: EntryStatus,
    /// Whether they have entered, and have neither withdrawn nor been knocked out, and it is unfinished.
    pub is_in: bool,
    /// Whether it has a battle or a round left for them. They may play nothing else meanwhile.
    pub is_busy: bool,
    /// Whether to offer them `enter`.
    pub may_enter: bool,
    /// Where their row is in the standings, from 0.
    pub row: Option<usize>,
    /// Their rank, once there are ranks to show.
    pub rank: Option<u32>,
    /// Their points, likewise.
    pub points: Option<f64>,
    /// Whom they play now, or will play next.
    pub opponent: Option<Name>,
}

/// What somebody is doing in a tournament.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum EntryStatus {
    /// They are not in it.
    #[default]
    NotEntered,
    /// They have entered, and have yet to be paired.
    Entered,
    /// Their battle with `opponent` is under way, or about to begin.
    Playing,
    /// They have no battle in this round.
    Bye,
    /// Their battle is over, and others are still playing.
    OthersPlaying,
    /// It is a break, and the next round is not known yet.
    InBreak,
    /// It is a break, and they will meet `opponent`.
    MeetsNext,
    /// It is a break, and they will have a bye.
    ByeNext,
    /// They have stopped playing, by choice or by absence.
    Withdrawn,
    /// They have lost in a knockout that goes on.
    KnockedOut,
    /// It is over, and they alone came first.
    Won,
    /// It is over.
    Finished,
}
