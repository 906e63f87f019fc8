//! What a server sends, and how a client reads it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::battle::{BattleOptions, BattleState, RosterKind};
use crate::error::Refusal;
use crate::event::Numbered;
use crate::export::Piece;
use crate::game::{GameKind, Options, Question};
use crate::hosting::{Authority, ClassRoll, Desk, Player, ServerStatus};
use crate::id::{MatchId, RequestId, TournamentId};
use crate::name::{MAX_CHAT, Name, RoomCode};
use crate::records::{Analysis, PastMatch, Rating, Record, Versus};
use crate::seat::Seat;
use crate::series::Series;
use crate::subscription::{Changes, TopicState};
use crate::tournament::{self, Estimate, PastTournament, Progress, RoundResult, TournamentReport};
use crate::viewer::Viewer;

/// A line from a server.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    /// Answers `hello`.
    Welcome {
        /// The version that the server speaks.
        protocol: i64,
        /// The name as others will see it.
        name: Name,
        /// This player's secret.
        token: String,
        /// A new key for the name, if a code, a card or the roll call let them in.
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<String>,
    },
    /// Answers a `hello` with `ask_host`. If the host agrees, a `code` follows.
    Asked {
        /// The host sees it beside the name.
        number: u16,
    },
    /// A host has given the receiver another name.
    Renamed {
        /// The new one.
        name: Name,
    },
    /// The table still has a free seat.
    Waiting(Table),
    /// The table is full, and its match begins.
    Matched {
        /// The match.
        #[serde(flatten)]
        info: MatchInfo,
        /// The receiver's seat.
        seat: Seat,
    },
    /// The receiver owes a move.
    Request(Request),
    /// Another player has asked for a rematch.
    RematchOffered {
        /// That player's seat.
        seat: Seat,
    },
    /// Another player's connection has dropped, or is back.
    Presence {
        /// That player's seat.
        seat: Seat,
        /// Whether they are connected now.
        online: bool,
        /// How long they have to come back.
        #[serde(skip_serializing_if = "Option::is_none")]
        seconds: Option<u64>,
    },
    /// Answers `register`.
    Registered {
        /// The secret that the name needs from now on. It is not sent again.
        key: String,
    },
    /// Answers `ranking`.
    Ranking {
        /// The best 100, then the asker if not among them.
        rows: Vec<Standing>,
    },
    /// Answers `list`.
    Matches(Listing),
    /// Answers `watch`. Every event of the match follows.
    Watching {
        /// The match.
        #[serde(flatten)]
        info: MatchInfo,
        /// The protocol's version, which is thereby also that of a saved replay.
        #[serde(default = "first_version")]
        protocol: i64,
    },
    /// Somebody at the match said something.
    Chat {
        /// Who said it.
        name: Name,
        /// What they said. Pass it through [`printable`](crate::printable) before showing it.
        #[cfg_attr(feature = "schema", schemars(description = "What they said."))]
        text: String,
    },
    /// Answers `ping`.
    Pong,
    /// Answers `about`.
    About(About),
    /// A host's order has been carried out, and stored.
    Done,
    /// Answers `reseat` and `link`.
    Code {
        /// Whose it is.
        name: Name,
        /// Six digits for `hello`, good once.
        code: String,
    },
    /// Answers `desk`.
    Desk(Desk),
    /// Answers `status`.
    Status(ServerStatus),
    /// Answers `class`.
    Class(ClassRoll),
    /// Answers `new_card`.
    Card {
        /// Whose it is.
        name: Name,
        /// Eight letters and digits, with a dash in the middle.
        card: String,
    },
    /// Answers `invitation` and `new_invitation`.
    Invitation {
        /// One word, which starts with `batalha:` and holds a secret.
        invitation: String,
    },
    /// Answers `tournaments`.
    Tournaments {
        /// Newest first.
        rows: Vec<PastTournament>,
    },
    /// A host's announcement.
    Notice {
        /// What it says. Pass it through [`printable`](crate::printable) before showing it.
        #[cfg_attr(feature = "schema", schemars(description = "What it says."))]
        text: String,
    },
    /// A host has stopped every clock, or let them run again.
    Paused {
        /// Whether they stand still now.
        on: bool,
    },
    /// The events that follow cut the match short, by no doing of its players.
    Verdict {
        /// Whose doing it is.
        by: Authority,
    },
    /// Answers `players`.
    Players {
        /// The first 500, by name.
        rows: Vec<Player>,
    },
    /// Somebody wants to play the receiver, who may `accept` or `decline`.
    Challenged {
        /// The challenger.
        name: Name,
        /// The game and all its options.
        #[serde(flatten)]
        options: Options,
        /// The length of the series, if it is one.
        #[serde(skip_serializing_if = "Option::is_none")]
        best_of: Option<u8>,
    },
    /// Answers `room`.
    Room {
        /// Null if nobody is waiting there.
        table: Option<Table>,
    },
    /// Answers `versus`.
    Versus(Versus),
    /// The receiver's challenge was turned down, or has lapsed.
    Declined {
        /// Who was challenged.
        name: Name,
    },
    /// Answers `history`.
    History {
        /// Newest first.
        rows: Vec<PastMatch>,
        /// Whether there are older ones.
        more: bool,
    },
    /// Answers `ratings`.
    Ratings {
        /// The highest 100, then the asker if rated and not among them.
        rows: Vec<Rating>,
    },
    /// Answers `standings`.
    Standings {
        /// In the ranking's order. There are none past its end.
        rows: Vec<Record>,
    },
    /// Answers `analyze`.
    Analysis(Analysis),
    /// Answers `tournament` and `open_tournament`.
    Tournament(Box<TournamentReport>),
    /// Answers `progress`.
    Progress(Progress),
    /// Answers `results`.
    Results {
        /// In the order of the rounds.
        rows: Vec<RoundResult>,
    },
    /// Answers `estimate`.
    Estimate(Estimate),
    /// Answers `export`.
    Export(Piece),
    /// The whole of a topic: after `subscribe`, and whenever that is better than its changes.
    State(TopicState),
    /// What has changed in a topic.
    Changes(Changes),
    /// What concerns a subscriber. It is the last of the replies to `subscribe`.
    Viewer(Box<Viewer>),
    /// The receiver's part in a round of the tournament. `matched` follows if there is an opponent.
    Paired {
        /// From 1.
        round: u32,
        /// Null if the receiver does not play in this round.
        opponent: Option<Name>,
    },
    /// The tournament is over.
    Placed {
        /// The receiver's final rank.
        rank: u32,
        /// Whether it ended with no battle finished, so that the rank means nothing.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        called_off: bool,
    },
    /// A tournament takes entries. Everyone is told.
    TournamentOpened {
        /// Its number.
        id: TournamentId,
        /// What screens call it. It holds no control character.
        name: String,
    },
    /// A host has banned this name. A screen drops its chat, and shows `***` in its place.
    Hidden {
        /// The name.
        name: Name,
    },
    /// A line was refused, or the connection is closing.
    Error(Refusal),
    /// Something happened in the match.
    #[serde(untagged)]
    Event(Numbered),
    /// Any other object, such as a message of a later server. Ignore it.
    #[serde(untagged)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown(serde_json::Map<String, serde_json::Value>),
}

