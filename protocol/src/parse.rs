//! How a server reads a client's line.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::client::{Challenge, ClientMessage, Hello, Join};
use crate::constants::VERSION;
use crate::error::{ErrorCode, Refusal};
use crate::export::Export;
use crate::game::Move;
use crate::hosting::{HostOrder, SettingsChange};
use crate::id::RequestId;
use crate::tournament::{OpenTournament, Schedule};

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
            "looking" => ClientMessage::Looking { on: fields.take("on")? },
            "about" => ClientMessage::About,
            "list" => ClientMessage::List,
            "watch" => ClientMessage::Watch { id: fields.take("match")? },
            "chat" => ClientMessage::Chat { text: fields.take("text")? },
            "register" => ClientMessage::Register,
            "link" => ClientMessage::Link,
            "ranking" => ClientMessage::Ranking { game: fields.take("game")? },
            "players" => ClientMessage::Players,
            "challenge" => ClientMessage::Challenge(Challenge {
                name: fields.take("name")?,
                game: fields.take("game")?,
                options: fields.take("options")?,
                best_of: fields.take("best_of")?,
            }),
            "room" => ClientMessage::Room { room: fields.take("room")? },
            "versus" => ClientMessage::Versus { name: fields.take("name")? },
            "accept" => ClientMessage::Accept { name: fields.take("name")? },
            "decline" => ClientMessage::Decline { name: fields.take("name")? },
            "history" => {
                ClientMessage::History { name: fields.take("name")?, before: fields.take("before")? }
            }
            "ratings" => ClientMessage::Ratings,
            "standings" => {
                ClientMessage::Standings { game: fields.take("game")?, skip: fields.take("skip")? }
            }
            "analyze" => ClientMessage::Analyze { id: fields.take("match")? },
            "enter" => ClientMessage::Enter,
            "withdraw" => ClientMessage::Withdraw,
            "tournament" => ClientMessage::Tournament { id: fields.take("id")? },
            "progress" => ClientMessage::Progress,
            "results" => ClientMessage::Results { name: fields.take("name")? },
            "estimate" => ClientMessage::Estimate(Schedule {
                format: fields.take("format")?,
                entrants: fields.take("entrants")?,
                rounds: fields.take("rounds")?,
                round_seconds: fields.take("round_seconds")?,
                break_seconds: fields.take("break_seconds")?,
            }),
            "export" => ClientMessage::Export(Export {
                sheet: fields.take("sheet")?,
                format: fields.take("format")?,
                lang: fields.take("lang")?,
                time_zone: fields.take("time_zone")?,
                tournament: fields.take("tournament")?,
                from: fields.take("from")?,
            }),
            "subscribe" => ClientMessage::Subscribe { topics: fields.take("topics")? },
            other => ClientMessage::Order(fields.order(other)?),
        })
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
        match self.0.remove(name) {
            Some(value) => T::deserialize(value)
                .map_err(|error| ErrorCode::BadMessage.because(format!("field `{name}`: {error}"))),
            // An `Option` reads null as `None`, and any other type refuses it.
            None => T::deserialize(Value::Null).map_err(|_| missing(name)),
        }
    }

    fn hello(&mut self) -> Result<Hello, Refusal> {
        // The version comes first: a later one may have other fields.
        let protocol: Option<i64> = self.take("protocol")?;
        if protocol.is_some_and(|version| version != VERSION) {
            return Err(ErrorCode::BadProtocol.into());
        }
        let card: Option<String> = self.take("card")?;
        Ok(Hello {
            name: if card.is_some() { String::new() } else { self.take("name")? },
            protocol,
            token: self.take("token")?,
            key: self.take("key")?,
            take_over: self.take("take_over")?,
            welcome_last: self.take("welcome_last")?,
            password: self.take("password")?,
            host_key: self.take("host_key")?,
            code: self.take("code")?,
            card,
            guest: self.take("guest")?,
            ask_host: self.take("ask_host")?,
            visitor: self.take("visitor")?,
            leave: self.take("leave")?,
            state: self.take("state")?,
            pings: self.take("pings")?,
            session: self.take("session")?,
            attempt: self.take("attempt")?,
        })
    }

    fn order(&mut self, kind: &str) -> Result<HostOrder, Refusal> {
        Ok(match kind {
            "kick" => HostOrder::Kick { name: self.take("name")? },
            "ban" => HostOrder::Ban { name: self.take("name")?, void: self.take("void")? },
            "pardon" => HostOrder::Pardon { name: self.take("name")? },
            "mute" => HostOrder::Mute { name: self.take("name")?, on: self.take("on")? },
            "settings" => HostOrder::Settings(SettingsChange {
                chat: self.take("chat")?,
                locked: self.take("locked")?,
                paused: self.take("paused")?,
                roll_call: self.take("roll_call")?,
                guests: self.take("guests")?,
            }),
            // Null opens the server to all, so a field that was forgotten must not count as null.
            "set_password" if !self.0.contains_key("password") => return Err(missing("password")),
            "set_password" => HostOrder::SetPassword { password: self.take("password")? },
            "announce" => HostOrder::Announce { text: self.take("text")? },
            "void" => HostOrder::Void { id: self.take("match")? },
            "reseat" => HostOrder::Reseat { name: self.take("name")? },
            "let_in" => HostOrder::LetIn { number: self.take("number")? },
            "turn_away" => HostOrder::TurnAway { number: self.take("number")? },
            "rename" => HostOrder::Rename { name: self.take("name")?, to: self.take("to")? },
            "merge" => HostOrder::Merge { name: self.take("name")?, into: self.take("into")? },
            "forget" => HostOrder::Forget { name: self.take("name")? },
            "new_card" => HostOrder::NewCard { name: self.take("name")? },
            "invitation" => HostOrder::Invitation,
            "new_invitation" => HostOrder::NewInvitation,
            "desk" => HostOrder::Desk,
            "status" => HostOrder::Status,
            "class" => HostOrder::Class,
            "tournaments" => HostOrder::Tournaments,
            "open_tournament" => HostOrder::OpenTournament(self.open_tournament()?),
            "next_round" => HostOrder::NextRound,
            "resume_tournament" => HostOrder::ResumeTournament,
            "close_tournament" => HostOrder::CloseTournament,
            unknown => return Err(ErrorCode::BadMessage.because(format!("unknown `type` {unknown:?}"))),
        })
    }

    fn open_tournament(&mut self) -> Result<OpenTournament, Refusal> {
        let has_break = self.0.contains_key("break_seconds");
        Ok(OpenTournament {
            name: self.take("name")?,
            format: self.take("format")?,
            rounds: self.take("rounds")?,
            options: self.take("options")?,
            round_seconds: self.take("round_seconds")?,
            break_seconds: if has_break { Some(self.take("break_seconds")?) } else { None },
        })
    }

    fn join(&mut self) -> Result<Join, Refusal> {
        Ok(Join {
            game: self.take("game")?,
            room: self.take("room")?,
            options: self.take("options")?,
            best_of: self.take("best_of")?,
            any_game: self.take("any_game")?,
            computer: self.take("computer")?,
            computer_seats: self.take("computer_seats")?,
            lang: self.take("lang")?,
        })
    }
}

fn missing(field: &str) -> Refusal {
    ErrorCode::BadMessage.because(format!("field `{field}` is missing"))
}
