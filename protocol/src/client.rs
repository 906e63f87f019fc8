//! What a client sends, and how a server reads it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::constants::VERSION;
use crate::error::{ErrorCode, Refusal};
use crate::game::Move;
use crate::id::{MatchId, RequestId};

/// A line from a client. Names and numbers are unchecked, so that the server can give each fault its own code.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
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
    /// Ask who the server is. It may come before `hello`.
    About,
    /// Reserve this name. From then on it needs the key.
    Register,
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
    /// Answer a request.
    #[serde(untagged)]
    Answer(Answer),
}

/// The `hello` message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hello {
    /// The name to play under.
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
    /// With `true`, the match that the token resumes comes before `welcome`, so that `welcome` marks its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub welcome_last: Option<bool>,
}

impl Hello {
    /// A newcomer's greeting.
    pub fn new(name: impl Into<String>) -> Hello {
        Hello { name: name.into(), protocol: Some(VERSION), token: None, key: None, welcome_last: None }
    }
}

/// The `join` message. Its default takes any public table for a battle.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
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

impl ClientMessage {
    /// Reads one line, without its ending.
    ///
    /// Serde's tagged enums would accept arrays and lose the name of a bad field, so this takes the fields one
    /// by one.
    pub fn parse(line: &[u8]) -> Result<ClientMessage, Refusal> {
        if let Some(message) = parse_attack_or_switch(line) {
            return Ok(message);
        }
        let json = serde_json::from_slice(line).map_err(|error| ErrorCode::BadJson.because(error))?;
        let Value::Object(object) = json else {
            return Err(ErrorCode::BadMessage.because("it must be a JSON object with a `type`"));
        };
        let mut fields = Fields(object);
        Ok(match fields.take::<String>("type")?.as_str() {
            "hello" => ClientMessage::Hello(fields.hello()?),
            "join" => ClientMessage::Join(fields.join()?),
            "order" => Move::Order { slots: fields.take("slots")? }.answering(fields.take("id")?),
            "attack" => Move::Attack.answering(fields.take("id")?),
            "switch" => Move::Switch { slot: fields.take("slot")? }.answering(fields.take("id")?),
            "roll" => Move::Roll.answering(fields.take("id")?),
            "forfeit" => ClientMessage::Forfeit,
            "leave" => ClientMessage::Leave,
            "rematch" => ClientMessage::Rematch,
            "ping" => ClientMessage::Ping,
            "about" => ClientMessage::About,
            "list" => ClientMessage::List,
            "watch" => ClientMessage::Watch { id: fields.take("match")? },
            "chat" => ClientMessage::Chat { text: fields.take("text")? },
            "register" => ClientMessage::Register,
            "ranking" => ClientMessage::Ranking { game: fields.take("game")? },
            unknown => return Err(ErrorCode::BadMessage.because(format!("unknown `type` {unknown:?}"))),
        })
    }
}

impl Move {
    /// The message that plays this move in answer to request `id`, or to whichever is open.
    pub fn answering(self, id: Option<RequestId>) -> ClientMessage {
        ClientMessage::Answer(Answer { play: self, id })
    }
}

/// A shortcut for the lines that a server gets most, which builds no map. `None` leaves the line to the full parser.
fn parse_attack_or_switch(line: &[u8]) -> Option<ClientMessage> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct ShortMove<'a> {
        r#type: &'a str,
        id: Option<RequestId>,
        slot: Option<i64>,
    }
    // Serde would also read an array as this struct.
    if !line.starts_with(b"{") {
        return None;
    }
    let ShortMove { r#type, id, slot } = serde_json::from_slice(line).ok()?;
    match r#type {
        "attack" => Some(Move::Attack.answering(id)),
        "switch" => Some(Move::Switch { slot: slot? }.answering(id)),
        _ => None,
    }
}

/// The fields of a message that have not been read yet.
struct Fields(Map<String, Value>);

impl Fields {
    fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Refusal> {
        let parsed = match self.0.remove(name) {
            Some(value) => T::deserialize(value).map_err(|error| format!("field `{name}`: {error}")),
            // An `Option` reads null as `None`, and any other type refuses it.
            None => T::deserialize(Value::Null).map_err(|_| format!("field `{name}` is missing")),
        };
        parsed.map_err(|cause| ErrorCode::BadMessage.because(cause))
    }

    fn hello(&mut self) -> Result<Hello, Refusal> {
        // The version comes first: a later one may have other fields.
        let protocol: Option<i64> = self.take("protocol")?;
        if protocol.is_some_and(|version| version != VERSION) {
            return Err(ErrorCode::BadProtocol.into());
        }
        Ok(Hello {
            name: self.take("name")?,
            protocol,
            token: self.take("token")?,
            key: self.take("key")?,
            welcome_last: self.take("welcome_last")?,
        })
    }

    fn join(&mut self) -> Result<Join, Refusal> {
        Ok(Join {
            game: self.take("game")?,
            room: self.take("room")?,
            options: self.take("options")?,
            any_game: self.take("any_game")?,
            computer: self.take("computer")?,
            computer_seats: self.take("computer_seats")?,
            lang: self.take("lang")?,
        })
    }
}