fn first_version() -> i64 {
    1
}

/// The `about` message.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct About {
    /// Random, and the same for as long as the server keeps its data, whatever its address.
    pub id: String,
    /// What lists of servers show. Pass it through [`printable`](crate::printable) before showing it.
    #[cfg_attr(feature = "schema", schemars(description = "What lists of servers show."))]
    pub name: String,
    /// The version of the server's program.
    pub version: String,
    /// Whether `hello` needs a password.
    pub password: bool,
    /// Whether it is for the students of one class.
    #[serde(default)]
    pub class: bool,
    /// Whether the roll call is open.
    #[serde(default)]
    pub roll_call: bool,
    /// Whether the class lets guests in.
    #[serde(default)]
    pub guests: bool,
    /// The SHA-256 of its public key, in hexadecimal.
    #[serde(default)]
    pub fingerprint: String,
    /// The rosters that a battle may have here.
    #[serde(default)]
    pub rosters: Vec<RosterKind>,
    /// The options of a battle that asks for none.
    #[serde(default)]
    pub battle: BattleOptions,
    /// So that a screen need not copy them.
    #[serde(default)]
    pub limits: Limits,
}

/// The most that a client may send or ask for, and what to suggest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Limits {
    /// The characters of a name.
    pub name: usize,
    /// The characters of a room's code.
    pub room: usize,
    /// The characters of a line of chat, an announcement or a password.
    pub chat: usize,
    /// The characters of a tournament's name.
    pub title: usize,
    /// The rounds of a Swiss.
    pub rounds: u32,
    /// The seconds of a round or a break.
    pub seconds: u32,
    /// `max_switches`.
    pub switches: u8,
    /// The seconds to suggest for a round.
    pub usual_round: u32,
    /// The seconds to suggest for a break.
    pub usual_break: u32,
    /// A rating with a larger deviation than this is uncertain.
    pub sure_deviation: u32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            name: Name::MAX_LENGTH,
            room: RoomCode::MAX_LENGTH,
            chat: MAX_CHAT,
            title: tournament::MAX_TITLE,
            rounds: tournament::MAX_ROUNDS,
            seconds: tournament::MAX_SECONDS,
            switches: *BattleOptions::SWITCH_LIMITS.end(),
            usual_round: tournament::USUAL_ROUND,
            usual_break: tournament::USUAL_BREAK,
            sure_deviation: 110,
        }
    }
}

