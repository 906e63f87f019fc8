//! What a client sends.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::constants::VERSION;
use crate::export::Export;
use crate::game::Move;
use crate::hosting::HostOrder;
use crate::id::{MatchId, RequestId, TournamentId};
use crate::subscription::Topic;
use crate::tournament::Schedule;

/// A line from a client. Names and numbers are unchecked, so that the server can give each fault its own code.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    /// The first message.
    Hello(Hello),
    /// Sit at a table.
    Join(Join),
    /// Give up the match.
    Forfeit,
    /// Stop waiting or watching, or decline a rematch. It has no reply.
    Leave,
    /// Ask to play the same players again.
    Rematch,
    /// Ask for a `pong`.
    Ping,
    /// Say whether this screen is in sight. Only hosts are told.
    Looking {
        /// A new connection is taken to be in sight.
        on: bool,
    },
    /// Ask who the server is. It may come before `hello`.
    About,
    /// Reserve this name. From then on it needs the key.
    Register,
    /// Ask for a `code` with which to play under this name on another device.
    Link,
    /// Ask for the best players.
    Ranking {
        /// The game; `pokemon` if absent.
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<String>,
    },
    /// Ask for the matches being played and the open tables.
    List,
    /// Follow a match from its first event.
    Watch {
        /// The match's number.
        #[serde(rename = "match")]
        id: MatchId,
    },
    /// Talk to the others at a match.
    Chat {
        /// 1 to 280 characters.
        text: String,
    },
    /// Ask who is here.
    Players,
    /// Invite one player to a match.
    Challenge(Challenge),
    /// Ask who is waiting at a private table, and under which rules.
    Room {
        /// Its code.
        room: String,
    },
    /// Ask for this player's record against another.
    Versus {
        /// The other player.
        name: String,
    },
    /// Take up a challenge.
    Accept {
        /// The challenger.
        name: String,
    },
    /// Turn a challenge down. It has no reply.
    Decline {
        /// The challenger.
        name: String,
    },
    /// Ask for the 50 newest finished matches.
    History {
        /// Only this player's.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        /// Only those with a number below this.
        #[serde(skip_serializing_if = "Option::is_none")]
        before: Option<MatchId>,
    },
    /// Ask for the highest ratings.
    Ratings,
    /// Ask for 500 rows of the whole ranking, with their ratings.
    Standings {
        /// The game; `pokemon` if absent.
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<String>,
        /// How many rows to pass over first.
        #[serde(skip_serializing_if = "Option::is_none")]
        skip: Option<u32>,
    },
    /// Ask for the analysis of a finished battle. Later messages may be answered before it.
    Analyze {
        /// The battle's number.
        #[serde(rename = "match")]
        id: MatchId,
    },
    /// Take a place in the tournament, or come back to it.
    Enter,
    /// Stop playing in the tournament. It forfeits a battle under way.
    Withdraw,
    /// Ask how a tournament stands.
    Tournament {
        /// Its number; the latest if absent.
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<TournamentId>,
    },
    /// Ask for the latest tournament's clock, and the HP in its battles.
    Progress,
    /// Ask for an entrant's results in the latest tournament, round by round.
    Results {
        /// The entrant.
        name: String,
    },
    /// Ask how long a tournament would take.
    Estimate(Schedule),
    /// Ask for a piece of a spreadsheet.
    Export(Export),
    /// Be told of these topics from now on, in place of any others, and of what concerns the viewer.
    Subscribe {
        /// It may be empty.
        topics: Vec<Topic>,
    },
    /// Answer a request.
    #[serde(untagged)]
    Answer(Answer),
    /// Give an order, as a host.
    #[serde(untagged)]
    Order(HostOrder),
}

/// The `hello` message.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Hello {
    /// The name to play under. A `card` needs none. In a roll call it may be a student's full name or number.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The version that the client speaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol: Option<i64>,
    /// The token of an earlier `welcome`, to resume its seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// The key of a registered name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// With `true`, a good `key` also takes the name from a connection that has it now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take_over: Option<bool>,
    /// With `true`, the match that the token resumes comes before `welcome`, so that `welcome` marks its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub welcome_last: Option<bool>,
    /// The server's password, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    /// Makes this connection a host.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host_key: Option<String>,
    /// The six digits of a `code`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// A student's card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// In a class, whether a name alone is meant as a guest's or as a student's. If absent, it may be either.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guest: Option<bool>,
    /// With `true`, a name that is somebody's is not refused. The host is asked whether it is this player's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask_host: Option<bool>,
    /// With `true`, `players` leaves this connection out while it does nothing but ask. A host is left out too,
    /// unless this is `false`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visitor: Option<bool>,
    /// With `true`, a token's holder who is not playing leaves their last match, and is not sent it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leave: Option<bool>,
    /// With `true`, each `action` and `replace` request also has the battle's `state`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<bool>,
    /// With `true`, the client promises a line every 2 s in a match and every 5 s elsewhere. Silence then counts as
    /// a lost connection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pings: Option<bool>,
    /// A random secret, the same in all of one client's attempts to come in as this player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// Counts that session's attempts, so that a delayed one cannot replace a later one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u64>,
}

impl Hello {
    /// A newcomer's greeting.
    pub fn new(name: impl Into<String>) -> Hello {
        Hello { name: name.into(), protocol: Some(VERSION), ..Hello::default() }
    }
}

/// The `join` message. Its default takes any public table for a battle.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Join {
    /// The game; `pokemon` if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// The code of a private table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// Some or all of the game's options.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Map<String, Value>>,
    /// With `room`, the length of a series: 1, 3, 5 or 7. It counts only for whoever opens the room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_of: Option<i64>,
    /// With `true`, a `room` that is already open is joined whatever its game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any_game: Option<bool>,
    /// `easy`, `normal` or `hard`: the computer takes every other seat, and the match begins at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<String>,
    /// With `computer`, the only seats that it takes. The others wait for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer_seats: Option<Vec<i64>>,
    /// The language of the computer's name: `pt`, or else English.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lang: Option<String>,
}

/// The `challenge` message.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Challenge {
    /// Whom to challenge.
    pub name: String,
    /// The game; `pokemon` if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// Some or all of the game's options.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Map<String, Value>>,
    /// The length of a series: 1, 3, 5 or 7.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_of: Option<i64>,
}

/// A move, and the request that it answers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Answer {
    /// The move.
    #[serde(flatten)]
    pub play: Move,
    /// The request's id. With it, a move that is sent twice is played once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<RequestId>,
}

impl Move {
    /// The message that plays this move in answer to request `id`, or to whichever is open.
    pub fn answering(self, id: Option<RequestId>) -> ClientMessage {
        ClientMessage::Answer(Answer { play: self, id })
    }
}