/// The `matches` message.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Listing {
    /// The newest 200 matches being played, newest first.
    #[serde(deserialize_with = "those_understood")]
    pub matches: Vec<ListedMatch>,
    /// The public tables with a free seat, longest-waiting first.
    #[serde(deserialize_with = "those_understood")]
    pub open: Vec<Table>,
}

/// Skips the entries of a game that only a later version knows.
fn those_understood<'de, D: Deserializer<'de>, T: DeserializeOwned>(list: D) -> Result<Vec<T>, D::Error> {
    let entries = Vec::<serde_json::Value>::deserialize(list)?;
    Ok(entries.into_iter().filter_map(|entry| T::deserialize(entry).ok()).collect())
}

/// A match that can be watched.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ListedMatch {
    /// The match's number.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// What is being played.
    pub game: GameKind,
    /// The names, by seat.
    pub players: Vec<Name>,
}

/// A game's options and the players seated for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Table {
    /// The game and all its options.
    #[serde(flatten)]
    pub options: Options,
    /// The names, by seat.
    pub players: Vec<Name>,
    /// In a series or a rematch, the score before this match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<Series>,
}

impl Table {
    /// A table that is no part of a series.
    pub fn new(options: Options, players: Vec<Name>) -> Table {
        Table { options, players, series: None }
    }

    /// The score once this table's match has ended with these `winners`.
    pub fn score_after(&self, winners: &[Seat]) -> Series {
        self.series.as_ref().unwrap_or(&Series::new(None, self.players.len())).after(winners)
    }
}

/// A match's number and its full table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MatchInfo {
    /// The match's number.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// Who plays what.
    #[serde(flatten)]
    pub table: Table,
}

/// The `request` message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Request {
    /// Counts this seat's requests in this match.
    pub id: RequestId,
    /// What is asked.
    #[serde(flatten)]
    pub question: Question,
    /// The time left, rounded up, where a clock runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u64>,
    /// The battle as it stands, if `hello` asked for that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Box<BattleState>>,
}

/// A player's record in one game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Standing {
    /// From 1, and shared by players with equal figures.
    pub rank: u32,
    /// The player.
    pub name: Name,
    /// The matches that counted.
    pub played: u32,
    /// The matches won.
    pub wins: u32,
    /// What the ranking goes by first.
    pub points: u32,
}
